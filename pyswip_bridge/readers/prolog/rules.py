"""Lays rules.pl over a user's predicates, and words what it refuses."""

from functools import partial
from pathlib import Path
from typing import Any

from pyswip_bridge.bridge.program import Program
from pyswip_bridge.bridge.terms import Term, Var, prolog_text, variables_of
from pyswip_bridge.errors import InputError
from pyswip_bridge.language import _, later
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
        text = later("the move for {state} raised: {message}")
        if role == "estimate":
            text = later("the estimate for {state} raised: {message}")
        raise InputError(f"{places[role]}: " + _(text, state=prolog_text(state), message=message))

    def refuse_move(state: State, to: Any, cost: Any, unused: Any) -> None:
        fault = _fault_of_move(move, spare, state, to, cost, unused)
        raise InputError(f"{places['move']}: {fault}")

    def refuse_estimate(state: State, h: Any) -> None:
        text = later("the estimate for {state} is {h}, not a number")
        if isinstance(h, Term):
            text = later("the estimate for {state} is {h}, not a number; is = written for is?")
        fault = _(text, state=prolog_text(state), h=prolog_text(h))
        raise InputError(f"{places['estimate']}: {fault}")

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
    rules = [
        (Term("refusal", program.closure(lambda fault: refusals[fault.name](*fault.args))), "true"),
        (Term("raw_move", STATE, NEXT, cost, unused, label), step),
        (Term("raw_goal", STATE), in_user(goal)),
        (Term("raw_estimate", STATE, H), in_user(estimate or "fail")),
    ]
    clauses = [Term(":-", head, body) for head, body in rules]
    program.once("call(Module:add_rules(Clauses))", Module=module, Clauses=clauses)
    return module, label in variables_of(labelled)


def _fault_of_move(move: Goal, spare: Any, state: State, to: Any, cost: Any, unused: Any) -> str:
    shown = {"state": prolog_text(state), "other": prolog_text(to), "cost": prolog_text(cost)}
    if isinstance(cost, (str, Term, list, Var)):
        return _(
            "the move from {state} has the cost {cost}: {what} is not a number, so it is no cost. "
            "Say which argument is which, as in "
            "--successor '{name}(State,_,Next)' or '{name}(State,Next,_)'",
            what=_("the third argument") if move.args[2:] == (COST,) else "Cost",
            name=move.name,
            **shown,
        )
    if any(variables_of(to)):
        return _("the move from {state} leads to {other}, which has an unbound variable", **shown)
    if isinstance(unused, (int, float)):
        return _(
            "the move from {state} has {variable} = {value}. In --successor, name it Cost if it "
            "is the cost, or _ if it is not",
            variable=spare,
            value=unused,
            **shown,
        )
    return _("the move from {state} to {other} has a negative or infinite cost: {cost}", **shown)


def _place(program: Program, path: Any, call: Goal | None) -> str:
    found = call and program.once("predicate_property(Call, line_count(Line))", Call=call)
    return f"{path}:{found['Line']}" if found else str(path)
