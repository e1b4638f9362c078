"""Which of a search's tests is its goal test."""

from dataclasses import dataclass

from pyswip_bridge.readers.python.answer import path_in
from pyswip_bridge.readers.python.expansions import Expansions
from pyswip_bridge.readers.python.recorder import Call
from pyswip_bridge.readers.python.rules import Rule, Surroundings, sample_of
from pyswip_bridge.readers.python.signature import Value
from pyswip_bridge.readers.python.space import Space


@dataclass
class Goal:
    test: Rule
    passing: Call  # the first call that met a goal. A test may be written either way round.
    value: Value  # the goal that it met

    def __call__(self, state: Value) -> bool:
        return bool(self.test(state) == self.passing.result)


def goal_of(expansions: Expansions, space: Space, around: Surroundings) -> Goal | None:
    """The last test to change its answer, among those that no expanded state passed."""
    expanded = [space.signature.state_in(call) for call in expansions.calls]
    last_expansion = expansions.calls[-1].number
    found = []
    for test in around.tests:
        try:
            at_start = test(space.start_value)
            passing = next(call for call in test.calls if call.result != at_start)
            goal = Goal(test, passing, around.state_in(test, passing))
            if test.calls[0].number > last_expansion or any(map(goal, sample_of(expanded[:-1]))):
                continue
            ended_the_search = passing.number > last_expansion or goal(expanded[-1])
            if goal(goal.value) and (ended_the_search or _is_returned(goal, expansions, space)):
                found.append(goal)
        except Exception:  # nothing passed it, or it cannot take every state
            continue
    return max(found, key=lambda goal: goal.passing.number, default=None)


def _is_returned(goal: Goal, expansions: Expansions, space: Space) -> bool:
    """A search for the best solution goes on after it has met a goal."""
    values = [goal.value, *map(space.signature.state_in, expansions.calls)]
    states = set(map(space.plain, values))
    path = path_in(expansions.search.result, space, states.__contains__)
    return path is not None and path[-1] == space.plain(goal.value)
