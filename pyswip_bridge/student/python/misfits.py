"""Finds the functions of a Python search that look inside our nodes, which are only names."""

import sys
from collections.abc import Callable, Iterator
from traceback import walk_stack, walk_tb
from typing import Any

from pyswip_bridge.student.python.rules import Node, Run


class SpiedRun(Run):
    """Its nodes note the functions on the stack whenever they are indexed or unpacked."""

    def __init__(self, request: dict[str, Any], more: None) -> None:
        looks: list[list[str]] = []

        class Spy(str):
            def __getitem__(self, place: Any) -> str:
                looks.append(_stack())
                return super().__getitem__(place)

            def __iter__(self) -> Iterator[str]:
                looks.append(_stack())
                return super().__iter__()

        def spied(value: Any) -> Any:
            if isinstance(value, list):
                return [*map(spied, value)]
            return Spy(value) if isinstance(value, str) else value

        self._looks = looks
        self._searching: set[str] = set()
        super().__init__(
            request | {k: spied(request[k]) for k in ("table", "start", "target")}, more
        )

    def expand(self, node: Node) -> int:
        self._searching.update(_stack())
        return super().expand(node)

    def misfits(
        self, is_own: Callable[[str], bool], error: BaseException | None
    ) -> tuple[list[str], list[str]]:
        """The helpers that looked inside a node or raised, and the searches that looked."""
        helpers: dict[str, None] = {}
        searches: dict[str, None] = {}
        traceback = error.__traceback__ if error else None
        raising = [frame.f_code.co_qualname for frame, _line in walk_tb(traceback)]
        for stack in [*self._looks, raising]:
            own = [*filter(is_own, stack)]
            if outside := [name for name in own[1:] if name not in self._searching]:
                helpers[outside[0]] = None
            elif own and stack is not raising:
                searches[own[-1]] = None
        return [*helpers], [*searches]


def _stack() -> list[str]:
    """The names of the functions that are running, from the outermost."""
    return [frame.f_code.co_qualname for frame, _line in walk_stack(sys._getframe())][::-1]
