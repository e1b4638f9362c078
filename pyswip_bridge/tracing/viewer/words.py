"""What the viewer says, in the current language."""

from os.path import basename
from typing import Any

from pyswip_bridge.language import _, plural, translated
from pyswip_bridge.search.algorithms import ALGORITHMS
from pyswip_bridge.search.results import Trace
from pyswip_bridge.tracing.listings import html_listings
from pyswip_bridge.tracing.sentences import REASONS, STEPS, rule_name


def words(trace: Trace) -> dict[str, Any]:
    one_of_each_rule = {step.rule: step for step in trace.steps}
    return {
        "title": title(trace),
        "notice": " ".join(filter(None, [_notice(trace), translated(trace.result.note or "")])),
        "reason": translated(trace.result.reason or ""),
        "rules": {rule: rule_name(step) for rule, step in one_of_each_rule.items()},
        "steps": {key: translated(text) for key, text in STEPS.items()},
        "reasons": {key: translated(text) for key, text in REASONS.items()},
        "listings": html_listings(trace),
        "waiting": _waiting(trace.order),
        "unordered": _("Waiting, in no order"),
        "legend": _legend(),
        "first": _("First step (Home)"),
        "last": _("Last step (End)"),
        "back": _("Back"),
        "forward": _("Forward"),
        "play": _("Play"),
        "pause": _("Pause"),
        "step": _("Step"),
        "depth": _("depth"),
        "depthLimit": _("depth limit"),
        "bound": _("bound"),
        "tree": _("Search tree"),
        "above": _("more above"),
        "open": _("Show the hidden successors"),
        "closed": _("Closed"),
        "state": _("State"),
        "graph": _("Graph"),
        "solution": _("Solution"),
        "answer": _("Answer"),
        "move": _(
            "move {move} of {moves}, cost {cost}", move="{move}", moves="{moves}", cost="{cost}"
        ),
        "moreAnswers": _("{count} more are not on this page", count="{count}"),
        "save": _("Save as SVG"),
        "practice": _("Practice"),
        "question": _("Which node is next?"),
        "stepForward": _("Step forward to come back to the question."),
        "toMarks": _("← All marks"),
        "wrongStep": _("The wrong step"),
        "right": _("Right."),
        "wrong": _("No."),
    }


def title(trace: Trace) -> str:
    result = trace.result
    search = result.algorithm if trace.program else ALGORITHMS[result.algorithm].title
    return f"{basename(translated(result.problem.name))}: {translated(search)}"


def _notice(trace: Trace) -> str:
    result = trace.result
    if result.status == "limit":
        return plural(
            "This trace is cut after {count} step: {reason}.",
            "This trace is cut after {count} steps: {reason}.",
            len(trace),
            reason=result.reason,
        )
    if result.status == "error":
        return _("The program went wrong: {reason}.", reason=result.reason)
    if result.status == "no-solution":
        return _("No solution: {reason}.", reason=result.reason)
    return ""


def _waiting(order: str) -> str:
    if order in ("heap", "subtrees"):
        return _("Open, by f")
    return {"stack": _("Stack"), "queue": _("Queue"), "program": _("Waiting")}[order]


def _legend() -> dict[str, str]:
    return {
        "path": _("━ path"),
        "waiting": _("┅ waits"),
        "goal": _("★ goal"),
        "dead-end": _("✕ dead end"),
        "skipped": _("↺ skipped"),
        "cut": _("⊥ cut off"),
        "↑": _("↑ f from below"),
        "↓": _("↓ f inherited"),
    }
