"""The viewer: a trace as one self-contained page. Its parts are in viewer/."""

import json
from html import escape
from itertools import islice
from pathlib import Path
from string import Template
from typing import Any

from pyswip_bridge.search.algorithms import find_algorithm
from pyswip_bridge.search.limits import Budget
from pyswip_bridge.search.problem import Problem, State
from pyswip_bridge.search.results import Trace
from pyswip_bridge.search.words import number
from pyswip_bridge.tracing.prolog_probes import clauses
from pyswip_bridge.views.listings import html_lines
from pyswip_bridge.views.states import picture
from pyswip_bridge.views.steps import SENTENCES, told

_VIEWER = Path(__file__).parent / "viewer"
_LIBRARIES = ["d3-hierarchy", "dagre"]
_SCRIPTS = ["draw.js", "replay.js", "tree.js", "graph.js", "state.js", "viewer.js"]
_SMALL_GRAPH_ARCS = 40


def page(trace: Trace) -> str:
    def read(name: str) -> str:
        return (_VIEWER / name).read_text(encoding="utf-8")

    scripts = [
        f"/*\n{read(f'vendor/{n}.LICENSE')}*/\n{read(f'vendor/{n}.min.js')}" for n in _LIBRARIES
    ]
    data = _data(trace) | {"words": json.loads(read("words.json")), "sentences": SENTENCES}
    return Template(read("page.html")).substitute(
        title=escape(f"{Path(trace.result.problem.name).name}: {trace.result.algorithm}"),
        style=read("viewer.css"),
        # With no "<" in it, no state's name can end the script element.
        data=json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
        scripts="\n".join(f"<script>{each}</script>" for each in [*scripts, *map(read, _SCRIPTS)]),
    )


def _data(trace: Trace) -> dict[str, Any]:
    result, problem = trace.result, trace.result.problem
    algorithm = find_algorithm(result.algorithm)
    numbers: dict[State, int] = {}

    def state_number(state: State) -> int:
        return numbers.setdefault(state, len(numbers))

    prolog_text = algorithm.prolog_file.read_text(encoding="utf-8")
    return {
        "steps": [
            {
                "kind": step.kind,
                "state": state_number(step.state),
                "node": step.node,
                "parent": step.parent,
                "rule": step.rule_name.split(),
                "sentence": sentence,
                "figures": figures,
                "other": other and state_number(other.state),
                "lines": [step.prolog_line, step.python_line],
            }
            for step, sentence, figures, other in told(trace)
        ],
        "solution": [*map(state_number, result.path or [])],
        "cost": None if result.cost is None else number(result.cost),
        "arcs": [
            [state_number(a), state_number(b), number(c)] for a, b, c in _small_graph(problem)
        ],
        "states": [_state(problem, state) for state in numbers],
        "look": problem.look,
        "status": result.status,
        "reason": result.reason,
        "listings": html_lines(algorithm),
        "clauses": [
            [prolog_text.count("\n", 0, edge) + 1 for edge in clause.span()]
            for clause in clauses(prolog_text)
        ],
    }


def _state(problem: Problem, state: State) -> dict[str, Any]:
    drawn: dict[str, Any] = {"label": problem.label(state)}
    if problem.look in ("board", "stacks"):
        drawn["lines"] = picture(problem, state)
    if problem.look in ("board", "stacks", "queens"):
        drawn["parts"] = state
    return drawn


def _small_graph(problem: Problem) -> list[tuple[State, State, float]]:
    """Every arc of the state space, if there are few enough to draw."""
    states, arcs = [problem.start], []
    try:
        with Budget(None, 2).spending():
            for state in states:
                for child, cost in islice(problem.successors(state), _SMALL_GRAPH_ARCS + 1):
                    arcs.append((state, child, cost))
                    states += [child] * (child not in states)
                if len(arcs) > _SMALL_GRAPH_ARCS:
                    return []
    except Exception:  # a fault in states that the search never met costs only this picture
        return []
    return arcs
