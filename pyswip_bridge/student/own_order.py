"""The methods that a search's order of expansions fits, on its author's own problem.

That problem is a graph and not a tree, so only the first expansion of each state is judged.
"""

from collections.abc import Callable, Container
from enum import Enum, auto
from heapq import heappop, heappush
from itertools import pairwise, product
from math import inf

from pyswip_bridge.student.graphs import without_repeats
from pyswip_bridge.student.in_place import ROUNDING, goes_round, has_unit_costs
from pyswip_bridge.student.methods import METHODS, Facts
from pyswip_bridge.student.submission import OwnRun

_SLIPS_IN_F = ("g-h", "depth+h", "last cost+h", "piled h")


class _TakesCheaperWays(Enum):
    """When a search heeds a cheaper way to a state that it already knows."""

    ALWAYS = auto()
    UNTIL_EXPANDED = auto()  # as with a closed set
    NEVER = auto()


def fits_keeping_first_ways(run: OwnRun, method: str) -> bool:
    """Whether its order is the method's, if a cheaper way to a known state is taken to be lost."""
    return any(_fits(run, method, rivals, _TakesCheaperWays.NEVER) for rivals in _rivals(run))


def may_fit(run: OwnRun, method: str) -> bool:
    """Whether its order is the method's, whichever moves it may have turned down."""
    return any(method in _fitting(run, rivals) for rivals in _rivals(run))


def slip_in_f(runs: list[OwnRun]) -> str | None:
    """The usual slip in A*'s sum that every one of the runs fits, if there is just one."""

    def fits(run: OwnRun, slip: str) -> bool:
        ways = product(_rivals(run), _TakesCheaperWays)
        return bool(run.estimates) and any(_fits(run, slip, *way) for way in ways)

    found = [slip for slip in _SLIPS_IN_F if all(fits(run, slip) for run in runs)]
    return found[0] if len(found) == 1 else None


def methods_of_runs(runs: list[OwnRun]) -> list[str]:
    """The methods that fit a first run and all its further runs."""
    found, is_choosy = methods_in_place(runs[0]), turns_moves_down(runs[0])
    for run in runs[1:]:
        found = still_fitting(found, run, is_choosy=is_choosy)
    return found


def still_fitting(methods: list[str], further: OwnRun, *, is_choosy: bool) -> list[str]:
    """Those of the methods that a further run does not rule out.

    A choosy search turns some moves down, so only the states that it expanded were waiting.
    """
    if goes_round(further):
        return methods  # with misleading estimates, a greedy search may go round too
    if is_choosy and further.expansions:
        also = _fitting(further, _rivals(further)[-1])
    else:
        also = methods_in_place(further)
    if "ida-star" in methods and not also:
        return methods  # its passes go one step at a time only if its heuristic is consistent
    return [method for method in methods if method in also]


def methods_in_place(run: OwnRun) -> list[str]:
    """The methods that its order of expansions fits."""
    if goes_round(run):
        return ["depth-first"]
    if run.has_hidden_order:
        return []
    return next(filter(None, (_fitting(run, rivals) for rivals in _rivals(run))), [])


def turns_moves_down(run: OwnRun) -> bool:
    """Whether no method fits unless it has refused some moves itself, as by a test of safety."""
    return not (run.has_hidden_order or any(_fitting(run, every) for every in _rivals(run)[:1]))


def _rivals(run: OwnRun) -> list[set[str]]:
    """The states that may have waited for their turn: all that its moves led to, or else only
    those that it expanded, since a search may turn down some moves itself.
    """
    if not run.expansions:
        return []
    every = {child for moves in run.moves.values() for child, _cost in moves}
    end = {*(run.answer or [])[-1:]}
    return [every - end, set(run.expansions) - end]


def _fitting(run: OwnRun, rivals: set[str]) -> list[str]:
    names = ["depth-first", "breadth-first"]
    names += [] if has_unit_costs(run) else ["uniform-cost"]
    names += ["a-star", "greedy"] if run.estimates else []
    deepening = ["iterative-deepening", *(["ida-star"] if run.estimates else [])]

    def fits(method: str) -> bool:
        return _fits(run, method, rivals, _TakesCheaperWays.ALWAYS) or (
            method == "a-star" and _fits(run, method, rivals, _TakesCheaperWays.UNTIL_EXPANDED)
        )

    in_passes = [name for name in deepening if _deepens(run, name) and fits(name)]
    if in_passes or run.is_in_passes:
        return in_passes
    return [name for name in names if fits(name)]


def _fits(run: OwnRun, method: str, rivals: set[str], takes: _TakesCheaperWays) -> bool:
    """Whether no state that `rivals` has was ever waiting with a better claim to be expanded."""
    start, key = run.expansions[0], METHODS[method].first
    facts = {start: Facts(None, 0, 0, 0)}
    first_made, last_made = {start: -1}, {start: -1}  # the numbers of the expansions that made it
    waiting: list[tuple[float, str]] = []  # a heap, in which a state may stand more than once
    done: set[str] = set()
    settled: dict[_TakesCheaperWays, Container[str]] = {
        _TakesCheaperWays.ALWAYS: (),
        _TakesCheaperWays.UNTIL_EXPANDED: done,
        _TakesCheaperWays.NEVER: facts,
    }

    def urgency(state: str, made: dict[str, int]) -> float:
        return key(facts[state]) if key else -made[state]  # depth-first takes the newest

    for number, state in enumerate(run.expansions):
        if state not in facts:
            return False
        while waiting and waiting[0][1] in done:
            heappop(waiting)
        own = urgency(state, last_made)  # infinite if its estimate was not seen
        if state not in done and waiting and waiting[0][0] + ROUNDING < own < inf:
            return False
        done.add(state)
        for child in _reached(run, state, facts, settled[takes]):
            first_made.setdefault(child, number)
            last_made[child] = number
            if child in rivals and child not in done:
                heappush(waiting, (urgency(child, first_made), child))
    return True


def _reached(
    run: OwnRun, state: str, facts: dict[str, Facts], settled: Container[str] = ()
) -> list[str]:
    """The children of the state. Those not `settled` get the facts of the best way yet known."""
    for child, cost in run.moves[state]:
        if child in settled:
            continue
        new = facts[state].of_child(state, cost, run.estimates.get(child, inf))
        known = facts.get(child, new)
        facts[child] = new._replace(
            depth=min(known.depth, new.depth),
            g=min(known.g, new.g),
            last_cost=min(known.last_cost, new.last_cost),
            piled=min(known.piled, new.piled),
        )
    return [child for child, _cost in run.moves[state]]


def _deepens(run: OwnRun, method: str) -> bool:
    """Whether it starts again and again, and each pass repeats the last and goes one step on."""
    key: Callable[[Facts], float] = METHODS[method].first or (lambda node: 0)
    start = run.expansions[0]
    facts = {start: Facts(None, 0, 0, run.estimates.get(start, 0))}
    passes: list[dict[str, float]] = []
    for state in _without_repeated_questions(run.expansions):
        if state not in facts:
            return False
        if state == start:
            passes.append({})
        passes[-1][state] = round(key(facts[state]), 9)
        _reached(run, state, facts)
    repeats_the_last = all(one.keys() <= other.keys() for one, other in pairwise(passes[:-1]))
    goes_one_step = all(
        len({other[state] for state in other.keys() - one.keys()}) <= 1
        for one, other in pairwise(passes)
    )
    return len(passes) > 1 and repeats_the_last and goes_one_step


def _without_repeated_questions(expansions: list[str]) -> list[str]:
    """The expansions, with each run of one state made one, if the search asks once for each action.

    That shows at other states. If only the start comes twice running, a pass has ended there.
    """
    asks_again = any(one == other != expansions[0] for one, other in pairwise(expansions))
    return without_repeats(expansions) if asks_again else expansions
