"""One watched run on a problem, as a trace and a result."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import PurePath
from typing import Any

from pyswip_bridge.deadline import Deadline
from pyswip_bridge.errors import InputError
from pyswip_bridge.language import _
from pyswip_bridge.search.limits import (
    MAX_DEPTH,
    Budget,
    out_of_steps,
)
from pyswip_bridge.search.problem import Answer, Problem, State
from pyswip_bridge.search.results import Result, Source, Status, Trace
from pyswip_bridge.search.run import Run
from pyswip_bridge.student.entries import Entry
from pyswip_bridge.student.paths import Reading
from pyswip_bridge.student.spelling import Spelled
from pyswip_bridge.student.submission import (
    Bounds,
    Ending,
    EventKind,
    Record,
    Role,
    Space,
    Submission,
    Text,
)
from pyswip_bridge.tracing.watched_steps import WatchedSteps

_MOST_WALKED = 40_000  # events kept of a search that gives no path, so that its steps must show one
_NO_DEPTH_LIMIT = 1000  # for a search that must be given one


class Watched:
    """One run of a search that has been hooked up."""

    def __init__(
        self, submission: Submission, entry: Entry, method: str | None, problem: Problem
    ) -> None:
        self._submission, self._entry = submission, entry
        self._method, self._problem = method, problem
        self._reading = entry.reading or Reading((0,) if submission.language == "prolog" else ())
        self._spelled = Spelled(problem, submission.language, self._reading.is_text)
        self.printed = ""

    def trace(
        self,
        source: Source,
        bounds: Bounds,
        budget: Budget,
        max_depth: int | None,
        max_steps: int | None,
        before: tuple[State, ...] = (),
        others: Sequence[Text] = (),
    ) -> Trace:
        """The trace of the search. `others` are the files that `source` loads, where it may lie."""
        if max_depth is None and self._entry.takes(Role.DEPTH) and self._method == "depth-first":
            max_depth = MAX_DEPTH
        is_told = self._entry.takes_target and not self._problem.unsolvable
        target = self._target(budget) if is_told else []
        if self._reading.is_walked:  # all its steps are needed
            bounds = bounds._replace(
                answers=1, events=max(bounds.events, _MOST_WALKED), stops_at_events=True
            )
        record = self._run(bounds, budget, max_depth, before, target)
        name, language = self._entry.name, self._submission.language
        file, shown = _file_to_show(record, source, others)
        self._steps = WatchedSteps(self._spelled, language, self._method, (*target, None)[0])
        for event in record.events:
            self._steps.add(event if event.file == file else event._replace(line=None))
        answers, fault = self._answers(record, len(before))
        is_whole = len(record.events) < bounds.events
        if is_whole and answers:
            self._steps.add_goal(answers[0].path[-1])
        if is_whole and record.end.is_error:
            self._steps.add_crash(record.error_line if record.error_file == file else None)
        steps = self._steps.steps()
        if max_steps is not None and len(steps) > max_steps:
            steps, record, answers = steps[:max_steps], record._replace(end=Ending.EVENTS), []
        status, reason = self._outcome(record, answers, fault, budget, max_steps)
        notes = list(self._problem.notes)
        if file:
            notes.append(_("the line numbers of {file}", file=shown.name))
        if self._reading.is_walked and answers:
            notes.append(_("the path that {entry} walked, since it gives none", entry=name))
        result = Result(
            status=status,
            answers=answers,
            expanded=record.expanded,
            algorithm=name,
            engine=language,
            reason=reason,
            guarantee=None,
            seconds=budget.seconds,
            problem=replace(self._problem, notes=tuple(notes)),
            labels=[],
            program=source.name,
        )
        return Trace(steps, result, "program", max_depth, shown)

    def _run(
        self,
        bounds: Bounds,
        budget: Budget,
        max_depth: int | None,
        before: tuple[State, ...],
        target: list[State],
    ) -> Record:
        problem, spelled = self._problem, self._spelled
        if problem.unsolvable:
            return Record([], Ending.DONE, "", "", 0, frozenset(), [])
        table = spelled.table_of([*dict.fromkeys([problem.start, *before, *target])])
        ends = spelled.node(problem.start), spelled.node(target[0]) if target else "no_goal"
        depth = _NO_DEPTH_LIMIT if max_depth is None else max_depth
        space = Space(table, *ends, [*map(spelled.node, before)], depth, spelled.more)
        self._submission.allow(budget.timeout)
        stopwatch = Deadline(None)
        record = self._submission.run(self._entry.call, space, bounds)
        budget.seconds, self.printed = stopwatch.seconds_spent(), record.printed
        return record

    def _target(self, budget: Budget) -> list[State]:
        """The nearest goal in a list, or an empty one, for a search that is told its goal."""
        moves_alone = replace(self._problem, playback=None)  # its own search may be the broken one
        found = Run(moves_alone, "a-star", "python", timeout=budget.timeout).result(1)
        if found.status == "limit":
            raise InputError(
                _(
                    "{entry} must be told a goal state, and none was found: {reason}",
                    entry=self._entry.name,
                    reason=found.reason,
                )
            )
        return (found.path or [])[-1:]

    def _answers(self, record: Record, behind: int) -> tuple[list[Answer], str | None]:
        """The answers up to the first that is no path, and what is wrong with that one."""
        answers: list[Answer] = []
        start = self._spelled.node(self._problem.start)
        found = self._reading.paths(record, start, self._is_goal)
        if self._reading.is_walked:
            walked = self._steps.walked()
            found = [[*map(self._spelled.node, walked)]] if walked and record.outputs else []
        for nodes in found:
            nodes = (nodes[::-1] if self._reading.is_reversed else nodes)[behind:]
            if fault := self._fault_in(nodes):
                return answers, fault
            path = [*map(self._spelled.state, nodes)]
            answers.append(Answer(path, sum(min(self._costs(*arc)) for arc in pairwise(path))))
        return answers, None

    def _is_goal(self, node: Any) -> bool:
        return self._spelled.knows(node) and self._problem.is_goal(self._spelled.state(node))

    def _fault_in(self, nodes: list[Any]) -> str | None:
        label = self._problem.label
        if strange := [node for node in nodes if not self._spelled.knows(node)]:
            return _("its answer holds {item}, which is no state", item=str(strange[0])[:80])
        path = [*map(self._spelled.state, nodes)]
        if not path or path[0] != self._problem.start or not self._problem.is_goal(path[-1]):
            return _("its answer does not lead from the start to a goal")
        for one, other in pairwise(path):
            if not self._costs(one, other):
                return _(
                    "its answer goes from {one} to {other}, which is no move",
                    one=label(one),
                    other=label(other),
                )
        return None

    def _costs(self, state: State, child: State) -> list[float]:
        return [cost for other, cost in self._spelled.moves.get(state, []) if other == child]

    def _outcome(
        self,
        record: Record,
        answers: list[Answer],
        fault: str | None,
        budget: Budget,
        max_steps: int | None,
    ) -> tuple[Status, str | None]:
        if fault or record.end.is_error or record.end is Ending.REFUSED:
            return "error", fault or record.error
        if record.end is Ending.DONE:
            none = self._problem.unsolvable or _("{entry} found none", entry=self._entry.name)
            return ("solved", None) if answers else ("no-solution", none)
        limit = {
            Ending.EVENTS: str(out_of_steps(max_steps or _MOST_WALKED)),
            Ending.EXPANSIONS: str(budget.out_of_expansions()),
            Ending.TIME: str(budget.out_of_time()),
            Ending.ENDLESS: _("its recursion ran out of room"),
        }[record.end]
        cause = self._why_it_goes_on(record)
        return "limit", _("{cause}; {limit}", cause=cause, limit=limit) if cause else limit

    def _why_it_goes_on(self, record: Record) -> str | None:
        """What the steps show to be keeping the search from its end, if they show it."""
        label = self._problem.label
        if cycle := self._steps.cycle():
            return _("it goes round the cycle {states}", states=" → ".join(map(label, cycle)))
        if node := self._steps.stuck_node():
            return _("it expands one node, {state}, over and over", state=label(node.state))
        if not self._steps.has_left_the_start() and self._entry.probed.end == "endless":
            return _("it recurses before it moves, and never asks for the start's successors")
        return None


def _file_to_show(
    record: Record, main: Source, others: Sequence[Text]
) -> tuple[str | None, Source]:
    """The file that asks for successors: as the events name it, and its text."""
    asking = (event.file for event in record.events if event.kind is EventKind.EXPAND)
    file = next(asking, record.error_file)
    for other in others:
        if file and PurePath(file).name in (PurePath(other.name).name, other.file_name):
            return file, Source(other.name, other.text, main.language)
    return None, main
