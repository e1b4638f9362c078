"""The search over whole paths that takes over when a file's own search rejects an answer.

Most listings keep one path to each state, so they would never come to the next best answer.
"""

from dataclasses import dataclass

from pyswip_bridge.errors import InputError
from pyswip_bridge.language import _, plural
from pyswip_bridge.search.problem import Move, Playback, Problem, State

MOST_REJECTIONS = 300  # past so many, it is far more likely that we have misread the file
_STATES_SHOWN = 12  # of a path in a message


@dataclass(frozen=True)
class Route:
    """A path without cycles, as one state."""

    states: tuple[State, ...]


def place_reached(state: State) -> State:
    """The last state of a route. Any other state is given back as it is."""
    return state.states[-1] if isinstance(state, Route) else state


class Routes:
    """`problem` has routes for its states, and the accepted ones for its goals."""

    def __init__(self, stated: Problem, playback: Playback, rejected: list[State]) -> None:
        self._stated, self._playback, self._first_rejected = stated, playback, rejected
        self._verdicts = {Route(tuple(rejected)): False}
        estimate = stated.heuristic
        self.problem = Problem(
            Route((stated.start,)),
            self._successors,
            self._is_goal,
            estimate and (lambda route: estimate(place_reached(route))),
        )

    def _successors(self, route: Route) -> list[Move]:
        return [
            (Route((*route.states, child)), cost)
            for child, cost in self._stated.successors(place_reached(route))
            if child not in route.states
        ]

    def _is_goal(self, route: Route) -> bool:
        if not self._stated.is_goal(place_reached(route)):
            return False
        if route not in self._verdicts:
            if len(self._verdicts) >= MOST_REJECTIONS and not any(self._verdicts.values()):
                raise self.refusal()
            self._verdicts[route] = self._playback.accepts(list(route.states))
        return self._verdicts[route]

    def refusal(self) -> InputError:
        """The error for when none has been accepted."""
        shown = [*map(self._stated.label, self._first_rejected)]
        if len(shown) > _STATES_SHOWN:
            shown[_STATES_SHOWN - 1 : -1] = ["..."]
        rejects = plural(
            "it rejects the {count:,} path to the goal that we found, {path}",
            "it rejects all the {count:,} paths to the goal that we tried, such as {path}",
            len(self._verdicts),
            path=" → ".join(shown),
        )
        cause = _(
            "{rejects}. It may have a depth limit, or a condition on the whole path",
            rejects=rejects,
        )
        return self._playback.refusal(cause, self._stated.start)
