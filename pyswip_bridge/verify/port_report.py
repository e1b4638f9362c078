"""How the two sides of a cross_check differ on one case, in words."""

from dataclasses import fields
from typing import Any

from pyswip_bridge.bridge.terms import Term, prolog_text
from pyswip_bridge.errors import PrologError
from pyswip_bridge.language import _, later, plural
from pyswip_bridge.verify.difference import Difference, first_difference, shortened
from pyswip_bridge.verify.port_runs import Case, ConvertError, Options, Outcome, OutOfTime, Port

_ANSWERS_SHOWN = 10  # of each side
_UNMATCHED_SHOWN = 20  # looking for more would only make a failure slow


def findings(prolog: Outcome, python: Outcome, options: Options) -> list[str]:
    """A line on how the outcomes differ, and perhaps one of advice; no lines if they agree."""
    if prolog.raised_its_own_error and python.raised_its_own_error:
        if options.same_errors:
            return []
        return [_("both sides raised an error; if that is right, pass same_errors=True")]
    if prolog.error or python.error:
        return [_("a side gave no result")]
    if max(len(prolog.answers), len(python.answers)) > options.max_answers:
        return [
            plural(
                "more than {count:,} answer; pass first_only or max_answers",
                "more than {count:,} answers; pass first_only or max_answers",
                options.max_answers,
            )
        ]
    compared = _in_any_order if options.any_order else _in_order
    return compared(prolog.answers, python.answers, options.tolerance)


def _in_order(prolog: list[Any], python: list[Any], tolerance: float) -> list[str]:
    for count, (left, right) in enumerate(zip(prolog, python, strict=False), 1):
        if found := first_difference(left, right, tolerance):
            return [_first_difference_text(count, found), *_advice_on_kinds(found)]
    if len(prolog) == len(python):
        return []
    return [
        _(
            "the number of answers is {prolog} in Prolog, {python} in Python",
            prolog=len(prolog),
            python=len(python),
        )
    ]


def _in_any_order(prolog: list[Any], python: list[Any], tolerance: float) -> list[str]:
    prolog, python = _unmatched(prolog, python, tolerance)
    if not (prolog or python):
        return []
    finding = _(
        "only in Prolog: {prolog}; only in Python: {python}",
        prolog=shortened(prolog),
        python=shortened(python),
    )
    return [finding, *_advice_on_kinds(first_difference(prolog, python, tolerance))]


def _unmatched(ours: list[Any], theirs: list[Any], tolerance: float) -> tuple[list[Any], list[Any]]:
    """The answers of each side that the other lacks."""
    # Sorting by text puts partners side by side, so that most are found at the first try.
    left_over, remaining = [], sorted(theirs, key=shortened, reverse=True)
    for answer in sorted(ours, key=shortened):
        for place in reversed(range(len(remaining))):
            if not first_difference(answer, remaining[place], tolerance):
                del remaining[place]
                break
        else:
            left_over.append(answer)
            if len(left_over) > _UNMATCHED_SHOWN:
                break
    return left_over, remaining[::-1]


def _first_difference_text(count: int, found: Difference) -> str:
    text = (
        later("first difference in answer {count}, at {place}: Prolog has {left}, Python {right}")
        if found.place
        else later("first difference in answer {count}: Prolog has {left}, Python {right}")
    )
    return _(text, count=count, place=found.place, left=found.left, right=found.right)


def _advice_on_kinds(found: Difference | None) -> list[str]:
    if not (found and found.kinds):
        return []
    prolog, python = found.kinds
    return [
        _(
            "Prolog's value is of type {prolog}, and Python's of type {python}; if both mean the "
            "same, pass convert= a function that turns Python's answer into Prolog's",
            prolog=prolog,
            python=python,
        )
    ]


def report(port: Port, case: Case, prolog: Outcome, python: Outcome, found: list[str]) -> str:
    """The message of a failed check. Its last line is a call that fails in the same way."""
    name = _name_of(port.function, "function")
    return _(
        "{name} does not match {goal}\n"
        "  input:  {given}\n"
        "  Prolog: {prolog}\n"
        "  Python: {python}\n"
        "  {finding}\n"
        "To reproduce:\n"
        "  {call}",
        name=name,
        goal=port.goal,
        given=", ".join(f"{key} = {shortened(value)}" for key, value in case.items()),
        prolog=outcome_text(prolog),
        python=outcome_text(python),
        finding="\n  ".join(found),
        call=f"cross_check({name}, program, {port.goal!r}, "
        f"inputs={_python_text([dict(case)])}{_options_text(port.options)})",
    )


def outcome_text(outcome: Outcome) -> str:
    if isinstance(outcome.error, (PrologError, OutOfTime, ConvertError)):
        return _("stopped: {reason}", reason=outcome.error)
    if outcome.error:
        kind = type(outcome.error).__name__
        return _("raised {kind}: {message}", kind=kind, message=outcome.error)
    shown = [*map(shortened, outcome.answers[:_ANSWERS_SHOWN])]
    if len(outcome.answers) > _ANSWERS_SHOWN:
        shown.append("...")
    return " ; ".join(shown) or _("no answer")


def _options_text(options: Options) -> str:
    """The options that are not at their defaults, as keyword arguments."""
    text = ""
    for option in fields(options):
        if (value := getattr(options, option.name)) != option.default:
            shown = _name_of(value, option.name) if callable(value) else repr(value)
            text += f", {option.name}={shown}"
    return text


def _name_of(function: Any, if_nameless: str) -> str:
    name = getattr(function, "__name__", "")
    return name if name.isidentifier() else if_nameless


def _python_text(value: Any) -> str:
    """A Python expression for the value."""
    if isinstance(value, Term):
        return f"Term({', '.join(map(_python_text, [value.name, *value.args]))})"
    if isinstance(value, (list, tuple)):
        items = ", ".join(map(_python_text, value))
        return f"[{items}]" if isinstance(value, list) else f"({items}{',' * (len(value) == 1)})"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key!r}: {_python_text(value[key])}" for key in value) + "}"
    if type(value) is int:
        return prolog_text(value)  # in hex, past the digits that Python prints
    return f"float('{value}')" if repr(value) in ("inf", "-inf", "nan") else repr(value)
