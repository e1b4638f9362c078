"""One plain sentence for each step, and one on why the next node is next.

A sentence is a template and its values, since the viewer fills them in either language.
"""

from typing import NamedTuple

from pyswip_bridge.language import later
from pyswip_bridge.search.results import Step, Trace
from pyswip_bridge.search.words import number
from pyswip_bridge.tracing.frontier import Frontier, Moment, Place, is_inherited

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
}
REASONS = {
    "stack": later("{state} is next: it is the first untried successor of the deepest node."),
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
}


class Told(NamedTuple):
    sentence: str  # a key of STEPS
    figures: dict[str, str]
    other: Step | None  # where the search goes next, after a bound


def told(trace: Trace) -> list[Told]:
    found = []
    resumed = None
    for step in reversed(trace.steps):
        resumed = step if step.kind == "resume" else resumed
        other = resumed if step.kind == "bound" else None
        figures = {name: figure(value) for name, value in step.figures.items()}
        key = "bound-switch" if other else _sentence(step, trace.order)
        found.append(Told(key, figures, other))
    return found[::-1]


def _sentence(step: Step, order: str) -> str:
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


def why_next(trace: Trace, frontier: Frontier, moment: Moment) -> tuple[str, Place | None]:
    """A key of REASONS, and the node that is next."""
    if moment.step is trace.steps[-1]:
        return "over", None
    if not moment.is_settled:
        return "unsettled", None
    if not frontier.waiting:
        return "empty", None
    first, *second = frontier.waiting[:2]
    if first.parent is None:
        return "start", first
    if trace.order == "program" and first.rank[0] == float("inf"):
        return "unsettled", None
    if trace.order in ("heap", "subtrees"):
        is_tied = any(other.f == first.f for other in second)
        return f"{trace.order}-tie" if is_tied else "least", first
    return trace.order, first


def figure(value: float) -> str:
    return number(value).replace("inf", "∞")


def note(place: Place) -> str:
    """What stands beside a node."""
    if place.f is not None:
        arrow = {"own": "", "inherited": "↓", "backed-up": "↑"}[place.f_source]
        return f"f={figure(place.f)}{arrow}"
    return "" if place.h is None else f"g={figure(place.g or 0)} h={figure(place.h)}"
