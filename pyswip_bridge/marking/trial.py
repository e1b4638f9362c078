"""One search of a submission, tried on our graphs: its answers first, and then its method."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from pyswip_bridge.language import _
from pyswip_bridge.marking.cases import DEEPEST_REQUIRED, cases_for
from pyswip_bridge.marking.hints import Slip
from pyswip_bridge.marking.judge import Fault, answer_fault, method_fault
from pyswip_bridge.marking.method_names import method_named_by
from pyswip_bridge.marking.task import Task
from pyswip_bridge.student.entries import Entry, expansions, inference_limit, methods, own_runs
from pyswip_bridge.student.graphs import PROBE, PROBE_PATH, Graph
from pyswip_bridge.student.in_place import has_unit_costs
from pyswip_bridge.student.methods import method_trees
from pyswip_bridge.student.submission import (
    Bounds,
    Call,
    Ended,
    Ending,
    OwnRun,
    Record,
    Role,
    Space,
    Submission,
)

_MOST_ANSWERS = 2000  # no case has nearly so many paths
_BRIEFLY = 20_000  # inferences, for a run that is allowed not to end


class Failure(NamedTuple):
    case: Graph
    fault: Fault
    record: Record | None = None  # if it is the answers that are wrong


Failures = Callable[[Iterable[Graph]], Iterator[Failure]]


class Trial:
    """`is_strict` holds the search to the whole statement: every path, its order, and an end."""

    def __init__(
        self, task: Task, submission: Submission, entry: Entry, *, is_strict: bool
    ) -> None:
        self.entry, self.submission, self._is_strict = entry, submission, is_strict
        self._problem_has_costs = task.problem_has_costs
        asks = "a path" if task.asks.endswith("paths") else task.asks
        self.task = task if is_strict else replace(task, asks=asks, order="either")
        self.notes: dict[str, None] = {}  # what was let pass, in the order in which it was met
        if self.task.asks != task.asks:
            self.notes[_("it has a call of its own, so only its first answer was judged")] = None
        if self.has_unit_costs and task.asks == "cheapest":
            self.notes[_("its moves have no costs, so each of ours was given a cost of 1")] = None

    @cached_property
    def has_unit_costs(self) -> bool:
        """Whether it gets graphs on which each move costs 1, because it is written for them."""
        is_uniform_cost = method_named_by(self.entry.name) == self.task.method == "uniform-cost"
        lacks_costs = not self.entry.call.signature.has_costs
        if self.task.strict or (self._problem_has_costs and self._meets_costs):
            return False
        if self.ignores_costs:  # what we take for a cost may be the name of its move
            return bool(self.solved_runs) and all(map(has_unit_costs, self.solved_runs))
        return self.entry.counts_moves or (is_uniform_cost and lacks_costs)

    @property
    def may_owe_costs(self) -> bool:
        """Whether it got unit costs, though the exercise's moves, or its own, seem to have more."""
        seem_to_have_costs = self._problem_has_costs or self._meets_costs
        return self.task.asks == "cheapest" and self.has_unit_costs and seem_to_have_costs

    @property
    def _meets_costs(self) -> bool:
        """Whether its own moves came with unequal numbers, when it ran in place."""
        running = self.entry.call.signature.running
        runs = (run for run in own_runs(self.submission) if running.intersection(run.routines))
        return not all(map(has_unit_costs, runs))

    @property
    def ignores_costs(self) -> bool:
        """Whether its moves have a place for a cost, but it orders by depth and estimate alone."""
        entry = self.entry
        may_ignore = entry.reading and entry.call.signature.has_costs and self.task.has_costs
        return bool(may_ignore) and "depth+h" in methods(
            self.submission, entry, has_unit_costs=False
        )

    @property
    def solved_runs(self) -> list[OwnRun]:
        return [run for run in own_runs(self.submission) if run.has_succeeded]

    @property
    def methods(self) -> list[str]:
        if not self.entry.reading:
            return []
        return methods(self.submission, self.entry, self.has_unit_costs)

    @property
    def is_other_method(self) -> bool:
        return bool(self.entry.reading) and self.task.method not in self.methods

    @property
    def wrong_arguments(self) -> str | None:
        """Why its arguments are not those of the task, if they are not."""
        task, entry = self.task, self.entry
        if task.takes_path and (entry.takes(Role.START) or not entry.takes(Role.PATH)):
            return _("Its argument is a node, but the task's argument is a path: [Node|Earlier].")
        if task.takes_depth and not entry.takes(Role.DEPTH):
            return _("It takes no depth limit.")
        if task.method == "depth-first" and entry.takes(Role.DEPTH) and not task.takes_depth:
            return _("It needs a depth limit, which the task does not give.")
        return None

    @cached_property
    def failure(self) -> Failure | None:
        """The smallest graph on which its answers are wrong, or else on which its order is."""
        cases = cases_for(
            self.task,
            is_strict=self._is_strict,
            has_one_goal=self.entry.takes_target,
            has_unit_costs=self.has_unit_costs,
        )
        found = self._smallest_failure(cases, self.answer_failures)
        if not found and self.is_other_method:
            return self._smallest_failure(method_trees(self.has_unit_costs), self._method_failures)
        return found

    def _method_failures(self, trees: Iterable[Graph]) -> Iterator[Failure]:
        for tree in trees:
            order = expansions(self.submission, self.entry, tree)
            if fault := method_fault(self.task.method, tree, order):
                yield Failure(tree, fault)

    def answer_failures(
        self, cases: Iterable[Graph], call: Call | None = None
    ) -> Iterator[Failure]:
        """A failure for each case with wrong answers. `call` may replace the entry's own."""
        graphs, call, reading = list(cases), call or self.entry.call, self.entry.reading
        records = self.submission.run_each(call, [*map(self.job, graphs)])
        for case, record in zip(graphs, records, strict=True):
            if record.end is not Ending.DONE and self._may_go_on(case) and not record.undefined:
                self.notes[_("it may not end when there is no path, as in many a textbook")] = None
                continue
            if record.end is Ending.ENDLESS:  # a first run may have been cut short by loading
                record = self.submission.run(call, *self.job(case))
            if len(record.outputs) >= _MOST_ANSWERS:
                record = record._replace(end=Ending.ENDLESS)
            answers, is_reversed = (
                self._answers(record, case),
                bool(reading and reading.is_reversed),
            )
            fault = answer_fault(self.task, case, record, answers, writes_goal_first=is_reversed)
            if fault and (note := self._excuse(case, fault.slip)):
                self.notes[note] = None
            elif fault:
                yield Failure(case, fault, record)

    def _may_go_on(self, case: Graph) -> bool:
        return not self._is_strict and not case.is_solvable

    def _excuse(self, case: Graph, slip: Slip) -> str | None:
        """The note with which a teacher would let this fault pass, if they would."""
        if self.task.strict or not self.entry.reading or self.is_other_method:
            return None
        if self._may_go_on(case):
            return _("it gives an answer even when there is no path")
        if self.task.method == "a-star" and slip is Slip.NOT_BEST and not case.is_consistent:
            return _("it does not reopen a closed node, so it needs a consistent heuristic")
        is_deep = case.distances(weighted=False).get(case.start, 0) > DEEPEST_REQUIRED
        if self.task.method == "iterative-deepening" and slip is Slip.NO_ANSWER and is_deep:
            return _("it has a cap on depth, and gives up before 40 moves")
        if not self._is_strict and case.is_goal(case.start) and slip is not Slip.ERROR:
            return _("it does not notice when the start is itself a goal")
        return None

    def job(self, case: Graph) -> tuple[Space, Bounds]:
        space = case.space
        if self.task.takes_depth:
            space = space._replace(max_depth=space.max_depth + self._depth_slack)
        answers = _MOST_ANSWERS if self.task.asks.endswith("paths") else 1
        return space, Bounds(answers, _BRIEFLY if self._may_go_on(case) else inference_limit(case))

    @cached_property
    def _depth_slack(self) -> int:
        """1 if a search with names of its own counts its limit in nodes, and not in moves."""
        if self._is_strict or not self.entry.reading:
            return 0
        space = PROBE.space._replace(max_depth=len(PROBE_PATH) - 1)
        record = self.submission.run(self.entry.call, space, Bounds(inference_limit=_BRIEFLY))
        return 0 if self.entry.reading.paths(record, PROBE.start, PROBE.is_goal) else 1

    def _answers(self, record: Record, case: Graph) -> list[Any]:
        if self.entry.reading:
            return self.entry.reading.paths(record, case.start, case.is_goal)
        if self.submission.language == "prolog":
            return [outputs[0] for outputs in record.outputs if outputs]
        match record.outputs:
            case [list(result)] if case.start not in result:  # a list of paths
                return result
        return [output for output in record.outputs if output]

    def _smallest_failure(self, cases: Iterable[Graph], failures: Failures) -> Failure | None:
        """The first failure, less all that can go. That takes at most half of the time left."""
        failure, deadline = next(failures(cases), None), self.submission.deadline
        seconds_kept = deadline.seconds_left() / 2
        with suppress(Ended):
            while failure and deadline.seconds_left() > seconds_kept:
                if not (smaller := next(failures(failure.case.smaller), None)):
                    break
                failure = smaller
        return failure
