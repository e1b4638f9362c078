"""Which of a submission's searches is the one meant for a part, or that there is none."""

import re
from collections.abc import Iterable
from itertools import chain, islice

from pyswip_bridge.language import _
from pyswip_bridge.marking.candidates import MOST_WAYS_IN, Candidate, Candidates, best_of, outermost
from pyswip_bridge.marking.hints import not_defined
from pyswip_bridge.marking.lost_path import mark_of_lost_path
from pyswip_bridge.marking.method_names import method_named_by, title_of
from pyswip_bridge.marking.part import Mark
from pyswip_bridge.marking.task import Task
from pyswip_bridge.marking.trial import Trial
from pyswip_bridge.marking.trial_mark import mark_of
from pyswip_bridge.marking.unread_mark import mark_of_unread
from pyswip_bridge.search.algorithms import ALGORITHMS
from pyswip_bridge.student.entries import Finder, methods
from pyswip_bridge.student.prolog.submission import PrologSubmission
from pyswip_bridge.student.submission import Ended, Ending, Routine, Submission, Verdict
from pyswip_bridge.student.unread import may_be_searches, no_search_found

Chosen = tuple[Mark, Trial | None]
# The words that code may compare an argument with: Prolog's atoms, and Python's strings.
_CONSTANTS = {"prolog": r"\b[a-zа-яё]\w*\b(?!\()", "python": r"['\"](\w+)['\"]"}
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
        """The mark of the search that is meant, and its trial if that shows the fault."""
        mark, trial = self._tried()
        if mark.verdict == Verdict.REVIEW and not self._given:
            meant = self._family_of(self._named_routines()) or self._finder.routines
            if lost := mark_of_lost_path(self._submission, {each.name for each in meant}):
                return lost, None
        if mark.verdict == Verdict.REVIEW and mark.entry and not trial:
            try:
                return self._pass_from_our_start(mark.entry) or (mark, None)
            except Ended:  # a limit that is met from our start is no more its fault than a failure
                raise Ended(Verdict.REVIEW, mark.message or "") from None
        return mark, trial

    def _pass_from_our_start(self, name: str) -> Chosen | None:
        """The pass of a search that spells out its start, once ours is put there; or None.

        It cannot fail in this way, since a cap on depth may be meant for its own start.
        """
        submission = self._submission
        if not isinstance(submission, PrologSubmission):
            return None
        finder = Finder(submission)
        inner = {name}.union(*(each.reaches for each in finder.named(name)))
        ways_in = (finder.ways_in(each) for each in finder.routines if each.name in inner)
        with submission.from_our_start():
            for entry in chain.from_iterable(islice(ways, MOST_WAYS_IN) for ways in ways_in):
                trial = Trial(self._task, submission, entry, is_strict=self._task.strict)
                if not trial.is_other_method and mark_of(trial).verdict == Verdict.PASS:
                    return mark_of(trial), trial
        return None

    def _tried(self) -> Chosen:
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
                is_found = any(each.is_the_method for each in usable)
                mark = None if is_found else self._unread_deepening(named, usable)
                return (mark, None) if mark else _best(usable)
        is_free = (c for c in self._candidates.among(routines) if not self._is_for_another_part(c))
        found = _until_a_pass(is_free)
        starter = self._candidates.starter
        meant = [c for c in found if c.is_the_method or (starter and c.name == starter.name)]
        if meant:
            mark, trial = _best(meant)
            may_be_misplaced = mark.verdict == Verdict.PASS and not (self._given or starter)
            doubt = self._doubt_about_twins(routines) if may_be_misplaced else None
            return (Mark(Verdict.REVIEW, doubt), None) if doubt else (mark, trial)
        every = [*self._candidates.among(routines)]
        if mark := self._unread(routines, every):
            return mark, None
        if blamed := self._only_spare(found, every):
            return _best([blamed])
        return self._missing(every), None

    def _doubt_about_twins(self, routines: list[Routine]) -> str | None:
        """Why the search that passes may be a failed attempt at another part; or None."""
        entries = self._finder.outermost() if self._other_methods else []
        if sum(self._task.method in methods(self._submission, each) for each in entries) < 2:
            return None  # the other searches need not be judged, which may take seconds
        every = outermost([*self._candidates.among(routines)])
        present = {method for each in every for method in (each.named_after, *each.methods)}
        lacking = sorted(self._other_methods - present)
        twins = [c for c in every if c.is_the_method and not self._is_for_another_part(c)]
        if not lacking or len(twins) < 2:
            return None
        faulty = [c for c in twins if c.mark.verdict not in (Verdict.PASS, Verdict.REVIEW)]
        if not faulty:
            return None
        return _(
            "{names} are each {method}, and {faulty} is wrong; a right one may be an attempt at "
            "{lacking}, so name each search after its method",
            names=", ".join(each.name for each in twins),
            method=title_of(self._task.method),
            faulty=faulty[0].name,
            lacking=", ".join(map(title_of, lacking)),
        )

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
        if told := next(filter(self._may_be_told_its_method, found), None):
            message = _(
                "{name} may take its method as an argument, and was not seen to run as {method}; "
                "add a call of it with that method on your own start",
                name=told.name,
                method=title_of(self._task.method),
            )
            return Mark(Verdict.REVIEW, message)
        known = frozenset[str]().union(*(each.routines for each in found))
        entries = [each.trial.entry for each in found if each.trial]
        others = [r for r in routines if method_named_by(r.name) not in (None, self._task.method)]
        claimed = {name for each in others for name in (each.name, *each.reaches)}
        suspects = [
            each
            for each in may_be_searches(self._finder, known, entries, has_others=bool(found))
            if each in routines and not (found and each.name in claimed)
        ]
        unknown = [each for each in self._named_routines() if each.name not in known]
        named = [each for each in unknown if each in self._finder.near_misses]
        named += [each for each in unknown if each.loops]
        marks = [mark_of_unread(self._candidates, each) for each in [*named, *suspects]]
        return next((m for m in marks if m.verdict != Verdict.REVIEW), next(iter(marks), None))

    def _may_be_told_its_method(self, search: Candidate) -> bool:
        """Its code names the task's method, or it has chosen a word for an argument of ours."""
        if search.named_after or self._task.method in search.methods:
            return False
        own = [each for each in self._finder.routines if each.name in search.routines]
        code = " ".join(excerpt.text for each in own for excerpt in each.source)
        words = re.findall(_CONSTANTS[self._submission.language], code)
        is_named = self._task.method in map(method_named_by, words)
        return is_named or bool(search.trial and search.trial.entry.chooses_a_word)

    def _unread_deepening(self, named: list[Routine], found: list[Candidate]) -> Mark | None:
        """One pass of a deepening search is not to blame for being depth-first."""
        known = frozenset[str]().union(*(each.routines for each in found))
        outer = [each for each in named if each.name not in known and each.reaches & known]
        if self._task.method in _DEEPENING and outer:
            return mark_of_unread(self._candidates, outer[0])
        return None

    def _only_spare(self, free: list[Candidate], every: list[Candidate]) -> Candidate | None:
        """The search to blame, if just one is left when the others have found their places."""
        if len(outermost(every)) > 1 or self._other_methods:
            free = [
                each
                for each in outermost(every)
                if not self._is_for_another_part(each)
                and self._other_methods.isdisjoint(each.methods)
                and each.named_after not in each.methods
            ]
            free = [each for each in free if not each.methods] or free
        if len(outermost(free)) != 1:
            return None
        return min(free, key=lambda each: bool(each.trial and each.trial.wrong_arguments))

    def _missing(self, found: list[Candidate]) -> Mark:
        if not found and self._submission.has_loose_loop:
            return Mark(Verdict.REVIEW, no_search_found(self._submission))
        if not found:
            return self._not_defined()
        message = _(
            "{method} is missing; the searches found are {searches}",
            method=title_of(self._task.method),
            searches=", ".join(map(_with_its_method, outermost(found))),
        )
        return Mark(Verdict.FAIL, message)

    def _not_defined(self) -> Mark:
        starter = self._candidates.starter
        if starter and starter.probed.end is Ending.DONE:  # it is still the starter's stub
            message = _("{method} is missing", method=title_of(self._task.method))
            return Mark(Verdict.FAIL, message)
        message = not_defined(self._given or self._candidates.calls[0], self._submission)
        return Mark(Verdict.ERROR, message)


def _with_its_method(search: Candidate) -> str:
    is_known = len(search.methods) == 1 or bool(search.trial and search.methods)
    if is_known and search.methods[0] in ALGORITHMS:
        return f"{search.name} ({title_of(search.methods[0])})"
    return search.name


def _until_a_pass(candidates: Iterable[Candidate]) -> list[Candidate]:
    found = []
    for candidate in candidates:
        found.append(candidate)
        if candidate.is_the_method and candidate.mark.verdict == Verdict.PASS:
            break
    return found


def _best(candidates: list[Candidate]) -> Chosen:
    """Its mark, and its trial unless that is not where the fault shows."""
    best = best_of(candidates)
    has_crashed_in_place = any(run.end is Ending.ERROR for run in best.runs)
    return best.mark, None if has_crashed_in_place else best.trial
