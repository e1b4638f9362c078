"""An exercise: a statement and its parts. Ours, in exercises/, are written as a teacher's are."""

import tomllib
from dataclasses import MISSING, dataclass, field, fields
from math import inf
from pathlib import Path
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from pyswip_bridge.errors import InputError, suggestion
from pyswip_bridge.files import BOOK_PROBLEMS, PROLOG_SUFFIXES, read_text
from pyswip_bridge.language import _
from pyswip_bridge.marking.function_part import FunctionPart
from pyswip_bridge.marking.heuristic_part import HeuristicPart
from pyswip_bridge.marking.model_part import ModelPart
from pyswip_bridge.marking.part import Part, Wishes, commented
from pyswip_bridge.marking.picture_part import PicturePart
from pyswip_bridge.marking.search_part import SearchPart
from pyswip_bridge.readers.options import Options
from pyswip_bridge.search.algorithms import find_algorithm

VERSION = 2  # it added what a handout stores
LANGUAGES = ("prolog", "python")
OPTIONS = dict.fromkeys(["entry", "start", "goal", "successor"], str) | {"timeout": float}
_OURS = Path(__file__).with_name("exercises")
_NUMBERED = {"11.1": "depth-first-path", "11.2": "depth-limited-acyclic"}
_KEYS_OF_FILES = ("reference", "problem")
KINDS: dict[str, type[Part]] = {
    "search": SearchPart,
    "model": ModelPart,
    "heuristic": HeuristicPart,
    "function": FunctionPart,
    "picture": PicturePart,
}


@dataclass
class Exercise:
    parts: list[Part]
    statement: str = ""
    starters: dict[str, str] = field(default_factory=dict)  # in a handout, for each language
    options: dict[str, Any] = field(default_factory=dict)  # of `check`, as the teacher gave them

    def __post_init__(self) -> None:
        for part in self.parts:
            part.join(self.parts)

    @property
    def files(self) -> list[str]:
        """The teacher's own, which its parts name."""
        named = (getattr(part, key, None) for part in self.parts for key in _KEYS_OF_FILES)
        return [name for name in named if name and name not in BOOK_PROBLEMS]

    @property
    def has_points(self) -> bool:
        return any(part.points is not None for part in self.parts)

    def prepare(self, wants_replays: bool = False) -> Wishes:
        """Make the parts ready to mark by `options`, and give the wishes to mark with."""
        option = self.options.get
        reading = Options(option("start"), option("goal"), successor=option("successor"))
        wishes = Wishes(option("entry"), reading, wants_replays)
        for part in self.parts:
            part.prepare(wishes)
        return wishes

    def starter(self, language: str) -> str:
        if language in self.starters:
            return self.starters[language].rstrip()
        opening = [commented(self.statement, language)] if self.statement.strip() else []
        return "\n\n".join([*opening, *(part.starter(language) for part in self.parts)])


def find_exercise(name: str) -> Exercise:
    """One of ours by name, an exercise file, or the teacher's model of a problem."""
    suffix = Path(name).suffix.lower()
    if suffix in (*PROLOG_SUFFIXES, ".py"):
        return Exercise([ModelPart(reference=name, name="model")])
    path = Path(name) if suffix == ".toml" else _ours(name)
    table = _table(path)
    try:
        return _exercise(table, path.parent)
    except InputError as error:
        raise InputError(f"{name}: {error}") from None


def _ours(name: str) -> Path:
    try:
        stem = name if name in ("11.4", "heuristic") else _algorithm(name)
    except InputError as error:
        message = _(
            "an exercise is 11.1, 11.2, 11.4, heuristic, an algorithm, a model in a .pl or .py "
            "file, or a .toml file: {error}",
            error=error,
        )
        raise InputError(message) from None
    return _OURS / f"{stem}.toml"


def _algorithm(name: str) -> str:
    return find_algorithm(_NUMBERED.get(name, name)).name


def _table(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise InputError(_("{path} is not valid TOML: {error}", path=path, error=error)) from None


def _exercise(table: dict[str, Any], folder: Path) -> Exercise:
    version = table.get("version")
    if type(version) is not int or version < 1:
        raise InputError(_("it must begin with the line version = {version}", version=1))
    if version > VERSION:
        raise InputError(_("its version, {version}, needs a newer pyswip-bridge", version=version))
    if isinstance(table.get("part"), dict):
        raise InputError(_("each part begins with [[part]], in double brackets"))
    keys = {"version": int, "statement": str, "starter": dict, "options": dict}
    _require(table, keys | {"part": list[dict[str, Any]]}, ["part"])
    starters, options = table.get("starter", {}), table.get("options", {})
    _require(starters, dict.fromkeys(LANGUAGES, str), [])
    _require(options, OPTIONS, [])
    parts = []
    for place, each in enumerate(table["part"], 1):
        try:
            parts.append(_part(each, folder))
        except InputError as error:
            raise InputError(_("part {place}: {error}", place=place, error=error)) from None
    names = [part.name for part in parts]
    for place, part in enumerate(parts, 1):
        part.name += f" {place}" * (names.count(part.name) > 1)
    return Exercise(parts, table.get("statement", ""), starters, options)


def _part(table: dict[str, Any], folder: Path) -> Part:
    kind = table.get("kind")
    if kind is None:
        raise InputError(_("the key {key} is missing", key="kind"))
    if not isinstance(kind, str) or kind not in KINDS:
        message = _(
            "the kind of a part is one of {kinds}, not {kind}",
            kinds=", ".join(KINDS),
            kind=repr(kind),
        )
        raise InputError(message)
    given = {key: value for key, value in table.items() if key != "kind"}
    if kind == "search" and isinstance(given.get("algorithm"), str) and folder != _OURS:
        (ours,) = _table(_OURS / f"{_algorithm(given['algorithm'])}.toml")["part"]
        del ours["kind"]
        given = ours | given | {"algorithm": ours["algorithm"]}
    own = fields(KINDS[kind])
    types = {each.name: get_type_hints(KINDS[kind])[each.name] for each in own}
    _require(given, types, [each.name for each in own if each.default is MISSING])
    if not 0 <= given.get("points", 0) < inf:
        raise InputError(_("{key} cannot be {value}", key="points", value=given["points"]))
    for key in given.keys() & _KEYS_OF_FILES:
        if given[key] not in BOOK_PROBLEMS:
            given[key] = str(folder / given[key])
    return KINDS[kind](**{"name": given.get("algorithm", kind)} | given)


def _require(table: dict[str, Any], types: dict[str, Any], needed: list[str]) -> None:
    for key, value in table.items():
        if key not in types:
            raise InputError(_("there is no key {key}", key=key) + suggestion(key, types))
        if _is_a([value], types[key]):
            raise InputError(_("{key} is a list, so it needs square brackets", key=key))
        if not _is_a(value, types[key]):
            raise InputError(_("{key} cannot be {value}", key=key, value=repr(value)))
    if absent := [key for key in needed if key not in table]:
        raise InputError(_("the key {key} is missing", key=absent[0]))


def _is_a(value: Any, kind: Any) -> bool:
    origin, arguments = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        return any(_is_a(value, each) for each in arguments)
    if origin is Literal:
        return value in arguments
    if origin is list:
        return (
            isinstance(value, list) and bool(value) and all(_is_a(v, arguments[0]) for v in value)
        )
    return type(value) is (origin or kind) or (kind is float and type(value) is int)
