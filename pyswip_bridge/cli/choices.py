"""From parsed arguments to a problem, algorithms and limits."""

from argparse import Namespace
from typing import Any

from pyswip_bridge.errors import InputError
from pyswip_bridge.language import _
from pyswip_bridge.readers.load import load_problem
from pyswip_bridge.search.algorithms import ALGORITHMS, find_algorithm
from pyswip_bridge.search.limits import TIMEOUT
from pyswip_bridge.search.problem import Problem

_TABLE_TIMEOUT = 5.0  # for each row, since some algorithms of a table are hopeless


def timeout(arguments: Namespace) -> float:
    return float(arguments.timeout or TIMEOUT)


def row_timeout(arguments: Namespace) -> float:
    return float(arguments.timeout or _TABLE_TIMEOUT)


def problem(arguments: Namespace) -> Problem:
    if has_several_heuristics(arguments):
        raise InputError(_("{command} takes one heuristic", command=arguments.command))
    return problems(arguments)[0]


def problems(arguments: Namespace) -> list[Problem]:
    """The problem under each heuristic that was asked for."""
    sources, options = (arguments.problem, arguments.other), problem_options(arguments)
    return [
        load_problem(*sources, heuristic=name, **options) for name in arguments.heuristic or [None]
    ]


def one_statement(arguments: Namespace) -> str:
    if arguments.other:
        raise InputError(_("heuristics are compared on one statement of a problem at a time"))
    return str(arguments.problem)


def problem_options(arguments: Namespace) -> dict[str, Any]:
    names = ["start", "goal", "successor", "encoding", "undirected"]
    return {name: getattr(arguments, name) for name in names} | {"timeout": timeout(arguments)}


def has_several_heuristics(arguments: Namespace) -> bool:
    return len(arguments.heuristic or []) > 1


def searches(arguments: Namespace) -> list[dict[str, Any]]:
    """The keyword arguments for solve, compare or trace, for each algorithm asked for."""
    if arguments.program:
        return [_own_search(arguments)]
    if arguments.entry:
        raise InputError(_("--entry goes with --program"))
    names = ",".join(arguments.algorithm or ["best-first"]).split(",")
    algorithms = [find_algorithm(name) for name in (ALGORITHMS if names == ["all"] else names)]
    is_table = len(algorithms) > 1
    if is_table and arguments.command == "trace":
        raise InputError(_("trace takes one algorithm"))
    return [
        {
            "algorithm": algorithm.name,
            "answers": arguments.answers,
            "max_depth": None if is_table and not algorithm.max_depth else arguments.max_depth,
            "max_expansions": arguments.max_expansions,
            "timeout": row_timeout(arguments) if is_table else timeout(arguments),
        }
        for algorithm in algorithms
    ]


def _own_search(arguments: Namespace) -> dict[str, Any]:
    names = ["program", "entry", "encoding", "answers", "max_depth", "max_expansions"]
    options = {name: getattr(arguments, name) for name in names}
    algorithm = ",".join(arguments.algorithm or []) or None
    return options | {"algorithm": algorithm, "timeout": timeout(arguments)}
