"""The searches of a submission that might do a task, each with its two kinds of evidence."""

from collections.abc import Iterator
from functools import cached_property
from itertools import combinations, islice, takewhile

from pyswip_bridge.language import _
from pyswip_bridge.marking.method_names import method_named_by
from pyswip_bridge.marking.no_path import shows_no_path
from pyswip_bridge.marking.own_run_mark import judged_in_place
from pyswip_bridge.marking.part import Mark
from pyswip_bridge.marking.task import Task
from pyswip_bridge.marking.trial import Trial
from pyswip_bridge.marking.trial_mark import is_decided, mark_of
from pyswip_bridge.student.entries import Entry, finder_for, hides, own_runs
from pyswip_bridge.student.further_runs import further_runs
from pyswip_bridge.student.methods import METHODS
from pyswip_bridge.student.own_order import methods_in_place, methods_of_runs
from pyswip_bridge.student.submission import Ending, OwnRun, Role, Routine, Submission, Verdict

MOST_WAYS_IN = 3  # to one search, since a call that suits the probe may not be the author's
_RUNS_TO_NAME_A_METHOD = 2  # further runs, after which few orders still fit two methods


class OnOurGraphs:
    """A search that can be tried on our graphs. `runs` are its runs in place."""

    def __init__(self, trial: Trial, runs: list[OwnRun]) -> None:
        self.trial, self.runs, self.name = trial, runs, trial.entry.name
        self.routines = frozenset([self.name]) | trial.entry.routine.reaches
        self.named_after = method_named_by(self.name)
        self._crash = next((run for run in runs if run.end is Ending.ERROR), None)

    @property
    def methods(self) -> list[str]:
        return self.trial.methods

    @property
    def is_the_method(self) -> bool:
        return not (self.trial.wrong_arguments or self.trial.is_other_method)

    @cached_property
    def mark(self) -> Mark:
        """What crashes in place is an error, whatever it does on our graphs."""
        if self._crash:
            return Mark(Verdict.ERROR, self._crash.error, entry=self.name)
        mark, crash = mark_of(self.trial), self.trial.submission.crashes_of_unused.get(self.name)
        if crash and mark.verdict == Verdict.PASS and self.trial.entry.takes(Role.START):
            message = _(
                "it is right on our graphs, but the file never calls it, and on the file's own "
                "start it crashes ({error}); add the call that you mean",
                error=crash,
            )
            return Mark(Verdict.REVIEW, message, entry=self.name)
        return mark

    @cached_property
    def is_belied(self) -> bool:
        """Whether it shows the task's method in place, and not the one that it shows on ours.

        Something of its own then works on its states alone, and only the run in place counts.
        """
        wanted = self.trial.task.method
        if not self.methods or wanted in self.methods or self.trial.ignores_costs:
            return False
        if not any(wanted in self._methods_in_place(run) for run in self.runs):
            return False  # further runs can only rule methods out
        in_place = {method for run in self.runs for method in self._narrowed_methods(run)}
        return wanted in in_place and in_place.isdisjoint(self.methods)

    def _narrowed_methods(self, run: OwnRun) -> list[str]:
        """The methods that the run fits, and a few further runs too if there are several."""
        methods = self._methods_in_place(run)
        if len(methods) > 1:
            further = islice(further_runs(self.trial.submission, run), _RUNS_TO_NAME_A_METHOD)
            return methods_of_runs([run, *further]) or methods
        return methods

    def _methods_in_place(self, run: OwnRun) -> list[str]:
        """The methods that the run fits, worked out once for all the parts."""
        cache, key = self.trial.submission.cache, (methods_in_place, id(run))
        if key not in cache:
            cache[key] = methods_in_place(run)
        found: list[str] = cache[key]
        return found

    def speaks_for(self, run: OwnRun) -> bool:
        """Whether our graphs have settled all that the run could."""
        if run not in self.runs or self._runs_several_methods():
            return False
        shown = set(self._methods_in_place(run))
        is_another_use = bool(shown and self.methods) and shown.isdisjoint(self.methods)
        return not is_another_use and (bool(self._crash) or is_decided(self.trial))

    def _runs_several_methods(self) -> bool:
        """Whether it fits no method on our graphs because it runs one search after another."""
        shown = [{*methods} for methods in map(self._methods_in_place, self.runs) if methods]
        return len(shown) > 1 and not self.methods and not set.intersection(*shown)


class InPlace:
    """A search that is known only from its run on its own problem."""

    trial = None

    def __init__(self, task: Task, submission: Submission, run: OwnRun) -> None:
        self.runs, self.routines = [run], frozenset(run.routines)
        named = [name for name in run.routines if method_named_by(name) in METHODS]
        self.name = next(iter([*named, *run.routines]), "")
        self.named_after = method_named_by(self.name)
        mark, self.methods = judged_in_place(task, run, further_runs(submission, run))
        self.mark = mark._replace(entry=self.name or None)
        self.is_the_method = task.method in self.methods or self.mark.verdict == Verdict.PASS


Candidate = OnOurGraphs | InPlace


def best_of(candidates: list[Candidate]) -> Candidate:
    """One that passes; or else, of those nearest to the task, the first whose mark is settled."""

    def distance(each: Candidate) -> tuple[bool, ...]:
        passes = each.is_the_method and each.mark.verdict == Verdict.PASS
        has_wrong_arguments = bool(each.trial and each.trial.wrong_arguments)
        return not passes, has_wrong_arguments, not each.is_the_method

    nearest = [each for each in candidates if distance(each) == min(map(distance, candidates))]
    return next((each for each in nearest if each.mark.verdict != Verdict.REVIEW), nearest[0])


def outermost(candidates: list[Candidate]) -> list[Candidate]:
    """One for each search: neither the routines inside it, nor a main that runs several."""

    def runs_several(wrapper: Candidate) -> bool:
        inner = [each for each in candidates if each.name in wrapper.routines - {wrapper.name}]
        return any(
            one.name not in other.routines and other.name not in one.routines
            for one, other in combinations(inner, 2)
        )

    kept: list[Candidate] = []
    for candidate in candidates:
        is_inside = any(candidate.name in each.routines for each in kept)
        if not is_inside and not runs_several(candidate):
            kept.append(candidate)
    return kept


class Candidates:
    """`given` is the teacher's --entry: a name, or a whole call."""

    def __init__(self, task: Task, submission: Submission, given: str | None) -> None:
        self._task, self._submission, self._given = task, submission, given
        wanted = [Role.PATH] * task.takes_path + [Role.DEPTH] * task.takes_depth
        self.finder = finder_for(submission, frozenset(wanted))
        self.calls = task.prolog if submission.language == "prolog" else [task.python]
        self.starter = self._starter()
        self._loops = {each.name for each in self.finder.routines if each.loops}

    def _starter(self) -> Entry | None:
        """The entry for the call that the task or --entry writes out, if that is defined."""
        calls = self.calls
        if self._given and "(" in self._given:
            calls = [self._given]
        elif self._given:
            calls = [self._given.partition("/")[0] + call[call.index("(") :] for call in calls]
        defined = (call for call in calls if self.finder.named(call.partition("(")[0].strip()))
        return next(filter(None, map(self.finder.written, defined)), None)

    def among(self, routines: list[Routine]) -> Iterator[Candidate]:
        """Those on our graphs, from the outermost, and then what only a run in place shows."""
        tried = []
        for trial in self._trials(routines):
            candidate = OnOurGraphs(trial, self.runs_of(trial.entry))
            if not candidate.is_belied:
                tried.append(candidate)
                yield candidate
        names = {each.name for each in routines}
        for run in own_runs(self._submission):
            is_among = len(names) == len(self.finder.routines) or self._is_a_run_of(names, run)
            is_settled = any(each.speaks_for(run) for each in tried)
            if is_among and not is_settled and not self._has_no_path_to_judge(run):
                yield InPlace(self._task, self._submission, run)

    def _is_a_run_of(self, names: set[str], run: OwnRun) -> bool:
        """A search that is named after another method may share a helper with these routines."""
        outer = takewhile(lambda name: name not in names, run.routines)
        is_another = any(method_named_by(name) not in (None, self._task.method) for name in outer)
        return not is_another and not names.isdisjoint(run.routines)

    def _has_no_path_to_judge(self, run: OwnRun) -> bool:
        if shows_no_path(self.finder, run):
            return True
        routines = (each for each in self.finder.routines if each.name in run.routines[:1])
        return not run.has_succeeded and any(map(self.finder.is_a_traversal, routines))

    def runs_of(self, entry: Entry) -> list[OwnRun]:
        """The runs in place of the entry's routine, or of the loop that it calls."""
        own = (entry.call.signature.running & self._loops) | {entry.name}
        return [run for run in own_runs(self._submission) if not own.isdisjoint(run.routines)]

    def _trials(self, routines: list[Routine]) -> Iterator[Trial]:
        """A wrapper that is meant to do the task answers for the routines that it calls."""
        starter = self.starter if self.starter and self.starter.routine in routines else None
        meant = [starter] if starter and (starter.reading or self._is_at_fault(starter)) else []
        if starter and starter.reading:
            is_own_call = "(" in (self._given or "")
            yield self._trial(starter, is_strict=self._task.strict or not is_own_call)
        has_other_call = False
        for routine in routines:
            if starter and routine == starter.routine:
                is_open = not starter.reading
            else:
                is_open = not any(hides(entry, routine) for entry in meant)
            for entry in islice(self.finder.ways_in(routine), MOST_WAYS_IN if is_open else 0):
                has_other_call |= bool(starter and routine == starter.routine)
                trial = self._trial(entry, is_strict=self._is_strict(routine))
                yield trial
                if trial.wrong_arguments:
                    continue
                if trial.is_other_method:
                    break
                if not routine.loops:
                    meant.append(entry)
        if starter and not starter.reading and starter in meant and not has_other_call:
            yield self._trial(starter, is_strict=True)

    def _trial(self, entry: Entry, *, is_strict: bool) -> Trial:
        return Trial(self._task, self._submission, entry, is_strict=is_strict)

    def _is_strict(self, routine: Routine) -> bool:
        """A search that keeps the starter's call is held to the starter's whole statement."""
        starter = self.starter
        is_around = bool(starter and starter.reading and starter.name in routine.reaches)
        return self._task.strict or is_around

    def _is_at_fault(self, starter: Entry) -> bool:
        """Whether it is the submission's own fault that the starter's call gives no path."""
        if any(run.has_succeeded for run in self.runs_of(starter)):
            return False
        has_asked = starter.call.signature.is_as_promised and starter.probed.expanded > 0
        return has_asked or not self._loops
