"""One search of a work, tried against a task: its answers first, and then its method."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from pyswip_bridge.errors import InputError
from pyswip_bridge.language import _, translated
from pyswip_bridge.marking.cases import case_text, cases_for
from pyswip_bridge.marking.judge import Fault, answer_fault, method_fault
from pyswip_bridge.marking.part import Mark
from pyswip_bridge.marking.task import Task
from pyswip_bridge.search.limits import Budget
from pyswip_bridge.search.results import Source, Trace
from pyswip_bridge.student.entries import Entry, expansions, inference_limit, methods
from pyswip_bridge.student.graphs import PROBE, PROBE_PATH, Graph
from pyswip_bridge.student.methods import METHODS, telling_trees
from pyswip_bridge.student.submission import Bounds, Ended, Record, Space, Submission, Text
from pyswip_bridge.tracing.watched import Watched

_MOST_ANSWERS = 2000
_REPLAYED_STEPS = 300


class _Failure(NamedTuple):
    case: Graph
    fault: Fault


Failures = Callable[[Iterable[Graph]], Iterator[_Failure]]


class Trial:
    def __init__(self, task: Task, submission: Submission, entry: Entry, is_strict: bool) -> None:
        self.entry, self._submission, self._is_strict = entry, submission, is_strict
        asks = "a path" if task.asks.endswith("paths") else task.asks
        self._task = task if is_strict else replace(task, asks=asks, order="either")
        self.slips: list[str] = []
        self.misfit = self._misfit()  # why its arguments are not those of the task
        self._left_open: str | None = None  # what the statement asks, and the algorithm does not
        if self._task.asks != task.asks:
            self._left_open = _("it has a call of its own, so only its first answer was judged")
        self._failure: _Failure | None = None

    @cached_property
    def mark(self) -> Mark:
        return self._mark()._replace(entry=self.entry.name)

    @property
    def distance(self) -> int:
        """How far it is from being the search that was meant to do the task."""
        if self.misfit:
            return 2
        return int(self.is_other_method)

    @cached_property
    def _methods(self) -> list[str]:
        return methods(self._submission, self.entry)

    @property
    def is_other_method(self) -> bool:
        return bool(self.entry.reading) and self._task.method not in self._methods

    def _mark(self) -> Mark:
        if self.misfit:
            return Mark("fail", None, " ".join(filter(None, [self.misfit, self._instead()])))
        cases = cases_for(self._task, self._is_strict, self.entry.takes_target)
        self._failure = _smallest_failure(cases, self._answer_failures)
        if not self._failure and self.is_other_method:
            self._failure = _smallest_failure(telling_trees(), self._method_failures)
        if self._failure is None and self.is_other_method:
            return Mark(
                "review", _("its answers are right, but too few of its expansions can be seen")
            )
        if self._failure is None:
            return Mark("pass", self._left_open)
        case, fault = self._failure
        if doubt := self._doubt(fault):
            return Mark("review", doubt)
        if fault.slip == "too shallow" and self._is_wrong_on(
            replace(case, max_depth=len(case.arcs) + 2)
        ):
            fault = fault._replace(slip="lost answers")  # they stay lost with depth to spare
        if fault.slip == "not best" and self._is_right_without_h(case):
            fault = fault._replace(slip="not reopened")
        if self.entry.reading and self.entry.reading.is_visits:
            fault = fault._replace(slip="visits")
        self.slips = [fault.slip] if fault.slip else []
        verdict = {"error": "error", "endless": "limit"}.get(fault.slip or "", "fail")
        shown = case_text(case, self._task)
        return Mark(verdict, None, self._instead(), shown, fault.expected, fault.got)

    def _is_right_without_h(self, case: Graph) -> bool:
        is_a_star = self._task.method == "a-star" and not self.is_other_method
        return (
            is_a_star
            and not self._is_wrong_on(replace(case, estimates={}))
            and not case.is_consistent
        )

    def _misfit(self) -> str | None:
        task, entry = self._task, self.entry
        if task.takes_path and (entry.takes("start") or not entry.takes("path")):
            return _("Its argument is a node, but the task's argument is a path: [Node|Earlier].")
        if task.takes_depth and not entry.takes("depth"):
            return _("It takes no depth limit.")
        if task.method == "depth-first" and entry.takes("depth") and not task.takes_depth:
            return _("It needs a depth limit, which the task does not give.")
        return None

    def _instead(self) -> str | None:
        with suppress(Ended):
            if self.is_other_method and self._methods:
                return _(
                    "This is {actual}, not {wanted}.",
                    actual=translated(METHODS[self._methods[0]].title),
                    wanted=translated(METHODS[self._task.method].title),
                )
        return None

    def _doubt(self, fault: Fault) -> str | None:
        """A fault that may lie in how we see the work, and not in the work."""
        if fault.slip == "stray":
            return _(
                "its answers are right, but it reads the graph ahead of its search, so the order "
                "of its expansions cannot be seen; read the code"
            )
        signature = self.entry.call.signature
        if signature.has_leftovers and not signature.is_sure:
            return _(
                "it goes wrong on our graphs, but it also reads data of its own, which knows "
                "nothing of their nodes; read the code"
            )
        lacks_costs = self._task.asks == "cheapest" and not (
            signature.has_costs or signature.is_sure
        )
        if lacks_costs and "estimate" in self.entry.probed.asked and "greedy" not in self._methods:
            return _(
                "it uses h, but its moves have no costs, and ours do; read the code, or ask for a "
                "successor that gives costs"
            )
        return None

    def _method_failures(self, trees: Iterable[Graph]) -> Iterator[_Failure]:
        for tree in trees:
            order = expansions(self._submission, self.entry, tree)
            if fault := method_fault(self._task.method, tree, order):
                yield _Failure(tree, fault)

    def _answer_failures(self, cases: Iterable[Graph]) -> Iterator[_Failure]:
        graphs = list(cases)
        records = self._submission.run_each(self.entry.call, [*map(self._job, graphs)])
        for case, record in zip(graphs, records, strict=True):
            if record.end != "done" and self._may_go_on(case):
                self._left_open = _("it may not end when there is no path, as in many a textbook")
                continue
            if record.end == "endless":  # a first run may have been cut short by loading
                record = self._submission.run(self.entry.call, *self._job(case))
            if len(record.outputs) >= _MOST_ANSWERS:
                record = record._replace(end="endless")
            if fault := answer_fault(self._task, case, record, self._answers(record, case)):
                yield _Failure(case, fault)

    def _is_wrong_on(self, case: Graph) -> bool:
        return any(self._answer_failures([case]))

    def _may_go_on(self, case: Graph) -> bool:
        return not self._is_strict and not case.is_solvable

    def _job(self, case: Graph) -> tuple[Space, Bounds]:
        space = case.space
        if self._task.takes_depth:
            space = space._replace(max_depth=space.max_depth + self._depth_slack)
        answers = _MOST_ANSWERS if self._task.asks.endswith("paths") else 1
        return space, Bounds(answers, 20_000 if self._may_go_on(case) else inference_limit(case))

    @cached_property
    def _depth_slack(self) -> int:
        """1 if a work with its own names counts its limit in nodes, and not in moves."""
        if self._is_strict or not self.entry.reading:
            return 0
        space = PROBE.space._replace(max_depth=len(PROBE_PATH) - 1)
        record = self._submission.run(self.entry.call, space, Bounds(inference_limit=20_000))
        return 0 if self.entry.reading.paths(record, PROBE.start, PROBE.is_goal) else 1

    def _answers(self, record: Record, case: Graph) -> list[Any]:
        if self.entry.reading:
            return self.entry.reading.paths(record, case.start, case.is_goal)
        if self._submission.language == "prolog":
            return [outputs[0] for outputs in record.outputs if outputs]
        match record.outputs:
            case [list(result)] if case.start not in result:  # a list of paths
                return result
        return [output for output in record.outputs if output]

    def replay(self, text: Text) -> Trace | None:
        """The work on its smallest failing graph, for the viewer."""
        case = self._failure.case if self._failure else PROBE
        bounds = self._job(case)[1]._replace(events=2 * _REPLAYED_STEPS, stops_at_events=True)
        with suppress(Ended, InputError):
            method = next(iter(self._methods), None)
            watched = Watched(
                self._submission, self.entry, method, case.problem(_("the failing graph"))
            )
            source, budget = (
                Source(text.name, text.text, self._submission.language),
                Budget(None, 5),
            )
            return watched.trace(
                source, bounds, budget, case.max_depth, _REPLAYED_STEPS, case.before
            )
        return None


def _smallest_failure(cases: Iterable[Graph], failures: Failures) -> _Failure | None:
    failure = next(failures(cases), None)
    with suppress(Ended):  # arcs, goals and depth are taken away while it fails and time is left
        while failure and (smaller := next(failures(failure.case.smaller()), None)):
            failure = smaller
    return failure
