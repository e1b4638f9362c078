"""Which files a program is made of, as its directives and imports say."""

import ast
import re
import warnings
from collections.abc import Callable, Iterator
from pathlib import PurePosixPath

from pyswip_bridge.files import PROLOG_SUFFIXES
from pyswip_bridge.student.submission import Submission, Text

PYTHON_SUFFIXES = (".py", ".ipynb")
_LOADERS = {"consult", "ensure_loaded", "include", "load_files", "reconsult", "use_module"}
_PROLOG_TOKEN = re.compile(
    r"""%.* | /\*[\s\S]*?(?:\*/|\Z)           # a comment
      | (?P<end> \.(?=\s|%|\Z) )
      | (?P<token> 0'(?:\\.|''|.)             # a character's code
                 | '(?:[^'\\\n]|\\.)*' | "(?:[^"\\\n]|\\.)*"
                 | \w+ | [:?]- | =\.\. | \S )""",
    re.VERBOSE,
)


def is_prolog(name: str) -> bool:
    return not name.lower().removesuffix(".txt").endswith(PYTHON_SUFFIXES)


def with_what_it_loads(main: Text, neighbour: Callable[[str], Text | None]) -> list[Text]:
    """The main file, and then each file that it loads, directly or not.

    `neighbour` finds a Prolog file by its stem, and a Python module by its dotted name.
    """
    texts = [main]
    for each in texts:
        for name in consulted_files(each.text) if is_prolog(main.name) else _imported(each.text):
            if (other := neighbour(name)) and other not in texts:
                texts.append(other)
    return texts


def _imported(text: str) -> Iterator[str]:
    try:
        with warnings.catch_warnings(action="ignore"):  # such as those about "\d" in a string
            tree = ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):  # running it will say why
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names = [each.name for each in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            names = [f"{node.module}.{each.name}" for each in node.names]  # each may be a module
        else:
            continue
        for parts in (name.split(".") for name in names):
            yield from (".".join(parts[:length]) for length in range(1, len(parts) + 1))


def prolog_clauses(text: str) -> list[list[str]]:
    """The tokens of each clause or directive. A text with syntax errors has them too."""
    clauses: list[list[str]] = [[]]
    for match in _PROLOG_TOKEN.finditer(text):
        if match["end"]:
            clauses.append([])
        elif match["token"]:
            clauses[-1].append(match["token"])
    return [clause for clause in clauses if clause]


def consulted_files(text: str) -> Iterator[str]:
    """The stems of the files that its directives load, or that a rule consults as it runs."""
    for clause in prolog_clauses(text):
        if clause[0] in (":-", "?-"):
            yield from map(_stem, _files_in_directive(iter(clause[1:])))
            continue
        for place in range(1, len(clause)):
            if clause[place : place + 2] == ["consult", "("]:
                yield from map(_stem, _file_names(_argument(iter(clause[place + 2 :]), ")")))


def _files_in_directive(tokens: Iterator[str]) -> Iterator[str]:
    for token in tokens:
        if token == "[":  # a list is a goal that loads its members
            yield from _file_names(_argument(tokens, "]"))
        elif token in _LOADERS and next(tokens, "") == "(":
            arguments = _argument(tokens, ")")
            yield from _file_names(_argument(iter(arguments), ","))
        elif token == "(":  # the arguments of any other goal are data
            _argument(tokens, ")")
        elif token == "initialization":  # but these are goals
            next(tokens, "")


def _argument(tokens: Iterator[str], end: str) -> list[str]:
    """Takes the tokens up to an `end` that stands outside any brackets."""
    taken, depth = [], 0
    for token in tokens:
        if depth == 0 and token == end:
            break
        depth += (token in "([") - (token in ")]")
        taken.append(token)
    return taken


def _file_names(tokens: list[str]) -> Iterator[str]:
    """Of `moves`, `lib/moves` or a list of such names. `library(lists)` is no file of theirs."""
    members = iter(tokens[1:-1] if tokens[:1] == ["["] else tokens)
    while name := _argument(members, ","):
        if "(" not in name:
            yield "".join(token.strip("'\"") for token in name)


def _stem(name: str) -> str:
    path = PurePosixPath(name.replace("\\", "/"))
    return path.stem if path.suffix.lower() in PROLOG_SUFFIXES else path.name


def new_submission(name: str, is_own: bool = False) -> Submission:
    if is_prolog(name):
        from pyswip_bridge.student.prolog.submission import PrologSubmission  # slow to import

        return PrologSubmission(is_own)
    from pyswip_bridge.student.python.submission import PythonSubmission

    return PythonSubmission(is_own)
