"""audit_heuristics: several audits, and which heuristic dominates which."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any, NamedTuple

from pyswip_bridge.heuristics.audit import Audit, audit_of
from pyswip_bridge.heuristics.survey import Survey, names_of
from pyswip_bridge.readers.load import load_for_each
from pyswip_bridge.search.limits import MAX_AUDITED_STATES, TIMEOUT, collecting_rarely
from pyswip_bridge.search.problem import Cost, State
from pyswip_bridge.search.results import Displayed
from pyswip_bridge.search.states import same_cost


class Lead(NamedTuple):
    """Where one heuristic is higher than another: on how many states, and the first of them."""

    heuristic: str
    states: int
    state: State
    h: Cost
    other_h: Cost


class Dominance(NamedTuple):
    """Of a pair. One lead is dominance; with none they are equal; with two, neither dominates."""

    heuristics: tuple[str, str]
    leads: list[Lead]

    @property
    def dominant(self) -> str | None:
        return self.leads[0].heuristic if len(self.leads) == 1 else None


@dataclass(frozen=True)
class Audits(Displayed):
    audits: dict[str, Audit]
    pairs: list[Dominance]

    def to_json(self) -> dict[str, Any]:
        return {
            "results": [
                {"heuristic": name, **each.to_json()} for name, each in self.audits.items()
            ],
            "dominance": [
                {
                    "heuristics": pair.heuristics,
                    "dominant": pair.dominant,
                    "higher_on": dict.fromkeys(pair.heuristics, 0)
                    | {lead.heuristic: lead.states for lead in pair.leads},
                }
                for pair in self.pairs
            ],
        }


@collecting_rarely()
def audit_heuristics(
    source: Any,
    heuristics: Sequence[Any],
    *,
    max_expansions: int | None = MAX_AUDITED_STATES,
    timeout: float | None = TIMEOUT,
    **options: Any,
) -> Audits:
    """An audit of each heuristic. `source`, each heuristic and `options` are as in load_problem."""
    names = names_of(heuristics)
    loaded = load_for_each(source, heuristics, timeout=timeout, **options)
    problems = dict(zip(names, loaded, strict=True))
    survey = Survey(problems[names[0]], max_expansions, timeout)
    estimates = {name: survey.estimates(problem) for name, problem in problems.items()}
    audits = {
        name: replace(audit_of(survey.explored, estimates[name]), problem=problem)
        for name, problem in problems.items()
    }

    def lead(name: str, other: str) -> list[Lead]:
        rows = enumerate(zip(estimates[name], estimates[other], strict=True))
        higher = [(at, h, less) for at, (h, less) in rows if h > less and not same_cost(h, less)]
        if not higher:
            return []
        first, h, other_h = higher[0]
        return [Lead(name, len(higher), survey.explored.graph.states[first], h, other_h)]

    pairs = [
        Dominance((one, other), lead(one, other) + lead(other, one))
        for one, other in combinations(problems, 2)
    ]
    return Audits(audits, pairs)
