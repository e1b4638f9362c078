"""A table of heuristics as plain text."""

from pyswip_bridge.heuristics.table import HeuristicTable, Row
from pyswip_bridge.language import _
from pyswip_bridge.search.text import heading, table, wrapped
from pyswip_bridge.search.words import grouped, number, printable


def heuristics_text(found: HeuristicTable) -> str:
    header = [_("length"), _("heuristic"), _("admissible"), _("cost"), _("expansions"), "b*"]
    cells = [[*header, _("time, ms")], *(_cells(row, found) for row in found.rows)]
    if found.seed is None:
        lines = table([row[1:] for row in cells], numeric=[2, 3, 4, 5])
    else:
        lines = table(cells, numeric=[0, 3, 4, 5, 6])
    remarks = [
        f"{row_name(row, found)}: {row.results[-1].reason}"
        for row in found.rows
        if row.status != "solved"
    ]
    remarks.append(_("b* is the effective branching factor."))
    if any(row.admissible is None and row.heuristic for row in found.rows):
        remarks.append(_("? means that not every state could be examined."))
    folded = [line for remark in dict.fromkeys(remarks) for line in wrapped(remark, "  ")]
    return "\n".join([*title_lines(found), "", *lines, "", *folded])


def title_lines(found: HeuristicTable) -> list[str]:
    runner = _(
        "{algorithm} in {engine}",
        algorithm=", ".join(dict.fromkeys(row.algorithm for row in found.rows)),
        engine=found.rows[0].results[0].engine.title(),
    )
    if found.seed is None:
        return [*heading(found.problem, with_notes=False), runner]
    means = _(
        "{problem}, means over random starts: up to {starts} for each length, seed {seed}",
        problem=found.problem.name,
        starts=max(len(row.results) for row in found.rows),
        seed=found.seed,
    )
    return [*wrapped(means), runner]


def row_name(row: Row, found: HeuristicTable) -> str:
    is_alone = all(other.algorithm == row.algorithm for other in found.rows)
    names = [row.heuristic] if is_alone else [row.algorithm, row.heuristic]
    return printable(", ".join(filter(None, names)))


def mean(value: float, found: HeuristicTable) -> str:
    return grouped(value, 0 if found.seed is None else 1)


def _cells(row: Row, found: HeuristicTable) -> list[str]:
    admissible = {True: _("yes"), False: _("no"), None: "?" if row.heuristic else "-"}
    cost = row.results[0].cost if found.seed is None else row.cost and round(row.cost, 2)
    return [
        "" if row.length is None else number(row.length),
        row_name(row, found),
        admissible[row.admissible],
        "-" if cost is None else number(cost),
        "> " * (row.status == "limit") + mean(row.expanded, found),
        "-" if row.branching_factor is None else grouped(row.branching_factor, 2),
        grouped(row.seconds * 1000, 1),
    ]
