"""A query's answers, one at a time."""

from collections.abc import Iterator

from pyswip_bridge.bridge.operators import Style
from pyswip_bridge.bridge.program import Program
from pyswip_bridge.cli import choices
from pyswip_bridge.cli.answers import top_level_text
from pyswip_bridge.cli.lab_jobs.request import ENCODING, Reply, Request, allow, shortened

_GRACE = 2  # seconds in which Prolog may notice its own time limit


def answers(request: Request) -> Iterator[Reply]:
    timeout = choices.timeout(request.settings())
    allow(timeout + _GRACE, timeout)
    program = Program.textbook(request.given["problem"])
    for path in request.given["consulted"]:
        program.consult(path, encoding=ENCODING, timeout=timeout)
    for answer in program.query(request.given["goal"], timeout=timeout):
        operators = program.all("current_op(Priority, Type, Name)")
        style = Style((tuple(each.values()) for each in operators), comma=", ")
        yield {"answer": shortened(top_level_text(answer, style)), "mayHaveMore": True}
        allow(timeout + _GRACE, timeout)
    yield {"answer": "false."}
