"""What solve, compare and trace return."""

import math
from dataclasses import dataclass, field
from functools import cache
from numbers import Real
from typing import Any, Literal, NamedTuple

from pyswip_bridge.language import _
from pyswip_bridge.search.algorithms import Order
from pyswip_bridge.search.problem import Answer, Cost, Problem, State

Status = Literal["solved", "no-solution", "limit", "error"]  # only a user's own search errs
Verdict = Literal["agree", "differ", "inconclusive"]


class Displayed:
    """What a run gives back: it shows itself in a notebook, and it can be pickled."""

    def _repr_html_(self) -> str:
        """The HTML for a notebook, which asks the object itself; hence the one upward import."""
        from pyswip_bridge.notebook import html

        return html(self)

    def __getstate__(self) -> dict[str, Any]:
        return {
            name: value.picklable() if isinstance(value, Problem) else value
            for name, value in vars(self).items()
        }


def json_number(number: Cost | Real) -> int | float:
    return number if isinstance(number, int) else float(number)


@dataclass(frozen=True)
class Result(Displayed):
    status: Status
    answers: list[Answer]
    expanded: int  # calls of the successor relation
    algorithm: str
    engine: str = field(compare=False)
    reason: str | None  # why there is no solution, or which limit ended the run
    guarantee: str | None  # "cheapest" or "fewest moves", if the first answer is known to be
    seconds: float = field(compare=False)
    problem: Problem = field(repr=False, compare=False)
    labels: list[list[str | None]] = field(compare=False)  # of each answer's moves, if any
    program: str | None = None  # the user's file, if its own search was run
    has_rejections: bool = False  # the search in the problem's file turned down a path of ours
    has_another_cost: bool = False  # that search comes to another sum for the first answer

    @property
    def path(self) -> list[State] | None:
        return self.answers[0].path if self.answers else None

    @property
    def cost(self) -> Cost | None:
        return self.answers[0].cost if self.answers else None

    @property
    def note(self) -> str | None:
        """That the problem's file has a search of its own, which was not the one to run."""
        if self.program:
            return None
        note = self.problem.own_search
        if self.has_another_cost:
            note = _(
                "The cost above is the sum of the moves' own costs; the file's search works out "
                "another cost for this path. {note}",
                note=note or "",
            ).strip()
        if self.has_rejections:
            note = _(
                "The file's own search rejected a path to the goal, so only those that it accepts "
                "were looked for. {note}",
                note=note or "",
            ).strip()
        return note

    def to_json(self) -> dict[str, Any]:
        return {
            "status": self.status,
            "answers": [
                {"path": [*map(self.problem.text, path)], "cost": json_number(cost)}
                for path, cost in self.answers
            ],
            "expanded": self.expanded,
        } | {name: value for name in ("reason", "labels", "note") if (value := getattr(self, name))}


@dataclass(frozen=True, repr=False)
class Comparison(Displayed):
    verdict: Verdict
    prolog: Result
    python: Result
    difference: str | None = None  # the first one
    reason: str | None = None  # why it is inconclusive

    def __bool__(self) -> bool:
        return self.verdict == "agree"

    def __repr__(self) -> str:
        return f"<{self.verdict}: {self.difference or self.reason or self.python.status}>"

    def to_json(self) -> dict[str, Any]:
        return {
            "verdict": self.verdict,
            "prolog": self.prolog.to_json(),
            "python": self.python.to_json(),
            "difference": self.difference,
        } | ({"reason": self.reason} if self.reason else {})


class Step(NamedTuple):
    """One event of a search. A figure that does not apply is None."""

    kind: str
    state: State
    rule: str  # the clause or numbered rule that fired, such as "expo 6"
    node: int  # which node of the search tree; a state may stand at several
    parent: int | None
    depth: int
    g: Cost | None
    h: Cost | None
    f: Cost | None
    bound: Cost | None
    prolog_line: int | None
    python_line: int | None

    @property
    def rule_name(self) -> str:
        """The manual numbers the rules of expo and prolong; elsewhere we count clauses."""
        name, count = self.rule.split()
        if name == "line":  # of a user's own search
            return _("line {count}", count=count)
        if name in ("expo", "prolong"):
            return _("{name} rule {count}", name=name, count=count)
        return _("{name} clause {count}", name=name, count=count)

    @property
    def figures(self) -> dict[str, Cost]:
        """Those of g, h, f and the bound that apply."""
        named = {"g": self.g, "h": self.h, "f": self.f, "bound": self.bound}
        return {name: figure for name, figure in named.items() if figure is not None}


class Source(NamedTuple):
    """A user's own search, as it was written."""

    name: str
    text: str
    language: str  # prolog or python


@dataclass(frozen=True)
class Trace(Displayed):
    steps: list[Step] = field(repr=False)
    result: Result
    order: Order = field(repr=False)
    max_depth: float | None = field(default=None, repr=False)
    program: Source | None = field(default=None, repr=False)

    def __len__(self) -> int:
        return len(self.steps)

    def __getitem__(self, index: int) -> Step:
        return self.steps[index]

    def to_json(self) -> dict[str, Any]:
        def entry(step: Step) -> dict[str, Any]:
            """A step as JSON, less the figures that do not apply, or are infinite."""
            return {
                name: json_number(value) if isinstance(value, Real) else value
                for name, value in step._replace(state=text(step.state))._asdict().items()
                if value is not None and value != math.inf
            }

        text = cache(self.result.problem.text)
        steps = [*map(entry, self.steps)]
        return {"steps": steps} | self.result.to_json()
