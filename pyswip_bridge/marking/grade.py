"""Grades a class, several students at a time."""

import os
import threading
from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from pyswip_bridge.bridge.helper import dismiss_spare
from pyswip_bridge.language import _
from pyswip_bridge.marking.exercise import Exercise
from pyswip_bridge.marking.hand_ins import HandIn
from pyswip_bridge.marking.model_part import ModelPart
from pyswip_bridge.marking.part import VERDICTS, Mark, Part, Wishes
from pyswip_bridge.student.files import is_prolog
from pyswip_bridge.student.prolog.submission import PrologSubmission
from pyswip_bridge.student.python.submission import PythonSubmission
from pyswip_bridge.student.submission import Ended, Submission, Text


class Grade(NamedTuple):
    file: str
    student: str | None
    marks: list[Mark]  # one for each part

    @property
    def worst(self) -> Mark:
        """A part that is left for review holds up the whole grade."""
        return max(
            self.marks, key=lambda m: 9 if m.verdict == "review" else VERDICTS.index(m.verdict)
        )


class Grader:
    def __init__(self, exercise: Exercise, wishes: Wishes, seconds: float | None) -> None:
        self._exercise, self._wishes, self._seconds = exercise, wishes, seconds
        self._running: set[Submission] = set()
        self._idle = threading.local()  # each thread keeps its Prolog for the next student
        self._is_stopping = False

    def grade_all(self, hand_ins: list[HandIn]) -> Generator[Grade, None, None]:
        pool = ThreadPoolExecutor(min(os.cpu_count() or 1, 8))
        try:
            yield from pool.map(self._grade, hand_ins)
        finally:  # after Ctrl-C too
            self._is_stopping = True
            for submission in list(self._running):
                submission.close()
            pool.shutdown(cancel_futures=True)
            dismiss_spare()

    def _grade(self, hand_in: HandIn) -> Grade:
        parts, files, marks = self._exercise.parts, [], []
        if hand_in.fault:
            return Grade(hand_in.place, hand_in.student, [Mark(*hand_in.fault)] * len(parts))
        for part in parts:
            tried = []
            for texts in hand_in.submissions:
                tried.append((self._mark(part, texts), texts[0].name))
                if tried[-1][0].verdict == "pass":
                    break
            mark, file = min(tried, key=lambda each: _standing(each[0]))
            marks.append(mark)
            files.append(file)
        return Grade(files[0] if len({*files}) == 1 else hand_in.place, hand_in.student, marks)

    def _mark(self, part: Part, texts: list[Text]) -> Mark:
        submission = self._submission(texts[0].name, part)
        try:
            if self._is_stopping:
                submission.close()
            submission.allow(self._seconds or part.seconds)
            submission.load(texts, part.context())
            return part.mark(submission, texts, self._wishes)
        except Ended as end:
            self._idle.prolog = None
            return Mark(end.verdict, str(end))
        except RecursionError:
            return Mark("error", _("its answer is nested too deeply"))
        finally:
            if not (submission is getattr(self._idle, "prolog", None) and submission.is_reusable):
                self._running.discard(submission)
                submission.close()

    def _submission(self, name: str, part: Part) -> Submission:
        if not is_prolog(name):
            submission: Submission = PythonSubmission(is_model=isinstance(part, ModelPart))
        elif (kept := getattr(self._idle, "prolog", None)) and kept.is_reusable:
            submission = kept
        else:
            submission = self._idle.prolog = PrologSubmission()
        self._running.add(submission)
        return submission


def _standing(mark: Mark) -> tuple[bool, bool, int]:
    """Of a student's files, one in which something could be marked says the most."""
    return mark.verdict != "pass", mark.entry is None, VERDICTS.index(mark.verdict)


def points_of(part: Part, mark: Mark) -> float | None:
    """None while the teacher has yet to look."""
    if part.points is None or mark.verdict == "review":
        return None
    return part.points if mark.verdict == "pass" else 0


def ranks(grades: list[Grade], place: int) -> list[int | None]:
    """By the expansions under each student's heuristic, in the part at that place."""
    counts = [grade.marks[place].expansions for grade in grades]
    ordered = sorted(count for count in counts if count is not None)
    return [None if count is None else ordered.index(count) + 1 for count in counts]
