"""A trace as one page. Its scripts only draw; what waits, and why, is worked out here."""

from collections.abc import Callable, Sequence
from math import inf
from os.path import basename
from typing import Any, NamedTuple

from pyswip_bridge.language import LANGUAGES, current_language, speaking, translated
from pyswip_bridge.search.pictures import picture
from pyswip_bridge.search.problem import Problem, State
from pyswip_bridge.search.results import Trace
from pyswip_bridge.search.states import Numbering
from pyswip_bridge.tracing.frontier import Frontier
from pyswip_bridge.tracing.listings import clause_lines
from pyswip_bridge.tracing.sentences import figure, note, sentences, why_next
from pyswip_bridge.tracing.small_graph import small_graph
from pyswip_bridge.tracing.tree import Node
from pyswip_bridge.tracing.viewer.html_file import VIEWER, html_file
from pyswip_bridge.tracing.viewer.words import words

_SCRIPTS = [
    "draw", "graph", "replay", "tree", "lit_graph", "frontier", "state", "listing", "save",
    "player", "practice", "viewer",
]  # fmt: skip
_MOST_ANSWERS = 1000  # each holds a whole path, so they could outweigh the steps


class Failure(NamedTuple):
    """Why a student's search got its mark. The page shows this above the steps."""

    student: str
    facts: Sequence[tuple[str, str]]  # a label and its text, such as what was expected
    back: str | None = None  # the address of the page of marks
    wrong_step: int | None = None  # its index; the page opens there


def page(trace: Trace, failure: Failure | None = None) -> str:
    """The viewer's HTML, which needs no other file."""
    data = _data(trace, failure)
    heading = data["words"][current_language()]["title"]
    scripts = [VIEWER / f"{name}.js" for name in _SCRIPTS]
    return html_file(VIEWER / "viewer.html", heading, data, ["d3-hierarchy", "dagre"], scripts)


def _data(trace: Trace, failure: Failure | None) -> dict[str, Any]:
    problem = trace.result.problem
    numbering = Numbering(problem.start)
    number_of = numbering.number
    frontier = Frontier(trace)
    data = {
        "steps": _steps(trace, frontier, number_of),
        "nodes": [
            [node.parent and node.parent.number, number_of(node.state), _cost_of_move_to(node)]
            for node in frontier.tree.nodes
        ],
        "answers": [
            {"path": [*map(number_of, path)], "cost": figure(cost)}
            for path, cost in trace.result.answers[:_MOST_ANSWERS]
        ],
        "answerCount": len(trace.result.answers),
        "graph": small_graph(problem, number_of),
        "look": problem.look,
        "depthLimit": None if trace.max_depth == inf else trace.max_depth,
        "clauses": clause_lines(trace),
        "program": trace.program and basename(trace.program.name),
        "wrongStep": _wrong_step(trace, failure),
        "back": failure and failure.back,
        "language": current_language(),
        "words": {language: _words_in(language, trace, failure) for language in LANGUAGES},
    }
    return data | {"states": [_drawn_state(problem, state) for state in numbering.states]}


def _wrong_step(trace: Trace, failure: Failure | None) -> int | None:
    if trace.steps and trace.steps[-1].kind == "crash":
        return len(trace) - 1
    return failure.wrong_step if failure and trace.steps else None


def _words_in(language: str, trace: Trace, failure: Failure | None) -> dict[str, Any]:
    with speaking(language):
        said: dict[str, Any] = words(trace) | {"facts": []}
        if failure:
            said["title"] = f"{failure.student}: {trace.result.algorithm}"
            said["facts"] = [[*map(translated, fact)] for fact in failure.facts]
            if trace.result.status == "no-solution":  # the failing graph may well have no goal
                said["notice"] = ""
        return said


def _steps(trace: Trace, frontier: Frontier, number_of: Callable[[State], int]) -> list[Any]:
    """The steps for viewer.js. A change to a node is [number, status, note, rank, closed at]."""
    steps: list[Any] = []
    closed_at: dict[Node, int] = {}
    for moment, sentence in zip(frontier.follow(), sentences(trace), strict=True):
        reason, chosen = why_next(trace, frontier, moment)
        if moment.step.kind == "expand":
            closed_at[moment.node] = len(steps)
        changes = [
            [
                node.number,
                node.status,
                note(node),
                frontier.ranks.get(node, ()),
                closed_at[node] if node in frontier.tree.closed else None,
            ]
            for node in moment.changed
        ]
        steps.append(
            {
                "kind": moment.step.kind,
                "node": moment.node.number,
                "rule": moment.step.rule,
                "sentence": sentence.key,
                "figures": sentence.figures,
                "bound": _bound(moment.node, sentence.figures),
                "other": sentence.other and number_of(sentence.other.state),
                "lines": [moment.step.prolog_line, moment.step.python_line],
                "changes": changes,
                "reason": reason,
                "next": chosen and chosen.number,
            }
        )
    _number_the_ranks([change for step in steps for change in step["changes"]])
    return steps


def _number_the_ranks(changes: list[list[Any]]) -> None:
    """JavaScript sorts numbers more readily than tuples."""
    ordinals = {rank: place for place, rank in enumerate(sorted({each[3] for each in changes}))}
    for change in changes:
        change[3] = ordinals[change[3]]


def _bound(node: Node, figures: dict[str, str]) -> str | None:
    return None if node.bound is None else figures.get("bound", figure(node.bound))


def _cost_of_move_to(node: Node) -> str | None:
    """The cost, which tells parallel arcs apart; or None if the search keeps no g."""
    if node.parent is None or node.g is None:
        return None
    return figure(node.g - (node.parent.g or 0))


def _drawn_state(problem: Problem, state: State) -> dict[str, Any]:
    drawn: dict[str, Any] = {"label": problem.label(state)}
    if problem.look in ("board", "stacks"):
        drawn["lines"] = picture(problem, state)
    if problem.look in ("board", "stacks", "queens"):
        drawn["parts"] = state
    return drawn
