"""Parses the clauses of Turbo Prolog into trees over their tokens."""

from dataclasses import dataclass, field

from pyswip_bridge.language import _
from pyswip_bridge.turbo.tokens import Token, TurboError

COMPARISONS = ("=", "<>", "><", "<", ">", "<=", ">=")
_CONNECTIVES = (",", ";", "and", "or")


@dataclass
class Node:
    """A call, a comparison, a group of goals, an operation, brackets, a list or a leaf."""

    kind: str
    token: Token  # its name or operator
    first: Token
    last: Token
    parts: list["Node"] = field(default_factory=list)
    marks: list[Token] = field(default_factory=list)  # its brackets and separators, in order


class Parser:
    def __init__(self, tokens: list[Token], end: Token) -> None:
        self._tokens, self._place = [*tokens, end], 0

    @property
    def is_done(self) -> bool:
        return self._place >= len(self._tokens) - 1

    def clause(self) -> Node:
        """A group of the head and then the goals."""
        head = self._primary()
        if not (head.kind == "call" or head.token.kind == "word"):
            raise TurboError(head.first, _("a clause must start with the name of a predicate"))
        clause = Node("group", head.first, head.first, head.last, [head])
        if neck := self._take(":-", "if"):
            body = self.body()
            clause.parts, clause.marks = [head, *body.parts], [neck, *body.marks]
        self.full_stop()
        return clause

    def full_stop(self) -> None:
        self._expect(".").out += "" if self._next.space or self.is_done else " "

    def body(self) -> Node:
        goals, marks = [self._goal()], []
        while mark := self._take(*_CONNECTIVES):
            marks.append(mark)
            goals.append(self._goal())
        return Node("group", goals[0].first, goals[0].first, goals[-1].last, goals, marks)

    @property
    def _next(self) -> Token:
        return self._tokens[self._place]

    def _take(self, *keys: str) -> Token | None:
        token = self._next
        if token.key not in keys or self.is_done:
            return None
        self._place += 1
        return token

    def _expect(self, key: str) -> Token:
        if token := self._take(key):
            return token
        raise TurboError(
            self._next,
            _(
                "expected {wanted} but found {found}",
                wanted=key,
                found=self._next.text or _("the end"),
            ),
        )

    def _goal(self) -> Node:
        start = self._place
        if cut := self._take("!"):
            return Node("leaf", cut, cut, cut)
        if self._next.key == "not" and self._tokens[start + 1].key == "(":
            name, opening = self._expect("not"), self._expect("(")
            inner, closing = self.body(), self._expect(")")
            return Node("call", name, name, closing, [inner], [opening, closing])
        try:
            left = self._sum()
            if operator := self._take(*COMPARISONS):
                right = self._sum()
                return Node("comparison", operator, left.first, right.last, [left, right])
            if left.kind == "call" or (left.kind, left.token.kind) == ("leaf", "word"):
                return left
            raise TurboError(left.first, _("expected a call or a comparison"))
        except TurboError:
            if self._tokens[start].key != "(":
                raise
        self._place = start + 1  # the bracket opens goals, and not a sum
        inner = self.body()
        self._expect(")")
        return inner

    def _sum(self) -> Node:
        left = self._product()
        while operator := self._take("+", "-"):
            right = self._product()
            left = Node("operation", operator, left.first, right.last, [left, right])
        return left

    def _product(self) -> Node:
        left = self._primary()
        while operator := self._take("*", "/", "div", "mod"):
            if operator.kind == "word" and left.kind == "operation" and left.token.key in "*/":
                raise TurboError(
                    operator,
                    _(
                        "versions differ on whether {one} comes before {other}; add brackets",
                        one=operator.key,
                        other=left.token.key,
                    ),
                )
            right = self._primary()
            left = Node("operation", operator, left.first, right.last, [left, right])
        return left

    def _primary(self) -> Node:
        token = self._next
        if self._take("-", "+"):
            operand = self._primary()
            kind = "leaf" if operand.token.kind == "number" else "operation"
            return Node(kind, token, token, operand.last, [operand])
        if self._take("("):
            inner = self._sum()
            return Node("brackets", token, token, self._expect(")"), [inner])
        if self._take("["):
            return self._items(Node("list", token, token, token, marks=[token]), "]")
        if token.kind in ("mark", "end") or self.is_done:
            raise TurboError(token, _("did not expect {found}", found=token.text or _("the end")))
        self._place += 1
        if token.kind == "word" and (opening := self._take("(")):
            return self._items(Node("call", token, token, token, marks=[opening]), ")")
        return Node("leaf", token, token, token)

    def _items(self, node: Node, closing: str) -> Node:
        if self._next.key != closing:
            node.parts.append(self._sum())
            while mark := self._take(",", "|"):
                node.marks.append(mark)
                node.parts.append(self._sum())
        node.last = self._expect(closing)
        node.marks.append(node.last)
        return node
