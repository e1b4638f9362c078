"""quiz: draws graphs until enough are fair questions, and has both engines work out the keys."""

import random
from dataclasses import dataclass
from typing import Any

from pyswip_bridge.errors import InputError, PrologError
from pyswip_bridge.language import _
from pyswip_bridge.quiz.fairness import Key, depth_limit, is_fair, key_of
from pyswip_bridge.quiz.graphs import GOAL, Layered, random_graph
from pyswip_bridge.search.algorithms import Algorithm, find_algorithm
from pyswip_bridge.search.results import Trace
from pyswip_bridge.tracing.trace import trace

MAX_VARIANTS = 500  # more than a year of students
_NEIGHBOURS = 30  # so many variants in a row all have different keys


@dataclass(frozen=True)
class Variant:
    graph: Layered
    trace: Trace

    @property
    def key(self) -> Key:
        expanded = [step.state for step in self.trace.steps if step.kind == "expand"]
        return Key(expanded, self.trace.result.path or [])

    def to_json(self) -> dict[str, Any]:
        return {
            "start": self.graph.start,
            "goal": GOAL,
            "arcs": [list(arc) for arc in self.graph.arcs],
            "estimates": self.graph.estimates,
            **self.key._asdict(),
            "cost": self.trace.result.cost,
        }


@dataclass(frozen=True)
class Quiz:
    algorithm: Algorithm
    seed: int
    variants: list[Variant]

    def to_json(self) -> dict[str, Any]:
        return {
            "algorithm": self.algorithm.name,
            "seed": self.seed,
            "max_depth": depth_limit(self.algorithm),
            "variants": [variant.to_json() for variant in self.variants],
        }


def quiz(algorithm: str, variants: int, seed: int) -> Quiz:
    """The variants and their keys. More from the same seed leave the first ones as they were."""
    if not 1 <= variants <= MAX_VARIANTS:
        raise InputError(_("the number of variants is from 1 to {most}", most=MAX_VARIANTS))
    chosen = find_algorithm(algorithm)
    chance = random.Random(f"{chosen.name} {seed}")  # two algorithms do not share their graphs
    made: list[Variant] = []
    while len(made) < variants:
        graph = random_graph(chance, with_cycle=chosen.method == "depth-first")
        key = key_of(graph, chosen)
        if is_fair(graph, chosen, key) and all(key != each.key for each in made[-_NEIGHBOURS:]):
            made.append(_confirmed(graph, chosen))
    return Quiz(chosen, seed, made)


def _confirmed(graph: Layered, algorithm: Algorithm) -> Variant:
    """The variant, once both listings have been seen to follow its key step for step."""
    in_python, in_prolog = (
        trace(graph.problem("quiz"), algorithm.name, engine, max_depth=depth_limit(algorithm))
        for engine in ("python", "prolog")
    )
    if in_python != in_prolog:
        raise PrologError(_("Prolog and Python differ on the graph {arcs}", arcs=graph.arcs))
    return Variant(graph, in_python)
