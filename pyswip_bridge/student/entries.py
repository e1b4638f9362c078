"""Finds how a program's searches are called, by trying them on a graph whose one path we know."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from pyswip_bridge.search.problem import State
from pyswip_bridge.student.calls import calls_of
from pyswip_bridge.student.graphs import CORRIDOR, PROBE, PROBE_PATH, Graph
from pyswip_bridge.student.methods import methods_of, telling_trees
from pyswip_bridge.student.paths import (
    Reading,
    printed_reading,
    returned_reading,
    visits_reading,
)
from pyswip_bridge.student.submission import Bounds, Call, Record, Routine, Submission

_TRIAL = Bounds(inference_limit=20_000, events=60)
_MOST_TRIALS = 2500  # of one routine
_TRIALS_AFTER_A_MISS = 500
_TRIALS_AFTER_A_FIND = 40


class Entry(NamedTuple):
    routine: Routine
    call: Call
    reading: Reading | None  # None if it gave no path on the probe
    probed: Record
    takes_target: bool  # it is told one goal, rather than asking whether a node is one

    @property
    def name(self) -> str:
        return self.routine.name

    def takes(self, role: str) -> bool:
        return role in self.call.roles


class Finder:
    """`wanted` are fillers that an entry should take if it can, such as a depth."""

    def __init__(
        self,
        submission: Submission,
        wanted: frozenset[str] = frozenset(),
        may_lack_a_path: bool = False,
    ) -> None:
        self.submission, self._wanted, self._may_lack_a_path = submission, wanted, may_lack_a_path
        self.routines = sorted(
            submission.routines(), key=lambda each: -len(each.reaches | {each.name})
        )
        self.refusal: str | None = None  # of the sandbox
        self.near_misses: dict[Routine, Entry] = {}  # they asked for our moves, and gave no path

    def written(self, text: str) -> Entry | None:
        """The entry for a call that is written out, whether or not it then finds the path."""
        name = text.partition("(")[0].strip()
        entries = []
        for call in calls_of(self.submission.written_signatures(text), self._wanted)[:50]:
            named = (each for each in self.named(name) if _fits(each, call))
            record = self.submission.run(call, PROBE.space, _TRIAL)
            if record.end == "endless":  # a first run may have been cut short by loading
                record = self.submission.run(call, PROBE.space, _TRIAL)
            reading = _reading(record)
            entry = _entry(next(named), call, reading, record)
            if reading and record.expanded:
                return entry
            entries.append((record.expanded > 1, entry._replace(reading=None)))
        return max(entries, key=lambda each: each[0])[1] if entries else None

    def named(self, name: str) -> list[Routine]:
        return [
            each
            for each in self.routines
            if name in (each.name, each.name.rpartition("/")[0], each.name.rpartition(".")[2])
        ]

    def ways_in(self, routine: Routine) -> Iterator[Entry]:
        """Calls that return the path come first. Once one is found, few more are looked for."""
        calls = (
            c
            for signatures in self.submission.signatures(routine)
            for c in calls_of(signatures, self._wanted)
        )
        left, has_returned = _MOST_TRIALS, False
        printing: list[Entry] = []
        misses: list[Entry] = []
        for call in calls:
            record = self.submission.run(call, PROBE.space, _TRIAL)
            if record.end == "refused":
                self.refusal = self.refusal or (record.error if routine.loops else None)
                break
            if record.expanded:
                entry = _entry(routine, call, _reading(record), record)
                if not entry.reading:
                    misses.append(entry)
                elif is_printing(entry):
                    printing.append(entry)
                else:
                    has_returned = True
                    yield entry
                left = min(left, _TRIALS_AFTER_A_FIND if entry.reading else _TRIALS_AFTER_A_MISS)
            if (left := left - 1) == 0:
                break
        yield from printing
        if not (has_returned or printing):
            yield from self._second_look(misses)

    def _second_look(self, misses: list[Entry]) -> Iterator[Entry]:
        """A call that gives no path on the probe may still be the right call of a faulty search."""
        for miss in misses[:_TRIALS_AFTER_A_FIND]:
            if reading := visits_reading(miss.probed) or self._corridor_reading(miss):
                yield miss._replace(reading=reading)
                return
        if self._may_lack_a_path and (walkers := [*filter(_reaches_the_goal, misses)]):
            yield walkers[0]._replace(reading=Reading(is_walked=True))
        elif misses:
            self.near_misses[misses[0].routine] = max(misses, key=_nearness)

    def _corridor_reading(self, miss: Entry) -> Reading | None:
        if PROBE_PATH[-1] in str(miss.probed.outputs) + miss.probed.printed:
            return None  # it may have said the path in a way that we cannot read
        return _reading(self.submission.run(miss.call, CORRIDOR.space, _TRIAL))

    def outermost(self) -> list[Entry]:
        """One for each search: a routine that returns a path stands for those that it calls."""
        found: list[Entry] = []
        for routine in self.routines:
            if not any(hides(entry, routine) for entry in found):
                found += islice(self.ways_in(routine), 1)
        returning = {entry.name for entry in found if _returns_a_path(entry)}
        found = [e for e in found if _returns_a_path(e) or not e.routine.reaches & returning]
        inner = {name for entry in found for name in entry.routine.reaches - {entry.name}}
        return [entry for entry in found if entry.name not in inner] or found


def is_printing(entry: Entry) -> bool:
    return entry.reading is not None and entry.reading.caption is not None


def _returns_a_path(entry: Entry) -> bool:
    reading = entry.reading
    return not (reading and (is_printing(entry) or reading.is_visits or reading.is_walked))


def hides(entry: Entry, routine: Routine) -> bool:
    return routine.name in entry.routine.reaches and _returns_a_path(entry)


def _entry(routine: Routine, call: Call, reading: Reading | None, record: Record) -> Entry:
    return Entry(
        routine,
        call,
        reading,
        record,
        "goal" in call.roles or "target" in record.asked,
    )


def _reading(record: Record) -> Reading | None:
    return returned_reading(record) or printed_reading(record)


def _reaches_the_goal(miss: Entry) -> bool:
    events = [(event.kind, event.node) for event in miss.probed.events]
    *_, last, goal = PROBE_PATH
    has_arrived = miss.takes_target and (("move", goal) in events or ("reach", last) in events)
    has_stopped = ("expand", goal) not in events
    return bool(miss.probed.outputs) and has_stopped and (("goal", goal) in events or has_arrived)


def _fits(routine: Routine, call: Call) -> bool:
    return "/" not in routine.name or routine.name == call.signature.handle[0]


def _nearness(miss: Entry) -> tuple[bool, int]:
    record = miss.probed
    return record.calls_undefined, min(record.expanded, len(PROBE_PATH))


def inference_limit(graph: Graph) -> int:
    return 300_000 + 50_000 * len(graph.arcs)


def expansions(submission: Submission, entry: Entry, tree: Graph) -> list[State]:
    bounds = Bounds(inference_limit=inference_limit(tree), events=5000)
    record = submission.run(entry.call, tree.space, bounds)
    return [event.node for event in record.events if event.kind == "expand"]


def methods(submission: Submission, entry: Entry) -> list[str]:
    """The methods that its order of expansions fits: one, or none."""
    runs = [expansions(submission, entry, tree) for tree in telling_trees()]
    return methods_of(runs) if all(len(set(run)) > 3 for run in runs) else []
