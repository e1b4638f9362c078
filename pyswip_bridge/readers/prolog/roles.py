"""The usual names of a problem's parts, and what an option that names one stands for."""

from typing import Any, NamedTuple

from pyswip_bridge.bridge.terms import Term, Var, prolog_text, variables_of
from pyswip_bridge.errors import InputError, PrologError
from pyswip_bridge.language import _, later, translated
from pyswip_bridge.readers import names
from pyswip_bridge.readers.prolog.reader import COST, NEXT, STATE, H, Reader


class Role(NamedTuple):
    title: str
    usual: names.UsualNames
    arguments: list[Var]
    arities: tuple[int, ...]
    if_absent: str


SUCCESSOR = Role(
    "successor", names.SUCCESSOR, [STATE, NEXT, COST], (3, 2), later("no successor was found")
)
GOAL = Role("goal", names.GOAL_TEST, [STATE], (1,), later("no goal was found"))
HEURISTIC = Role("heuristic", names.HEURISTIC, [STATE, H], (2,), later("no heuristic was found"))
START = Role("start", names.START, [STATE], (1,), later("no start was found"))


def fitting(reader: Reader, role: Role, among: list[str] | None = None) -> list[Term]:
    """A call of each predicate that has a name and an arity for the role."""
    return [
        Term(name, *role.arguments[:arity])
        for name in among or role.usual.predicates
        for arity in role.arities
        if (name, arity) in reader.defined
    ]


def named(reader: Reader, role: Role, term: Any) -> list[Term]:
    """What an option stands for, if it is a name, name/arity or a call with State in it."""
    match term:
        case str(name):
            return fitting(reader, role, [name])
        case Term("/", (str(name), int(arity))):
            return [call for call in fitting(reader, role, [name]) if len(call.args) == arity]
        case Term(name, args):
            used = set(variables_of(term))
            is_visible = reader.program.once("predicate_property(Call, visible)", Call=term)
            if used >= set(role.arguments[: min(role.arities)]) and is_visible is not None:
                return [term]
            is_plain = len(used) == len(args) and all(
                isinstance(each, Var) and not each.name.startswith("_") for each in args
            )
            if is_plain and len(args) in role.arities and (name, len(args)) in reader.defined:
                # As in road(A, Cost, B): the user's own names take the roles that are left.
                left = (each for each in role.arguments if each not in args)
                return [Term(name, *(a if a in role.arguments else next(left) for a in args))]
    return []


def given(reader: Reader, role: Role, option: str) -> list[Term]:
    if found := named(reader, role, parse(reader, role, option)):
        return found
    raise missing(
        reader,
        role,
        _("{option} is not defined, or lacks the variables that it needs", option=option),
    )


def parse(reader: Reader, role: Role, text: str) -> Any:
    try:
        return reader.program.parse(text)
    except PrologError as error:
        reason = error.message.splitlines()[0]
        raise InputError(
            _(
                "--{option} {text} is no Prolog term ({reason}); "
                "a name with spaces needs Prolog's quotes",
                option=role.title,
                text=text,
                reason=reason,
            )
        ) from None


def missing(reader: Reader, role: Role, cause: str | None = None) -> InputError:
    candidates = fitting(reader, role, [*dict(reader.defined)])
    example = prolog_text(Term("name", *role.arguments))
    if role is GOAL:
        advice = _(
            "Give --goal a state, a pattern or a name, or a call such as '{form}'", form=example
        )
    else:
        advice = _(
            "Give --{option} a name, or a call such as '{form}'", option=role.title, form=example
        )
    return InputError(
        _(
            "{path}: {cause}. Candidates: {candidates}. {advice}",
            path=reader.path,
            cause=cause or translated(role.if_absent),
            candidates=listed(candidates) or _("none"),
            advice=advice,
        )
    )


def listed(calls: list[Term]) -> str:
    return ", ".join(f"{call.name}/{len(call.args)}" for call in calls)
