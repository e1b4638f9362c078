"""Finds which predicates of a Prolog file are its moves, goal, heuristic and start."""

from typing import Any, NamedTuple

from pyswip_bridge.bridge.program import Program
from pyswip_bridge.bridge.terms import Term, Var, prolog_text, variables_of
from pyswip_bridge.errors import InputError, PrologError

STATE, NEXT, COST, H = Var("State"), Var("Next"), Var("Cost"), Var("H")


class Role(NamedTuple):
    title: str
    usual_names: str
    arguments: list[Var]
    arities: tuple[int, ...]


SUCCESSOR = Role(
    "successor",
    "после s move go edge arc successor succ next next_state step link road connected "
    "ход шаг дуга ребро переход",
    [STATE, NEXT, COST],
    (3, 2),
)
GOAL = Role("goal", "цель goal is_goal goal_state final final_state", [STATE], (1,))
HEURISTIC = Role("heuristic", "h heuristic эвристика", [STATE, H], (2,))
START = Role("start", "старт start начало initial initial_state init", [STATE], (1,))


class Roles:
    def __init__(self, program: Program, path: Any) -> None:
        self.program, self.path = program, path
        self.defined = program.predicates()

    def fitting(self, role: Role, names: list[str] | None = None) -> list[Term]:
        """A call of each predicate that has a name and an arity for the role."""
        return [
            Term(name, *role.arguments[:arity])
            for name in names or role.usual_names.split()
            for arity in role.arities
            if (name, arity) in self.defined
        ]

    def usual(self, role: Role) -> list[Term]:
        """The arities of the one usual name that the file defines."""
        found = self.fitting(role)
        if len({call.name for call in found}) > 1:
            raise InputError(
                f"{self.path}: several predicates could be the {role.title}: "
                f"{_listed(found)}; choose one with --{role.title}"
            )
        return found

    def named(self, role: Role, term: Any) -> list[Term]:
        """What an option stands for, if it is a name, name/arity or a call with State in it."""
        match term:
            case str(name):
                return self.fitting(role, [name])
            case Term("/", (str(name), int(arity))):
                return [call for call in self.fitting(role, [name]) if len(call.args) == arity]
            case Term(name, args):
                used = set(variables_of(term))
                if used >= set(role.arguments[: min(role.arities)]) and self._exists(term):
                    return [term]
                is_plain = len(used) == len(args) and all(
                    isinstance(each, Var) and not each.name.startswith("_") for each in args
                )
                if is_plain and len(args) in role.arities and (name, len(args)) in self.defined:
                    # As in road(A, Cost, B): the user's own names take the roles that are left.
                    left = (each for each in role.arguments if each not in args)
                    return [Term(name, *(a if a in role.arguments else next(left) for a in args))]
        return []

    def _exists(self, call: Term) -> bool:
        return self.program.once("predicate_property(Call, visible)", Call=call) is not None

    def chosen(self, role: Role, option: str | None) -> list[Term]:
        if option is None:
            return self.usual(role)
        if found := self.named(role, self.parse(role, option)):
            return found
        raise self.missing(role, f"{option} is not defined, or lacks the variables that it needs")

    def parse(self, role: Role, text: str) -> Any:
        try:
            return self.program.parse(text)
        except PrologError as error:
            reason = error.message.splitlines()[0]
            raise InputError(
                f"--{role.title} {text} is no Prolog term ({reason}); "
                "a name with spaces needs Prolog's quotes"
            ) from None

    def missing(self, role: Role, cause: str | None = None) -> InputError:
        candidates = self.fitting(role, [*dict(self.defined)])
        form = prolog_text(Term("name", *role.arguments))
        also = "a state, a pattern or " if role is GOAL else ""
        return InputError(
            f"{self.path}: {cause or f'no {role.title} was found under the usual names'}. "
            f"Candidates: {_listed(candidates) or 'none'}. "
            f"Give --{role.title} {also}a name, or a call such as '{form}'"
        )


def _listed(calls: list[Term]) -> str:
    return ", ".join(f"{call.name}/{len(call.args)}" for call in calls)
