"""An audit as plain text."""

from pyswip_bridge.search.words import counted, number
from pyswip_bridge.verify.audit import Audit
from pyswip_bridge.views.states import picture
from pyswip_bridge.views.text import heading, in_rows, wrapped


def audit_text(audit: Audit) -> str:
    problem, states = audit.problem, counted(audit.states, "state")
    lines = [*heading(problem), ""]
    if problem.heuristic is None:
        lines.append("The problem has no heuristic, so h = 0 everywhere.")
    if not audit.complete:
        lines += wrapped(f"Stopped after {states}: {audit.reason}. Only what is proved follows.")
    if example := audit.overestimate:
        at_least, at_most = ("", "") if audit.complete else ("at least ", "at most ")
        lines += wrapped(
            f"Not admissible: h overestimates on {at_least}{audit.overestimates:,} of {states}. "
            f"Here h = {number(example.h)}, but the true distance is "
            f"{at_most}{number(example.distance)}:"
        )
        lines += [*picture(problem, example.state), ""]
    elif audit.admissible:
        lines.append(f"Admissible: h overestimates on none of {states}.")
    else:
        lines.append("No overestimate was found so far; there may be one further on.")
    if drop := audit.drop:
        lines += wrapped(
            f"Not consistent: over this move, which costs {number(drop.cost)}, "
            f"h falls from {number(drop.h)} to {number(drop.next_h)}:"
        )
        lines += [*in_rows([picture(problem, drop.state), picture(problem, drop.next_state)]), ""]
    elif audit.consistent is not None:
        lines.append(
            "Consistent: over no move does h fall by more than the move costs."
            if audit.consistent
            else "Not consistent: h is above 0 at a goal."
        )
    if audit.mean_h is not None and audit.mean_distance:
        lines.append(
            f"On average h is {audit.mean_h:.2f} and the true distance {audit.mean_distance:.2f}"
            f" ({audit.mean_h / audit.mean_distance:.0%})."
        )
    return "\n".join(lines)
