"""One plain sentence for each step, and one on why the next node is next.

A sentence is a template and its values, since the viewer fills them in either language.
"""

from itertools import count
from math import inf
from typing import NamedTuple

from pyswip_bridge.language import later
from pyswip_bridge.search.problem import Cost
from pyswip_bridge.search.results import Step, Trace
from pyswip_bridge.search.words import number
from pyswip_bridge.tracing.frontier import Frontier, Moment
from pyswip_bridge.tracing.tree import FSource, Node, Status, is_inherited
from pyswip_bridge.tracing.watched_steps import NO_LINE

_TYPED_LENGTH = 7  # a figure as short as this is one that somebody typed, and is not rounded

STEPS = {
    "restart": later("a new pass starts from {state}"),
    "restart-bounded": later("a new pass starts from {state}, with the bound {bound}"),
    "expand": later("expand {state}: ask for its successors"),
    "expand-scored": later("expand {state}, where g = {g} and f = {f}"),
    "expand-start": later("expand {state}; the program gives the start f = 0, and asks no h"),
    "generate": later("{state} joins the queue"),
    "generate-given": later("the successor {state} is given"),
    "generate-scored": later("a new leaf {state}: g = {g}, h = {h}, f = {f}"),
    "generate-unestimated": later("a new leaf {state}: f = g = {g}"),
    "generate-greedy": later("a new leaf {state}: f = h = {h}"),
    "expand-greedy": later("expand {state}, where f = h = {f}"),
    "generate-inherited": later(
        "a new leaf {state}: g = {g}, h = {h}, but it inherits f = {f} from its parent"
    ),
    "goal": later("{state} is a goal"),
    "test": later("{state} is not a goal"),
    "estimate": later("the estimate for {state} is h = {h}"),
    "dead-end": later("{state} is a dead end"),
    "cycle": later("{state} is already on the path: cycle skipped"),
    "seen": later("{state} is skipped: this way to it gains nothing"),
    "seen-hopeless": later("{state} is skipped: its h = ∞, so no goal lies beyond it"),
    "unused": later("the successor {state} is given, and the program never takes it up"),
    "stale": later("{state} with g = {g} is dropped: a cheaper way there has turned up since"),
    "depth-cut": later("{state} is at the depth limit: go no deeper"),
    "resume": later("take up {state}, the best subtree: f = {f}, bound {bound}"),
    "bound": later("f = {f} exceeds the bound {bound}; {state} is put aside"),
    "bound-cut": later("f = {f} exceeds the bound {bound}; {state} is cut off"),
    "bound-switch": later("f = {f} exceeds the bound {bound}; switch to {other}"),
    "put-back": later("the subtree goes back in order; f of {state} is now {f}"),
    "drop": later("the dead subtree is dropped; f of {state} is now {f}"),
    "forget": later("forget what is below {state}, and keep its f = {f} (bound {bound})"),
    "crash": later("the program goes wrong here, at {state}"),
}
REASONS = {
    "stack": later("{state} is next: it is the first untried successor of the deepest node."),
    "dead-end": later("{here} is a dead end, so go back to {parent}: {state} is next."),
    "go-back": later("The search is done with {here}, so go back to {parent}: {state} is next."),
    "queue": later("{state} is next: it has waited longest."),
    "least": later("{state} is next: its f = {f} is the least."),
    "heap-tie": later("{state} is next: its f = {f} is the least, and of equals it is the newest."),
    "subtrees-tie": later(
        "{state} is next: its f = {f} is the least, and of equals its subtree stands first."
    ),
    "program": later("{state} is next: the program goes on to take it."),
    "start": later("{state} is next: it is the start."),
    "unsettled": later("The next node is chosen once this one is done with."),
    "empty": later("Nothing waits."),
    "over": later("The search ends here."),
    "cut": later("The trace is cut here, before the search has ended: {reason}."),
    "error": later("The program went wrong: {reason}."),
}


class Sentence(NamedTuple):
    key: str  # of STEPS
    figures: dict[str, str]
    other: Step | None  # where the search goes next, after a bound


def sentences(trace: Trace) -> list[Sentence]:
    """A sentence for each step."""
    reached = {trace.result.problem.start}
    reached.update(step.state for step in trace.steps if step.kind == "generate")
    found = []
    resumed = None
    for step in reversed(trace.steps):
        resumed = step if step.kind == "resume" else resumed
        other = resumed if step.kind == "bound" else None
        key = "bound-switch" if other else _key(step, trace.order)
        if step.kind == "seen" and step.state not in reached:
            key = "seen-hopeless"
        found.append(Sentence(key, _figures(step), other))
    return found[::-1]


def rule_name(step: Step) -> str:
    """What leads a step's sentence. It is empty if no line of the listing made the step."""
    return "" if step.rule == NO_LINE else step.rule_name


def _figures(step: Step) -> dict[str, str]:
    """The step's figures as text. An f near the bound gets enough digits to differ from it."""
    figures = {name: figure(value) for name, value in step.figures.items()}
    if step.f is not None and step.bound is not None and step.f != step.bound:
        f, bound = float(step.f), float(step.bound)
        if figures["f"] == figures["bound"] and f != bound:
            digits = next(n for n in count(3) if round(f, n) != round(bound, n))
            figures |= {"f": str(round(f, digits)), "bound": str(round(bound, digits))}
    return figures


def _key(step: Step, order: str) -> str:
    match step.kind:
        case "restart" if step.bound is not None:
            return "restart-bounded"
        case "bound" if order == "stack":
            return "bound-cut"
        case "expand" | "generate" if step.f is not None and step.g is None:
            return f"{step.kind}-greedy"
        case "expand" if step.f is not None:
            return "expand-start" if step.parent is None else "expand-scored"
        case "generate" if order == "program":
            return "generate-given"
        case "generate" if is_inherited(step):
            return "generate-inherited"
        case "generate" if step.f is not None:
            return "generate-unestimated" if step.h is None else "generate-scored"
    return step.kind


def why_next(trace: Trace, frontier: Frontier, moment: Moment) -> tuple[str, Node | None]:
    """A key of REASONS, and the node that is next."""
    if moment.step is trace.steps[-1]:
        return {"limit": "cut", "error": "error"}.get(trace.result.status, "over"), None
    if not moment.is_settled:
        return "unsettled", None
    if not frontier.waiting:
        return "empty", None
    first, *second = frontier.waiting[:2]
    if first.parent is None:
        return "start", first
    if trace.order == "program" and frontier.ranks[first][0] == inf:  # it is never taken
        return "unsettled", None
    if trace.order in ("heap", "subtrees"):
        is_tied = any(other.f == first.f for other in second)
        return f"{trace.order}-tie" if is_tied else "least", first
    if trace.order == "stack":
        return _why_on_stack(moment.node, first), first
    return trace.order, first


def _why_on_stack(here: Node, first: Node) -> str:
    if here.status in (Status.EXPANDED, Status.DEAD_END) and not here.children:
        return "dead-end"
    return "stack" if first.parent in (here, here.parent) else "go-back"


def figure(value: Cost) -> str:
    """A cost or an estimate, in a few digits."""
    text = number(value).replace("inf", "∞")
    if not isinstance(value, float) or len(text) <= _TYPED_LENGTH:
        return text
    return f"{value:.3g}" if abs(value) < 1 else number(round(value, 2))


def note(node: Node) -> str:
    """What stands beside a node."""
    if node.f is not None:
        arrow = {FSource.OWN: "", FSource.INHERITED: "↓", FSource.BACKED_UP: "↑"}[node.f_source]
        return f"f={figure(node.f)}{arrow}"
    return "" if node.h is None else f"g={figure(node.g or 0)} h={figure(node.h)}"
