"""The part that marks a search: which of the work's searches counts, and with what verdict."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from pyswip_bridge.language import _
from pyswip_bridge.marking.hints import hint, misspelt
from pyswip_bridge.marking.part import Mark, Part, Wishes, starter_of
from pyswip_bridge.marking.task import Task
from pyswip_bridge.marking.trial import Trial
from pyswip_bridge.student.entries import Entry, Finder, hides
from pyswip_bridge.student.submission import Routine, Submission, Text
from pyswip_bridge.tracing.own_search import why_no_entry

_MOST_WAYS_IN = 3  # to one search, since a call that suits the probe may not be the author's


@dataclass(kw_only=True)
class SearchPart(Task, Part):
    def starter(self, language: str) -> str:
        head = self.prolog[0] if language == "prolog" else self.python
        return starter_of(f"{self.statement()} {self.what_is_given(language)}", language, head)

    def mark(self, submission: Submission, texts: list[Text], wishes: Wishes) -> Mark:
        source = "\n".join(each.text for each in texts)
        if submission.language == "prolog" and (slip := misspelt(source, " ".join(self.prolog))):
            return Mark("error", _("a name of the task's is misspelt"), slip)
        marking = _Marking(self, submission, wishes.entry)
        mark, trial = marking.verdict()
        if mark.verdict in ("pass", "review"):
            return mark
        replay = trial.replay(texts[0]) if trial and wishes.wants_replays else None
        found = hint(
            trial.slips if trial else [], source, submission.language, " ".join(self.prolog)
        )
        return mark._replace(hint=" ".join(filter(None, [mark.hint, found])) or None, replay=replay)


class _Marking:
    def __init__(self, task: Task, submission: Submission, given: str | None) -> None:
        self._task, self._submission, self._given = task, submission, given
        wanted = ["path"] * task.takes_path + ["depth"] * task.takes_depth
        self._finder = Finder(submission, frozenset(wanted))
        self._calls = task.prolog if submission.language == "prolog" else [task.python]
        self._written = self._starter()
        self._trials: list[Trial] = []

    def verdict(self) -> tuple[Mark, Trial | None]:
        """It passes if any of its searches does the task."""
        for trial in self._each_trial():
            self._trials.append(trial)
            if trial.distance == 0 and trial.mark.verdict == "pass":
                return trial.mark, trial
        starter = self._written
        if starter and _is_stuck(starter) and not (self._trials or self._finder.near_misses):
            message = _("it does not end, and never asks for a move")
            return Mark("limit", message, entry=starter.name), None
        if starter and not starter.reading and self._is_certain(starter) and not self._has(starter):
            self._trials.insert(0, Trial(self._task, self._submission, starter, True))
        nearest = min(self._trials, key=lambda trial: trial.distance, default=None)
        is_the_starter = bool(nearest and starter and nearest.entry.routine == starter.routine)
        if nearest and (is_the_starter or nearest.distance == 0 or not self._has_unread_search()):
            return nearest.mark, nearest
        return self._unmarked(), None

    def _has(self, starter: Entry) -> bool:
        """Whether some other way of calling it has given a path."""
        return any(trial.entry.routine == starter.routine for trial in self._trials)

    def _starter(self) -> Entry | None:
        """The call that the task or --entry writes out."""
        calls = self._calls
        if self._given and "(" in self._given:
            calls = [self._given]
        elif self._given:
            calls = [self._given.partition("/")[0] + call[call.index("(") :] for call in calls]
        defined = (call for call in calls if self._finder.named(call.partition("(")[0].strip()))
        return next(filter(None, map(self._finder.written, defined)), None)

    def _each_trial(self) -> Iterator[Trial]:
        """A wrapper that is meant to do the task answers for the routines that it calls."""
        starter, meant = self._written, []
        if starter and (starter.reading or self._is_certain(starter)):
            meant.append(starter)
        if starter and starter.reading:
            yield Trial(
                self._task, self._submission, starter, self._task.strict or not self._is_own_call()
            )
        for routine in self._finder.named(self._given) if self._given else self._finder.routines:
            if starter and routine == starter.routine:
                is_open = not starter.reading
            else:
                is_open = not any(hides(entry, routine) for entry in meant)
            for entry in islice(self._finder.ways_in(routine), _MOST_WAYS_IN if is_open else 0):
                trial = Trial(self._task, self._submission, entry, self._is_strict(routine))
                yield trial
                if trial.distance == 1:
                    break
                if trial.distance == 0 and not routine.loops:
                    meant.append(entry)

    def _is_strict(self, routine: Routine) -> bool:
        """Work that keeps the starter's call is held to the starter's whole statement."""
        starter = self._written
        is_around = bool(starter and starter.reading and starter.name in routine.reaches)
        return self._task.strict or is_around

    def _is_own_call(self) -> bool:
        return "(" in (self._given or "")

    def _is_certain(self, starter: Entry) -> bool:
        """Whether the fault is the work's own, when this call gives no path."""
        searches = any(routine.loops for routine in self._finder.routines)
        return not searches or (starter.call.signature.is_sure and starter.probed.expanded > 0)

    def _has_unread_search(self) -> bool:
        marked = [trial.entry for trial in self._trials]
        return any(
            routine.loops and not any(routine == e.routine or hides(e, routine) for e in marked)
            for routine in self._finder.near_misses
        )

    def _unmarked(self) -> Mark:
        routines = self._finder.routines
        if self._finder.refusal:
            return Mark("error", self._finder.refusal)
        is_absent = self._given and not self._finder.named(self._given.partition("(")[0].strip())
        if is_absent or not any(routine.loops for routine in routines):
            message = _(
                "{entry} is not defined; see --entry. It defines: {names}",
                entry=self._given or self._calls[0],
                names=", ".join(self._submission.defined) or _("nothing"),
            )
            return Mark("error", message)
        return Mark("review", why_no_entry(self._finder))


def _is_stuck(entry: Entry) -> bool:
    return entry.probed.end == "endless" and not entry.probed.expanded
