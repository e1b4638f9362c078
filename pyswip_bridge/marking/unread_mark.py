"""The mark for a routine that may be a search, but that no run could follow to a path."""

from pyswip_bridge.language import _
from pyswip_bridge.marking.candidates import Candidates
from pyswip_bridge.marking.hints import Slip, look_alike, source_of, usual_hint
from pyswip_bridge.marking.no_path import gives_no_path
from pyswip_bridge.marking.part import Mark
from pyswip_bridge.marking.trial_mark import undefined_mark
from pyswip_bridge.student.graphs import PROBE, PROBE_PATH
from pyswip_bridge.student.submission import Ending, Routine, Verdict
from pyswip_bridge.student.unread import no_search_found, why_no_path


def mark_of_unread(candidates: Candidates, routine: Routine) -> Mark:
    finder, starter = candidates.finder, candidates.starter
    if routine in finder.refusals:
        return Mark(Verdict.ERROR, finder.refusals[routine], entry=routine.name)
    if miss := finder.near_misses.get(routine):
        source = source_of(finder.submission, miss.call.signature.running)
        slip = look_alike(source, " ".join(candidates.calls))
        if miss.probed.undefined:
            return undefined_mark(miss, miss.probed)._replace(hint=slip, entry=routine.name)
        if slip:
            message = _("no way of calling it gives a path")
            return Mark(Verdict.FAIL, message, slip, entry=routine.name)
        if gives_no_path(finder, miss):
            message = _("it says whether there is a path, but does not give one")
            lists_visits = any(
                node in miss.probed.printed for node in PROBE.moves.keys() - PROBE_PATH
            )
            hint = usual_hint(Slip.VISITS) if lists_visits else None
            return Mark(Verdict.FAIL, message, hint, entry=routine.name)
    if finder.is_a_traversal(routine):
        message = _("it visits every node, but it has no goal and gives no path")
        return Mark(Verdict.FAIL, message, entry=routine.name)
    if starter and starter.probed.end is Ending.ENDLESS and not (miss or starter.probed.expanded):
        message = _("it does not end, and never asks for a move")
        return Mark(Verdict.LIMIT, message, entry=starter.name)
    if miss:
        advice = _(
            "If the search takes a state apart, leave that to one predicate from a whole state to "
            "the next, such as после(State, Next), and to a goal test."
        )
        is_prolog = finder.submission.language == "prolog"
        return Mark(Verdict.REVIEW, why_no_path(miss), advice if is_prolog else None)
    return Mark(Verdict.REVIEW, no_search_found(finder.submission))
