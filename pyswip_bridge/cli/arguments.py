"""The commands and their options."""

import math
import os
from argparse import ArgumentParser, ArgumentTypeError, Namespace

from pyswip_bridge.files import BOOK_PROBLEMS
from pyswip_bridge.search.algorithms import ALGORITHMS
from pyswip_bridge.search.limits import (
    MAX_AUDITED_STATES,
    MAX_DEPTH,
    MAX_EXPANSIONS,
    MAX_STEPS,
    SUBMISSION_TIMEOUT,
    TIMEOUT,
)

_STATUSES = (
    "Exit status: 0 solved, agree or pass; 1 no solution, differ or fail; "
    "2 bad input or no SWI-Prolog; 3 a limit ended the run."
)


def parse(argv: list[str] | None) -> Namespace:
    parser = ArgumentParser(
        prog="pyswip-bridge",
        description="State-space search in Prolog and Python, side by side. Start with: demo",
        epilog=_STATUSES,
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, job: str, more: str = "") -> ArgumentParser:
        return commands.add_parser(name, help=job, description=f"{job}. {more}", epilog=_STATUSES)

    command("demo", "The textbook's examples in both languages")
    _add_search(command("solve", "Search with one engine"), engine=True)
    _add_search(command("compare", "Search with both engines, and give a verdict"), engine=False)
    _add_query(command("query", "Ask the textbook's predicates, or your own"))
    trace = command("trace", "Search step by step")
    _add_search(trace, engine=True)
    trace.add_argument("--html", metavar="FILE", help="write the viewer, as one page")
    trace.add_argument("--table", action="store_true", help="print a table of OPEN and CLOSED")
    trace.add_argument("--max-steps", type=_count, default=MAX_STEPS, metavar="N", help=_DEFAULT)
    show = command("show", "Print the Prolog listing beside the Python one")
    show.add_argument("name", metavar="NAME", help=", ".join([*ALGORITHMS, *BOOK_PROBLEMS, "go"]))
    _add_problem(command("audit", "Is the heuristic admissible and consistent"), MAX_AUDITED_STATES)
    _add_check(command("check", "Check students' files"))
    convert = command("convert", "Print a Turbo Prolog file as SWI-Prolog")
    convert.add_argument("file", metavar="FILE")
    convert.add_argument("--encoding", help=_ENCODING)
    command("doctor", "Say what was found of SWI-Prolog, and how to mend it")
    arguments, rest = parser.parse_known_args(argv)
    # argparse loses an optional file name that follows an option.
    are_files = not any(word.startswith("-") for word in rest)
    if are_files and "paths" in arguments:
        arguments.paths += rest
    elif (
        are_files and len(rest) == 1 and getattr(arguments, "other", "") is None and "." in rest[0]
    ):
        arguments.other = rest[0]
    elif rest:
        parser.error(f"unrecognized arguments: {' '.join(rest)}; quote a value that has spaces")
    for name in ("start", "goal", "successor", "entry"):  # typed in UTF-8, whatever the locale says
        if text := getattr(arguments, name, None):
            setattr(arguments, name, os.fsencode(text).decode(errors="replace"))
    return arguments


_ENCODING = "of your files; UTF-8, UTF-16, CP1251 and CP866 need no naming"
_DEFAULT = "default %(default)s"


def _add_common(parser: ArgumentParser, timeout: str = f"default {TIMEOUT:g}") -> None:
    parser.add_argument("--timeout", type=_seconds, metavar="SECONDS", help=timeout)
    parser.add_argument("--encoding", help=_ENCODING)
    parser.add_argument("--json", action="store_true", help="print JSON")


def _add_answers(parser: ArgumentParser) -> None:
    parser.add_argument("--answers", type=_answers, default=1, metavar="N|all", help=_DEFAULT)


def _add_problem(parser: ArgumentParser, max_expansions: int) -> None:
    add = parser.add_argument
    kinds = f"{', '.join(BOOK_PROBLEMS)}, or a .pl, .pro, .py or .csv file"
    add("problem", metavar="PROBLEM", help=kinds)
    add("other", metavar="SAME_PROBLEM", nargs="?", help="the same problem in the other language")
    add("--start", metavar="STATE", help="such as 216/408/753 for the puzzle")
    add("--goal", help="a state; for a Prolog file also a pattern or a predicate")
    add("--heuristic", help="manhattan, sequence, none, a name in your file, or a CSV of estimates")
    add("--successor", help="a name in your file, or a call such as 'move(State,_,Next)'")
    add("--undirected", action="store_true", help="the arcs of a CSV file run both ways")
    add("--max-expansions", type=_count, default=max_expansions, metavar="N", help=_DEFAULT)
    _add_common(parser)


def _add_search(parser: ArgumentParser, engine: bool) -> None:
    _add_problem(parser, MAX_EXPANSIONS)
    _add_answers(parser)
    add = parser.add_argument
    several = "default best-first. Several, with commas between, or all, give a table"
    add("--algorithm", action="append", metavar="NAME", help=f"{', '.join(ALGORITHMS)}; {several}")
    add("--max-depth", type=_count, metavar="N", help=f"default {MAX_DEPTH} for the depth-limited")
    add("--program", metavar="FILE", help="run the search in this .pl or .py file, not the book's")
    add("--entry", help="which of its searches: a name, or a call such as 'dfs(Start,Goal,Path)'")
    if engine:
        add("--engine", choices=["python", "prolog"], default="python", help=_DEFAULT)


def _add_query(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("goal", metavar="GOAL", help="such as 'решить(a, R)'")
    add("--consult", action="append", metavar="FILE", help="load this file; may be repeated")
    whose = "whose после and цель; default tree, without --consult"
    add("--problem", choices=BOOK_PROBLEMS, help=whose)
    _add_answers(parser)
    _add_common(parser)


def _add_check(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "exercise",
        metavar="EXERCISE",
        help="11.1, 11.2, 11.4, an algorithm, heuristic, your .pl or .py model, or a .toml file",
    )
    add("paths", metavar="PATH", nargs="*", help="files, folders or zips")
    add("--entry", metavar="NAME", help="the students' predicate or function, if not the task's")
    add(
        "--task",
        nargs="?",
        const="prolog",
        choices=["prolog", "python"],
        help="print a starter file",
    )
    add("--problem", help="for the exercise heuristic; default puzzle")
    add("--start", metavar="STATE", help="of that problem, or of the students' models")
    add("--goal", help="likewise")
    add("--successor", help="a name in the students' models, or a call")
    add("--html", metavar="FILE", help="write the table as a page, with links to the viewer")
    add("--csv", nargs="?", const="-", metavar="FILE", help="write a table for Excel")
    _add_common(parser, f"for each file; default {SUBMISSION_TIMEOUT:g} for a search")


def _count(text: str) -> int:
    if not text.replace("_", "").isdecimal():
        raise ArgumentTypeError(f"{text!r} is not a whole number, 0 or more")
    return int(text)


def _answers(text: str) -> int | str:
    return text if text == "all" else _count(text)


def _seconds(text: str) -> float:
    try:
        seconds = float(text.replace(",", "."))
    except ValueError:
        seconds = math.nan
    if not seconds > 0:
        raise ArgumentTypeError(f"{text!r} is not a positive number of seconds")
    return seconds
