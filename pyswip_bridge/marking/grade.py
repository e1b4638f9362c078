"""Grades a class, several students at a time."""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager
from enum import IntEnum, auto
from pathlib import PurePath
from typing import NamedTuple

from pyswip_bridge.language import _
from pyswip_bridge.marking.exercise import Exercise
from pyswip_bridge.marking.explain.finding import Finding
from pyswip_bridge.marking.explain.for_rows import findings_for_row, with_cause
from pyswip_bridge.marking.hand_ins import HandIn
from pyswip_bridge.marking.heuristic_part import HeuristicPart
from pyswip_bridge.marking.model_part import ModelPart
from pyswip_bridge.marking.part import Mark, Part, Wishes
from pyswip_bridge.marking.programs import Program
from pyswip_bridge.student.files import is_prolog
from pyswip_bridge.student.prolog.submission import PrologSubmission
from pyswip_bridge.student.python.submission import PythonSubmission
from pyswip_bridge.student.submission import Ended, Submission, Verdict

_MOST_AT_ONCE = 8  # students; each may take 2 GB
_BEST_FIRST = list[str](Verdict)


class Grade(NamedTuple):
    hand_in: HandIn
    marks: list[Mark]  # one for each part
    programs: list[Program]  # the one that earned each mark, if there is any
    findings: Sequence[Finding] = ()  # what `explain` finds in the text of those that do not pass

    @property
    def file(self) -> str:
        mains = {program[0].name for program in self.programs}
        return mains.pop() if len(mains) == 1 else self.hand_in.place

    @property
    def files(self) -> list[str]:
        """The names of all the files on which the marks rest."""
        return list(dict.fromkeys(text.name for program in self.programs for text in program))

    @property
    def worst(self) -> Mark:
        """The worst mark. A review counts as that, since it holds up the whole grade."""
        return max(
            self.marks, key=lambda m: (m.verdict == Verdict.REVIEW, _BEST_FIRST.index(m.verdict))
        )


class _Says(IntEnum):
    """How much a mark says about a student who has several programs, from the most."""

    IT_IS_RIGHT = auto()
    WHAT_WAS_FOUND = auto()
    TO_LOOK_AT_IT = auto()
    IT_CANNOT_BE_LOADED = auto()
    NOTHING_WAS_FOUND = auto()


class _Attempt(NamedTuple):
    says: _Says
    mark: Mark
    program: Program


class Grader:
    def __init__(self, exercise: Exercise, wishes: Wishes, seconds: float | None) -> None:
        self._parts, self._wishes, self._seconds = exercise.parts, wishes, seconds
        self._running: set[Submission] = set()
        self._idle = threading.local()  # each thread keeps its Prolog for the next student
        self._is_stopping = False

    def grade_all(self, hand_ins: list[HandIn], one_is_done: Callable[[], None]) -> list[Grade]:
        pool = ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_AT_ONCE))
        try:
            jobs = [pool.submit(self.grade, each) for each in hand_ins]
            for job in as_completed(jobs):
                job.result()
                one_is_done()
            return _without_borrowing([job.result() for job in jobs])
        finally:  # after Ctrl-C too
            self._is_stopping = True
            for submission in list(self._running):
                submission.close()
            pool.shutdown(cancel_futures=True)

    def grade(self, hand_in: HandIn) -> Grade:
        """One student's grade, worked out on the calling thread."""
        if hand_in.fault:
            return Grade(hand_in, [hand_in.fault] * len(self._parts), [])
        if not any(each.text.strip() for program in hand_in.programs for each in program):
            empty = Mark(Verdict.ERROR, _("the file is empty; was it saved?"))
            count = len(self._parts)
            return Grade(hand_in, [empty] * count, [hand_in.programs[0]] * count)
        attempts: dict[int, list[_Attempt]] = {place: [] for place in range(len(self._parts))}
        unpassed = list(attempts)
        for program in hand_in.programs:
            found = self._attempts([self._parts[place] for place in unpassed], program, hand_in)
            for place, attempt in zip(unpassed, found, strict=True):
                attempts[place].append(attempt)
            unpassed = [p for p in unpassed if attempts[p][-1].says is not _Says.IT_IS_RIGHT]
        best = [
            min(tried, key=lambda each: (each.says, _BEST_FIRST.index(each.mark.verdict)))
            for tried in attempts.values()
        ]
        programs = [each.program for each in best]
        failing = [each.program for each in best if each.says is not _Says.IT_IS_RIGHT]
        findings = findings_for_row(failing, programs, self._parts, self._prolog)
        marks = [
            with_cause(mark, program, findings) if says is _Says.IT_CANNOT_BE_LOADED else mark
            for says, mark, program in best
        ]
        return Grade(hand_in, marks, programs, findings)

    @contextmanager
    def _prolog(self) -> Iterator[PrologSubmission]:
        submission = self._submission(".pl")
        assert isinstance(submission, PrologSubmission)
        try:
            yield submission
        finally:
            self._release(submission)

    def _attempts(self, parts: list[Part], program: Program, hand_in: HandIn) -> list[_Attempt]:
        """An attempt for each part. The program is loaded again only if a part has ended it."""
        attempts: list[_Attempt] = []
        while len(attempts) < len(parts):
            attempts += self._on_one_load(parts[len(attempts) :], program, hand_in)
        return attempts

    def _on_one_load(self, parts: list[Part], program: Program, hand_in: HandIn) -> list[_Attempt]:
        """Attempts at as many of the first parts as can share one load, and at one at least."""
        context, attempts, is_loaded = parts[0].context(), [], False
        submission = self._submission(program[0].name)
        try:
            submission.allow(self._seconds or parts[0].seconds)
            if isinstance(submission, PythonSubmission):
                for name, data in hand_in.data_beside(program[0]).items():
                    submission.put_file(name, data)
            submission.load(program, context)
            is_loaded = True
            for part in parts:
                if part.context() != context:
                    break
                submission.allow(self._seconds or part.seconds)
                mark = self._mark(part, submission, program)
                attempts.append(_Attempt(_what_it_says(mark), mark, program))
        except Ended as end:
            mark = Mark(end.verdict, str(end))
            if not is_loaded:
                return [_Attempt(_Says.IT_CANNOT_BE_LOADED, mark, program)] * len(parts)
            submission.is_reusable = False  # a part was broken off, and may have left anything
            attempts.append(_Attempt(_Says.IT_CANNOT_BE_LOADED, mark, program))
        finally:
            self._release(submission)
        return attempts

    def _release(self, submission: Submission) -> None:
        if not (submission is getattr(self._idle, "prolog", None) and submission.is_reusable):
            self._running.discard(submission)
            submission.close()

    def _mark(self, part: Part, submission: Submission, program: Program) -> Mark:
        try:
            marks = [part.mark(submission, program, each) for each in self._wishes_to_try()]
            return min(marks, key=_what_it_says)
        except RecursionError:
            raise Ended(Verdict.ERROR, _("its answer is nested too deeply")) from None
        except Ended:
            raise
        except Exception as error:  # a fault of ours must not cost the whole class its marks
            message = _(
                "the check itself failed on it, so mark it by hand: {error}", error=repr(error)
            )
            raise Ended(Verdict.REVIEW, message) from None

    def _wishes_to_try(self) -> list[Wishes]:
        """One --entry cannot be meant for every part, so each part is also tried without it."""
        if self._wishes.entry and len(self._parts) > 1:
            return [self._wishes._replace(entry=None), self._wishes]
        return [self._wishes]

    def _submission(self, name: str) -> Submission:
        if not is_prolog(name):
            is_model = any(isinstance(part, (ModelPart, HeuristicPart)) for part in self._parts)
            submission: Submission = PythonSubmission(is_model=is_model)
        elif (kept := getattr(self._idle, "prolog", None)) and kept.is_reusable:
            submission = kept
        else:
            submission = self._idle.prolog = PrologSubmission()
        self._running.add(submission)
        if self._is_stopping:
            submission.close()
        return submission


def _what_it_says(mark: Mark) -> _Says:
    if mark.verdict == Verdict.PASS:
        return _Says.IT_IS_RIGHT
    if mark.entry:
        return _Says.WHAT_WAS_FOUND
    return _Says.TO_LOOK_AT_IT if mark.verdict == Verdict.REVIEW else _Says.NOTHING_WAS_FOUND


def _without_borrowing(grades: list[Grade]) -> list[Grade]:
    """The grades, less the rows of mere helpers, and with `review` for a borrowed pass.

    Among loose files, one that another loads is a helper, or else a classmate's program.

    If something in it could be marked, it keeps its row, and nobody else passes on its strength.
    """
    kept = [
        grade
        for grade in grades
        if not grade.hand_in.may_be_a_helper or any(mark.entry for mark in grade.marks)
    ]
    by_place = {grade.hand_in.place: grade for grade in kept}

    def own_mark(grade: Grade, place: int) -> Mark:
        mark = grade.marks[place]
        for text in grade.programs[place] if mark.verdict == Verdict.PASS else []:
            lender = by_place.get(text.name, grade)
            if lender is not grade and lender.marks[place].verdict == Verdict.PASS:
                message = _(
                    "it loads {file}, which passes by itself and may be another student's",
                    file=PurePath(text.name).name,
                )
                return Mark(Verdict.REVIEW, message, entry=mark.entry)
        return mark

    return [g._replace(marks=[own_mark(g, place) for place in range(len(g.marks))]) for g in kept]


def points_of(part: Part, mark: Mark) -> float | None:
    """All of the part's points or 0; None if it has no points, or the teacher has yet to look."""
    if part.points is None or mark.verdict == Verdict.REVIEW:
        return None
    return part.points if mark.verdict == Verdict.PASS else 0


def ranks(grades: list[Grade], place: int) -> list[int | None]:
    """Each student's rank, by the expansions under their heuristic in the part at that place."""
    counts = [grade.marks[place].expansions for grade in grades]
    ordered = sorted(count for count in counts if count is not None)
    return [None if count is None else ordered.index(count) + 1 for count in counts]
