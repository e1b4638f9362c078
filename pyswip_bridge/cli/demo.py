from argparse import Namespace
from typing import Any

from pyswip_bridge.cli.output import STATUSES
from pyswip_bridge.readers.load import load_problem
from pyswip_bridge.search.results import Result
from pyswip_bridge.search.words import counted, number
from pyswip_bridge.verify.compare import compare
from pyswip_bridge.views.text import path_lines, table

# Title, problem, start, algorithm, options.
_EXAMPLES: list[tuple[str, str, str | None, str, dict[str, Any]]] = [
    ("Figure 11.7, вглубину", "tree", None, "depth-first", {"answers": "all"}),
    ("Figure 11.8, depth 2", "tree", None, "depth-limited", {"answers": "all", "max_depth": 2}),
    ("Blocks, depth 4", "blocks", None, "depth-limited", {"max_depth": 4}),
    ("Routes, expo", "routes", None, "best-first", {"answers": "all"}),
    *(
        (f"Puzzle {board}", "puzzle", board, "best-first", {})
        for board in ["134/802/765", "283/164/705", "216/408/753"]
    ),
]


def run(_: Namespace) -> int:
    found = {
        title: compare(load_problem(name, start=start), algorithm, **options)
        for title, name, start, algorithm, options in _EXAMPLES
    }
    rows = [["", "Prolog", "Python", ""]]
    for title, comparison in found.items():
        left, right = _cells(comparison.prolog), _cells(comparison.python)
        for place, cells in enumerate(zip(left, right, strict=False)):
            rows.append(["", *cells, ""] if place else [title, *cells, comparison.verdict])
    print("\n".join(table(rows)))
    for title in ["Blocks, depth 4", "Puzzle 283/164/705"]:
        result = found[title].prolog
        print(f"\n{title}:", *path_lines(result.problem, result.path or []), sep="\n")
    print("\nNext: pyswip-bridge trace routes --html routes.html")
    return max(STATUSES[comparison.verdict] for comparison in found.values())


def _cells(result: Result) -> list[str]:
    expanded = f"{result.expanded} expanded"
    if result.problem.look != "name":
        return [f"{counted(len(result.path or []) - 1, 'move')}, {expanded}"]
    return [
        f"{' '.join(result.problem.label(state) for state in path)}, cost {number(cost)}"
        for path, cost in result.answers
    ] + [expanded]
