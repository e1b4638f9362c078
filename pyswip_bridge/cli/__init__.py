"""The command line. Each command is a module here with a `run(arguments)`."""

import errno
import io
import os
import signal
import sys
import threading
import warnings
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module

from pyswip_bridge.cli.arguments import parse
from pyswip_bridge.cli.output import BAD_INPUT, INTERRUPTED, LIMIT, print_json, say
from pyswip_bridge.errors import (
    InputError,
    LimitReached,
    PrologError,
    PrologStackError,
    PrologTimeoutError,
    Undecided,
)
from pyswip_bridge.language import _, speaking


def main(argv: list[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    arguments = parse(argv)
    with speaking(arguments.lang):
        try:
            return _run(arguments)
        except KeyboardInterrupt:
            with suppress(OSError):  # the terminal may be gone
                say(_("Interrupted."))
            return INTERRUPTED
        except (LimitReached, PrologStackError, PrologTimeoutError) as limit:
            _report_limit(limit, arguments)
            return LIMIT
        except (Exception, SystemExit) as error:
            if _has_no_reader(error):
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
                return 0
            if isinstance(error, Undecided):
                error.command = ["pyswip-bridge", *(sys.argv[1:] if argv is None else argv)]
            if (message := message_of(error)) is None:
                raise
            say(_("error: {message}", message=message))
            return BAD_INPUT


def _run(arguments: Namespace) -> int:
    with warnings.catch_warnings(), _ending_as_by_ctrl_c():
        warnings.showwarning = lambda message, *_place: say(
            _("warning: {message}", message=message)
        )
        status = int(import_module(f"{__name__}.{arguments.command}").run(arguments))
    sys.stdout.flush()
    return status


@contextmanager
def _ending_as_by_ctrl_c() -> Iterator[None]:
    """A closed terminal, or `kill`, interrupts the command, so that it can still clear up."""
    may_handle = sys.platform != "win32" and threading.current_thread() is threading.main_thread()
    numbers = [getattr(signal, name) for name in ("SIGHUP", "SIGTERM") if may_handle]
    fatal = [number for number in numbers if signal.getsignal(number) == signal.SIG_DFL]
    for number in fatal:
        signal.signal(number, signal.default_int_handler)
    try:
        yield
    finally:
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)


def _has_no_reader(error: BaseException) -> bool:
    """Whether the error means that the pipe's reader, such as head, has gone. rich then exits."""
    cause = error.__context__ if isinstance(error, SystemExit) else error
    if sys.platform == "win32" and isinstance(cause, OSError) and cause.filename is None:
        return cause.errno in (errno.EINVAL, errno.EPIPE)  # as Windows calls a closed pipe
    return isinstance(cause, BrokenPipeError)


def _report_limit(limit: Exception, arguments: Namespace) -> None:
    say(_("Stopped: {limit}. Try a higher limit, or look for a rule that never ends.", limit=limit))
    if getattr(arguments, "json", False):
        is_compare = arguments.command == "compare"
        outcome = {"verdict": "inconclusive"} if is_compare else {"status": "limit"}
        print_json(outcome | {"reason": str(limit)})


def message_of(error: BaseException) -> str | None:
    """What to tell the user; or None for a fault of our own, which deserves its traceback."""
    from pyswip_bridge.readers.python.user_code import describe

    if isinstance(error, InputError):
        return str(error)
    return describe(error) or (str(error) if isinstance(error, (PrologError, OSError)) else None)
