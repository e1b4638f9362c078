"""A user's own search beside the book's listing in the other language."""

from dataclasses import replace
from itertools import zip_longest
from typing import Unpack

from pyswip_bridge.errors import InputError
from pyswip_bridge.language import _
from pyswip_bridge.search.algorithms import ALGORITHMS, Algorithm, find_algorithm
from pyswip_bridge.search.limits import MAX_STEPS
from pyswip_bridge.search.problem import Problem, State
from pyswip_bridge.search.results import Comparison, Result, Step, Trace
from pyswip_bridge.search.run import Limits
from pyswip_bridge.search.states import same_state
from pyswip_bridge.search.words import number
from pyswip_bridge.tracing.own_search import OwnSearch
from pyswip_bridge.tracing.trace import trace

_MOST_STEPS = 25 * MAX_STEPS  # these traces are only compared, and need not fit a page


def compare_program(
    problem: Problem, search: OwnSearch, algorithm: str | None, **limits: Unpack[Limits]
) -> Comparison:
    """A comparison of the two searches, by their first answers and their orders of expansion."""
    if algorithm and limits.get("max_depth") is None:
        limits["max_depth"] = _default_depth(find_algorithm(algorithm))
    # Most runs part early or end early, and a long trace is dear.
    for most in (MAX_STEPS, _MOST_STEPS):
        own = search.trace(problem, 1, most, **limits)
        listing = find_algorithm(algorithm) if algorithm else _most_like(search, own)
        engine = "python" if search.language == "prolog" else "prolog"
        its_limits = limits.copy()
        has_depth = listing.max_depth is not None and own.max_depth is not None
        its_limits["max_depth"] = int(own.max_depth or 0) if has_depth else None
        # The user's search is given the moves alone, so the listing must have no more.
        moves_alone = replace(problem.for_engine(engine), playback=None)
        book = trace(moves_alone, listing.name, engine, max_steps=most, **its_limits)
        difference = _parting(own, book) or _other_answer(own.result, book.result)
        if difference or most not in (len(own), len(book)):
            break
    results = (own.result, book.result) if engine == "python" else (book.result, own.result)
    if difference:
        return Comparison("differ", *results, difference)
    if reason := next((each.reason for each in results if each.status == "limit"), None):
        return Comparison("inconclusive", *results, reason=reason)
    return Comparison("agree", *results)


def _default_depth(algorithm: Algorithm) -> int | None:
    return algorithm.max_depth if isinstance(algorithm.max_depth, int) else None


def _most_like(search: OwnSearch, own: Trace) -> Algorithm:
    if search.method == "depth-first" and own.max_depth is not None:
        return ALGORITHMS["depth-limited"]
    if search.method not in ALGORITHMS:
        raise InputError(
            _(
                "{entry} is like none of the algorithms; name the one to compare it with, "
                "by --algorithm",
                entry=own.result.algorithm,
            )
        )
    return ALGORITHMS[search.method]


def _parting(own: Trace, book: Trace) -> str | None:
    pairs = zip_longest(_expansions(own), _expansions(book))
    for count, (yours, theirs) in enumerate(pairs, 1):
        ended = own if yours is None else book if theirs is None else None
        if ended and ended.result.status == "limit":
            break
        if ended or not _same(own.result, book.result, yours.state, theirs.state):
            parting = _(
                "the runs part at expansion {count}: {yours}; {theirs}",
                count=count,
                yours=_yours(own.result, yours),
                theirs=_theirs(book, theirs),
            )
            reason = own.result.reason if own.result.status in ("limit", "error") else None
            return "\n".join(
                filter(None, [parting, reason and _("Yours: {reason}", reason=reason)])
            )
    return None


def _expansions(run: Trace) -> list[Step]:
    return [step for step in run.steps if step.kind == "expand"]


def _same(own: Result, book: Result, yours: State, theirs: State) -> bool:
    if own.problem.successors is book.problem.successors:
        return bool(yours == theirs)
    return same_state(*((yours, theirs) if own.engine == "prolog" else (theirs, yours)))


def _yours(own: Result, step: Step | None) -> str:
    if step is None:
        return _("you stopped")
    line = step.prolog_line or step.python_line or "?"
    return _("you expanded {state} (line {line})", state=own.problem.label(step.state), line=line)


def _theirs(book: Trace, step: Step | None) -> str:
    if step is None:
        return _("the book has stopped")
    state = book.result.problem.label(step.state)
    if book.order == "queue":
        return _("the book expands {state}, which has waited longer", state=state)
    if book.order == "stack" or step.f is None:
        return _("the book expands {state}, the next untried successor in depth", state=state)
    return _("the book expands {state}, whose f = {f} goes first", state=state, f=number(step.f))


def _other_answer(own: Result, book: Result) -> str | None:
    if own.status == "error":
        return _("Yours: {reason}", reason=own.reason)
    if "limit" in (own.status, book.status):
        return None
    yours, theirs = own.path or [], book.path or []
    if len(yours) == len(theirs) and all(
        _same(own, book, *pair) for pair in zip(yours, theirs, strict=True)
    ):
        return None
    return _("the expansions are the same, but the first answers differ")
