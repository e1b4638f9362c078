"""An audit as plain text."""

from pyswip_bridge.heuristics.audit import Audit
from pyswip_bridge.heuristics.dominance import Audits, Dominance
from pyswip_bridge.language import _, plural
from pyswip_bridge.search.pictures import picture
from pyswip_bridge.search.text import heading, in_rows, wrapped
from pyswip_bridge.search.words import grouped, number


def audit_text(audit: Audit) -> str:
    return "\n".join([*heading(audit.problem), "", *_findings(audit)])


def audits_text(found: Audits) -> str:
    first, *_others = found.audits.values()
    lines = heading(first.problem, with_notes=False)
    for name, audit in found.audits.items():
        lines += ["", f"{name}:", *_findings(audit)]
    lines.append("")
    if not first.complete:
        lines.append(_("On the states that were reached:"))
    for pair in found.pairs:
        lines += wrapped(_dominance(pair, found), "  ")
    return "\n".join(lines)


def _findings(audit: Audit) -> list[str]:
    lines = []
    if audit.problem.heuristic is None:
        lines.append(_("The problem has no heuristic, so h = 0 everywhere."))
    if not audit.complete:
        lines += wrapped(
            plural(
                "Stopped after {count:,} state: {reason}. Only what is proved follows.",
                "Stopped after {count:,} states: {reason}. Only what is proved follows.",
                audit.states,
                reason=audit.reason,
            )
        )
    lines += _admissibility(audit) + _consistency(audit)
    if audit.mean_h is not None and audit.mean_distance:
        lines += wrapped(
            _(
                "On average h is {h} and the true distance {distance} ({share:.0%}).",
                h=grouped(audit.mean_h, 2),
                distance=grouped(audit.mean_distance, 2),
                share=audit.mean_h / audit.mean_distance,
            )
        )
    return lines


def _share(part: int, audit: Audit) -> str:
    return plural(
        "{part:,} of {count:,} state", "{part:,} of {count:,} states", audit.states, part=part
    )


def _admissibility(audit: Audit) -> list[str]:
    if audit.admissible:
        return wrapped(
            plural(
                "Admissible: h overestimates on none of {count:,} state.",
                "Admissible: h overestimates on none of {count:,} states.",
                audit.states,
            )
        )
    if not (example := audit.overestimate):
        return wrapped(_("No overestimate was found so far; there may be one further on."))
    share = _share(audit.overestimates, audit)
    figures = {"share": share, "h": number(example.h), "distance": number(example.distance)}
    if audit.complete:
        verdict = _(
            "Not admissible: h overestimates on {share}. Here h = {h}, "
            "but the true distance is {distance}:",
            **figures,
        )
    else:
        verdict = _(
            "Not admissible: h overestimates on at least {share}. Here h = {h}, "
            "but the true distance is at most {distance}:",
            **figures,
        )
    return [*wrapped(verdict), *picture(audit.problem, example.state), ""]


def _consistency(audit: Audit) -> list[str]:
    if drop := audit.drop:
        verdict = _(
            "Not consistent: over this move, which costs {cost}, h falls from {h} to {next_h}:",
            cost=number(drop.cost),
            h=number(drop.h),
            next_h=number(drop.next_h),
        )
        pictures = [picture(audit.problem, state) for state in (drop.state, drop.next_state)]
        return [*wrapped(verdict), *in_rows(pictures), ""]
    if audit.consistent:
        return wrapped(_("Consistent: over no move does h fall by more than the move costs."))
    return [] if audit.consistent is None else [_("Not consistent: h is above 0 at a goal.")]


def _dominance(pair: Dominance, found: Audits) -> str:
    one, other = pair.heuristics
    if not pair.leads:
        return _("{one} and {other} are equal on every state.", one=one, other=other)
    if winner := pair.dominant:
        audit = found.audits[winner]
        sentence = _(
            "{one} dominates {other}: it is never lower, and is higher on {share}.",
            one=winner,
            other=other if winner == one else one,
            share=_share(pair.leads[0].states, audit),
        )
        if audit.admissible is False:
            sentence += " " + _("But it overestimates, so its path may not be the cheapest.")
        return sentence
    label, (first, second) = found.audits[one].problem.label, pair.leads
    return _(
        "Neither of {one} and {other} dominates: they give {a} and {b} at {state}, "
        "but {c} and {d} at {other_state}.",
        one=one,
        other=other,
        a=number(first.h),
        b=number(first.other_h),
        state=label(first.state),
        c=number(second.other_h),
        d=number(second.h),
        other_state=label(second.state),
    )
