"""A Turbo Prolog file's sections, and what its declarations say."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise

from pyswip_bridge.language import _
from pyswip_bridge.turbo.builtins import DEFAULT_DATABASE
from pyswip_bridge.turbo.tokens import Token, TurboError

_HEADINGS = {"clauses", "constants", "database", "domains", "facts", "global", "goal", "predicates"}
_NOT_READ = {"include", "ifdef", "ifndef", "class", "implement"}
_MODES = {"determ", "nondeterm", "procedure", "single"}
_INTEGERS = {"integer", "byte", "sbyte", "short", "ushort", "word", "unsigned", "long", "ulong"}


@dataclass
class Section:
    kind: str  # its heading; what comes before the first is options for the compiler
    heading: list[Token]
    tokens: list[Token] = field(default_factory=list)


def sections_of(tokens: list[Token]) -> list[Section]:
    sections = [Section("options", [])]
    for token, following in pairwise(tokens):
        latest = sections[-1]
        is_code = latest.kind in ("clauses", "goal")
        may_start = not (is_code and latest.tokens) or latest.tokens[-1].key == "."
        may_start |= latest.kind == "goal" and "\n" in token.space  # its full stop may be missing
        if may_start and following.key not in ("(", "=", ":-", ".", ",", ")", "*"):
            if token.key == "include" and following.text.lower().endswith('.inc"'):
                sections.append(Section("include", [token]))  # the settings of Visual Prolog's IDE
                continue
            if token.key in _NOT_READ:
                raise TurboError(
                    token, _("{name} is not supported; paste in what it stands for", name=token.key)
                )
            if token.key in _HEADINGS:
                sections.append(Section(token.key, [token]))
                continue
        latest.tokens.append(token)
    return sections


class Declarations:
    def __init__(self, sections: list[Section]) -> None:
        self.constants: dict[str, list[Token]] = {}
        self.predicates: dict[tuple[str, int], list[list[str]]] = {}  # the domains of each overload
        self.databases: dict[str, list[tuple[str, int]]] = {}  # the facts of each, by its name
        self.functors: set[str] = set()
        self.words: set[str] = set()
        self._aliases: dict[str, str] = {}
        for section in sections:
            if section.kind == "constants":
                self._read_constants(section.tokens)
            elif section.kind not in ("clauses", "goal"):
                self._read(section)

    @property
    def facts(self) -> list[tuple[str, int]]:
        return [fact for facts in self.databases.values() for fact in facts]

    def is_integer(self, domain: str) -> bool:
        return self._aliases.get(domain, domain) in _INTEGERS

    def is_number(self, domain: str) -> bool:
        return self.is_integer(domain) or self._aliases.get(domain, domain) == "real"

    def expanded(self, tokens: list[Token]) -> list[Token]:
        """The tokens, with each constant replaced by its text."""
        found = []
        for token in tokens:
            value = None if token.is_variable else self.constants.get(token.key)
            for place, part in enumerate(value or []):
                space = " " * bool(part.space) if place else token.space
                found.append(replace(part, space=space, line=token.line, column=token.column))
            if not value:
                found.append(token)
        return found

    def _read_constants(self, tokens: list[Token]) -> None:
        for _number, line in groupby(tokens, key=lambda token: token.line):
            name, *rest = line
            if len(rest) < 2 or rest[0].key != "=":
                raise TurboError(name, _("a constant is one line: name = value"))
            self.constants[name.key] = self.expanded(rest[1:])

    def _read(self, section: Section) -> None:
        keys = [token.key for token in section.tokens]
        self.words.update(keys)
        for name, domains in _signatures(keys):
            if section.kind == "domains":
                self.functors.add(name)
            elif section.kind not in ("options", "include"):
                self.predicates.setdefault((name, len(domains)), []).append(domains)
                if section.kind != "predicates":
                    database = keys[1] if keys[0] == "-" else DEFAULT_DATABASE
                    self.databases.setdefault(database, []).append((name, len(domains)))
        if section.kind == "domains":
            self._read_aliases(keys)

    def _read_aliases(self, keys: list[str]) -> None:
        """As in  x, y = integer."""
        for place, key in enumerate(keys[:-1]):
            if key == "=" and keys[place + 2 : place + 3] not in (["*"], ["("], [";"]):
                domain = self._aliases.get(keys[place + 1], keys[place + 1])
                self._aliases[keys[place - 1]] = domain
                while keys[place - 2] == ",":
                    place -= 2
                    self._aliases[keys[place - 1]] = domain


def _signatures(keys: list[str]) -> Iterator[tuple[str, list[str]]]:
    """Each name, and the domains in the brackets after it. After a dash comes a database's name."""
    place = 0
    while place < len(keys):
        name, following = keys[place], keys[place + 1 : place + 2]
        place += 1
        if following == ["("] and ")" in keys[place:]:
            inside = " ".join(keys[place + 1 : (place := keys.index(")", place))])
            if name.isidentifier():
                yield name, [part.split()[0] for part in inside.split(",") if part.strip()]
        elif name.isidentifier() and name not in _MODES and keys[place - 2] != "-":
            yield name, []
