"""Stepping through the first fault of an explanation, as the command that `explain` prints does."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import suppress

from pyswip_bridge.cli import choices
from pyswip_bridge.cli.arguments import parse
from pyswip_bridge.cli.attempts import Attempt
from pyswip_bridge.cli.lab_jobs import check, searches
from pyswip_bridge.cli.lab_jobs.request import ENCODING, Reply, Request, allow
from pyswip_bridge.errors import InputError, LimitReached, PrologError
from pyswip_bridge.language import _


def steps(request: Request) -> Iterator[Reply]:
    """The viewer of the first attempt that shows the fault."""
    attempts = [Attempt(*each) for each in request.given["attempts"]]
    timeout = choices.timeout(request.settings())
    allow(len(attempts) * (timeout + searches.LOADING), timeout)
    for words, status in attempts:
        arguments = parse([*words, "--timeout", str(timeout), "--encoding", ENCODING])
        if viewer := _viewer(arguments, status):
            yield {"viewer": viewer}
            return
    yield {"error": _("No run shows this fault step by step.")}


def _viewer(arguments: Namespace, status: str | None) -> str | None:
    if arguments.command == "check":
        return check.failing_run(arguments)
    with suppress(InputError, LimitReached, PrologError):  # the next problem may suit the search
        found, viewer = searches.traced(arguments)
        if status in (None, found.result.status):
            return viewer
    return None
