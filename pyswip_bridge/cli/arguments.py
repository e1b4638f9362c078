"""The commands and their options."""

import os
from argparse import ArgumentParser, Namespace

from pyswip_bridge.cli import values
from pyswip_bridge.cli.argparse_words import argparse_translated
from pyswip_bridge.cli.output import BAD_INPUT, refuse_overwriting
from pyswip_bridge.errors import InputError
from pyswip_bridge.files import BOOK_PROBLEMS
from pyswip_bridge.language import LANGUAGES, _, speaking
from pyswip_bridge.search.algorithms import ALGORITHMS
from pyswip_bridge.search.limits import (
    MAX_AUDITED_STATES,
    MAX_DEPTH,
    MAX_EXPANSIONS,
    MAX_STEPS,
    SUBMISSION_TIMEOUT,
    TIMEOUT,
)

_INPUTS = ["problem", "other", "heuristic", "program", "exercise", "paths", "worksheet"]
_LAB_PORT = 8431  # always the same, since a browser keeps typed work by its address
_OUTPUTS = ["html", "plot", "csv", "feedback", "handout"]


def parse(argv: list[str] | None) -> Namespace:
    with argparse_translated():
        early = ArgumentParser(prog="pyswip-bridge", add_help=False)  # help needs its language
        _add_language(early)
        language = early.parse_known_args(argv)[0].lang
        with speaking(language):
            arguments = _parse(_parser(), argv)
    arguments.lang = language
    return arguments


def _parse(parser: ArgumentParser, argv: list[str] | None) -> Namespace:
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
        words = " ".join(rest)
        parser.error(
            _("unrecognized arguments: {words}; quote a value that has spaces", words=words)
        )
    for name in ("start", "goal", "successor", "entry"):  # typed in UTF-8, whatever the locale says
        if text := getattr(arguments, name, None):
            setattr(arguments, name, os.fsencode(text).decode(errors="replace"))
    try:
        refuse_overwriting(outputs_of(arguments), _inputs_of(arguments))
    except InputError as error:
        parser.exit(BAD_INPUT, _("error: {message}", message=error) + "\n")
    return arguments


def outputs_of(arguments: Namespace) -> dict[str, str | None]:
    """The file that each option of output names, if any."""
    return {f"--{name}": getattr(arguments, name, None) for name in _OUTPUTS}


def _inputs_of(arguments: Namespace) -> list[str]:
    names = []
    for option in _INPUTS:
        value = getattr(arguments, option, None) or []
        names += value if isinstance(value, list) else [value]
    return names


def _parser() -> ArgumentParser:
    statuses = _(
        "Exit status: 0 solved, agree or pass; 1 no solution, differ or fail; "
        "2 bad input or no SWI-Prolog; 3 a limit ended the run."
    )
    parser = ArgumentParser(
        prog="pyswip-bridge",
        description=_("State-space search in Prolog and Python, side by side. Start with: demo"),
        epilog=statuses,
    )
    _add_language(parser)
    commands = parser.add_subparsers(dest="command", required=True, metavar=_("COMMAND"))

    def command(name: str, job: str) -> ArgumentParser:
        made = commands.add_parser(name, help=job, description=f"{job}.", epilog=statuses)
        _add_language(made)
        return made

    command("demo", _("The textbook's examples in both languages"))
    _add_solve(command("solve", _("Search with one engine")))
    _add_search(command("compare", _("Search with both engines, and give a verdict")))
    _add_query(command("query", _("Ask the textbook's predicates, or your own")))
    _add_trace(command("trace", _("Search step by step")))
    show = command("show", _("Print the Prolog listing beside the Python one"))
    show.add_argument(
        "name", metavar=_("NAME"), help=", ".join([*ALGORITHMS, *BOOK_PROBLEMS, "go"])
    )
    audit = command("audit", _("Is the heuristic admissible and consistent"))
    _add_problem(audit, MAX_AUDITED_STATES)
    _add_explain(command("explain", _("Say what is wrong with your Prolog or Python file")))
    _add_check(command("check", _("Check students' files")))
    _add_quiz(command("quiz", _("Make exam sheets, with their keys")))
    _add_lab(command("lab", _("Serve the lab, which runs in a browser, or write it as a site")))
    convert = command("convert", _("Print a Turbo Prolog file as SWI-Prolog"))
    convert.add_argument("file", metavar=_("FILE"))
    _add_encoding(convert)
    command("doctor", _("Say what was found of SWI-Prolog, and how to mend it"))
    return parser


def _default(value: object = "%(default)s") -> str:
    return _("default {value}", value=value)


def _add_language(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--lang",
        choices=LANGUAGES,
        help=_("the language of the output; default: that of your locale"),
    )


def _add_encoding(parser: ArgumentParser) -> None:
    why = _("the encoding of your files, if it is not recognised")
    parser.add_argument("--encoding", metavar=_("NAME"), help=why)


def _add_common(parser: ArgumentParser, timeout: str | None = None) -> None:
    timeout = timeout or _("the time limit; default {seconds:g}", seconds=TIMEOUT)
    parser.add_argument("--timeout", type=values.seconds, metavar=_("SECONDS"), help=timeout)
    _add_encoding(parser)
    parser.add_argument("--json", action="store_true", help=_("print JSON"))


def _add_answers(parser: ArgumentParser) -> None:
    count = _("how many answers to look for; default 1")
    parser.add_argument("--answers", type=values.answers, default=1, metavar="N|all", help=count)


def _add_problem(parser: ArgumentParser, max_expansions: int) -> None:
    add = parser.add_argument
    kinds = _("{names}, or a .pl, .pro, .py or .csv file", names=", ".join(BOOK_PROBLEMS))
    add("problem", metavar=_("PROBLEM"), help=kinds)
    same = _("the same problem in the other language")
    add("other", metavar=_("SAME_PROBLEM"), nargs="?", help=same)
    add(
        "--start", metavar=_("STATE"), help=_("the start state, such as 216/408/753 for the puzzle")
    )
    goals = _("the goal state; for a Prolog file also a pattern or a predicate")
    add("--goal", metavar=_("GOAL"), help=goals)
    heuristics = _(
        "manhattan, misplaced, linear-conflict, sequence, none, a name in your file, a .pl or .py "
        "file, or a CSV of estimates. Several, with commas between, are compared"
    )
    add("--heuristic", action="extend", type=values.heuristics, metavar=_("NAME"), help=heuristics)
    successors = _(
        "what gives the moves: a name in your file, or a call such as 'move(State,_,Next)'"
    )
    add("--successor", metavar=_("NAME"), help=successors)
    add("--undirected", action="store_true", help=_("the arcs of a CSV file run both ways"))
    add("--max-expansions", type=values.count, default=max_expansions, metavar="N", help=_default())
    _add_common(parser)


def _add_search(parser: ArgumentParser) -> None:
    _add_problem(parser, MAX_EXPANSIONS)
    _add_answers(parser)
    add = parser.add_argument
    algorithms = _(
        "{names}; default best-first. Several, with commas between, or all, give a table",
        names=", ".join(ALGORITHMS),
    )
    add("--algorithm", action="append", metavar=_("NAME"), help=algorithms)
    depth = _(
        "the most moves in a path; default {depth} for the depth-limited searches", depth=MAX_DEPTH
    )
    add("--max-depth", type=values.count, metavar="N", help=depth)
    own = _("run the search in this .pl or .py file, not the book's")
    add("--program", metavar=_("FILE"), help=own)
    entries = _("which of its searches: a name, or a call such as 'dfs(Start,Goal,Path)'")
    add("--entry", metavar=_("NAME"), help=entries)


def _add_engine(parser: ArgumentParser) -> None:
    parser.add_argument("--engine", choices=["python", "prolog"], default="python", help=_default())


def _add_solve(parser: ArgumentParser) -> None:
    _add_search(parser)
    _add_engine(parser)
    add = parser.add_argument
    starts = _("compare the heuristics on N random starts for each length of solution")
    add("--starts", type=values.count, metavar="N", help=starts)
    lengths = _("those lengths, with commas between; default: four, evenly spread")
    add("--lengths", type=values.counts, metavar="N,N", help=lengths)
    add(
        "--seed",
        type=int,
        metavar="N",
        help=_("the same seed gives the same random starts; default 1"),
    )
    add("--plot", metavar=_("FILE"), help=_("draw the heuristics' expansions, as an SVG file"))


def _add_trace(parser: ArgumentParser) -> None:
    _add_search(parser)
    _add_engine(parser)
    add = parser.add_argument
    add("--html", metavar=_("FILE"), help=_("write the viewer, as one page"))
    add("--table", action="store_true", help=_("print a table of OPEN and CLOSED"))
    add("--max-steps", type=values.count, default=MAX_STEPS, metavar="N", help=_default())


def _add_query(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("goal", metavar=_("GOAL"), help=_("such as 'решить(a, R)'"))
    add("--consult", action="append", metavar=_("FILE"), help=_("load this file; may be repeated"))
    problem = _("the problem that defines после and цель; default tree, unless you give --consult")
    add("--problem", choices=BOOK_PROBLEMS, help=problem)
    _add_answers(parser)
    _add_common(parser)


def _add_explain(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar=_("FILE"), help=_("a .pl, .pro, .py or .ipynb file"))
    _add_common(parser, _("the time limit of each stage; default {seconds:g}", seconds=TIMEOUT))


def _add_check(parser: ArgumentParser) -> None:
    add = parser.add_argument
    kinds = _("11.1, 11.2, 11.4, an algorithm, heuristic, your .pl or .py model, or a .toml file")
    add("exercise", metavar=_("EXERCISE"), help=kinds)
    add("paths", metavar=_("PATH"), nargs="*", help=_("files, folders or zips"))
    entry = _("the students' predicate or function, if not the task's")
    add("--entry", metavar=_("NAME"), help=entry)
    starter = _("print a starter file")
    add("--task", nargs="?", const="prolog", choices=["prolog", "python"], help=starter)
    add(
        "--problem",
        metavar=_("PROBLEM"),
        help=_("the problem on which a heuristic is marked; default puzzle"),
    )
    add(
        "--start",
        metavar=_("STATE"),
        help=_("the start of that problem, or of the students' models"),
    )
    add("--goal", metavar=_("GOAL"), help=_("the goal of that problem, or of the students' models"))
    add(
        "--successor",
        metavar=_("NAME"),
        help=_("what gives the moves in the students' models: a name or a call"),
    )
    add(
        "--student",
        metavar=_("NAME"),
        help=_("mark all the files together, as the work of this student"),
    )
    add("--html", metavar=_("FILE"), help=_("write the table as a page, with links to the viewer"))
    add("--csv", nargs="?", const="-", metavar=_("FILE"), help=_("write a table for Excel"))
    worksheet = _("fill in this grading worksheet of Moodle's, and write it to the file of --csv")
    add("--worksheet", metavar=_("FILE"), help=worksheet)
    feedback = _("write a page for each student, as a zip to upload to Moodle")
    add("--feedback", metavar=_("FILE"), help=feedback)
    handout = _("write a .toml file with which students check themselves, with none of your code")
    add("--handout", metavar=_("FILE"), help=handout)
    timeout = _(
        "the time limit of each part; default {seconds:g} for a search", seconds=SUBMISSION_TIMEOUT
    )
    _add_common(parser, timeout)


def _add_lab(parser: ArgumentParser) -> None:
    add = parser.add_argument
    handout = _("as for check; the lab gets its handout, with none of your code")
    add("exercise", metavar=_("EXERCISE"), nargs="?", help=handout)
    add("--out", metavar=_("FOLDER"), help=_("write a static site there, for any web host"))
    add("--port", type=values.count, default=_LAB_PORT, metavar="N", help=_default())


def _add_quiz(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("algorithm", metavar=_("ALGORITHM"), help=", ".join(ALGORITHMS))
    add("--variants", type=values.count, default=1, metavar="N", help=_default())
    seed = _("the same seed gives the same variants; default: a new one, which is printed")
    add("--seed", type=int, metavar="N", help=seed)
    add("--html", metavar=_("FILE"), help=_("write the sheets and then their keys, for A4"))
    add("--json", action="store_true", help=_("print JSON"))
