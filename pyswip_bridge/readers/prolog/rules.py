"""Lays rules.pl over a user's predicates, and words what it refuses."""

from functools import partial
from pathlib import Path
from typing import Any

from pyswip_bridge.bridge.program import Program
from pyswip_bridge.bridge.terms import Term, Var, prolog_text, variables_of
from pyswip_bridge.errors import InputError
from pyswip_bridge.readers.prolog.reader import COST, NEXT, STATE, Goal, H, Reader
from pyswip_bridge.search.problem import State


def install(reader: Reader, move: Goal, goal: Goal, estimate: Goal | None) -> tuple[str, bool]:
    """Gives the module that the rules are in, and whether the moves have labels."""
    program, path = reader.program, reader.path
    places = {"move": _place(program, path, move), "estimate": _place(program, path, estimate)}
    # A variable that the user named, such as Dist, may be a cost that would go unused.
    named = [each for each in variables_of(move) if not each.name.startswith("_")]
    spare = next(
        (each for each in named if named.count(each) == 1 and each not in (STATE, NEXT)), None
    )
    has_cost = COST in named

    def refuse(role: str, state: State, message: str) -> None:
        raise InputError(f"{places[role]}: the {role} for {prolog_text(state)} raised: {message}")

    def refuse_move(state: State, to: Any, cost: Any, unused: Any) -> None:
        subject = f"{places['move']}: the move from {prolog_text(state)}"
        if isinstance(cost, (str, Term, list, Var)):
            what = "the third argument" if move.args[2:] == (COST,) else "Cost"
            raise InputError(
                f"{subject} has the cost {prolog_text(cost)}: {what} is not a number, so it is no "
                "cost. Say which argument is which, as in "
                f"--successor '{move.name}(State,_,Next)' or '{move.name}(State,Next,_)'"
            )
        if any(variables_of(to)):
            raise InputError(f"{subject} leads to {prolog_text(to)}, which has an unbound variable")
        if isinstance(unused, (int, float)):
            raise InputError(
                f"{subject} has {spare} = {unused}. In --successor, name it Cost if it is the "
                "cost, or _ if it is not"
            )
        raise InputError(f"{subject} to {prolog_text(to)} has a negative or infinite cost: {cost}")

    def refuse_estimate(state: State, h: Any) -> None:
        raise InputError(
            f"{places['estimate']}: the estimate for {prolog_text(state)} is "
            f"{prolog_text(h)}, not a number{'; is = written for is?' * isinstance(h, Term)}"
        )

    refusals: dict[str, Any] = {
        "raised": refuse,
        "bad_move": refuse_move,
        "bad_estimate": refuse_estimate,
    }
    cost, unused = (COST, "none") if has_cost else (1, spare or "none")
    module = program.attach(Path(__file__).with_suffix(".pl"))
    in_user, label = partial(Term, ":", "user"), Var("_Label")
    labelled = reader.ask("labelled", move, STATE, NEXT, COST, label)
    step = in_user(labelled)
    if reader.ask("effects", move, "prints") and any(each.step for each in reader.searches):
        step = Term("silently", step)
    for head, body in [
        (Term("refusal", program.closure(lambda fault: refusals[fault.name](*fault.args))), "true"),
        (Term("raw_move", STATE, NEXT, cost, unused, label), step),
        (Term("raw_goal", STATE), in_user(goal)),
        (Term("raw_estimate", STATE, H), in_user(estimate or "fail")),
    ]:
        program.assertz(Term(":", module, Term(":-", head, body)))
    return module, label in variables_of(labelled)


def _place(program: Program, path: Any, call: Goal | None) -> str:
    found = call and program.once("predicate_property(Call, line_count(Line))", Call=call)
    return f"{path}:{found['Line']}" if found else str(path)
