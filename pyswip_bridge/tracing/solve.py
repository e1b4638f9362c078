"""The public `solve`. It is here, beside `trace`, since a user's own search has to be watched."""

from os import PathLike
from typing import Unpack

from pyswip_bridge.search.problem import Problem
from pyswip_bridge.search.results import Result
from pyswip_bridge.search.run import Limits, Run


def solve(
    problem: Problem,
    algorithm: str | None = None,
    engine: str = "python",
    *,
    answers: int | str = 1,
    program: str | PathLike[str] | None = None,
    entry: str | None = None,
    encoding: str | None = None,
    **limits: Unpack[Limits],
) -> Result:
    """The result of a search for a number of answers, or "all". A limit gives the status "limit".

    The default algorithm is best-first. `program` is a file with your own search, to run instead.
    `entry` and `encoding` are those of that file.
    """
    if program is not None:
        from pyswip_bridge.tracing.own_search import OwnSearch  # slow to import

        own = OwnSearch(program, entry, algorithm, encoding)
        return own.trace(problem, answers, **limits).result
    return Run(problem, algorithm or "best-first", engine, **limits).result(answers)
