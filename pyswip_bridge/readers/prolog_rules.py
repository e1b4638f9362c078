"""Puts checked bridge_move/3, bridge_goal/1 and bridge_estimate/2 over a user's predicates."""

from typing import Any

from pyswip_bridge.bridge.program import Program
from pyswip_bridge.bridge.terms import Term, Var, prolog_text, variables_of
from pyswip_bridge.errors import InputError
from pyswip_bridge.readers.prolog_roles import COST, NEXT, STATE, H
from pyswip_bridge.search.problem import State

_MOVE = """bridge_move(State, Next, Cost) :-
    catch(Move, error(What, Where), bridge_raised(move, State, error(What, Where))),
    (   ground(Next), number(Cost), Cost >= 0, Cost < inf, \\+ number(Spare)
    ->  true
    ;   bridge_refuse_move(State, Next, Cost, Spare) )"""
_ESTIMATE = """bridge_estimate(State, Value) :-
    catch(Estimate, error(What, Where), bridge_raised(estimate, State, error(What, Where))),
    !,
    (   number(H) -> Value = H
    ;   H == inf -> Value is inf
    ;   bridge_refuse_estimate(State, H) )"""
_RAISED = """bridge_raised(Role, State, Error) :-
    (   Error = error(resource_error(_), _)
    ->  throw(Error)
    ;   pyswip_bridge:describe(Error, _, Message), bridge_refuse(Role, State, Message) )"""


def install(program: Program, path: Any, move: Term, goal: Term, estimate: Term | None) -> None:
    places = {"move": _place(program, path, move), "estimate": _place(program, path, estimate)}
    # A variable that the user named, such as Dist, may be a cost that would go unused.
    named = [each for each in variables_of(move) if not each.name.startswith("_")]
    spare = next(
        (each for each in named if named.count(each) == 1 and each not in (STATE, NEXT)), None
    )
    has_cost = COST in named

    def refuse(role: str, state: State, message: str) -> None:
        cause = message.replace(f"{program_name}:", "")
        raise InputError(f"{places[role]}: the {role} for {prolog_text(state)} raised: {cause}")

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

    program_name = program.module
    program.register(refuse, "bridge_refuse", arity=3)
    program.register(refuse_move, "bridge_refuse_move", arity=4)
    program.register(refuse_estimate, "bridge_refuse_estimate", arity=2)
    program.assertz(_RAISED)
    cost, unused = (COST, "none") if has_cost else (1, spare or "none")
    program.assertz(_MOVE, Move=move, State=STATE, Next=NEXT, Cost=cost, Spare=unused)
    program.assertz(_ESTIMATE, Estimate=estimate or "fail", State=STATE, H=H)
    if goal.name == "=" and goal.args[0] == STATE:  # a pattern becomes a fact
        program.assertz(Term("bridge_goal", goal.args[1]))
    else:
        program.assertz(Term(":-", Term("bridge_goal", STATE), goal))


def _place(program: Program, path: Any, call: Term | None) -> str:
    found = call and program.once("predicate_property(Call, line_count(Line))", Call=call)
    return f"{path}:{found['Line']}" if found else str(path)
