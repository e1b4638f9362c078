"""Tells, from a run, the functions that only rebuild a path from a table of parents."""

from itertools import pairwise

from pyswip_bridge.readers.python.instrument import Kind
from pyswip_bridge.readers.python.recorder import Call, Recorder
from pyswip_bridge.readers.python.values import frozen


def walks_back(recorder: Recorder) -> set[str]:
    """Their names. Such a loop looks up one node after another, as a search does in a graph."""
    lookups: dict[str, list[Call]] = {}
    for call in recorder.calls:
        if call.origin.kind is Kind.LOOKUP and call.caller:
            lookups.setdefault(call.caller.function.__qualname__, []).append(call)
    return {
        name
        for name, calls in lookups.items()
        if all(_reads_a_finished_table(call, recorder) for call in calls) and _is_a_chain(calls)
    }


def _reads_a_finished_table(lookup: Call, recorder: Recorder) -> bool:
    """Whether the run had filled the table before the function that looks in it was called."""
    changed_at = recorder.changed_at.get(id(lookup.arguments[0]))
    return bool(changed_at and lookup.caller and changed_at <= lookup.caller.number)


def _is_a_chain(lookups: list[Call]) -> bool:
    """Whether, in the first table, each entry that was read gave just the next key to be read."""
    table = lookups[0].arguments[0]
    entries = {frozen(c.arguments[1]): c.result for c in lookups if c.arguments[0] is table}
    keys = set(map(frozen, table))

    def leads_to(entry: object) -> set[object]:
        parts = entry if isinstance(entry, tuple) else ()  # such as a parent and a move
        return keys & {frozen(entry)} or keys.intersection(map(frozen, parts))

    return len(entries) > 1 and all(
        leads_to(entries[key]) == {following} for key, following in pairwise(entries)
    )
