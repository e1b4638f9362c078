"""compare_heuristics: what each heuristic saves a search, in one table."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean
from typing import Any

from pyswip_bridge.errors import InputError
from pyswip_bridge.heuristics.survey import Survey, names_of
from pyswip_bridge.language import _
from pyswip_bridge.readers.load import load_for_each
from pyswip_bridge.search.algorithms import find_algorithm
from pyswip_bridge.search.limits import (
    MAX_AUDITED_STATES,
    MAX_EXPANSIONS,
    TIMEOUT,
    collecting_rarely,
)
from pyswip_bridge.search.problem import Cost, Problem, State
from pyswip_bridge.search.results import Displayed, Result, Status, json_number
from pyswip_bridge.search.solve import solve

_USUAL_STARTS = 10
_PRECISION = 1e-9  # of a branching factor; far more than is ever shown


@dataclass(frozen=True)
class Row:
    """One algorithm with one heuristic, on the starts of one length. Figures are means."""

    heuristic: str | None  # None for an algorithm that uses none
    admissible: bool | None  # None if it could not be told
    length: Cost | None  # the least cost from each of the starts, if they are seeded
    results: list[Result] = field(repr=False)  # they end with the first that is not solved

    @property
    def algorithm(self) -> str:
        return self.results[0].algorithm

    @property
    def status(self) -> Status:
        return self.results[-1].status

    @property
    def expanded(self) -> float:
        return fmean(result.expanded for result in self.results)

    @property
    def seconds(self) -> float:
        return fmean(result.seconds for result in self.results)

    @property
    def cost(self) -> float | None:
        costs = [result.cost for result in self.results if result.cost is not None]
        return fmean(costs) if self.status == "solved" else None

    @property
    def branching_factor(self) -> float | None:
        paths = [(result.expanded, len(result.path or []) - 1) for result in self.results]
        has_one = self.status == "solved" and all(moves > 0 for _expanded, moves in paths)
        return fmean(branching_factor(*each) for each in paths) if has_one else None

    def to_json(self) -> dict[str, Any]:
        names = ["heuristic", "algorithm", "admissible", "status", "cost", "expanded"]
        found = {name: getattr(self, name) for name in [*names, "branching_factor", "seconds"]}
        if self.length is None:
            return found | self.results[0].to_json()
        starts = [result.problem.text(result.problem.start) for result in self.results]
        return found | {"length": json_number(self.length), "starts": starts}


@dataclass(frozen=True)
class HeuristicTable(Displayed):
    rows: list[Row]
    seed: int | None  # of the starts, if they are seeded
    problem: Problem = field(repr=False, compare=False)

    def to_json(self) -> dict[str, Any]:
        return {"seed": self.seed, "results": [row.to_json() for row in self.rows]}


def branching_factor(expanded: int, moves: int) -> float:
    """The b for which b + b² + ... + b^moves is the number of expansions, found by halving."""
    low, high = 0.0, math.pow(max(1, expanded), 1 / moves)
    while high - low > _PRECISION * high and high > _PRECISION:
        middle = (low + high) / 2
        if sum(middle**depth for depth in range(1, moves + 1)) < expanded:
            low = middle
        else:
            high = middle
    return high


@collecting_rarely()
def compare_heuristics(
    source: Any,
    heuristics: Sequence[Any],
    algorithm: str | Sequence[str] = "best-first",
    engine: str = "python",
    *,
    starts: int | None = None,
    lengths: Sequence[Cost] | None = None,
    seed: int = 1,
    max_expansions: int | None = MAX_EXPANSIONS,
    timeout: float | None = TIMEOUT,
    **options: Any,
) -> HeuristicTable:
    """Search with each heuristic. `source`, each heuristic and `options` are as in load_problem.

    With `starts`, that many are drawn for each length of solution. The limits are for each run.
    """
    asked = [algorithm] if isinstance(algorithm, str) else algorithm
    algorithms = [find_algorithm(name) for name in asked]
    if not any(each.informed for each in algorithms):
        raise InputError(_("{algorithm} uses no heuristic", algorithm=", ".join(asked)))
    names = names_of(heuristics)
    audit_timeout = timeout and max(timeout, TIMEOUT)  # for loading, and for each audit
    loaded = load_for_each(source, heuristics, timeout=audit_timeout, **options)
    problems = dict(zip(names, loaded, strict=True))
    first = problems[names[0]]
    survey = Survey(first, MAX_AUDITED_STATES, audit_timeout)
    is_seeded = starts is not None or bool(lengths)
    groups: dict[Any, list[State]] = {None: [first.start]}
    if is_seeded:
        groups = survey.seeded_starts(_USUAL_STARTS if starts is None else starts, seed, lengths)

    def search(problem: Problem, algorithm: str, states: list[State]) -> list[Result]:
        results: list[Result] = []
        for state in states:
            moved = replace(problem, start=state)
            results.append(
                solve(moved, algorithm, engine, max_expansions=max_expansions, timeout=timeout)
            )
            if results[-1].status != "solved":
                break
        return results

    rows = []
    for length, states in groups.items():
        for each in algorithms:
            for name in names if each.informed else [None]:
                results = search(problems[name] if name else first, each.name, states)
                rows.append(Row(name, None, length, results))
    # Unless a goal can be reached, there is no distance to judge by.
    if any(row.results[0].status == "solved" for row in rows):
        admissible = {name: survey.is_admissible(problem) for name, problem in problems.items()}
        rows = [replace(row, admissible=admissible.get(row.heuristic or "")) for row in rows]
    return HeuristicTable(rows, seed if is_seeded else None, first)
