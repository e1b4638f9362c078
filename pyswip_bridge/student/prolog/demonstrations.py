"""Runs a Prolog submission's demonstrations in place, and runs one of their searches again."""

from collections.abc import Callable
from typing import Any, NamedTuple

from pyswip_bridge.bridge import wire
from pyswip_bridge.bridge.terms import Term
from pyswip_bridge.errors import PrologStackError
from pyswip_bridge.search.problem import State
from pyswip_bridge.student.disturbance import Disturbance
from pyswip_bridge.student.in_place import has_unit_costs
from pyswip_bridge.student.prolog.messages import outcome_of
from pyswip_bridge.student.prolog.own_runs import Recording
from pyswip_bridge.student.prolog.texts import Texts
from pyswip_bridge.student.submission import Ending, OwnRun, located


class _Origin(NamedTuple):
    """Where a run in place was recorded."""

    run: OwnRun
    demonstration: int
    order: int  # among the searches of that demonstration
    first_call: int


class Demonstrations:
    """`find` gives the value of Found in a goal of in_place.pl."""

    def __init__(self, find: Callable[..., Any], texts: Texts) -> None:
        self._find, self._texts = find, texts
        self._origins: list[_Origin] = []

    def runs(self) -> list[OwnRun]:
        try:
            recorded = self._find("run_in_place(Text, Found)", Text=wire.source(self._texts.joined))
        except PrologStackError:  # its states are too large to record
            return []
        found: dict[tuple[str, ...], list[OwnRun]] = {}
        for number, author, cost_rule, report in recorded:
            for run in self._runs_in(number, author, cost_rule, report):
                found.setdefault(run.routines, []).append(run)
        return [run for runs in found.values() for run in _likeliest(runs)]

    def _runs_in(self, number: int, author: str, cost_rule: Any, report: list[Any]) -> list[OwnRun]:
        ending, place, printed, events = report
        _answers, end, error = outcome_of(ending)
        recording = Recording(events, end, printed)
        runs = []
        for order, (run, first_call) in enumerate(recording.searches()):
            if cost_rule == "none" or recording.adds_up_costs(run):
                origin = _Origin(run, number, order, first_call)
                if self._stops_short(origin):
                    origin = origin._replace(run=run._replace(answer=None))
                self._origins.append(origin)
                runs.append(origin.run)
        if any(run.answer or run.has_succeeded for run in runs):
            self._find("confirm(Number), Found = true", Number=number)
        has_crashed = end is Ending.UNDEFINED or (end is Ending.ERROR and author == "student")
        if has_crashed and cost_rule == "none":
            runs.append(recording.crash(located(error, *self._texts.line_at(place))))
        return runs

    def _stops_short(self, origin: _Origin) -> bool:
        """Whether its answer lacks the goal, since the search needs a move from where it ends."""
        answer = origin.run.answer
        if not answer or answer[-1] not in origin.run.expansions:
            return False
        again = self._run_again(origin, Term("ending", origin.first_call, answer[-1]))
        return not again or again.answer != answer

    def further_run(self, run: OwnRun, disturbance: Disturbance) -> OwnRun | None:
        if (origin := self._origin_of(run)) is None:
            return None
        changes = (*disturbance, disturbance.short_cut_count, disturbance.delays_the_goal)
        return self._run_again(origin, Term("disturbed", origin.first_call, *changes))

    def held_run(self, run: OwnRun, path: list[State]) -> OwnRun | None:
        """The same search, when its successor gives only the moves of that path."""
        origin = self._origin_of(run)
        return origin and self._run_again(origin, Term("held", path))

    def number_of(self, run: OwnRun) -> int | None:
        """The number under which in_place.pl knows the run, unless it is a crash."""
        origin = self._origin_of(run)
        return origin and origin.demonstration

    def _origin_of(self, run: OwnRun) -> _Origin | None:
        return next((each for each in self._origins if each.run is run), None)

    def _run_again(self, origin: _Origin, variant: Term) -> OwnRun | None:
        try:
            ending, _place, printed, events = self._find(
                "run_again(Number, Variant, Found)", Number=origin.demonstration, Variant=variant
            )
        except PrologStackError:
            return None
        searches = Recording(events, outcome_of(ending)[1], printed).searches()
        same = [each.run for each in searches[origin.order : origin.order + 1]]
        return next((each for each in same if each.expansions[0] == origin.run.expansions[0]), None)


def _likeliest(runs: list[OwnRun]) -> list[OwnRun]:
    """Of one search's runs under several proposed successors, those with a path or a crash.

    If one successor gives costs, another that gives none is only its helper.
    """
    if not all(has_unit_costs(run) for run in runs if run.answer):
        runs = [run for run in runs if not (run.answer and has_unit_costs(run))]
    return [run for run in runs if run.answer or run.end is Ending.ERROR] or runs[:1]
