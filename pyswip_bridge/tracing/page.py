"""The viewer: a trace as one page. It only draws; what waits and why is worked out here."""

from collections.abc import Callable
from math import inf
from typing import Any

from pyswip_bridge.language import LANGUAGES, current_language, speaking
from pyswip_bridge.search.pictures import picture
from pyswip_bridge.search.problem import Problem, State
from pyswip_bridge.search.results import Trace
from pyswip_bridge.search.words import number
from pyswip_bridge.tracing.frontier import Frontier
from pyswip_bridge.tracing.html_file import VIEWER, html_file
from pyswip_bridge.tracing.listings import clause_lines
from pyswip_bridge.tracing.page_words import title, words
from pyswip_bridge.tracing.sentences import note, told, why_next
from pyswip_bridge.tracing.small_graph import small_graph

_SCRIPTS = ["draw", "graph", "replay", "tree", "frontier", "state", "player", "practice", "viewer"]
_MOST_ANSWERS = 200


def page(trace: Trace) -> str:
    scripts = [VIEWER / f"{name}.js" for name in _SCRIPTS]
    libraries = ["d3-hierarchy", "dagre"]
    return html_file(VIEWER / "viewer.html", title(trace), _data(trace), libraries, scripts)


def _data(trace: Trace) -> dict[str, Any]:
    problem = trace.result.problem
    numbers: dict[State, int] = {}

    def number_of(state: State) -> int:
        return numbers.setdefault(state, len(numbers))

    frontier = Frontier(trace)
    data = {
        "steps": _steps(trace, frontier, number_of),
        "nodes": [
            [place.parent and place.parent.number, number_of(place.state)]
            for place in frontier.places
        ],
        "answers": [
            {"path": [*map(number_of, path)], "cost": number(cost)}
            for path, cost in trace.result.answers[:_MOST_ANSWERS]
        ],
        "graph": small_graph(problem, number_of),
        "look": problem.look,
        "depthLimit": None if trace.max_depth == inf else trace.max_depth,
        "clauses": clause_lines(trace),
        "language": current_language(),
        "words": {language: _words_in(language, trace) for language in LANGUAGES},
    }
    return data | {"states": [drawn_state(problem, state) for state in numbers]}


def _words_in(language: str, trace: Trace) -> dict[str, Any]:
    with speaking(language):
        return words(trace)


def _steps(trace: Trace, frontier: Frontier, number_of: Callable[[State], int]) -> list[Any]:
    steps = []
    changes: list[list[Any]] = []
    for moment, sentence in zip(frontier.follow(), told(trace), strict=True):
        reason, chosen = why_next(trace, frontier, moment)
        changed = [[each.number, each.status, note(each), each.rank] for each in moment.changed]
        changes += changed
        steps.append(
            {
                "kind": moment.step.kind,
                "node": moment.place.number,
                "rule": moment.step.rule,
                "sentence": sentence.sentence,
                "figures": sentence.figures,
                "other": sentence.other and number_of(sentence.other.state),
                "lines": [moment.step.prolog_line, moment.step.python_line],
                "changes": changed,
                "reason": reason,
                "next": chosen and chosen.number,
            }
        )
    # JavaScript sorts numbers more readily than tuples.
    ordinals = {rank: place for place, rank in enumerate(sorted({each[3] for each in changes}))}
    for change in changes:
        change[3] = ordinals[change[3]]
    return steps


def drawn_state(problem: Problem, state: State) -> dict[str, Any]:
    drawn: dict[str, Any] = {"label": problem.label(state)}
    if problem.look in ("board", "stacks"):
        drawn["lines"] = picture(problem, state)
    if problem.look in ("board", "stacks", "queens"):
        drawn["parts"] = state
    return drawn
