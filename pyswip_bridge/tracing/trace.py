"""`trace`: runs a copy of a listing with probes laid in, and keeps each step that they report."""

from functools import cache
from os import PathLike
from types import CodeType
from typing import Any, NamedTuple, Unpack

from pyswip_bridge.search import python_engine
from pyswip_bridge.search.algorithms import Algorithm
from pyswip_bridge.search.limits import MAX_STEPS, out_of_steps
from pyswip_bridge.search.problem import Answers, Problem, State
from pyswip_bridge.search.results import Trace
from pyswip_bridge.search.routes import place_reached
from pyswip_bridge.search.run import Limits, Run
from pyswip_bridge.tracing import prolog_probes, python_probes
from pyswip_bridge.tracing.listing_steps import NodeFinder
from pyswip_bridge.tracing.probe import Probe, probes_of
from pyswip_bridge.tracing.tree import SearchTree


def trace(
    problem: Problem,
    algorithm: str | None = None,
    engine: str = "python",
    *,
    answers: int | str = 1,
    max_steps: int = MAX_STEPS,
    program: str | PathLike[str] | None = None,
    entry: str | None = None,
    encoding: str | None = None,
    **limits: Unpack[Limits],
) -> Trace:
    """Search as `solve` does, and keep every step. Both engines give the same steps."""
    if program is not None:
        from pyswip_bridge.tracing.own_search import OwnSearch  # slow to import

        own = OwnSearch(program, entry, algorithm, encoding)
        return own.trace(problem, answers, max_steps, **limits)
    run = _ProbedRun(problem, algorithm or "best-first", engine, **limits)
    run.lay_probes(max_steps)
    result = run.result(answers)
    steps = run.steps
    if result.has_rejections:
        steps = [step._replace(state=place_reached(step.state)) for step in steps]
    return Trace(steps, result, run.algorithm.order, run.max_depth)


class _ProbedListings(NamedTuple):
    probes: list[Probe]
    prolog: str
    python: CodeType
    lines: list[tuple[int, int]]  # of each probe, in Prolog and in Python


@cache
def _probed_listings(algorithm: Algorithm) -> _ProbedListings:
    """They are made once, since that takes longer than a small search does."""
    probes = probes_of(algorithm)
    text, prolog_lines = prolog_probes.instrument(algorithm.prolog_file, probes)
    code, python_lines = python_probes.instrument(algorithm.python_file, probes)
    return _ProbedListings(probes, text, code, list(zip(prolog_lines, python_lines, strict=True)))


class _ProbedRun(Run):
    def lay_probes(self, max_steps: int) -> None:
        self._max_steps, self._tree = max_steps, SearchTree()
        self.steps = self._tree.steps
        self._finder = NodeFinder(self._tree, is_depth_first=self.algorithm.order == "stack")
        self._probed = _probed_listings(self.algorithm)

    def _start(self) -> Answers:
        if self.steps:  # an answer was rejected, and the search starts afresh
            self.lay_probes(self._max_steps)
        if self.engine == "python":
            listing = python_probes.load(self._probed.python, self._record)
            yield from python_engine.answers(
                self.problem, self.algorithm, self.max_depth, self.budget, listing
            )
            return
        from pyswip_bridge.bridge.callbacks import Function  # slow to import
        from pyswip_bridge.bridge.terms import Term
        from pyswip_bridge.search.prolog_engine import PrologSearch

        search = PrologSearch(self.problem, self.algorithm, self._probed.prolog)
        record = Function(
            lambda probe, term, figures: self._record(probe, search.from_term(term), figures),
            is_test=True,
        )
        yield from search.answers(self.max_depth, self.budget, Term("record_with", record.closure))

    def _record(self, probe: int, state: State, figures: list[Any]) -> None:
        if len(self.steps) >= self._max_steps:
            raise out_of_steps(self._max_steps)
        kind, rule, _, _ = self._probed.probes[probe]
        level, g, h, f, bound = (None if figure == "none" else figure for figure in figures)
        node = self._finder.node_of(kind, state, level, g)
        # A node keeps its figures until a step gives new ones.
        node.g, node.h, node.f = (
            old if new is None else new for old, new in [(node.g, g), (node.h, h), (node.f, f)]
        )
        self._tree.record(kind, node, rule, self._probed.lines[probe], bound)
