from argparse import Namespace
from typing import Any

from pyswip_bridge.cli.output import STATUSES
from pyswip_bridge.language import _, later, plural, translated
from pyswip_bridge.readers.load import load_problem
from pyswip_bridge.search.results import Result
from pyswip_bridge.search.text import path_lines, table
from pyswip_bridge.search.words import number
from pyswip_bridge.verify.compare import compare

_PUZZLE = later("Puzzle {start}")
_BLOCKS = later("Blocks, depth 4")
_ALL: dict[str, Any] = {"answers": "all"}
# Title, problem, start, algorithm, options.
_EXAMPLES: list[tuple[str, str, str | None, str, dict[str, Any]]] = [
    (later("Figure 11.7, вглубину"), "tree", None, "depth-first", _ALL),
    (later("Figure 11.8, depth 2"), "tree", None, "depth-limited", _ALL | {"max_depth": 2}),
    (_BLOCKS, "blocks", None, "depth-limited", {"max_depth": 4}),
    (later("Routes, expo"), "routes", None, "best-first", _ALL),
    (_PUZZLE, "puzzle", "134/802/765", "best-first", {}),
    (_PUZZLE, "puzzle", "283/164/705", "best-first", {}),
    (_PUZZLE, "puzzle", "216/408/753", "best-first", {}),
]


def run(_arguments: Namespace) -> int:
    found = {
        _(title, start=start): compare(load_problem(name, start=start), algorithm, **options)
        for title, name, start, algorithm, options in _EXAMPLES
    }
    rows = [["", "Prolog", "Python", ""]]
    for title, comparison in found.items():
        left, right = _cells(comparison.prolog), _cells(comparison.python)
        verdict = translated(comparison.verdict)
        for place, cells in enumerate(zip(left, right, strict=False)):
            rows.append(["", *cells, ""] if place else [title, *cells, verdict])
    print("\n".join(table(rows)))
    for title in [_(_BLOCKS), _(_PUZZLE, start="283/164/705")]:
        result = found[title].prolog
        print(f"\n{title}:", *path_lines(result.problem, result.path or []), sep="\n")
    print("\n" + _("Next: {command}", command="pyswip-bridge trace routes --html routes.html"))
    return max(STATUSES[comparison.verdict] for comparison in found.values())


def _cells(result: Result) -> list[str]:
    expanded = _("{count} expanded", count=result.expanded)
    if result.problem.look != "name":
        moves = plural("{count:,} move", "{count:,} moves", len(result.path or []) - 1)
        return [f"{moves}, {expanded}"]
    return [
        _("{path}, cost {cost}", path=" ".join(map(result.problem.label, path)), cost=number(cost))
        for path, cost in result.answers
    ] + [expanded]
