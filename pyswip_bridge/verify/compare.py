"""compare: the two engines on one problem."""

from collections.abc import Callable
from dataclasses import replace
from itertools import zip_longest
from os import PathLike
from typing import Unpack

from pyswip_bridge.errors import LimitReached, PrologError
from pyswip_bridge.language import _, later, plural
from pyswip_bridge.search.limits import MAX_EXPANSIONS, TIMEOUT, Budget
from pyswip_bridge.search.problem import Problem, State
from pyswip_bridge.search.results import Comparison, Result, Step
from pyswip_bridge.search.run import Limits
from pyswip_bridge.search.solve import solve
from pyswip_bridge.search.states import same_cost, same_state
from pyswip_bridge.search.words import number
from pyswip_bridge.verify.rules import RuleComparison

Same = Callable[[State, State], bool]


def compare(
    problem: Problem,
    algorithm: str | None = None,
    *,
    answers: int | str = 1,
    program: str | PathLike[str] | None = None,
    entry: str | None = None,
    encoding: str | None = None,
    **limits: Unpack[Limits],
) -> Comparison:
    """Run both engines, and compare their answers, order, costs and expansions.

    With `program`, your own search is set beside the listing in the other language.
    """
    if program is not None:
        from pyswip_bridge.tracing.own_search import OwnSearch  # slow to import
        from pyswip_bridge.verify.compare_program import compare_program

        own = OwnSearch(program, entry, algorithm, encoding)
        return compare_program(problem, own, algorithm, **limits)
    algorithm = algorithm or "best-first"
    comparison = _compare_engines(problem, algorithm, answers, limits)
    if comparison.verdict == "differ":
        from pyswip_bridge.verify.in_floats import InFloats  # slow to import

        in_floats = InFloats(problem)
        again = _compare_engines(in_floats.problem, algorithm, answers, limits)
        if in_floats.was_mixed:
            comparison = again
    if comparison.difference is None:
        return comparison
    lines = [
        comparison.difference,
        *_parting(comparison.python.problem, algorithm, answers, limits),
    ]
    return replace(comparison, difference="\n".join(lines))


def _compare_engines(
    problem: Problem, algorithm: str, answers: int | str, limits: Limits
) -> Comparison:
    prolog = solve(problem, algorithm, "prolog", answers=answers, **limits)
    python = solve(problem, algorithm, "python", answers=answers, **limits)
    differences = _result_differences(prolog, python, _sameness(problem))
    unfinished = [
        _("in {engine}, {reason}", engine=result.engine.title(), reason=result.reason)
        for result in (prolog, python)
        if result.status == "limit"
    ]
    if prolog.problem is not python.problem:
        budget = Budget(
            limits.get("max_expansions", MAX_EXPANSIONS), limits.get("timeout", TIMEOUT)
        )
        rules = RuleComparison(prolog.problem, problem, budget, past_goals=answers != 1)
        try:
            cause = rules.first_difference() or (rules.other_order if differences else [])
            differences[:0] = cause
        except LimitReached as limit:
            unfinished.append(
                plural(
                    "the rules agree on the first {count:,} state; {limit}",
                    "the rules agree on the first {count:,} states; {limit}",
                    budget.expanded,
                    limit=limit,
                )
            )
    if differences:
        return Comparison("differ", prolog, python, "\n".join(differences))
    if unfinished:
        return Comparison("inconclusive", prolog, python, reason="; ".join(unfinished))
    return Comparison("agree", prolog, python)


def _sameness(problem: Problem) -> Same:
    is_pair = problem.for_engine("prolog") is not problem
    return same_state if is_pair else lambda one, other: bool(one == other)


def _result_differences(prolog: Result, python: Result, same: Same) -> list[str]:
    """The first difference, if there is one that no limit can explain."""
    for count, (ours, theirs) in enumerate(zip(prolog.answers, python.answers, strict=False), 1):
        for place, states in enumerate(zip_longest(ours.path, theirs.path, fillvalue=...)):
            if ... in states or not same(*states):
                left, right = (
                    _("the end of the path") if state is ... else result.problem.label(state)
                    for result, state in zip((prolog, python), states, strict=True)
                )
                return [
                    _(
                        "answer {count}, state {place}: Prolog has {left}, Python {right}",
                        count=count,
                        place=place + 1,
                        left=left,
                        right=right,
                    )
                ]
        if not same_cost(ours.cost, theirs.cost):
            return [
                _(
                    "answer {count} costs {prolog} in Prolog, {python} in Python",
                    count=count,
                    prolog=number(ours.cost),
                    python=number(theirs.cost),
                )
            ]
    for text, left_count, right_count in [
        (
            later("answers: {prolog:,} in Prolog, {python:,} in Python"),
            len(prolog.answers),
            len(python.answers),
        ),
        (
            later("expansions: {prolog:,} in Prolog, {python:,} in Python"),
            prolog.expanded,
            python.expanded,
        ),
    ]:
        behind = prolog if left_count < right_count else python
        if left_count != right_count and behind.status != "limit":
            return [_(text, prolog=left_count, python=right_count)]
    return []


def _parting(problem: Problem, algorithm: str, answers: int | str, limits: Limits) -> list[str]:
    """The first step at which the two runs part, if they can be traced that far."""
    # Runs that agree never need these.
    from pyswip_bridge.tracing.probe import ProbesDoNotFit
    from pyswip_bridge.tracing.trace import trace

    try:
        traces = [
            trace(problem, algorithm, e, answers=answers, **limits) for e in ("prolog", "python")
        ]
    except (ProbesDoNotFit, NameError, PrologError):  # it has none, or has been edited since
        return []
    for count, steps in enumerate(zip_longest(*(each.steps for each in traces)), 1):
        if None in steps and traces[steps.index(None)].result.status == "limit":
            break
        if None in steps or not _same_step(steps[0], steps[1], _sameness(problem)):
            return [_("the runs part at step {count}:", count=count)] + [
                f"  {each.result.engine.title()}: {_step_text(each.result.problem, step)}"
                for each, step in zip(traces, steps, strict=True)
            ]
    return []


def _same_step(ours: Step, theirs: Step, same: Same) -> bool:
    figures = zip((ours.g, ours.f, ours.bound), (theirs.g, theirs.f, theirs.bound), strict=True)
    return (
        ours.kind == theirs.kind
        and same(ours.state, theirs.state)
        and all(a == b or (a is not None and b is not None and same_cost(a, b)) for a, b in figures)
    )


def _step_text(problem: Problem, step: Step | None) -> str:
    if step is None:
        return _("has finished")
    shown = "".join(f", {name} = {number(n)}" for name, n in step.figures.items())
    return f"{step.kind} {problem.label(step.state)} ({step.rule}){shown}"
