"""The child process that runs a Python submission.

Run as a script, with the standard library alone, so that a submission cannot import the
reference. It reads lines of JSON, first the submission and then cases, and answers each.
"""

import io
import json
import os
import sys
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

MAX_OUTPUT = 2**20
MAX_MEMORY = 2**31
MAX_ANSWERS = 2000
_MAX_EXPANSIONS = 20_000

Message = dict[str, Any]
Runner = Callable[[Message], Message]


class Endless(BaseException):
    """Not an Exception, so that a submission's own `except` does not hold it."""


class _Output(io.StringIO):
    def __init__(self, send: Callable[[Message], None]) -> None:
        super().__init__()
        self._send = send

    def write(self, text: str) -> int:
        if self.tell() + len(text) > MAX_OUTPUT:
            self._send({"limit": f"it printed more than {MAX_OUTPUT >> 20} MB"})
            os._exit(1)
        return super().write(text)

    def reconfigure(self, **_: object) -> None:
        """Scripts for Windows often ask for UTF-8."""

    def take(self) -> str:
        text = self.getvalue()
        self.seek(0)
        self.truncate()
        return text


def serve() -> None:
    # The conversation moves off the standard streams, where a submission could join in.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w")
    for stream in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)

    def send(message: Message) -> None:
        print(json.dumps(message, default=repr), file=replies, flush=True)

    output = sys.stdout = sys.stderr = _Output(send)
    submission = json.loads(requests.readline())
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_CPU, (submission["seconds"],) * 2)  # if we are orphaned
    try:
        run = _load(submission)
        send({"error": run} if isinstance(run, str) else {})
        for line in requests:
            assert not isinstance(run, str)
            output.take()
            reply = run(json.loads(line))
            send(reply | {"printed": output.take()[:5000]})
    except MemoryError:
        send({"limit": f"it needed more than {MAX_MEMORY >> 30} GB of memory"})


def _load(submission: Message) -> Runner | str:
    """A way to run the submission, or the reason why there is none."""

    def guard(event: str, arguments: tuple[Any, ...]) -> None:
        if event.startswith(
            ("subprocess.", "os.system", "os.exec", "os.fork", "os.posix_spawn", "os.spawn")
        ):
            raise PermissionError("a submission may not start a process")
        if event == "open" and os.path.realpath(str(arguments[0])).startswith(hidden):
            raise PermissionError("a submission may not use the reference solutions")

    hidden = tuple(folder + os.sep for folder in submission["hidden"])
    sys.addaudithook(guard)
    module = sys.modules["submission"] = type(sys)("submission")
    try:
        exec(compile(submission["text"], "<submission>", "exec"), vars(module))
    except MemoryError:
        raise
    except BaseException as error:
        return _described(error)
    function = vars(module).get(submission["entry"])
    if not callable(function):
        defined = [name for name, value in vars(module).items() if type(value) is type(guard)]
        return (
            f"{submission['entry']} is not defined; see --entry. It defines: {', '.join(defined)}"
        )
    return lambda case: _run(function, submission["parameters"].split(", "), case)


def _run(function: Callable[..., Any], parameters: list[str], case: Message) -> Message:
    moves: dict[Any, list[Any]] = {}
    for source, target, cost in frozen(case["arcs"]):
        moves.setdefault(source, []).append((target, cost) if "heuristic" in parameters else target)
    start, goals, estimates = (frozen(case[key]) for key in ("start", "goals", "estimates"))
    expansions = iter(range(_MAX_EXPANSIONS))

    def successors(node: Any) -> list[Any]:
        if next(expansions, None) is None:
            raise Endless
        return list(moves.get(node, []))

    given = {
        "situation": case["start"],
        "start": start,
        "path": [start, *case["before"]],
        "successors": successors,
        "is_goal": lambda node: node in goals,
        "heuristic": lambda node, table=dict(estimates): table.get(node, 0),
        "max_depth": case["max_depth"],
    }
    try:
        result = function(*(given[name] for name in parameters))
        if "situation" in parameters:
            print(result if isinstance(result, str) else "")
            return {}
        is_one_path = isinstance(result, (list, tuple)) and any(node == start for node in result)
        paths: Iterator[Any] = iter([result] if is_one_path else result or [])
        # A copy of each, since a generator may go on to change its list.
        answers = [
            json.loads(json.dumps(path, default=list)) for path in islice(paths, case["most"])
        ]
        return {"answers": answers, "endless": len(answers) >= MAX_ANSWERS}
    except (Endless, RecursionError):
        return {"endless": True}
    except MemoryError:
        raise
    except BaseException as error:
        return {"error": _described(error)}


def frozen(value: Any) -> Any:
    """What JSON brought, as something hashable."""
    if isinstance(value, list):
        return tuple(map(frozen, value))
    return repr(value) if isinstance(value, dict) else value


def _described(error: BaseException) -> str:
    line, trace = getattr(error, "lineno", None), error.__traceback__
    while trace:
        if trace.tb_frame.f_code.co_filename == "<submission>":
            line = trace.tb_lineno
        trace = trace.tb_next
    place = f"line {line}: " if line else ""
    return f"{place}{type(error).__name__}: {getattr(error, 'msg', error)}"[:500]


if __name__ == "__main__":
    serve()
