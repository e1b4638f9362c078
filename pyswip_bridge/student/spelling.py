"""A problem as a watched program is given it: a table that is filled in as the search asks."""

from dataclasses import replace
from itertools import islice

from pyswip_bridge.errors import InputError
from pyswip_bridge.language import _
from pyswip_bridge.search.limits import Budget
from pyswip_bridge.search.metered import Metered
from pyswip_bridge.search.problem import Cost, Move, Problem, State
from pyswip_bridge.search.states import Spelling
from pyswip_bridge.search.walk import ProblemWalk
from pyswip_bridge.student.submission import Node, Table

_MOST_MOVES = 10_000  # from one state
_MOST_STATES = 200_000  # for a program that lists them all


class Spelled(Spelling):
    """The rows of the table, for the states as the program is given them."""

    def __init__(self, problem: Problem, language: str, by_name: bool) -> None:
        super().__init__(problem, language, by_name)
        self.moves: dict[State, list[Move]] = {}
        self._rules = Metered(problem, Budget(None, None))

    def table_of(self, states: list[State]) -> Table:
        return Table([self._row(state) for state in states], [])

    def more(self, nodes: list[Node]) -> Table:
        table = Table([], [])
        states = [self.state(n) for n in nodes if self.knows(n)] if nodes else self._all_states()
        for state in states:
            moves = self._moves_from(state)
            table.nodes.extend(
                self._row(child) for child, _cost in moves if not self.has_spelled(child)
            )
            table.moves.append((self.node(state), [(self.node(c), cost) for c, cost in moves]))
        return table

    def _all_states(self) -> list[State]:
        walk = ProblemWalk(replace(self.problem, successors=self._moves_from))
        walk.extend(_MOST_STATES)
        if not walk.is_whole:
            raise InputError(
                _("the program lists every state, and there are over {most:,}", most=_MOST_STATES)
            )
        return list(walk.states)

    def _moves_from(self, state: State) -> list[Move]:
        if state not in self.moves:
            self.moves[state] = list(islice(self._rules.moves(state), _MOST_MOVES + 1))
        if len(self.moves[state]) > _MOST_MOVES:
            label = self.problem.label(state)
            raise InputError(_("{state} has over {most:,} moves", state=label, most=_MOST_MOVES))
        return self.moves[state]

    def _row(self, state: State) -> tuple[Node, int, Cost]:
        return self.node(state), int(bool(self._rules.is_goal(state))), self._rules.heuristic(state)
