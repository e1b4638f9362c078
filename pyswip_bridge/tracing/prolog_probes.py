"""Lays probes into the text of a Prolog listing."""

import re
from pathlib import Path

from pyswip_bridge.tracing.probe import FIELDS, ListingChanged, Probe, Site

# In the listings a clause starts at the margin, and the rest of it is indented.
CLAUSE = re.compile(r"^(\w+)\(.*(?:\n +.*)*", re.MULTILINE)
_SUPPORT = """
step(Probe, State, Depth, Figures) :-
    ( is_list(Depth) -> length(Depth, Level) ; figure(Depth, Level) ),
    findall(Value, ( '$member'(Figure, Figures), figure(Figure, Value) ), Values),
    record(Probe, State, [Level|Values]).
figure(Expression, Value) :- ( Expression == none -> Value = none ; Value is Expression ).
"""


def instrument(path: Path, probes: list[Probe]) -> tuple[str, list[int]]:
    """The text with calls of record/3 laid in, and the line of each probe."""
    text = path.read_text(encoding="utf-8")
    spans = [_find(path, text, probe) for probe in probes]
    lines = [text.count("\n", 0, start) + 1 for start, _ in spans]
    for start, end in sorted(set(spans), reverse=True):
        goal = text[start:end]
        here = [(n, probes[n].prolog) for n, span in enumerate(spans) if span == (start, end)]
        for number, site in sorted(here, key=lambda pair: pair[1].mode == "before"):
            step = _step_goal(number, site)
            goal = {
                "before": f"{step}, {goal}",
                "after": f"({goal}, {step})",
                "unless": f"({goal} *-> true ; {step}, fail)",
            }[site.mode]
        text = text[:start] + goal + text[end:]
    return f":- style_check(-singleton). {text}{_SUPPORT}", lines


def _find(path: Path, text: str, probe: Probe) -> tuple[int, int]:
    """The first mention of the anchor from the body of the probe's clause onwards."""
    name, number = probe.rule.split()
    clauses = [clause for clause in CLAUSE.finditer(text) if clause[1] == name]
    anchor = probe.prolog.anchor
    if len(clauses) >= int(number):
        start = text.find(anchor, text.find(":-", clauses[int(number) - 1].start()))
        if start >= 0:
            return start, start + len(anchor)
    raise ListingChanged(path, anchor)


def _step_goal(number: int, site: Site) -> str:
    state, depth, *figures = (site.values.get(field, "none") for field in FIELDS)
    return (
        f"{site.values.get('let', 'true')}, step({number}, {state}, {depth}, [{','.join(figures)}])"
    )
