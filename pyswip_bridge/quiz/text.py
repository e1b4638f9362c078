"""Exam variants as plain text: all the questions, and then all the keys."""

from pyswip_bridge.language import _
from pyswip_bridge.quiz.key_table import key_table
from pyswip_bridge.quiz.statements import rules, task
from pyswip_bridge.quiz.variants import Quiz, Variant
from pyswip_bridge.search.text import table, wrapped


def quiz_text(quiz: Quiz) -> str:
    lines = [origin(quiz), *wrapped(task(quiz.algorithm)), *wrapped(rules(quiz.algorithm))]
    for number, variant in enumerate(quiz.variants, 1):
        lines += ["", _("Variant {number}", number=number)]
        lines += [line for each in givens(quiz, variant) for line in wrapped(each, "  ")]
    for number, variant in enumerate(quiz.variants, 1):
        lines += ["", _("Key to variant {number}", number=number), *answers(variant)]
        lines += table(key_table(variant), numeric=[0])
    return "\n".join(lines)


def origin(quiz: Quiz) -> str:
    """The command that makes the same variants again."""
    return f"quiz {quiz.algorithm.name} --variants {len(quiz.variants)} --seed {quiz.seed}"


def givens(quiz: Quiz, variant: Variant) -> list[str]:
    graph = variant.graph
    arcs = ", ".join(f"{source}→{target}={cost}" for source, target, cost in graph.arcs)
    estimates = ", ".join(f"h({node})={h}" for node, h in graph.estimates.items())
    lines = [_("Arcs and their costs: {arcs}", arcs=arcs)]
    if quiz.algorithm.informed:
        lines.append(_("Estimates: {estimates}", estimates=estimates))
    return lines


def answers(variant: Variant) -> list[str]:
    expanded, path = variant.key
    return [
        _("Order of expansions: {nodes}", nodes=", ".join(expanded)),
        _("Path: {path}, cost {cost}", path=" → ".join(path), cost=variant.trace.result.cost),
    ]
