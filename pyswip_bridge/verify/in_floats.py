"""A problem with every cost and estimate made a float.

Python compares a float with a fraction or a huge integer exactly, and Prolog rounds first. So two
right searches may break a tie differently, unless all their numbers are of one type.
"""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from pyswip_bridge.bridge.terms import Term
from pyswip_bridge.language import _
from pyswip_bridge.readers.pair import Pair
from pyswip_bridge.search.problem import Cost, Move, Problem, PrologRules, State

_HUGE = 2**48  # a few such integers add up to more digits than a float has


class InFloats:
    """`problem` is the one in floats. Its Python rules note what they were given."""

    def __init__(self, original: Problem) -> None:
        self._met_float = self._met_exact = False
        self.problem = self._converted(original)
        if isinstance(self.problem, Pair):
            in_prolog = self._converted(self.problem.in_prolog)
            self.problem = replace(self.problem, in_prolog=in_prolog)

    @property
    def was_mixed(self) -> bool:
        return self._met_float and self._met_exact

    def _float(self, number: Cost) -> float:
        if isinstance(number, float):
            self._met_float = True
        elif not isinstance(number, int) or number > _HUGE:
            self._met_exact = True
        return float(number)

    def _converted(self, problem: Problem) -> Problem:
        heuristic, prolog = problem.heuristic, problem.prolog

        def successors(state: State) -> Iterator[Move]:
            return ((child, self._float(cost)) for child, cost in problem.successors(state))

        note = _("floats for all costs and estimates, since their types are mixed")
        return replace(
            problem,
            successors=successors,
            heuristic=(lambda state: self._float(heuristic(state))) if heuristic else None,
            prolog=(lambda: _rules_in_floats(prolog())) if prolog else None,
            notes=(*problem.notes, note),
        )


def _rules_in_floats(rules: PrologRules) -> PrologRules:
    module = rules.program.attach(Path(__file__).with_suffix(".pl"))
    return rules._replace(
        move=Term(":", module, Term("move", rules.move)),
        estimate=rules.estimate and Term(":", module, Term("estimate", rules.estimate)),
    )
