"""A Python submission, seen from outside the child that runs it."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path, PurePath
from typing import Any, NamedTuple

from pyswip_bridge.bridge.terms import Var
from pyswip_bridge.language import current_language
from pyswip_bridge.student.disturbance import Disturbance
from pyswip_bridge.student.python.names import role_of
from pyswip_bridge.student.python.process import new_child
from pyswip_bridge.student.python.values import packed
from pyswip_bridge.student.submission import (
    MAX_OUTPUT,
    Asked,
    Bounds,
    Call,
    Ended,
    Ending,
    Event,
    EventKind,
    Excerpt,
    Misfits,
    Outcome,
    OwnRun,
    Record,
    Role,
    Routine,
    Signature,
    Space,
    Submission,
    Table,
    Text,
    Verdict,
    located,
)

# Of a node's successors; see rules.Moves.
_SHAPES = ["nodes", "pairs", "costs", "weights", "actions", "triples", "cost first"]
_LONGEST_ALARM = 10**6  # seconds; a timer cannot be set to infinity
_SHARE_OF_A_DEMONSTRATION = 0.25  # of the time limit, since the search has yet to be judged


class _Handle(NamedTuple):
    name: str
    shape: str
    heuristics: tuple[str, ...] = ()  # functions that our estimates replace in this call only


class PythonSubmission(Submission):
    language = "python"

    def __init__(self, is_own: bool = False, is_model: bool = False) -> None:
        """The user's own program is not confined, and can import whatever is installed."""
        self._is_own, self._is_model = is_own, is_model
        self._child = new_child(is_own)
        super().__init__(self._child.seconds_used)

    def allow(self, seconds: float) -> None:
        super().allow(seconds)
        self._child.allow(seconds)

    def put_file(self, name: str, data: bytes) -> None:
        """Lay one of the student's data files beside the program."""
        Path(self._child.folder, name).write_bytes(data)

    def load(self, texts: list[Text], context: str = "") -> None:
        main, self.cache = texts[0], {}
        if self._is_own:
            paths = [Path(each.name).resolve() for each in texts]
        else:
            paths = [Path(self._child.folder, _place_of(each, main)) for each in texts]
            for path, each in zip(paths, texts, strict=True):
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(each.text, encoding="utf-8")
        self._names = {str(path): each.name for path, each in zip(paths, texts, strict=True)}
        reply = self.ask(
            "load",
            file=main.name if self._is_own else "<submission>",
            text=main.text,
            others=[*map(str, paths[1:])],
            folder=str(paths[0].parent),
            language=current_language(),
            is_own=self._is_own,
            is_model=self._is_model,
            output=MAX_OUTPUT,
            seconds=self._seconds_for_a_demonstration(),
        )
        if "error" in reply:
            raise Ended(Verdict.ERROR, error_text(reply["error"]))
        self._routines = {each["name"]: each for each in reply["routines"]}
        self.defined = list(self._routines)
        self.has_loose_loop = reply["has_loose_loop"]

    def _seconds_for_a_demonstration(self) -> float:
        return min(self.seconds, _LONGEST_ALARM) * _SHARE_OF_A_DEMONSTRATION

    def routines(self) -> list[Routine]:
        return [
            Routine(
                name,
                frozenset(each["reaches"]),
                loops=each["loops"],
                source=(Excerpt(*each["source"]),),
                may_stop_early=each["may_stop_early"],
            )
            for name, each in self._routines.items()
        ]

    def run_in_place(self) -> list[OwnRun]:
        reply = self.ask("run_in_place", seconds=self._seconds_for_a_demonstration())
        self._routines = {each["name"]: each for each in reply["routines"]}
        self.obstacle, self.crashes_of_unused = reply["obstacle"], reply["crashes_of_unused"]
        self._own_runs = [self._own_run(*fields) for fields in reply["runs"]]
        return self._own_runs

    def further_run(self, run: OwnRun, disturbance: Disturbance) -> OwnRun | None:
        reply = self.ask("further_run", number=self._own_runs.index(run), disturbance=disturbance)
        return self._own_run(*reply["run"]) if reply["run"] else None

    def _own_run(self, names: list[str], end: str, *rest: Any) -> OwnRun:
        return OwnRun(tuple(filter(self._routines.__contains__, names)), Ending(end), *rest)

    def signatures(self, routine: Routine) -> list[list[Signature]]:
        found = self._routines[routine.name]
        slots = tuple(map(tuple, found["parameters"]))
        return [self._signatures(routine.name, slots, _SHAPES)] if found["may_search"] else []

    def written_signatures(self, call: str) -> list[Signature]:
        """A call is written with the roles of its arguments, as in bfs(graph, start, goal)."""
        name, _bracket, rest = call.partition("(")
        if not (found := self._routines.get(name.strip())):
            return []
        words = [word.strip() for word in rest.rstrip(") ").split(",") if word.strip()]
        slots = [(_role(word),) for word in words]
        slots += [("default",)] * (len(found["parameters"]) - len(slots))
        takes_all = len(slots) == len(found["parameters"])
        is_as_promised = takes_all and "moves" not in found["globals"].values()
        shapes = ["pairs", *_SHAPES] if ("h",) in slots else _SHAPES
        signatures = self._signatures(found["name"], tuple(slots), list(dict.fromkeys(shapes)))
        return [replace(each, has_goal=True, is_as_promised=is_as_promised) for each in signatures]

    def _signatures(
        self, name: str, slots: tuple[tuple[str, ...], ...], shapes: list[str]
    ) -> list[Signature]:
        found = self._routines[name]
        return [
            Signature(
                handle=_Handle(name, shape),
                slots=tuple(tuple(map(Role, roles)) for roles in slots),
                running=frozenset(found["running"]),
                has_start=True,  # it may have it in a global, or take the graph's first node
                has_goal=not {"goal", "is_goal"}.isdisjoint(found["globals"].values()),
                has_costs=shape not in ("nodes", "actions"),
            )
            for shape in shapes
        ]

    def run(self, call: Call, space: Space, bounds: Bounds) -> Record:
        reply = self._ask_to_search("run", call, space, bounds)
        roles = self._routines[call.signature.handle.name]["globals"].values()
        error_line, _message, error_file = reply["error"] or (None, "", None)
        return Record(
            reply["outputs"],
            Ending(reply["end"]),
            error_text(reply["error"]),
            reply["printed"],
            reply["expanded"],
            frozenset([*map(Asked, reply["asked"]), *[Asked.TARGET] * ("goal" in roles)]),
            [
                Event(EventKind(kind), node, line, origin, figure, self._names.get(file, file))
                for kind, node, line, origin, figure, file in reply["events"]
            ],
            undefined=reply["undefined"],
            error_line=error_line,
            error_file=self._names.get(error_file or "", error_file),
        )

    def left_behind(self, call: Call, space: Space, bounds: Bounds) -> list[Any]:
        return list(self._ask_to_search("left_behind", call, space, bounds)["values"])

    def misfits(self, call: Call, space: Space, bounds: Bounds) -> Misfits:
        reply, handle = self._ask_to_search("misfits", call, space, bounds), call.signature.handle
        used = self._routines[handle.name]["globals"]
        own_data = [name for name, role in used.items() if role == "data" and not handle.heuristics]
        names = [*reply["helpers"], *reply["searches"], *own_data]
        if not reply["helpers"] or reply["helpers"][0] in handle.heuristics:
            return Misfits(names)
        mended = replace(
            call.signature,
            handle=handle._replace(heuristics=(*handle.heuristics, reply["helpers"][0])),
            running=frozenset(reply["running"]),
        )
        return Misfits(names, Call(mended, call.roles))

    def _ask_to_search(self, do: str, call: Call, space: Space, bounds: Bounds) -> dict[str, Any]:
        return self.ask(
            do,
            space.more,
            **call.signature.handle._asdict(),
            roles=call.roles,
            table=space.table,
            start=space.start,
            target=space.target,
            before=space.before,
            max_depth=space.max_depth,
            has_more=space.more is not None,
            bounds=bounds._asdict(),
            seconds=min(self.deadline.seconds_left(), _LONGEST_ALARM) if space.more else None,
        )

    def apply(self, name: str, rows: list[Any], bounds: Bounds) -> tuple[list[Outcome], str]:
        inputs = [[packed(each) for each in row if not isinstance(each, Var)] for row in rows]
        reply = self.ask("apply", name=name, rows=inputs, bounds=bounds._asdict(), seconds=None)
        found = [
            Outcome(answers, Ending(end), error_text(error))
            for answers, end, error in reply["found"]
        ]
        return found, reply["printed"]

    def ask(
        self, do: str, more: Callable[[list[Any]], Table] | None = None, /, **message: Any
    ) -> dict[str, Any]:
        return self._child.ask(message | {"do": do}, more)

    def close(self) -> None:
        self._child.close()


def _place_of(text: Text, main: Text) -> PurePath:
    """Where it lies beside the main file, so that a package keeps its folders."""
    folder, main_folder = PurePath(text.name).parent, PurePath(main.name).parent
    inner = folder.relative_to(main_folder) if folder.is_relative_to(main_folder) else PurePath()
    is_within = not inner.anchor and ".." not in inner.parts
    return inner / text.file_name if is_within else PurePath(text.file_name)


def _role(word: str) -> str:
    literal = {"[]": "empty", "set()": "empty set", "0": "zero", "[start]": "path", "_": "default"}
    return literal.get(word.lower()) or role_of(word) or "default"


def error_text(error: Any) -> str:
    line, message, file = error or (None, "", None)
    return located(message, line, file)
