"""Lists a loaded submission's searches, each judged as what it is meant to be, with no exercise."""

import re
from dataclasses import replace
from typing import NamedTuple

from pyswip_bridge.language import _
from pyswip_bridge.marking.candidates import Candidate, Candidates, best_of, outermost
from pyswip_bridge.marking.exercise import find_exercise
from pyswip_bridge.marking.hints import Slip
from pyswip_bridge.marking.lost_path import mark_of_lost_path
from pyswip_bridge.marking.method_names import method_named_by
from pyswip_bridge.marking.part import Mark
from pyswip_bridge.marking.task import Task
from pyswip_bridge.marking.unread_mark import mark_of_unread
from pyswip_bridge.search.algorithms import ALGORITHMS
from pyswip_bridge.student.entries import Finder, own_runs
from pyswip_bridge.student.in_place import is_shortest
from pyswip_bridge.student.submission import (
    Ending,
    OwnRun,
    Role,
    Routine,
    Submission,
    Text,
    Verdict,
)

_OF_ORDER = (Slip.OUT_OF_TURN, Slip.LEAP, Slip.AGAIN, Slip.STRAY)


class FoundSearch(NamedTuple):
    """A field that is None could not be told."""

    entry: str
    method: str | None  # what it really is: a key of student.methods.METHODS
    judged_as: str  # the algorithm that it is named after, or else the one that it is
    mark: Mark  # as that algorithm
    own_run: OwnRun | None  # on its author's own problem; one with an answer, if there is any
    is_right: bool | None  # its answers are paths from the start to a goal
    is_shortest: bool | None  # or cheapest, if it is an algorithm that counts costs
    slip: Slip | None  # that our graphs show


class _Answers(NamedTuple):
    """A field that is None could not be told."""

    are_right: bool | None = None
    are_shortest: bool | None = None


def searches_of(submission: Submission, texts: list[Text]) -> list[FoundSearch]:
    """Each search, but none of its wrappers or helpers. Raises Ended at a limit."""
    any_task = Candidates(_task("breadth-first"), submission, None)
    found = outermost([*any_task.among(any_task.finder.routines)])
    finder, known = any_task.finder, {name for each in found for name in each.routines}
    broken: list[FoundSearch] = []
    for routine in finder.routines:
        if routine in finder.near_misses and routine.loops and routine.name not in known:
            known |= routine.reaches
            broken.append(_without_a_path(routine.name, _mark_of_miss(any_task, routine, texts)))
    searches = [_judged(submission, each) for each in found if _is_a_search(each)] + broken
    return [_unless_lost(finder, each) for each in searches]


def _unless_lost(finder: Finder, search: FoundSearch) -> FoundSearch:
    """One that could not be judged is wrong all the same, if its own call misses a path."""
    if search.mark.verdict != Verdict.REVIEW:
        return search
    names = {search.entry}.union(*(each.reaches for each in finder.named(search.entry)))
    lost = mark_of_lost_path(finder.submission, names)
    return search._replace(mark=lost, is_right=False, slip=Slip.NO_ANSWER) if lost else search


def _is_a_search(candidate: Candidate) -> bool:
    """Whether it has a method, a path or a search's name, as a mere loop over a table has not."""
    has_a_path = candidate.trial or any(run.answer for run in candidate.runs)
    return bool(candidate.name and (has_a_path or candidate.methods or candidate.named_after))


def _mark_of_miss(candidates: Candidates, routine: Routine, texts: list[Text]) -> Mark:
    """The mark of a search that gave no path: a fault, unless something speaks for it."""
    mark, miss = mark_of_unread(candidates, routine), candidates.finder.near_misses[routine]
    if candidates.finder.is_a_traversal(routine):  # with no exercise, that may be all it is for
        return mark._replace(verdict=Verdict.REVIEW)
    has_own_problem = own_runs(candidates.finder.submission) or _is_used(routine, texts)
    if mark.verdict != Verdict.REVIEW or miss.misfits or has_own_problem:
        return mark
    case = _("a small graph whose nodes are names, such as n1")
    if miss.probed.end is Ending.ERROR:
        return Mark(Verdict.ERROR, case=case, got=miss.probed.error)
    if miss.probed.end is Ending.ENDLESS:
        return Mark(Verdict.LIMIT, case=case, got=_("a search that does not end"))
    return mark


def _is_used(routine: Routine, texts: list[Text]) -> bool:
    """Whether the files name it outside its own code, where it may get nodes of another kind."""
    name = re.escape(routine.name.partition("/")[0].rpartition(".")[2])
    calls = re.compile(rf"\b{name}\(")
    in_itself = sum(len(calls.findall(each.text)) for each in routine.source)
    facts = re.compile(rf"(?m)^{name}\([^:\n]*\)\.")  # a predicate's facts are its own too
    elsewhere = (len(calls.findall(facts.sub("", each.text))) for each in texts)
    return sum(elsewhere) > in_itself


def _without_a_path(entry: str, mark: Mark) -> FoundSearch:
    return FoundSearch(
        entry=entry,
        method=None,
        judged_as=method_named_by(entry) or "depth-first",
        mark=mark,
        own_run=None,
        is_right=None if mark.verdict == Verdict.REVIEW else False,
        is_shortest=None,
        slip=None,
    )


def _task(algorithm: str) -> Task:
    """The algorithm's task, eased so that any one path will do, written either way round."""
    (part,) = find_exercise(algorithm).parts
    assert isinstance(part, Task)
    task: Task = part
    return replace(task, order="either", asks="a path" if "paths" in task.asks else task.asks)


def _judged(submission: Submission, search: Candidate) -> FoundSearch:
    known = [each for each in (search.named_after, *search.methods) if each in ALGORITHMS]
    algorithm = known[0] if known and known[0] else "depth-first"
    takes_depth = bool(search.trial and search.trial.entry.takes(Role.DEPTH))
    if algorithm in ("depth-first", "depth-limited"):
        algorithm = "depth-limited" if takes_depth else "depth-first"
    task = _task(algorithm)
    candidates = Candidates(task, submission, None)
    routines = [each for each in candidates.finder.routines if each.name in search.routines]
    best = best_of([*candidates.among(routines)] or [search])
    run = next((each for each in best.runs if each.answer), None)
    answers = _answers_of(best, task)
    if run and answers.are_right is None:
        answers = answers._replace(are_right=True)
    if run and not is_shortest(run, by_cost=task.has_costs):
        answers = answers._replace(are_shortest=False)
    return FoundSearch(
        entry=best.name,
        method=_method_of(best, task),
        judged_as=algorithm,
        mark=best.mark,
        own_run=run or next(iter(best.runs), None),
        is_right=answers.are_right,
        is_shortest=answers.are_shortest,
        slip=best.trial.failure.fault.slip if best.trial and best.trial.failure else None,
    )


def _method_of(search: Candidate, task: Task) -> str | None:
    """Its method; or None if none fits, or if it ran only on a problem that fits several."""
    if not search.methods or (len(search.methods) > 1 and not search.trial):
        return None
    return task.method if search.is_the_method else search.methods[0]


def _answers_of(search: Candidate, task: Task) -> _Answers:
    """What its mark shows about its answers."""
    if search.mark.verdict == Verdict.PASS:
        must_be_best = task.asks in ("cheapest", "fewest moves")
        return _Answers(are_right=True, are_shortest=True if must_be_best else None)
    if search.mark.verdict in (Verdict.ERROR, Verdict.LIMIT):
        return _Answers(are_right=False)
    if search.mark.verdict == Verdict.REVIEW or not (search.trial and search.trial.failure):
        return _Answers()
    slip = search.trial.failure.fault.slip
    if slip is Slip.NOT_BEST:
        return _Answers(are_right=True, are_shortest=False)
    return _Answers(are_right=slip in _OF_ORDER)
