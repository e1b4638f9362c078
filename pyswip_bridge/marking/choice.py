"""Which of a submission's searches is the one meant for a part, or that there is none."""

from collections.abc import Iterable

from pyswip_bridge.language import _
from pyswip_bridge.marking.candidates import Candidate, Candidates
from pyswip_bridge.marking.hints import look_alike, source_of
from pyswip_bridge.marking.method_names import method_named_by, title_of
from pyswip_bridge.marking.part import Mark
from pyswip_bridge.marking.task import Task
from pyswip_bridge.marking.trial import Trial
from pyswip_bridge.marking.trial_mark import undefined_mark
from pyswip_bridge.student.submission import Ending, Routine, Submission, Verdict
from pyswip_bridge.student.unread import may_be_searches, no_search_found, why_no_path

Chosen = tuple[Mark, Trial | None]
_DEEPENING = ("iterative-deepening", "ida-star")


class Choice:
    """`other_methods` are those that the other parts of the exercise ask for."""

    def __init__(
        self, task: Task, submission: Submission, given: str | None, other_methods: set[str]
    ) -> None:
        self._task, self._submission, self._given = task, submission, given
        self._other_methods = other_methods - {task.method}
        self._candidates = Candidates(task, submission, given)
        self._finder = self._candidates.finder

    def chosen(self) -> Chosen:
        """A search that is named after the method is the one meant. Otherwise any may do."""
        routines = self._finder.routines
        if self._given:
            routines = self._finder.named(self._given.partition("(")[0].strip())
            if not routines:
                return self._not_defined(), None
        elif named := self._named_routines():
            found = _until_a_pass(self._candidates.among(self._family_of(named)))
            if usable := [
                each for each in found if not (each.trial and each.trial.wrong_arguments)
            ]:
                return _best(usable)
        is_free = (c for c in self._candidates.among(routines) if not self._is_for_another_part(c))
        found = _until_a_pass(is_free)
        starter = self._candidates.starter
        meant = [c for c in found if c.is_the_method or (starter and c.name == starter.name)]
        if meant:
            return _best(meant)
        every = [*self._candidates.among(routines)]
        if mark := self._unread(routines, every):
            return mark, None
        if blamed := self._only_spare(found, every):
            return blamed.mark, blamed.trial
        return self._missing(every), None

    def _named_routines(self) -> list[Routine]:
        """A dfs that a deepening search calls is only a part of that search."""
        if self._task.takes_depth or self._task.takes_path:
            return []
        routines = self._finder.routines
        deepening = [each for each in routines if method_named_by(each.name) in _DEEPENING]
        inner = {name for each in deepening for name in each.reaches}
        return [
            each
            for each in routines
            if method_named_by(each.name) == self._task.method
            and (each in deepening or each.name not in inner)
        ]

    def _family_of(self, named: list[Routine]) -> list[Routine]:
        """Those routines, the ones that they call, and the wrappers that call no other search."""
        names = {each.name for each in named}
        inner = names.union(*(each.reaches for each in named))

        def wraps_only_them(routine: Routine) -> bool:
            others = ({routine.name} | routine.reaches) - inner
            return not names.isdisjoint(routine.reaches) and not any(map(method_named_by, others))

        return [r for r in self._finder.routines if r.name in inner or wraps_only_them(r)]

    def _is_for_another_part(self, candidate: Candidate) -> bool:
        return not self._given and candidate.named_after in self._other_methods

    def _unread(self, routines: list[Routine], found: list[Candidate]) -> Mark | None:
        """The mark for a search that may be the one meant, but that no run could follow."""
        for candidate in found:
            is_open = candidate.named_after in (None, self._task.method)
            if is_open and not candidate.trial and not candidate.methods:
                return candidate.mark
        known = frozenset[str]().union(*(each.routines for each in found))
        entries = [each.trial.entry for each in found if each.trial]
        suspects = [
            each
            for each in may_be_searches(self._finder, known, entries, has_others=bool(found))
            if each in routines
            and (not found or method_named_by(each.name) in (None, self._task.method))
        ]
        named = [each for each in self._named_routines() if each.loops and each.name not in known]
        marks = [*map(self._mark_of_unread, [*named, *suspects])]
        return next((m for m in marks if m.verdict != Verdict.REVIEW), next(iter(marks), None))

    def _mark_of_unread(self, routine: Routine) -> Mark:
        finder, starter = self._finder, self._candidates.starter
        if routine in finder.refusals:
            return Mark(Verdict.ERROR, finder.refusals[routine], entry=routine.name)
        if miss := finder.near_misses.get(routine):
            source = source_of(self._submission, miss.call.signature.running)
            slip = look_alike(source, " ".join(self._task.prolog))
            if miss.probed.undefined:
                return undefined_mark(miss.probed)._replace(hint=slip, entry=routine.name)
            if slip:
                message = _("no way of calling it gives a path")
                return Mark(Verdict.FAIL, message, slip, entry=routine.name)
        if finder.is_a_traversal(routine):
            message = _("it visits every node, but it has no goal and gives no path")
            return Mark(Verdict.FAIL, message, entry=routine.name)
        if (
            starter
            and starter.probed.end is Ending.ENDLESS
            and not (miss or starter.probed.expanded)
        ):
            message = _("it does not end, and never asks for a move")
            return Mark(Verdict.LIMIT, message, entry=starter.name)
        if miss:
            return Mark(Verdict.REVIEW, why_no_path(miss))
        return Mark(Verdict.REVIEW, no_search_found(self._submission.language))

    def _only_spare(self, free: list[Candidate], every: list[Candidate]) -> Candidate | None:
        """The search to blame, if just one is left when the others have found their places."""
        if len(_outermost(every)) > 1 or self._other_methods:
            free = [
                each
                for each in _outermost(free)
                if self._other_methods.isdisjoint(each.methods)
                and each.named_after not in each.methods
            ]
            free = [each for each in free if not each.methods] or free
        if len(_outermost(free)) != 1:
            return None
        return min(free, key=lambda each: bool(each.trial and each.trial.wrong_arguments))

    def _missing(self, found: list[Candidate]) -> Mark:
        if not found:
            return self._not_defined()
        has = [
            f"{each.name} ({title_of(each.methods[0])})" if each.methods else each.name
            for each in _outermost(found)
        ]
        message = _(
            "{method} is missing; the searches found are {searches}",
            method=title_of(self._task.method),
            searches=", ".join(has),
        )
        return Mark(Verdict.FAIL, message)

    def _not_defined(self) -> Mark:
        starter = self._candidates.starter
        if starter and starter.probed.end is Ending.DONE:  # it is still the starter's stub
            message = _("{method} is missing", method=title_of(self._task.method))
            return Mark(Verdict.FAIL, message)
        message = _(
            "{entry} is not defined; see --entry. It defines: {names}",
            entry=self._given or self._candidates.calls[0],
            names=", ".join(self._submission.defined) or _("nothing"),
        )
        return Mark(Verdict.ERROR, message)


def _until_a_pass(candidates: Iterable[Candidate]) -> list[Candidate]:
    found = []
    for candidate in candidates:
        found.append(candidate)
        if candidate.is_the_method and candidate.mark.verdict == Verdict.PASS:
            break
    return found


def _best(candidates: list[Candidate]) -> Chosen:
    """One that passes; or else the first of those that are nearest to the task and settled."""

    def rank(each: Candidate) -> tuple[bool, ...]:
        passes = each.is_the_method and each.mark.verdict == Verdict.PASS
        has_wrong_arguments = bool(each.trial and each.trial.wrong_arguments)
        return not passes, has_wrong_arguments, not each.is_the_method

    nearest = [each for each in candidates if rank(each) == min(map(rank, candidates))]
    best = next((each for each in nearest if each.mark.verdict != Verdict.REVIEW), nearest[0])
    return best.mark, best.trial


def _outermost(candidates: list[Candidate]) -> list[Candidate]:
    """One for each search: the first of its calls, and none of the routines inside it."""
    kept: list[Candidate] = []
    for candidate in candidates:
        if not any(candidate.name in each.routines for each in kept):
            kept.append(candidate)
    return kept
