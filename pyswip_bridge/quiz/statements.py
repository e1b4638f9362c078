"""What an exam sheet asks. Each rule is that of the algorithm's listings, so one key is right."""

from pyswip_bridge.language import _, later, translated
from pyswip_bridge.quiz.fairness import depth_limit
from pyswip_bridge.quiz.graphs import GOAL, START
from pyswip_bridge.search.algorithms import Algorithm

_DEEP = later("Follow the first successor as far as it leads before you try the next.")
_NO_CYCLES = later("Skip a successor that is already on the path.")
_LIMITED = later("A node {depth} moves from the start is tested, but not expanded.")
_REOPEN = later("A cheaper path to a node replaces the one that was known.")
_LEAST_F = later("Take the node with the least f = g + h.")
_PASSES = later("Begin each pass with a row that gives its bound, and with CLOSED empty.")
_RULES = {
    "depth-first": [_DEEP, _NO_CYCLES],
    "depth-first-path": [_DEEP, _NO_CYCLES],
    "depth-limited": [_DEEP, _LIMITED, later("There is no check for cycles.")],
    "depth-limited-acyclic": [_DEEP, _LIMITED, _NO_CYCLES],
    "breadth-first": [
        later("Take the node that has waited longest, and open each node only once.")
    ],
    "iterative-deepening": [
        later("Search depth-first to depth 0, 1, 2 and so on, and list every expansion."),
        later("A node at that depth is tested, but not expanded."),
        _NO_CYCLES,
        _PASSES,
    ],
    "best-first": [_LEAST_F, later("Each path to a node is a leaf of its own."), _NO_CYCLES],
    "a-star": [_LEAST_F, _REOPEN],
    "uniform-cost": [later("Take the node with the least cost g from the start."), _REOPEN],
    "greedy": [later("Take the node with the least h, and open each node only once.")],
    "ida-star": [
        later("Search depth-first, and skip a successor whose f = g + h is above the bound."),
        later(
            "The start is always expanded. The first bound is 0, and each next one is the least f "
            "that was skipped."
        ),
        _NO_CYCLES,
        _PASSES,
    ],
    "rbfs": [
        later(
            "Go down to the successor with the least f = g + h while that is not above the best "
            "alternative; otherwise go back, and let the node keep that f."
        ),
        later(
            "A successor's f is never below its parent's. Of equal f, take the first in the "
            "alphabet. List every expansion."
        ),
        _NO_CYCLES,
        later(
            "Write each row before you go back. When you go back from a node, all below it leave "
            "both lists; if any of them was waiting, the node returns from CLOSED to OPEN."
        ),
    ],
}


def task(algorithm: Algorithm) -> str:
    return _(
        "Find a path from {start} to {goal}. The algorithm is {algorithm}. Write a row for each "
        "node that you take. In it, OPEN lists the nodes that then wait, the next one first, and "
        "CLOSED those that have been expanded. Then give the order of expansions, and the path "
        "with its cost.",
        start=START,
        goal=GOAL,
        algorithm=translated(algorithm.title),
    )


def rules(algorithm: Algorithm) -> str:
    own = [_(rule, depth=depth_limit(algorithm)) for rule in _RULES[algorithm.name]]
    common = _(
        "Arcs run one way, and successors come in alphabetical order. One that is to be skipped "
        "never enters OPEN. The search ends when it takes the goal, which is not expanded."
    )
    return " ".join([*own, common])
