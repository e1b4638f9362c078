"""Lays probes into the text of a Prolog listing."""

import re
from pathlib import Path

from pyswip_bridge.bridge.terms import prolog_text
from pyswip_bridge.tracing.probe import FIELDS, Placement, Probe, ProbesDoNotFit

_STEPS = Path(__file__).with_name("steps.pl")
_CLAUSE = re.compile(r"^(\w+)\([\s\S]*?\.(?=\s)", re.MULTILINE)  # one starts at the margin
_COMMENT = re.compile(r"%.*|/\*[\s\S]*?\*/")


def clauses(text: str) -> list[re.Match[str]]:
    """A listing's clauses. The first group of each is its predicate's name."""
    return list(_CLAUSE.finditer(_code(text)))


def _code(text: str) -> str:
    """The text with its comments blanked out."""
    return _COMMENT.sub(lambda comment: re.sub(".", " ", comment[0]), text)


def instrument(path: Path, probes: list[Probe]) -> tuple[str, list[int]]:
    """The text with calls of step/4 laid in, and the line of each probe."""
    text = _code(path.read_text(encoding="utf-8"))
    spans = [_find(path, text, probe) for probe in probes]
    lines = [text.count("\n", 0, start) + 1 for start, _ in spans]
    for start, end in sorted(set(spans), reverse=True):
        goal = text[start:end]
        here = [(n, probes[n].prolog) for n, span in enumerate(spans) if span == (start, end)]
        for number, placement in sorted(here, key=lambda pair: pair[1].mode == "before"):
            step = _step_goal(number, placement)
            goal = {
                "before": f"{step}, {goal}",
                "after": f"({goal}, {step})",
                "unless": f"({goal} *-> true ; {step}, fail)",
            }[placement.mode]
        text = text[:start] + goal + text[end:]
    loading = f":- use_module({prolog_text(_STEPS.as_posix())}).\n:- style_check(-singleton).\n"
    return loading + text, lines


def _find(path: Path, text: str, probe: Probe) -> tuple[int, int]:
    """The first mention of the anchor from the body of the probe's clause onwards."""
    name, number = probe.rule.split()
    own = [clause for clause in clauses(text) if clause[1] == name]
    anchor = probe.prolog.anchor
    if len(own) >= int(number):
        start = text.find(anchor, text.find(":-", own[int(number) - 1].start()))
        if start >= 0:
            return start, start + len(anchor)
    raise ProbesDoNotFit(path, anchor)


def _step_goal(number: int, placement: Placement) -> str:
    state, depth, *figures = (placement.values.get(field, "none") for field in FIELDS)
    when, let = (placement.values.get(key, "true") for key in ("when", "let"))
    return f"({when} -> {let}, step({number}, {state}, {depth}, [{','.join(figures)}]) ; true)"
