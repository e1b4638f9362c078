"""Stepping through a search, and comparing it."""

import io
from argparse import Namespace
from collections.abc import Iterator
from contextlib import redirect_stdout

from pyswip_bridge.cli import choices
from pyswip_bridge.cli import compare as compare_command
from pyswip_bridge.cli.lab_jobs.request import Reply, Request, allow, shortened
from pyswip_bridge.cli.working import working
from pyswip_bridge.search.results import Trace
from pyswip_bridge.tracing.trace import trace as trace_of
from pyswip_bridge.tracing.viewer.page import page

LOADING = 15  # seconds, beside the search's own: to read the problem and the program


def trace(request: Request) -> Iterator[Reply]:
    arguments = request.arguments(["trace", *request.given["words"]])
    timeout = choices.timeout(arguments)
    allow(timeout + LOADING, timeout)
    _found, viewer = traced(arguments)
    yield {"viewer": viewer}


def traced(arguments: Namespace) -> tuple[Trace, str]:
    """The trace and its viewer. Drawing calls the problem's rules, so it too has a time limit."""
    (search,) = choices.searches(arguments)
    with working(choices.timeout(arguments)):
        problem = choices.problem(arguments)
        found = trace_of(problem, engine=arguments.engine, max_steps=arguments.max_steps, **search)
        return found, page(found)


def compare(request: Request) -> Iterator[Reply]:
    arguments = request.arguments(["compare", *request.given["words"]])
    timeout = choices.timeout(arguments)
    allow(2 * timeout * len(choices.searches(arguments)) + LOADING, timeout)
    with redirect_stdout(io.StringIO()) as report:
        compare_command.run(arguments)
    yield {"text": shortened(report.getvalue().rstrip())}
