"""A trace in words."""

import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from pyswip_bridge.search.results import Step, Trace
from pyswip_bridge.search.words import number
from pyswip_bridge.views.text import result_text, wrapped

SENTENCES = tomllib.loads(Path(__file__).with_name("sentences.toml").read_text(encoding="utf-8"))
_MOST_INDENTS = 8


class Told(NamedTuple):
    step: Step
    sentence: str  # a key of SENTENCES
    figures: dict[str, str]
    other: Step | None  # where the search goes next, after a bound


def told(trace: Trace) -> list[Told]:
    found = []
    resumed = None
    for step in reversed(trace.steps):
        resumed = step if step.kind == "resume" else resumed
        other = resumed if step.kind == "bound" else None
        variant = "-switch" if other else "" if step.f is None else "-scored"
        found.append(
            Told(
                step,
                step.kind + variant if step.kind + variant in SENTENCES["en"] else step.kind,
                {key: number(n).replace("inf", "∞") for key, n in step.figures.items()},
                other,
            )
        )
    return found[::-1]


def trace_lines(trace: Trace) -> Iterator[str]:
    """A line for each step, indented by its depth in the tree, and then the result."""
    name = cache(lambda state: trace.result.problem.label(state))
    digits = len(str(len(trace)))
    for count, (step, sentence, figures, other) in enumerate(told(trace), 1):
        indent = "· " * step.depth if step.depth <= _MOST_INDENTS else f"· {step.depth:<14}"
        words = SENTENCES["en"][sentence].format(
            state=name(step.state), other=other and name(other.state), **figures
        )
        margin = f"{count:>{digits}} {indent}"
        yield from wrapped(f"{margin}{step.rule_name}: {words}", " " * (len(margin) + 2))
    yield ""
    yield result_text(trace.result)
