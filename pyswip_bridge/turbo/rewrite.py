"""Rewrites the tokens of one clause, so that SWI-Prolog takes it to mean the same."""

from collections.abc import Iterator

from pyswip_bridge.language import _
from pyswip_bridge.literals import number_text, quoted
from pyswip_bridge.turbo import builtins
from pyswip_bridge.turbo.parser import Node
from pyswip_bridge.turbo.sections import Declarations
from pyswip_bridge.turbo.tokens import Token, TurboError

_MARKS = {"if": ":-", "and": ",", "or": ";"}
_OPERATORS = {"div": "//", "mod": "rem"}  # Turbo Prolog rounds towards zero
_ORDER = {"<": "<", ">": ">", "<=": "=<", ">=": ">="}


class Rewriter:
    def __init__(
        self,
        declared: Declarations,
        defined: set[tuple[str, int]],
        spelling: dict[str, str],
        *,
        has_reals: bool,
    ) -> None:
        self._declared, self._defined, self._has_reals = declared, defined, has_reals
        self._spelling = spelling
        self._variables: dict[str, str] = {}
        self._domains: dict[str, list[str]] = {}

    def clause(self, clause: Node) -> None:
        self._variables, self._domains = {}, {}
        for call in _nodes(clause):
            for domains in self._declared.predicates.get((call.token.key, len(call.parts)), []):
                for argument, domain in zip(call.parts, domains, strict=True):
                    if _is_variable(argument):
                        self._domains.setdefault(argument.token.key, []).append(domain)
        self._goal(clause)

    def _goal(self, goal: Node) -> None:
        if goal.kind == "group":
            for mark in goal.marks:
                mark.out = _MARKS.get(mark.key, mark.out)
            for part in goal.parts:
                self._goal(part)
        elif goal.kind == "comparison":
            self._comparison(goal)
        elif goal.token.key != "!":
            self._call(goal)

    def _call(self, call: Node) -> None:
        name, arity = call.token.key, len(call.parts)
        is_built_in = (name, arity) not in self._defined
        _join_name(call)
        for place, part in enumerate(call.parts):
            if is_built_in and (name, place) in (("not", 0), ("findall", 1)):
                self._goal(part)
            else:
                self._data(part)
        if is_built_in:
            self._built_in(call, name, arity)

    def _built_in(self, call: Node, name: str, arity: int) -> None:
        marks = call.marks
        if name == "not" and len(call.parts[0].parts) > 1:
            marks[0].out, marks[-1].out = "((", "))"
        elif name == "write":
            for comma, following in zip(marks[1:-1], call.parts[1:], strict=True):
                comma.out = "), write("
                following.first.space = following.first.space.lstrip(" ")
        elif name == "writef" and arity:
            call.token.out = "turbo_writef"
            marks[1].out, marks[-1].out = ", [", "])" if arity > 1 else ", [])"
        elif name in ("retract", "retractall") and _means_any_fact(call):
            self._retract_any_fact(call)
        elif name in builtins.DATABASE and arity == 2:  # the second is the name of the database
            marks[1].out, marks[-1].out = " /* in", "*/)"
        elif (name, arity) in builtins.RENAMED:
            call.token.out = builtins.RENAMED[name, arity]
        elif name in builtins.WINDOWS:
            _wrap(call, "true /* ", " */")
        elif name in builtins.INPUT:
            _wrap(call, "turbo_input(", ")")
        elif name in builtins.UNSUPPORTED:
            _wrap(call, "turbo_unsupported(", ")")

    def _retract_any_fact(self, call: Node) -> None:
        """A variable stands for any fact of one database, so the call gets a list of them."""
        is_named = len(call.parts) > 1
        database = call.parts[1].token.key if is_named else builtins.DEFAULT_DATABASE
        if database not in self._declared.databases:
            raise TurboError(call.token, _("no database is called {name}", name=database))
        patterns = ", ".join(
            most_general_call(self._spelling.get(name, name), arity)
            for name, arity in self._declared.databases[database]
        )
        call.token.out = f"turbo_{call.token.key}"
        if is_named:
            call.parts[1].token.out = f"[{patterns}]"
        else:
            call.last.out = f", [{patterns}])"

    def _comparison(self, goal: Node) -> None:
        operator, (left, right) = goal.token, goal.parts
        is_arithmetic = any(map(self._is_sum, goal.parts))
        if operator.key in _ORDER:
            is_arithmetic |= any(map(self._is_number, goal.parts))
        for part in goal.parts:
            self._sum(part) if is_arithmetic else self._data(part)
        if operator.key in _ORDER:  # @< orders numbers by their value, and text by the alphabet
            operator.out = ("" if is_arithmetic else "@") + _ORDER[operator.key]
        elif operator.key != "=":
            operator.out = "=\\=" if is_arithmetic else "\\="
        elif is_arithmetic:
            self._equation(goal, left, right)
        _space_out(operator, right)

    def _equation(self, goal: Node, left: Node, right: Node) -> None:
        """With a variable on one side it computes or compares; otherwise it compares."""
        unknown, value = (left, right) if _is_variable(left) else (right, left)
        domains = self._domains.get(unknown.token.key, [])
        if not _is_variable(unknown):
            goal.token.out = "=:="
        elif _may_be_fraction(value) and domains and all(map(self._declared.is_integer, domains)):
            message = _(
                "the integer {name} may get a fraction; write div, round or trunc",
                name=unknown.token.text,
            )
            raise TurboError(goal.token, message)
        elif unknown is left and not self._has_reals:
            goal.token.out = "is"
        else:
            goal.token.out = ","
            _wrap(goal, "turbo_equal(", ")")

    def _is_sum(self, node: Node) -> bool:
        if node.kind == "call":
            name = node.token.key
            return name in builtins.FUNCTIONS and name not in self._declared.functors
        return node.kind == "operation" or (node.kind == "brackets" and self._is_sum(node.parts[0]))

    def _is_number(self, node: Node) -> bool:
        domains = self._domains.get(node.token.key, [])
        is_declared = bool(domains) and all(map(self._declared.is_number, domains))
        return is_declared or (node.kind == "leaf" and node.last.kind == "number")

    def _sum(self, node: Node) -> None:
        if node.kind == "leaf" and (_is_variable(node) or node.last.kind == "number"):
            return self._data(node)
        if node.token.kind == "char":
            node.token.out = str(ord(node.token.value))
        elif node.kind == "call" and self._is_sum(node):
            _join_name(node)
            node.token.out = builtins.FUNCTIONS[node.token.key]
        elif node.kind == "operation":
            node.token.out = _OPERATORS.get(node.token.key, node.token.out)
            if node.parts[-1].first.kind == "mark" or node.token.kind == "word":
                _space_out(node.token, node.parts[-1])
        elif node.kind != "brackets":
            raise TurboError(
                node.first, _("{name} is no number or function that we know", name=node.token.text)
            )
        for part in node.parts:
            self._sum(part)

    def _data(self, node: Node) -> None:
        token = node.token
        if node.kind == "operation":
            raise TurboError(
                token, _("a sum as an argument is not supported; work it out with = first")
            )
        if node.kind == "call":
            _join_name(node)
        elif token.kind in ("string", "char"):
            token.out = quoted(token.value)
        elif token.kind == "number":
            token.out = number_text(_number(token.text))
        elif token.is_variable:
            token.out = self._variables.setdefault(token.key, token.text)
        elif token.key == "+":
            token.out = ""
        for part in node.parts:
            self._data(part)


def most_general_call(name: str, arity: int) -> str:
    return f"{name}({','.join('_' * arity)})" if arity else name


def _nodes(node: Node) -> Iterator[Node]:
    yield node
    for part in node.parts:
        yield from _nodes(part)


def _is_variable(node: Node) -> bool:
    return node.kind == "leaf" and node.token.is_variable


def _means_any_fact(call: Node) -> bool:
    """Whether a variable in the call stands for any fact.

    As in retractall(_) and retract(Fact, notes). A lone named variable holds a fact already.
    """
    if len(call.parts) == 2:
        return _is_variable(call.parts[0])
    return [part.token.text for part in call.parts] == ["_"]


def _may_be_fraction(node: Node) -> bool:
    if node.kind == "call" and node.token.key != "abs":
        return node.token.key not in builtins.WHOLE_FUNCTIONS
    is_fraction = node.token.kind == "number" and isinstance(_number(node.token.text), float)
    return is_fraction or node.token.key == "/" or any(map(_may_be_fraction, node.parts))


def _number(text: str) -> float:
    if text.isdigit():
        return int(text)
    if text[0] == "$" or text[:2] in ("0x", "0o"):
        return int(text.replace("$", "0x"), 0)
    return int(value) if (value := float(text)).is_integer() else value


def _join_name(call: Node) -> None:
    """A name is never a variable here, and SWI-Prolog wants its bracket straight after it."""
    if call.token.is_variable:
        call.token.out = call.token.key
    if call.marks:
        opening = call.marks[0]
        opening.out, opening.space = "(" + opening.space.strip(" \t"), ""
        if not call.parts:
            opening.out, call.last.out = opening.out[1:], ""


def _wrap(node: Node, before: str, after: str) -> None:
    node.first.out = before + node.first.out
    node.last.out += after


def _space_out(operator: Token, right: Node) -> None:
    """So that it joins neither a word before it nor a sign after it."""
    operator.space = (
        "" if operator.out == "," and "\n" not in operator.space else operator.space or " "
    )
    right.first.space = right.first.space or " "
