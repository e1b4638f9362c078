"""trace."""

from typing import Any, Unpack

from pyswip_bridge.errors import LimitReached
from pyswip_bridge.search.limits import MAX_STEPS
from pyswip_bridge.search.problem import Problem, State
from pyswip_bridge.search.results import Step, Trace
from pyswip_bridge.search.run import Limits, Run
from pyswip_bridge.tracing import prolog_probes, python_probes
from pyswip_bridge.tracing.probe import probes_of
from pyswip_bridge.tracing.tree import SearchTree


def trace(
    problem: Problem,
    algorithm: str = "best-first",
    engine: str = "python",
    *,
    answers: int | str = 1,
    max_steps: int = MAX_STEPS,
    **limits: Unpack[Limits],
) -> Trace:
    """Search as `solve` does, and keep every step. Both engines give the same steps."""
    run = Run(problem, algorithm, engine, **limits)
    probes, tree = probes_of(run.algorithm), SearchTree()
    steps: list[Step] = []

    def record(number: int, state: State, figures: list[Any]) -> None:
        if len(steps) >= max_steps:
            raise LimitReached(f"the limit of {max_steps:,} steps (--max-steps) was reached")
        kind, rule, _, _ = probes[number]
        level, g, h, f, bound = (None if figure == "none" else figure for figure in figures)
        state = run.from_term(state)
        node = tree.place(kind, state, level)
        # A node keeps its figures until a step gives new ones.
        node.g, node.h, node.f = (
            old if new is None else new for old, new in [(node.g, g), (node.h, h), (node.f, f)]
        )
        place = node.number, node.parent.number if node.parent else None, node.depth
        lines = prolog_lines[number], python_lines[number]
        steps.append(Step(kind, state, rule, *place, node.g, node.h, node.f, bound, *lines))

    text, prolog_lines = prolog_probes.instrument(run.algorithm.prolog_file, probes)
    run.listing, python_lines = python_probes.instrument(run.algorithm.python_file, probes, record)
    if engine == "prolog":
        from pyswip_bridge.search.prolog_engine import load_listing

        run.listing = load_listing(run.algorithm, text)
        run.listing.register(record, arity=3)
    return Trace(steps, run.result(answers))
