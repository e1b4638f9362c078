"""What submission.pl reports of a signature or of a run on our graphs, as Python values."""

from dataclasses import replace
from typing import Any

from pyswip_bridge.bridge.terms import Term
from pyswip_bridge.student.prolog.messages import outcome_of, predicate_name
from pyswip_bridge.student.prolog.texts import Texts
from pyswip_bridge.student.submission import (
    Asked,
    Call,
    Event,
    EventKind,
    Record,
    Role,
    Signature,
    located,
)

_ANY_ROLE = (
    Role.OUT,
    Role.START,
    Role.GOAL,
    Role.PATH,
    Role.QUEUE,
    Role.EMPTY_LIST,
    Role.ZERO,
    Role.DEPTH,
)
_ROLES_BY_NAME = {
    "Start": (Role.START, Role.PATH),
    "Candidate": (Role.PATH,),
    "Goal": (Role.GOAL,),
    "MaxDepth": (Role.DEPTH,),
}


def signature_of(found: list[Any]) -> Signature:
    number, slots, traits, running = found
    return Signature(
        handle=number,
        slots=(_ANY_ROLE,) * slots,
        running=frozenset(map(predicate_name, running)),
        has_start="start" in traits,
        has_goal="goal" in traits,
        has_costs="costs" in traits,
        is_as_promised="book" in traits,
        lacks_problem="lacks_problem" in traits,
    )


def written_signature_of(found: list[Any], variables: list[str]) -> Signature:
    """The signature of a call that is written out, whose variables' names give their roles."""
    slots = tuple(_ROLES_BY_NAME.get(name, (Role.OUT,)) for name in variables)
    return replace(signature_of(found), slots=slots, has_start=True, has_goal=True)


def changed_call(call: Call, found: list[Any]) -> Call:
    """The same call, of the submission as it is built for another signature."""
    new = signature_of(found)
    return Call(replace(call.signature, handle=new.handle, running=new.running), call.roles)


def record_of(texts: Texts, ending: Any, printed: str, report: list[Any]) -> Record:
    expanded, asked, found, raised = report
    outputs, end, error = outcome_of(ending)
    error_line, error_file = texts.line_at(raised if end.is_error else "nowhere")
    events = []
    for kind, node, place, origin, figure in found:
        line, file = texts.line_at(place)
        events.append(Event(EventKind(kind), node, line, origin, figure, file))
    is_undefined = isinstance(ending, Term) and ending.name == "undefined"
    return Record(
        outputs,
        end,
        located(error, error_line, error_file),
        printed,
        expanded,
        frozenset(map(Asked, asked)),
        events,
        undefined=predicate_name(ending.args[0]) if is_undefined else None,
        error_line=error_line,
        error_file=error_file,
    )
