"""At every step, the page lists and draws what the running listing really holds."""

import random
import sys
from math import inf

import pytest

from pyswip_bridge import ALGORITHMS, Problem, trace
from pyswip_bridge.tracing.trace import _ProbedRun
from pyswip_bridge.tracing.viewer.page import page as page_of

SHOWN = """data.steps.map((step, index) => {
    search.go(index);
    const texts = (selector) => [...document.querySelectorAll(selector)].map((n) => n.textContent);
    return {
        listed: texts("#waiting li"), next: texts("#waiting .next"), closed: texts("#closed li"),
        drawn: texts("#tree .node.open > title"), isWhole: !texts("#tree .more").length,
    };
})"""


class Graph:
    """Cycles, parallel arcs, ties and an inconsistent h; and it knows which moves are untried."""

    def __init__(self, seed):
        chance = random.Random(seed)
        nodes = "abcdef"
        self.arcs = {
            node: [
                (chance.choice(nodes), chance.randint(1, 4)) for _ in range(chance.randint(0, 3))
            ]
            for node in nodes
        }
        self.arcs["a"] += [("b", 5), ("b", 1), ("c", 2)]
        self.h = {node: chance.randint(0, 4) for node in nodes}
        self.untried = []

    def successors(self, node):
        self.untried.append(moves := list(self.arcs[node]))
        while moves:
            yield moves.pop(0)


def running_frames():
    """The variables of each call of the listing, outermost first."""
    frame, found = sys._getframe(), []
    while frame:
        if "native" in frame.f_code.co_filename and frame.f_code.co_name != "<lambda>":
            found.insert(0, frame.f_locals)
        if frame.f_code.co_name == "unwind":
            found[:0] = [caller.gi_frame.f_locals for caller in frame.f_locals["running"][:-1]]
        frame = frame.f_back
    return found


def leaves(trees):
    return [leaf for tree in trees for leaf in leaves(tree.subtrees) or [(tree.node, tree.f)]]


def really_waiting(name, step, graph):
    """Pairs of a state and its f, or None."""
    frames = running_frames()
    if name == "breadth-first":
        return [(path[0], None) for path in frames[-1]["queue"]]
    if ALGORITHMS[name].order == "heap":
        return [(entry[-2], entry[0]) for entry in sorted(frames[-1]["heap"])]
    if name == "best-first":
        held = [tree for frame in frames for tree in frame.get("subtrees", [])]
        return leaves([*held, frames[-1]["best"]] if step.kind == "resume" else held)
    if name == "rbfs":
        held = [branch for frame in frames for branch in frame.get("children", [])]
        held += [frames[-1]["best"]] if step.kind == "forget" else []
        return [(branch.node, branch.ff) for branch in held if branch.ff < inf]
    held = [(step.state, None)] if step.kind in ("restart", "generate") else []
    held += graph.arcs[step.state] if step.kind == "expand" else []
    held += [move for moves in reversed(graph.untried) for move in moves]
    return [(state, None) for state, _ in held]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("name", ALGORITHMS)
def test_the_frontier_is_the_real_one(page, monkeypatch, name, seed):
    graph, real, record = Graph(seed), [], _ProbedRun._record

    def record_and_look(run, *event):
        record(run, *event)
        real.append(really_waiting(name, run.steps[-1], graph))

    monkeypatch.setattr(_ProbedRun, "_record", record_and_look)
    problem = Problem("a", graph.successors, "f".__eq__, graph.h.get)
    found = trace(problem, name, answers=2, max_steps=80)
    page.set_content(page_of(found))
    for index, (shown, held) in enumerate(zip(page.evaluate(SHOWN), real, strict=True)):
        listed = [entry.strip("↑↓").partition(" f=")[::2] for entry in shown["listed"]]
        if ALGORITHMS[name].order == "stack":
            listed = [(state, "") for state, _ in listed]
        held = [(state, "" if f is None else str(f)) for state, f in held]
        if ALGORITHMS[name].order == "subtrees":  # they are held in several lists
            assert [f for _, f in listed] == sorted((f for _, f in held), key=float), index
            listed, held = sorted(listed), sorted(held)
        assert listed == held, index
        if shown["isWhole"]:
            assert sorted(shown["drawn"]) == sorted(state for state, _ in held), index
        taken = [step.state for step in found.steps[index + 1 :] if takes_a_node(step, name)]
        if shown["next"] and taken:
            assert shown["next"][0][0] == taken[0], index


def takes_a_node(step, name):
    if ALGORITHMS[name].order == "stack":
        return step.kind != "dead-end"
    return step.kind in ("expand", "goal", "stale")
