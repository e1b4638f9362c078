"""A Prolog file as a Problem."""

from dataclasses import replace
from functools import partial
from numbers import Real
from pathlib import Path
from typing import Any

from pyswip_bridge.bridge.program import Program
from pyswip_bridge.bridge.terms import Term, flatten, prolog_text
from pyswip_bridge.errors import InputError, Undecided
from pyswip_bridge.files import read_text
from pyswip_bridge.language import _, later
from pyswip_bridge.readers.options import Options
from pyswip_bridge.readers.own_search import own_search_note
from pyswip_bridge.readers.prolog import roles
from pyswip_bridge.readers.prolog.ends import names_a_start, read_goal, read_start, refuse_strangers
from pyswip_bridge.readers.prolog.playback import playback_for
from pyswip_bridge.readers.prolog.queried import PrologProblem, queried_problem
from pyswip_bridge.readers.prolog.reader import Goal, Reader, Rules, text_of
from pyswip_bridge.readers.prolog.roles import HEURISTIC
from pyswip_bridge.readers.prolog.rules import install
from pyswip_bridge.readers.prolog.step import given_step, has_cost, read_step
from pyswip_bridge.readers.prolog.suggestions import with_tried_choices
from pyswip_bridge.search.limits import SEARCH_STACK_LIMIT, Budget, seconds_left
from pyswip_bridge.search.problem import State

_STATES_SAMPLED = 10  # a sum that is not worked out shows in the first few moves
_EFFECTS = {
    "changes": later(
        "{path}: {rule} {call} changes the database, with {culprit}, so it would not answer alike "
        "each time. Leave visited states to the search: give --successor a relation that only "
        "says which moves there are"
    ),
    "varies": later(
        "{path}: {rule} {call} is left to chance, with {culprit}, so it would not answer alike "
        "each time. Leave visited states to the search: give --successor a relation that only "
        "says which moves there are"
    ),
}


def load(path: Any, options: Options, default_start: Any = None) -> PrologProblem:
    options.allow_only("heuristic successor", _("a Prolog file"))
    text = read_text(path, options.encoding)
    program = Program(stack_limit=SEARCH_STACK_LIMIT)
    with Budget(None, options.timeout).spending():
        name = str(Path(path).absolute())
        program.consult_text(text, name=name, timeout=seconds_left(), lenient=True)
        reader = Reader(program, path)
        if None in (options.start, options.goal) and not names_a_start(reader):
            reader = Reader(program, path, text)
        try:
            start, step, goal, estimate = read_rules(reader, options, default_start)
        except Undecided as doubt:
            read = partial(read_rules, reader, default_start=default_start)
            raise with_tried_choices(doubt, reader, options, read) from None
        module, has_labels = install(reader, step, goal, estimate)
        playback = playback_for(reader, options, start, step, goal)
        own_search = _own_search(reader, was_consulted=playback is not None)
    problem = queried_problem(program, module, start, goal, bool(estimate), has_labels)
    wording = later("successor {step}, goal {goal}")
    if estimate:
        wording = later("successor {step}, goal {goal}, heuristic {estimate}")
    taken = _(wording, step=text_of(step), goal=text_of(goal), estimate=text_of(estimate))
    return replace(
        problem,
        name=str(path),
        notes=(taken,),
        text_of_file=text,
        own_search=own_search,
        playback=playback,
        has_costs=has_cost(step),
    )


def read_rules(reader: Reader, options: Options, default_start: Any = None) -> Rules:
    """The file's start and rules. Raises InputError if they cannot be read with certainty."""
    start = read_start(reader, options, default_start)
    if options.successor is None:
        step = read_step(reader, start)
    else:
        step = given_step(reader, options.successor, start)
    goal = read_goal(reader, options, start)
    estimate = _estimate(reader, options.heuristic)
    _refuse_side_effects(
        reader, {_("the move"): step, _("the goal test"): goal, _("the heuristic"): estimate}
    )
    _refuse_unworked_sums(reader, step, start)
    refuse_strangers(reader, step, start, goal)
    return Rules(start, step, goal, estimate)


def _own_search(reader: Reader, was_consulted: bool) -> str | None:
    """What to say of the file's own search, if it has one."""
    for search in reader.searches:
        if search.step is not None or search.has_goal or search.doubt == "costs":
            note = own_search_note(reader.path, search.driver)
            if was_consulted:
                return note
            return _("The file's own search was not consulted on this answer. {note}", note=note)
    return None


def _estimate(reader: Reader, option: str | None) -> Goal | None:
    if option is not None:
        return None if option == "none" else roles.given(reader, HEURISTIC, option)[0]
    found = roles.fitting(reader, HEURISTIC)
    if found[1:]:
        cause = _("{path}: several predicates could be the heuristic", path=reader.path)
        raise Undecided(cause, [["--heuristic", call.name] for call in found])
    return found[0] if found else None


def _refuse_side_effects(reader: Reader, rules: dict[str, Goal | None]) -> None:
    """Each search asks its rules in an order of its own, and some ask twice."""
    for title, rule in rules.items():
        subject = {"path": reader.path, "rule": title, "call": text_of(rule)}
        if facts := reader.ask("unready", rule or "true"):
            raise InputError(
                _(
                    "{path}: {rule} {call} reads {facts}, which the program asserts as it runs; "
                    "state the problem's facts in the file, or assert them in a directive, "
                    "and keep visited states out of it",
                    facts=facts,
                    **subject,
                )
            )
        for effect, refusal in _EFFECTS.items():
            if culprits := reader.ask("effects", rule or "true", effect):
                raise InputError(_(refusal, culprit=culprits[0], **subject))


def _refuse_unworked_sums(reader: Reader, step: Goal, start: State) -> None:
    for state, moves in reader.walk(step, start, most=_STATES_SAMPLED).arcs.items():
        for child, _cost in moves:
            if _has_sum_for_number(state, child):
                raise InputError(
                    _(
                        "{path}: the move from {state} leads to {other}. In SWI-Prolog = does not "
                        "calculate: write is, as in B is A + 1. For Turbo Prolog, put the heading "
                        "clauses above the clauses",
                        path=reader.path,
                        state=prolog_text(state),
                        other=prolog_text(child),
                    )
                )


def _has_sum_for_number(state: Any, child: Any) -> bool:
    if isinstance(state, Real):
        is_sum = isinstance(child, Term) and child.name in ("+", "-", "*", "/", "//", "mod", "abs")
        return is_sum and not any(isinstance(part, str) for part in flatten(child))
    parts = [each.args if isinstance(each, Term) else each for each in (state, child)]
    are_compound = all(isinstance(each, (list, tuple)) for each in parts)
    return are_compound and len(parts[0]) == len(parts[1]) and any(map(_has_sum_for_number, *parts))
