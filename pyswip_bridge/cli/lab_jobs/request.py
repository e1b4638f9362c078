"""What the page asks, and what it is told."""

import io
import json
import shlex
from argparse import Namespace
from contextlib import redirect_stderr, redirect_stdout
from typing import Any, NamedTuple

import lab_worker

from pyswip_bridge.cli.arguments import parse
from pyswip_bridge.errors import InputError
from pyswip_bridge.language import _

# lab/page/results.js shows each key: text, error, choices, viewer, findings, marks and so on.
Reply = dict[str, Any]
ENCODING = "utf-8"  # of the files in the working directory
MOST_SHOWN = 20_000  # characters of an answer, and of all that a job prints


class Request(NamedTuple):
    job: str
    language: str
    files: dict[str, str]  # the user's texts by name; they are in the working directory too
    options: str  # of the command, as the user has typed them
    given: dict[str, Any]  # what else this job needs; see lab/page/actions.js

    def arguments(self, words: list[str]) -> Namespace:
        """As the command would parse these words and then the options. Raises InputError."""
        arguments = self._parsed(words)
        arguments.encoding = ENCODING  # the user's --encoding is for opening a file
        return arguments

    def _parsed(self, words: list[str]) -> Namespace:
        complaint = io.StringIO()
        try:
            with redirect_stderr(complaint), redirect_stdout(complaint):
                return parse([*words, *shlex.split(self.options)])
        except ValueError:
            raise InputError(_("a quotation mark in the options is not closed")) from None
        except SystemExit as end:
            said = complaint.getvalue().strip()  # the usage and then the fault, or else --help
            fault = said.splitlines()[-1].partition(": ")[2]
            raise InputError(fault if end.code else said) from None

    def settings(self) -> Namespace:
        """The options, for a job that heeds only some. They are typed once, as for `trace`."""
        return self._parsed(["trace", "tree"])


def tell(kind: str, **details: Any) -> None:
    lab_worker.tell(json.dumps({"kind": kind, **details}))


def allow(seconds: float, limit: float) -> None:
    """Have the page end this worker after so many seconds, and say that `limit` was reached.

    That is for what nothing in a worker can interrupt, such as `loop :- loop.`
    """
    text = _("Stopped: it ran for more than {seconds:g} s.", seconds=limit)
    tell("allowance", seconds=seconds, text=text)


def shortened(text: str) -> str:
    return text if len(text) <= MOST_SHOWN else text[:MOST_SHOWN] + "…"
