"""The goal test of a search that met no goal, as happens when its moves are wrong."""

from typing import Any

from pyswip_bridge.readers.python.demonstration import Record
from pyswip_bridge.readers.python.instrument import Kind
from pyswip_bridge.readers.python.recorder import Call, Recorder, Stopped
from pyswip_bridge.readers.python.rules import Rule
from pyswip_bridge.readers.python.search import Search
from pyswip_bridge.readers.python.user_code import under_the_name
from pyswip_bridge.readers.python.values import frozen
from pyswip_bridge.search.problem import Problem


def unmet_goal_test(search: Search) -> Rule | None:
    """A condition that no state passed, and that ends the search when it is made to pass."""
    expansions = search.expansions.calls
    for test in search.around.tests:
        is_steady = len({call.result for call in test.calls}) == 1
        later = [call for call in test.calls if call.number > expansions[0].number]
        if is_steady and later and later[0].origin.kind is Kind.CONDITION:
            run = _Overruled(search, later[0])
            record = search.demonstration.run(run)
            if run.has_returned and _outcome(search, record) != _outcome(search, search.record):
                return test
    return None


def _outcome(search: Search, record: Record) -> tuple[Any, str]:
    """What the search returned and printed in that run of the file."""
    call = record.recorder.calls[search.call.number]
    return frozen(call.result), record.printed_by(call)


def problem_with_no_solution(search: Search) -> Problem | None:
    """Its problem, if it ended because it had expanded every state that its moves lead to."""
    is_exhausted = search.is_finished and not search.error and search.met == set(search.expanded)
    if not (is_exhausted and search.has_steady_moves() and (test := unmet_goal_test(search))):
        return None
    estimate = search.estimate if search.heuristic else None
    return Problem(
        search.start,
        under_the_name(search.successor_name, search.moves),
        lambda state: bool(test(search.space.value(state)) != test.calls[0].result),
        estimate and under_the_name(search.heuristic_name or "h", estimate),
        has_costs=search.has_costs,
    )


class _Overruled(Recorder):
    """A run in which one test of a condition comes out the other way."""

    def __init__(self, search: Search, test: Call) -> None:
        super().__init__(search.demonstration.path)
        self._search, self._test = search, test
        self.has_returned = False  # without expanding another state

    def returning(self, call: Call, result: Any) -> Any:
        is_expansion = call.origin == self._search.expansions.calls[0].origin
        if self.has_returned or (is_expansion and call.number > self._test.number):
            raise Stopped
        self.has_returned = call.number == self._search.call.number and not call.is_lazy
        return not result if call.number == self._test.number else result
