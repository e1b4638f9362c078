"""Calls of a successor function that expand nothing: they ask for a cost, or serve a heuristic."""

from pyswip_bridge.readers.python.recorder import Call
from pyswip_bridge.readers.python.signature import Signature
from pyswip_bridge.readers.python.values import frozen, is_number


def made_for_a_number(calls: list[Call]) -> set[Call]:
    """Those made by a function that gives a number to a search, which makes the others itself."""
    for_a_number = {call for call in calls if call.caller and is_number(call.caller.result)}
    searches = {call.caller for call in calls if call not in for_a_number}
    return {
        call
        for call in for_a_number
        if any(each in searches and each.caller for each in call.callers())
    }


def going_back(calls: list[Call], signature: Signature) -> set[Call]:
    """Those of one search's calls whose line only goes back to states that others have expanded."""
    met, latest, expanding, returning = set(), None, set(), set()
    for call in calls:
        state = frozen(signature.state_in(call))
        if state not in met:
            expanding.add(call.line)
        elif state != latest:
            returning.add(call.line)
        met.add(state)
        latest = state
    lines = returning - expanding
    return {call for call in calls if call.line in lines}
