"""Tells Turbo Prolog from SWI-Prolog, and translates a whole file."""

import re
import warnings
from pathlib import Path

from pyswip_bridge.errors import PrologLoadError, PrologWarning
from pyswip_bridge.files import prolog_code, read_text
from pyswip_bridge.language import _
from pyswip_bridge.literals import quoted
from pyswip_bridge.turbo import builtins
from pyswip_bridge.turbo.parser import Node, Parser
from pyswip_bridge.turbo.rewrite import Rewriter, most_general_call
from pyswip_bridge.turbo.sections import Declarations, Section, sections_of
from pyswip_bridge.turbo.tokens import Token, TurboError, tokens_of

# Two words in a row are never SWI-Prolog, unless the second is an operator.
_HEADING = r"(?im)(?:^|[.)])[ \t]*clauses\s+(?!(?:is|mod|xor|as)\b)[^\W\d]"


def is_turbo(text: str) -> bool:
    return "clauses" in text.lower() and bool(re.search(_HEADING, prolog_code(text)))


def translate(text: str, file: str, keep_lines: bool = True) -> str:
    """The text as SWI-Prolog. Its goal section becomes the predicate goal/0."""
    try:
        directives, body = _translate(text.partition("\x1a")[0], file)  # DOS ends a file at Ctrl-Z
    except TurboError as error:
        line, column = error.token.line, error.token.column
        message = f"{file}:{line}:{column}: Turbo Prolog: {error}"
        raise PrologLoadError(message, None, file, line, column) from None
    except RecursionError:
        raise PrologLoadError(
            _("{file}: Turbo Prolog: a term is nested too deeply", file=file)
        ) from None
    separator = " " if keep_lines else "\n"
    opening = "".join(f":- {directive}.{separator}" for directive in directives)
    return "\n\n".join([opening + body.rstrip(), *_runtime_for(body)]) + "\n"


def _translate(text: str, file: str) -> tuple[list[str], str]:
    tokens = tokens_of(text)
    sections = sections_of(tokens)
    for section in (each for each in sections if each.kind == "include"):
        place = f"{file}:{section.heading[0].line}"
        message = _("{place}: {file} is not read", place=place, file=section.tokens[0].text)
        warnings.warn(message, PrologWarning, stacklevel=2)
    declared = Declarations(sections)
    clauses: list[Node] = []
    goals: list[Node] = []
    for section in sections:
        if section.kind in ("clauses", "goal"):
            section.tokens = declared.expanded(section.tokens)
            (clauses if section.kind == "clauses" else goals).extend(_parsed(section, tokens[-1]))
    code = [token for each in sections if each.kind in ("clauses", "goal") for token in each.tokens]
    spelling = _spell_alike(code)
    heads = [clause.parts[0] for clause in clauses]
    defined = {(head.token.key, len(head.parts)) for head in heads} | {*declared.facts}
    has_reals = "real" in declared.words or any(map(_is_real, code))
    rewriter = Rewriter(declared, defined, spelling, has_reals=has_reals)
    for clause in clauses + goals:
        rewriter.clause(clause)
    directives = ["encoding(utf8)", "style_check(-singleton)", "style_check(-discontiguous)"]
    for name, arity in sorted(defined):
        if f"{name}/{arity}" in builtins.PROTECTED:
            directives.append(f"redefine_system_predicate({most_general_call(name, arity)})")
    for name, arity in dict.fromkeys(declared.facts):
        directives.append(f"dynamic(({spelling.get(name, name)})/{arity})")
    return directives, "".join(map(_written, sections)) + tokens[-1].space


def _parsed(section: Section, end: Token) -> list[Node]:
    if section.kind == "goal" and section.tokens and section.tokens[-1].key != ".":
        last = section.tokens[-1]
        section.tokens.append(Token("mark", ".", "", last.line, last.column, "."))
    parser, found = Parser(section.tokens, end), []
    while not parser.is_done:
        if section.kind == "clauses":
            found.append(parser.clause())
        else:
            found.append(parser.body())
            parser.full_stop()
            if not parser.is_done:
                raise TurboError(section.heading[0], _("a goal section holds one goal"))
    return found


def _spell_alike(code: list[Token]) -> dict[str, str]:
    """A name that is spelled in several ways goes into lower case. Gives each name's spelling."""
    spelling: dict[str, str] = {}
    words = [(a, b) for a, b in zip(code, [*code[1:], code[0]] if code else [], strict=True)]
    names = [a for a, b in words if a.kind == "word" and (b.key == "(" or not a.is_variable)]
    for name in names:
        is_same = spelling.get(name.key, name.text) == name.text and not name.is_variable
        spelling[name.key] = name.text if is_same else name.key
    for name in names:
        name.out = name.key if name.key in _BUILT_IN else spelling[name.key]
    return spelling


_BUILT_IN = {"fail", "findall", "nl", "not", "true", "write", *builtins.DATABASE}


def _is_real(token: Token) -> bool:
    is_function = token.key in builtins.FUNCTIONS and token.key != "abs"
    return is_function or token.key == "/" or (token.kind == "number" and "." in token.text)


def _written(section: Section) -> str:
    if section.kind == "clauses" or (section.kind == "goal" and section.tokens):
        (heading,) = section.heading
        start = "goal :-" if section.kind == "goal" else f"/* {heading.text} */"
        return heading.space + start + "".join(each.space + each.out for each in section.tokens)
    tokens = section.heading + section.tokens
    return "".join(map(_commented_line, _lines(tokens)))


def _lines(tokens: list[Token]) -> list[list[Token]]:
    """Runs of tokens with no line end or comment between them."""
    lines: list[list[Token]] = []
    for token in tokens:
        if not lines or token.space.strip(" \t"):
            lines.append([])
        lines[-1].append(token)
    return lines


def _commented_line(tokens: list[Token]) -> str:
    text = "".join(each.space + each.text for each in tokens).removeprefix(tokens[0].space)
    return f"{tokens[0].space}/* {text.replace('*/', '* /')} */"


def _runtime_for(text: str) -> list[str]:
    """The blocks of runtime.pl that the text uses, and those that they use in their turn."""
    _heading, *blocks = read_text(Path(__file__).with_name("runtime.pl")).strip().split("\n\n")
    by_name = {re.findall(r"(?m)^turbo_\w+", block)[0]: block for block in blocks}
    needed = re.findall(r"\bturbo_\w+", text)
    for name in needed:
        needed += {*re.findall(r"\bturbo_\w+", by_name.get(name, ""))} - {*needed}
    return [_worded(block) for name, block in by_name.items() if name in needed]


def _worded(block: str) -> str:
    """The text with its errors in words, since a converted file must run in plain swipl."""
    advice = {"keyboard": _("give the value in the query"), "built_in": _("it is not supported")}
    return re.sub(r"advice\((\w+)\)", lambda found: quoted(advice[found[1]]), block)
