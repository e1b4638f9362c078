"""A CSV list of arcs as a Problem."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from pyswip_bridge.bridge.terms import Term
from pyswip_bridge.errors import InputError, suggestion
from pyswip_bridge.language import _, plural
from pyswip_bridge.readers.csv_numbers import is_numeric, read_numbers
from pyswip_bridge.readers.csv_table import Row, Table, read_table, tidy
from pyswip_bridge.readers.graph import Arc, both_ways, graph_problem
from pyswip_bridge.readers.options import Options
from pyswip_bridge.search.limits import SEARCH_STACK_LIMIT, collecting_rarely
from pyswip_bridge.search.problem import Cost, Problem, PrologRules, State

_ARC_COLUMNS = {
    "from": "from source src origin start откуда из от начало",
    "to": "to target dst dest destination end куда в до конец",
    "cost": "cost weight distance length km стоимость цена вес расстояние длина км",
}
_ESTIMATE_COLUMNS = {
    "node": "node state name city town вершина узел состояние город пункт",
    "estimate": "estimate h heuristic оценка эвристика",
}
_LOOK_ALIKES = str.maketrans("АВЕКМНОРСТХаеорсух", "ABEKMHOPCTXaeopcyx")
_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,17}")


@collecting_rarely()
def load(path: Any, options: Options) -> Problem:
    options.allow_only("heuristic undirected", _("a CSV file"))
    table = read_table(path, options.encoding, _ARC_COLUMNS)
    arcs = _arcs(path, table)
    if options.undirected:
        arcs = both_ways(arcs)
    estimates = _estimates(options, arcs)
    start, goal = (_typed_node(given) for given in (options.start, options.goal))
    problem = graph_problem(str(path), arcs, start, [goal], estimates)
    return replace(
        problem,
        notes=(_note(len(arcs), table, options.undirected),),
        prolog=partial(_as_facts, arcs, goal, estimates),
    )


def _note(count: int, table: Table, undirected: bool) -> str:
    arcs = plural("{count:,} arc", "{count:,} arcs", count)
    if table.headings and table.headings[2]:
        arcs = _('{arcs} with costs from "{heading}"', arcs=arcs, heading=table.headings[2])
    if undirected:
        return _("{arcs}; roads run both ways", arcs=arcs)
    return _("{arcs}; roads run one way (--undirected for both)", arcs=arcs)


def _node(cell: str) -> State:
    return int(cell) if _INTEGER.fullmatch(cell) else cell


def _typed_node(given: Any) -> State:
    return _node(tidy(unicodedata.normalize("NFC", given))) if isinstance(given, str) else given


def _arcs(path: Any, table: Table) -> list[Arc]:
    rows, header, delimiter = table
    if not header and _starts_with_header(rows):
        del rows[0]
    if not rows:
        raise InputError(
            _("{path} has no arcs; each line should hold from, to and perhaps a cost", path=path)
        )
    for line, (source, target, _cost) in rows:
        if not (source and target):
            raise InputError(f"{path}:{line}: " + _("an arc needs two nodes, in separate columns"))
    _refuse_near_twins(path, rows)
    costs: list[Cost] = [1] * len(rows)
    if any(cells[2] for _, cells in rows):
        costs = read_numbers(
            path, _("the cost"), ((line, cells[2]) for line, cells in rows), delimiter
        )
    node = cache(_node)
    return [(node(a), node(b), cost) for (_, (a, b, _)), cost in zip(rows, costs, strict=True)]


def _refuse_near_twins(path: Any, rows: list[Row]) -> None:
    """Клин, клин and "Клин." would be three towns, and a road would silently lead nowhere."""
    lines = {name: line for line, cells in reversed(rows) for name in cells[:2]}
    spellings: dict[str, str] = {}
    looks: dict[str, str] = {}
    for name in sorted(lines, key=lines.__getitem__):
        if not name.isprintable():
            raise InputError(
                f"{path}:{lines[name]}: "
                + _(
                    "the name {name} has a line break or another invisible character",
                    name=repr(name),
                )
            )
        key = unicodedata.normalize("NFKC", name).casefold().replace("ё", "е").rstrip(".")
        if len(key) > 2 and (first := spellings.setdefault(key, name)) != name:
            raise InputError(
                f"{path}:{lines[name]}: "
                + _(
                    "is {name} the same as {other} on line {line}? "
                    "Spell them alike, or make them differ by more than case",
                    name=repr(name),
                    other=repr(first),
                    line=lines[first],
                )
            )
        if (first := looks.setdefault(name.translate(_LOOK_ALIKES), name)) != name:
            raise InputError(
                f"{path}:{lines[name]}: "
                + _(
                    "{name} looks like {other} on line {line}, but one has a Latin letter "
                    "where the other has a Cyrillic one",
                    name=repr(name),
                    other=repr(first),
                    line=lines[first],
                )
            )


def _starts_with_header(rows: list[Row]) -> bool:
    """Whether the first row is a header: it has no figure, and names no node of the others."""
    if len(rows) < 2:
        return False
    *names, figure = rows[0][1]
    is_words = bool(figure) and not is_numeric(figure) and not figure[0].isdigit()
    return is_words and all(name not in cells[:2] for _, cells in rows[1:] for name in names)


def _estimates(options: Options, arcs: list[Arc]) -> Mapping[State, Cost]:
    path = options.heuristic
    if isinstance(path, Mapping):
        return path
    if path in (None, "none"):
        return {}
    rows, header, delimiter = read_table(path, options.encoding, _ESTIMATE_COLUMNS)
    nodes = {node for arc in arcs for node in arc[:2]}
    if rows and not header and not is_numeric(rows[0][1][1]) and _node(rows[0][1][0]) not in nodes:
        del rows[0]
    if not rows:
        raise InputError(
            _("{path} has no estimates; each line should hold a node and a number", path=path)
        )
    estimates: dict[State, Cost] = {}
    figures = read_numbers(
        path, _("the estimate"), ((line, cells[1]) for line, cells in rows), delimiter
    )
    for (line, (name, _cell)), figure in zip(rows, figures, strict=True):
        if _node(name) not in nodes:
            raise InputError(
                f"{path}:{line}: "
                + _(
                    "{name} is not in the graph{suggestion}",
                    name=name,
                    suggestion=suggestion(name, nodes),
                )
            )
        if estimates.setdefault(_node(name), figure) != figure:
            raise InputError(f"{path}:{line}: " + _("{name} has another estimate above", name=name))
    return estimates


def _as_facts(arcs: list[Arc], goal: State, estimates: Mapping[State, Cost]) -> PrologRules:
    from pyswip_bridge.bridge.program import Guest  # the Python engine needs no Prolog

    program = Guest(stack_limit=SEARCH_STACK_LIMIT)
    inside = partial(Term, ":", program.attach(Path(__file__).with_name("arcs.pl")))
    program.once("call(Goal)", Goal=inside(Term("store", arcs, [*estimates.items()])))
    return PrologRules(program, inside("arc"), Term("=", goal), inside("estimate"))
