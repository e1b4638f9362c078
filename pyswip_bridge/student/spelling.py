"""A problem as a watched program is given it: a table that is filled in as the search asks."""

from itertools import islice
from typing import Any

from pyswip_bridge.bridge import wire
from pyswip_bridge.bridge.terms import flatten
from pyswip_bridge.errors import ConversionError, InputError
from pyswip_bridge.language import _
from pyswip_bridge.search.limits import Budget
from pyswip_bridge.search.metered import Metered
from pyswip_bridge.search.problem import Cost, Move, Problem, State
from pyswip_bridge.student.submission import Node, Table

_MOST_MOVES = 10_000  # from one state
_MOST_STATES = 200_000  # for a program that lists them all


class Spelled:
    """States cross as terms or as tuples where they can, and otherwise as names."""

    def __init__(self, problem: Problem, language: str, by_name: bool) -> None:
        self.problem, self._language, self._by_name = problem, language, by_name
        self.moves: dict[State, list[Move]] = {}
        self._rules = Metered(problem, Budget(None, None))
        self._nodes: dict[State, Node] = {}
        self._states: dict[str, State] = {}

    def node(self, state: State) -> Node:
        if state not in self._nodes:
            node = None if self._by_name else self._natural(state)
            if node is None or _key(node) in self._states:
                node = f"n{len(self._nodes) + 1}"
            self._nodes[state], self._states[_key(node)] = node, state
        return self._nodes[state]

    def knows(self, node: Node) -> bool:
        return _key(node) in self._states

    def state(self, node: Node) -> State:
        return self._states[_key(node)]

    def table_of(self, states: list[State]) -> Table:
        return Table([self._row(state) for state in states], [])

    def more(self, nodes: list[Node]) -> Table:
        table = Table([], [])
        states = [self.state(n) for n in nodes if self.knows(n)] if nodes else [self.problem.start]
        listed = set(states)
        for state in states:
            moves = self._moves_from(state)
            table.nodes.extend(
                self._row(child) for child, _cost in moves if child not in self._nodes
            )
            table.moves.append((self.node(state), [(self.node(c), cost) for c, cost in moves]))
            if not nodes:
                states += [c for c in dict.fromkeys(c for c, _cost in moves) if c not in listed]
                listed.update(child for child, _cost in moves)
            if len(states) > _MOST_STATES:
                raise InputError(
                    _(
                        "the program lists every state, and there are over {most:,}",
                        most=_MOST_STATES,
                    )
                )
        return table

    def _moves_from(self, state: State) -> list[Move]:
        if state not in self.moves:
            self.moves[state] = list(islice(self._rules.moves(state), _MOST_MOVES + 1))
        if len(self.moves[state]) > _MOST_MOVES:
            label = self.problem.label(state)
            raise InputError(_("{state} has over {most:,} moves", state=label, most=_MOST_MOVES))
        return self.moves[state]

    def _row(self, state: State) -> tuple[Node, int, Cost]:
        return self.node(state), int(bool(self._rules.is_goal(state))), self._rules.heuristic(state)

    def _natural(self, state: State) -> Node | None:
        if self._language == "python":
            return state if _is_plain(state) else self.problem.label(state)
        if self.problem.prolog:
            return self.problem.to_term(state)
        try:
            term = self.problem.to_term(state)
            wire.encode(term)
        except ConversionError:
            return self.problem.label(state)
        return term


def _is_plain(value: Any) -> bool:
    if isinstance(value, (tuple, list)):
        return all(map(_is_plain, value))
    return isinstance(value, (str, int, float))


def _key(node: Node) -> str:
    """A list and a tuple have one key, but 1 and 1.0 have two."""
    return repr(flatten(node))
