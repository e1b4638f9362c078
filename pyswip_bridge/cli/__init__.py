"""The command line. Each command is a module here with a `run(arguments)`."""

import io
import os
import sys
import warnings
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


def main(argv: list[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    arguments = parse(argv)
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_: say(f"warning: {message}")
            status = int(import_module(f"{__name__}.{arguments.command}").run(arguments))
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        say("Interrupted.")
        return INTERRUPTED
    except BrokenPipeError:  # the reader, such as head, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (LimitReached, PrologStackError, PrologTimeoutError) as limit:
        say(f"Stopped: {limit}. Try a higher limit, or look for a rule that never ends.")
        if getattr(arguments, "json", False):
            key, value = (
                ("verdict", "inconclusive")
                if arguments.command == "compare"
                else ("status", "limit")
            )
            print_json({key: value, "reason": str(limit)})
        return LIMIT
    except (Exception, SystemExit) as error:
        from pyswip_bridge.readers.user_code import describe

        if isinstance(error, Undecided):
            error.command = ["pyswip-bridge", *(sys.argv[1:] if argv is None else argv)]
        is_expected = isinstance(error, (InputError, PrologError, OSError))
        message = None if isinstance(error, InputError) else describe(error)
        if not (message or is_expected):
            raise
        say(f"error: {message or error}")
        return BAD_INPUT
