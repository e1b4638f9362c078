"""A Python work, seen from outside the child that runs it."""

import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from pyswip_bridge.bridge.terms import Var
from pyswip_bridge.language import current_language
from pyswip_bridge.student.python.names import role_of
from pyswip_bridge.student.python.process import PythonProcess, Transport
from pyswip_bridge.student.python.values import packed
from pyswip_bridge.student.submission import (
    MAX_OUTPUT,
    Bounds,
    Call,
    Ended,
    Event,
    Outcome,
    Record,
    Routine,
    Signature,
    Space,
    Submission,
    Table,
    Text,
    located,
)

_SHAPES = ["nodes", "pairs", "costs", "weights"]


class PythonSubmission(Submission):
    language = "python"

    def __init__(self, is_own: bool = False, is_model: bool = False) -> None:
        """The user's own program is not confined, and can import whatever is installed."""
        self._is_own, self._is_model = is_own, is_model
        self._child: Transport = PythonProcess(is_own)
        super().__init__()

    def allow(self, seconds: float) -> None:
        super().allow(seconds)
        self._child.allow(seconds)

    def load(self, texts: list[Text], context: str = "") -> None:
        main = texts[0]
        if not self._is_own:
            for each in texts:
                Path(self._child.folder, each.file_name).write_text(each.text, encoding="utf-8")
        reply = self.ask(
            "load",
            file=main.name if self._is_own else "<submission>",
            text=main.text,
            folder=str(Path(main.name).resolve().parent) if self._is_own else self._child.folder,
            language=current_language(),
            is_own=self._is_own,
            is_model=self._is_model,
            output=MAX_OUTPUT,
        )
        if "error" in reply:
            raise Ended("error", error_text(reply["error"]))
        self._routines = {each["name"]: each for each in reply["routines"]}
        self.defined = list(self._routines)
        self._globals = reply["globals"]

    def routines(self) -> list[Routine]:
        return [
            Routine(name, frozenset(each["reaches"]), each["loops"])
            for name, each in self._routines.items()
        ]

    def signatures(self, routine: Routine) -> Iterator[list[Signature]]:
        found = self._routines[routine.name]
        slots = tuple(tuple(roles) for _name, roles in found["parameters"])
        if found["may_search"]:
            yield self._signatures(routine.name, slots, _SHAPES)

    def written_signatures(self, call: str) -> list[Signature]:
        """A call is written with the roles of its arguments, as in bfs(graph, start, goal)."""
        name, _bracket, rest = call.partition("(")
        if not (found := self._routines.get(name.strip())):
            return []
        words = [word.strip() for word in rest.rstrip(") ").split(",") if word.strip()]
        slots = [(_role(word),) for word in words]
        slots += [("default",)] * (len(found["parameters"]) - len(slots))
        is_sure = len(slots) == len(found["parameters"]) and "moves" not in self._globals
        shapes = ["pairs", *_SHAPES] if ("h",) in slots else _SHAPES
        signatures = self._signatures(found["name"], tuple(slots), list(dict.fromkeys(shapes)))
        return [
            signature._replace(has_start=True, has_goal=True, is_sure=is_sure)
            for signature in signatures
        ]

    def _signatures(
        self, name: str, slots: tuple[tuple[str, ...], ...], shapes: list[str]
    ) -> list[Signature]:
        has_start = True  # it may have it in a global, or take the graph's first node
        has_goal = "goal" in self._globals or "is_goal" in self._globals
        return [
            Signature(
                (name, s), slots, has_start, has_goal, s != "nodes", False, "data" in self._globals
            )
            for s in shapes
        ]

    def run(self, call: Call, space: Space, bounds: Bounds) -> Record:
        name, shape = call.signature.handle
        reply = self.ask(
            "run",
            space.more,
            name=name,
            shape=shape,
            roles=call.roles,
            table=space.table,
            start=space.start,
            target=space.target,
            before=space.before,
            max_depth=space.max_depth,
            has_more=space.more is not None,
            bounds=bounds._asdict(),
            seconds=min(self.deadline - time.monotonic(), 10**6) if space.more else None,
        )
        asked = {*reply["asked"], *(["target"] if "goal" in self._globals else [])}
        error_line, _message, error_file = reply["error"] or (None, "", None)
        return Record(
            reply["outputs"],
            reply["end"],
            error_text(reply["error"]),
            reply["printed"],
            reply["expanded"],
            frozenset(asked),
            [Event(*each) for each in reply["events"]],
            error_line=error_line,
            error_file=error_file,
        )

    def apply(self, name: str, rows: list[Any], bounds: Bounds) -> tuple[list[Outcome], str]:
        inputs = [[packed(each) for each in row if not isinstance(each, Var)] for row in rows]
        reply = self.ask("apply", name=name, rows=inputs, bounds=bounds._asdict(), seconds=None)
        found = [Outcome(answers, end, error_text(error)) for answers, end, error in reply["found"]]
        return found, reply["printed"]

    def ask(
        self, do: str, more: Callable[[list[Any]], Table] | None = None, /, **message: Any
    ) -> dict[str, Any]:
        return self._child.ask(message | {"do": do}, more)

    def close(self) -> None:
        self._child.close()


def _role(word: str) -> str:
    literal = {"[]": "empty", "set()": "empty set", "0": "zero", "[start]": "path", "_": "default"}
    return literal.get(word.lower()) or role_of(word) or "default"


def error_text(error: Any) -> str:
    line, message, file = error or (None, "", None)
    return located(message, line, file)
