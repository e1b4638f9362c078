"""Finds how a program's searches are called, by trying them on a graph whose one path we know."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, tee
from typing import NamedTuple

from pyswip_bridge.search.problem import State
from pyswip_bridge.student.calls import calls_of
from pyswip_bridge.student.graphs import CORRIDOR, PROBE, PROBE_PATH, Graph
from pyswip_bridge.student.methods import method_trees, methods_of
from pyswip_bridge.student.paths import (
    Reading,
    printed_reading,
    returned_reading,
    visits_reading,
)
from pyswip_bridge.student.submission import (
    Asked,
    Bounds,
    Call,
    Ending,
    EventKind,
    OwnRun,
    Record,
    Role,
    Routine,
    Submission,
)

_TRIAL = Bounds(inference_limit=20_000, events=60)  # ample for the probe's seven nodes
# The calls of a routine are tried from the likeliest, so few are needed once one asks for moves.
_MOST_TRIALS = 2500
_TRIALS_AFTER_A_MISS = 500
_TRIALS_AFTER_A_FIND = 40
_TIME_KEPT = 0.7  # of the limit; further runs in place may need half of what is left
FEWEST_EXPANDED = 4  # nodes, for their order to show a method
_LEAST_INFERENCES, _INFERENCES_FOR_AN_ARC = 300_000, 50_000  # see inference_limit
_EVENTS_ON_A_TREE = 5000  # deepening goes over its 17 nodes many times
_MOST_WRITTEN_CALLS = 50  # a call that is written out leaves few roles open


class Entry(NamedTuple):
    """A way to call one of a submission's searches on our graphs."""

    routine: Routine
    call: Call
    reading: Reading | None  # None if it gave no path on the probe
    probed: Record
    misfits: tuple[str, ...] = ()  # what of the submission's own cannot read our nodes

    @property
    def name(self) -> str:
        return self.routine.name

    def takes(self, role: Role) -> bool:
        return role in self.call.roles

    @property
    def takes_target(self) -> bool:
        """It is told one goal, rather than asking whether a node is one."""
        return self.takes(Role.GOAL) or Asked.TARGET in self.probed.asked

    @property
    def chooses_a_word(self) -> bool:
        """A Prolog argument that we left open came back as a word, such as the name of a method."""
        answers = [each for each in self.probed.outputs if isinstance(each, list)]
        is_open = self.takes(Role.OUT)
        return is_open and any(
            isinstance(value, str) and value not in PROBE.moves for row in answers for value in row
        )

    @property
    def counts_moves(self) -> bool:
        """It uses an estimate, but its moves have no costs: it is written for unit costs."""
        return Asked.ESTIMATE in self.probed.asked and not self.call.signature.has_costs


def own_runs(submission: Submission) -> list[OwnRun]:
    """Its searches as they run in place. They run once, however often they are asked for."""
    if OwnRun not in submission.cache:
        submission.cache[OwnRun] = submission.run_in_place()
    runs: list[OwnRun] = submission.cache[OwnRun]
    return runs


def finder_for(submission: Submission, wanted: frozenset[Role] = frozenset()) -> "Finder":
    """One that knows what the runs in place have shown. The parts of an exercise share it."""
    own_runs(submission)
    finder: Finder = submission.cache.setdefault((Finder, wanted), Finder(submission, wanted))
    return finder


class Finder:
    """`wanted` are roles that an entry's arguments should have if they can, such as a depth."""

    def __init__(
        self,
        submission: Submission,
        wanted: frozenset[Role] = frozenset(),
        may_lack_a_path: bool = False,
    ) -> None:
        self.submission, self._wanted, self._may_lack_a_path = submission, wanted, may_lack_a_path
        self.routines = sorted(
            submission.routines(), key=lambda each: -len(each.reaches | {each.name})
        )
        self.refusals: dict[Routine, str] = {}  # by the sandbox
        self.near_misses: dict[Routine, Entry] = {}  # they ran as searches do, and gave no path
        self._ways_in: dict[Routine, Iterator[Entry]] = {}

    def named(self, name: str) -> list[Routine]:
        return [
            each
            for each in self.routines
            if name in (each.name, each.name.rpartition("/")[0], each.name.rpartition(".")[2])
        ]

    def written(self, text: str) -> Entry | None:
        """The entry for a call that is written out, whether or not it then finds the path."""
        named = self.named(text.partition("(")[0].strip())
        misses = []
        for call in calls_of(self.submission.written_signatures(text), self._wanted)[
            :_MOST_WRITTEN_CALLS
        ]:
            running = [each for each in named if each.name in call.signature.running]
            if not running:
                continue
            record = self._probe(call)
            if record.end is Ending.ENDLESS:  # a first run may have been cut short by loading
                record = self._probe(call)
            entry = self._examined(Entry(running[0], call, _reading(record), record))
            if entry.reading and entry.probed.expanded:
                return entry
            misses.append(entry._replace(reading=None))
        return max(misses, key=lambda miss: miss.probed.expanded > 1, default=None)

    def ways_in(self, routine: Routine) -> Iterator[Entry]:
        """Its entries, those that return the path first. Each is looked for only once."""
        known = self._ways_in.get(routine) or self._look_for_ways_in(routine)
        self._ways_in[routine], ways = tee(known)
        return ways

    def _look_for_ways_in(self, routine: Routine) -> Iterator[Entry]:
        has_returned = False
        printing: list[Entry] = []
        misses: list[Entry] = []
        for entry in self._probed(routine):
            if not entry.reading:
                misses.append(entry)
            elif is_printing(entry):
                printing.append(entry)
            else:
                has_returned = True
                yield self._examined(entry)
        yield from map(self._examined, printing)
        if not (has_returned or printing):
            yield from self._second_look(misses)

    def _probed(self, routine: Routine) -> Iterator[Entry]:
        """An entry for each call that asks for our moves on the probe, with or without a path.

        Misses use up only their own group's trials, since the next group may fit the search better.
        """
        left = _MOST_TRIALS
        for group in self.submission.signatures(routine):
            left_in_group = left
            for call in calls_of(group, self._wanted):
                if min(left, left_in_group) <= 0:
                    break
                record = self._probe(call)
                if record.end is Ending.REFUSED:
                    self.refusals[routine] = record.error
                    return
                if record.expanded or record.undefined:
                    entry = Entry(routine, call, _reading(record), record)
                    yield entry
                    left_in_group = min(left_in_group, _TRIALS_AFTER_A_MISS)
                    if entry.reading:
                        left = min(left, _TRIALS_AFTER_A_FIND)
                elif record.end is Ending.ENDLESS and self._is_short_of_time():
                    return
                left, left_in_group = left - 1, left_in_group - 1

    def _is_short_of_time(self) -> bool:
        """Whether our own wrong calls, which never end, might use up the time limit."""
        return self.submission.deadline.seconds_left() < self.submission.seconds * _TIME_KEPT

    def _probe(self, call: Call) -> Record:
        return self.submission.run(call, PROBE.space, _TRIAL)

    def _examined(self, entry: Entry) -> Entry:
        """The entry with its misfits; or with one replaced, if it then gives the path.

        The replacement is a guess, since what looks like h may be g + h. So the misfits are kept:
        such an entry can pass, and cannot fail.
        """
        if entry.probed.end is Ending.REFUSED:
            return entry
        names, mended = self.submission.misfits(entry.call, PROBE.space, _TRIAL)
        if mended and (reading := _reading(record := self._probe(mended))):
            better = self._examined(Entry(entry.routine, mended, reading, record))
            return better._replace(misfits=tuple(dict.fromkeys([*names, *better.misfits])))
        return entry._replace(misfits=tuple(names))

    def _second_look(self, misses: list[Entry]) -> Iterator[Entry]:
        """A call that gives no path on the probe may still be the right call of a faulty search."""
        for miss in map(self._examined, misses[:_TRIALS_AFTER_A_FIND]):
            if reading := miss.reading or visits_reading(miss.probed) or self._on_corridor(miss):
                yield miss._replace(reading=reading)
                return
        if self._may_lack_a_path and (walkers := [*filter(_reaches_the_goal, misses)]):
            yield walkers[0]._replace(reading=Reading(is_walked=True))
        elif misses:
            self.near_misses[misses[0].routine] = self._examined(max(misses, key=_nearness))

    def _on_corridor(self, miss: Entry) -> Reading | None:
        if PROBE_PATH[-1] in str(miss.probed.outputs) + miss.probed.printed:
            return None  # it may have said the path in a way that we cannot read
        return _reading(self.submission.run(miss.call, CORRIDOR.space, _TRIAL))

    def is_a_traversal(self, routine: Routine) -> bool:
        """Whether it has no way to stop at a goal, and goes through all of our graph."""
        parts = [r for r in self.routines if r == routine or r.name in routine.reaches]
        if any(each.may_stop_early for each in parts):
            return False
        signatures = [each for group in self.submission.signatures(routine) for each in group]
        calls = calls_of([replace(each, has_goal=True) for each in signatures], self._wanted)
        records = map(self._probe, calls[:_TRIALS_AFTER_A_MISS])
        return any(r.end is Ending.DONE and r.expanded == len(PROBE.moves) for r in records)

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


def _reading(record: Record) -> Reading | None:
    return returned_reading(record) or printed_reading(record)


def _reaches_the_goal(miss: Entry) -> bool:
    *_, last, goal = PROBE_PATH
    events = [(event.kind, event.node) for event in miss.probed.events]
    has_arrived = miss.takes_target and (
        (EventKind.MOVE, goal) in events or (EventKind.REACH, last) in events
    )
    has_stopped = (EventKind.EXPAND, goal) not in events
    return (
        bool(miss.probed.outputs)
        and has_stopped
        and ((EventKind.GOAL, goal) in events or has_arrived)
    )


def _nearness(miss: Entry) -> tuple[bool, int]:
    return miss.probed.undefined is not None, min(miss.probed.expanded, len(PROBE_PATH))


def inference_limit(graph: Graph) -> int:
    """Far more than the slowest right search needs: deepening, with lists for its sets."""
    return _LEAST_INFERENCES + _INFERENCES_FOR_AN_ARC * len(graph.arcs)


def expansions(submission: Submission, entry: Entry, tree: Graph) -> list[State]:
    bounds = Bounds(inference_limit=inference_limit(tree), events=_EVENTS_ON_A_TREE)
    record = submission.run(entry.call, tree.space, bounds)
    return [event.node for event in record.events if event.kind is EventKind.EXPAND]


def methods(submission: Submission, entry: Entry, has_unit_costs: bool | None = None) -> list[str]:
    """The methods that its order of expansions fits, the plainest first.

    Unless `has_unit_costs` is given, it gets unit costs if it is written for them.
    """
    is_unit = entry.counts_moves if has_unit_costs is None else has_unit_costs
    key = methods, entry.call, is_unit
    if key not in submission.cache:
        trees = method_trees(is_unit)
        runs = [expansions(submission, entry, tree) for tree in trees]
        is_shown = all(len(set(run)) >= FEWEST_EXPANDED for run in runs)
        submission.cache[key] = methods_of(trees, runs) if is_shown else []
    found: list[str] = submission.cache[key]
    return found
