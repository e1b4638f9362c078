"""Runs a Prolog listing on a problem's Prolog rules."""

import itertools
from functools import cache
from pathlib import Path

from pyswip_bridge.bridge.program import Program
from pyswip_bridge.errors import PrologError
from pyswip_bridge.search.algorithms import Algorithm
from pyswip_bridge.search.limits import SEARCH_STACK_LIMIT, Budget
from pyswip_bridge.search.problem import Answer, Answers, Problem

_runs = itertools.count()


def load_listing(algorithm: Algorithm, text: str | None = None) -> Program:
    """The listing, or `text` in its place, with the driver beneath it."""
    program = Program(stack_limit=SEARCH_STACK_LIMIT)
    program.once("set_prolog_flag(optimise, true)")  # compile arithmetic
    program.consult(Path(__file__).with_name("driver.pl"), encoding="utf-8")
    path = algorithm.prolog_file
    program.consult_text(text or path.read_text(encoding="utf-8"), name=str(path))
    return program


loaded_listing = cache(load_listing)


def answers(
    problem: Problem,
    algorithm: Algorithm,
    listing: Program,
    max_depth: float | None,
    budget: Budget,
) -> Answers:
    assert problem.prolog
    rules, counter = problem.prolog.load(), f"expanded_{next(_runs)}"
    budget.expanded = lambda: listing.all("get_flag(Counter, N)", Counter=counter)[0]["N"]
    query = listing.query(
        f"begin(Rules, Counter, Most), {algorithm.goal}, {algorithm.weigh}",
        Rules=rules.module,
        Counter=counter,
        Most=budget.max_expansions,
        Start=problem.to_term(problem.start),
        timeout=budget.timeout,
        **({} if max_depth is None else {"MaxDepth": max_depth}),
    )
    try:
        with query:
            for found in query:
                path = found.get("Path") or reversed(found["Reversed"])
                yield Answer([*map(problem.prolog.from_term, path)], found["Cost"])
    except PrologError as error:
        if error.term == "too_many_expansions":
            raise budget.out_of_expansions() from None
        raise
