"""The tokens of Turbo Prolog."""

import re
from dataclasses import dataclass

_TOKEN = re.compile(
    r"""(?P<space>(?>(?:\s+|%.*|/\*[\s\S]*?\*/)*))
    (?: (?P<number>\$[0-9A-Fa-f]+|0[xo][0-9A-Fa-f]+|\d+(?:\.\d+)?(?:[eE][-+]?\d+)?)
      | (?P<word>\w+)
      | (?P<string>"(?:\\.|[^"\\\n])*")
      | (?P<char>'(?:\\\d+|\\.|[^\\\n])')
      | (?P<mark>:-|<>|><|<=|>=|/\*|.)
      | (?P<end>\Z) )""",
    re.VERBOSE,
)
_ESCAPE = re.compile(r"\\(\d{1,3}|.)")


@dataclass
class Token:
    kind: str  # number, word, string, char, mark or end
    text: str
    space: str  # the blanks and comments before it
    line: int
    column: int
    out: str  # what it becomes

    @property
    def key(self) -> str:
        """What a word is compared by. In Turbo Prolog, case only tells a variable from a name."""
        return self.text.lower() if self.kind == "word" else self.text

    @property
    def is_variable(self) -> bool:
        return self.kind == "word" and (self.text[0].isupper() or self.text[0] == "_")

    @property
    def value(self) -> str:
        """The text of a string or a character."""
        return _ESCAPE.sub(_unescaped, self.text[1:-1])


class TurboError(Exception):
    def __init__(self, token: Token, message: str) -> None:
        super().__init__(message)
        self.token = token


def tokens_of(text: str) -> list[Token]:
    tokens, line = [], 1
    for match in _TOKEN.finditer(text):
        kind = str(match.lastgroup)
        line += match["space"].count("\n")
        column = match.start(kind) - text.rfind("\n", 0, match.start(kind))
        tokens.append(Token(kind, match[kind], match["space"], line, column, match[kind]))
        if kind == "end":
            break
    return tokens


def _unescaped(escape: re.Match[str]) -> str:
    if escape[1].isdigit():
        return bytes([int(escape[1]) % 256]).decode("cp866")
    return {"n": "\n", "t": "\t", "r": "\r"}.get(escape[1], escape[1])
