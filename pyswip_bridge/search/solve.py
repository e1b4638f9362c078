"""Runs one of our listings. The public `solve`, in tracing/, can also run a user's own search."""

from typing import Unpack

from pyswip_bridge.search.problem import Answers, Problem
from pyswip_bridge.search.results import Result
from pyswip_bridge.search.run import Limits, Run


def solve(
    problem: Problem,
    algorithm: str = "best-first",
    engine: str = "python",
    *,
    answers: int | str = 1,
    **limits: Unpack[Limits],
) -> Result:
    """The result of a search for a number of answers, or "all". A limit gives "limit"."""
    return Run(problem, algorithm, engine, **limits).result(answers)


def solutions(
    problem: Problem,
    algorithm: str = "best-first",
    engine: str = "python",
    **limits: Unpack[Limits],
) -> Answers:
    """Answers on demand, in the order of Prolog's backtracking. A limit raises LimitReached."""
    return Run(problem, algorithm, engine, **limits).answers()
