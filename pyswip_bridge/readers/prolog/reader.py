"""A loaded Prolog file, as reader.pl sees it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from pyswip_bridge.bridge import wire
from pyswip_bridge.bridge.program import Program
from pyswip_bridge.bridge.terms import Term, Var, prolog_text, variables_of, with_leaves
from pyswip_bridge.search.limits import seconds_left
from pyswip_bridge.search.problem import Move, State
from pyswip_bridge.search.states import as_state
from pyswip_bridge.search.walk import plain_walk

# A step, a goal test or an estimate is a Prolog goal over these variables.
STATE, NEXT, COST, H = Var("State"), Var("Next"), Var("Cost"), Var("H")
TARGET = Var("_Target")
_STEPS = Var("_Steps")
Goal = Any

_MOST_ANSWERS = 200  # of a goal on trial; no usual state has so many moves
_STATES_WALKED = 300  # enough for the whole of a usual puzzle, and quick


class Search(NamedTuple):
    """One of the file's own searches."""

    driver: Term  # Name/Arity
    starts: Sequence[State] = ()
    step: Goal | None = None
    doubt: Any = None  # why it has no step
    target_test: Goal | None = None  # the goal test with TARGET in it, if it is told where to go
    targets: Sequence[Any] = ()  # where the file tells it to go
    fixed_goals: Sequence[Goal] = ()  # the goal tests, if it takes no single target

    @property
    def has_goal(self) -> bool:
        return bool(self.targets or self.fixed_goals)


class Rules(NamedTuple):
    """A problem, as it has been read."""

    start: State
    step: Goal
    goal: Goal
    estimate: Goal | None


class Relation(NamedTuple):
    name: str
    arity: int
    has_rules: bool
    is_called: bool


class Walk(NamedTuple):
    arcs: dict[State, list[Move]]
    is_whole: bool


class Reader:
    def __init__(self, program: Program, path: Any, text: str = "") -> None:
        """The queries in `text`, in directives or in comments, count as calls that it makes."""
        self.program, self.path = program, path
        self._module = program.attach(Path(__file__).with_suffix(".pl"))
        self.defined = sorted((name, arity) for name, arity in self.ask("defined"))
        self.holds("keep_queries", wire.source(text))
        self.searches = [_search(*found.args) for found in self.ask("searches")]

    def ask(self, name: str, *inputs: Any) -> Any:
        """The last argument of one of reader.pl's predicates, or None if it fails."""
        result = Var("Result")
        found = self._call(Term(name, *inputs, result), Out=result)
        return None if found is None else found["Found"]

    def holds(self, name: str, *inputs: Any) -> bool:
        return self._call(Term(name, *inputs), Out=0) is not None

    def _call(self, goal: Term, **given: Any) -> dict[str, Any] | None:
        call = Term(":", self._module, goal)
        return self.program.once("Call, Found = Out", Call=call, timeout=seconds_left(), **given)

    @cached_property
    def relations(self) -> list[Relation]:
        """The predicates that can be tried unasked, and are no search."""
        found = [Relation(*each) for each in self.ask("relations")]
        return [each for each in found if not self.starts_a_search(each.name, each.arity)]

    def starts_a_search(self, name: str, arity: int) -> bool:
        predicate = Term("/", name, arity)
        return any(self.holds("passes_on", predicate, each.driver) for each in self.searches)

    def base_steps(self, closure: Term) -> list[Goal]:
        """The moves of a predicate that is their transitive closure, and none for any other."""
        found = self._call(
            Term("base_steps", closure, STATE, NEXT, _STEPS), Out=[STATE, NEXT, _STEPS]
        )
        if found is None:
            return []
        *ends, steps = found["Found"]
        return [_renamed(step, ends, [STATE, NEXT]) for step in steps]

    def used_by(self, goal: Goal) -> set[Term]:
        return set(self.ask("used", goal))

    def answers(self, template: Any, goal: Goal, state: State = STATE) -> list[Any] | None:
        """The goal's answers, or None if it raises an error or runs on."""
        found: list[Any] | None = self.ask("answers", template, bound(state, goal), _MOST_ANSWERS)
        return found

    def moves(self, step: Goal, state: State) -> list[Move] | None:
        cost = COST if COST in variables_of(step) else 1
        found = self.answers([NEXT, cost], step, state)
        return None if found is None else [(as_state(child), cost) for child, cost in found]

    def walk(self, step: Goal, start: State, most: int = _STATES_WALKED) -> Walk:
        """The moves from the states nearest to the start."""
        arcs: dict[State, list[Move]] = {}

        def children(state: State) -> list[State]:
            moves = None if any(variables_of(state)) else self.moves(step, state)
            if moves is None:
                raise _StepFailedError
            arcs[state] = moves
            return [child for child, _cost in moves]  # a step on trial may give any cost

        walk = plain_walk(start, children)
        with suppress(_StepFailedError):
            walk.extend(most)
        return Walk(arcs, walk.is_whole)


class _StepFailedError(Exception):
    """The step raises an error or runs on, or the state has a variable in it."""


def bound(state: State, goal: Goal) -> Term:
    return Term(",", Term("=", STATE, state), goal)


def text_of(goal: Goal, blanks: bool = True) -> str:
    """A goal as an option would give it."""
    counts = Counter(variables_of(goal))
    spelled = {variable: variable.name for variable in (STATE, NEXT, COST, H)}
    letters = _letters()
    for variable, count in counts.items():
        if variable not in spelled:
            spelled[variable] = next(letters) if count > 1 or not blanks else "_"

    def rename(leaf: Any) -> Any:
        if isinstance(leaf, Var):
            name, leaf = spelled[leaf], Var()
            leaf.name = name
        return leaf

    return prolog_text(with_leaves(goal, rename))


def pattern_of(goal: Goal) -> Any:
    """The pattern, if the goal test is only State = Pattern, and else None."""
    is_pattern = isinstance(goal, Term) and goal.name == "=" and goal.args[0] == STATE
    return goal.args[1] if is_pattern else None


def goal_option(goal: Goal) -> str:
    """A goal test as --goal would give it."""
    return text_of(goal if pattern_of(goal) is None else pattern_of(goal))


def _letters() -> Iterator[str]:
    for suffix in ["", *map(str, range(1, 1000))]:
        yield from (letter + suffix for letter in "ABCDEFGIJKLMNOPQRSTUVWXYZ")


def _search(driver: Term, step: Term, starts: list[Any], ends: Any) -> Search:
    search = Search(driver, [*map(as_state, starts)])
    if step.name == "doubt":
        search = search._replace(doubt=step.args[0])
    else:
        search = search._replace(step=_renamed(step.args[3], step.args[:3], [STATE, NEXT, COST]))
    if ends == "none":
        return search
    state, test, targets, values = ends.args
    if len(targets) == 1:
        target_test = _renamed(test, [state, *targets], [STATE, TARGET])
        return search._replace(target_test=target_test, targets=[each[0] for each in values])
    goals = [_renamed(test, [state, *targets], [STATE, *each]) for each in values]
    return search._replace(fixed_goals=goals)


def _renamed(goal: Goal, old: Sequence[Any], new: Sequence[Any]) -> Goal:
    renaming = {one: other for one, other in zip(old, new, strict=True) if isinstance(one, Var)}
    return with_leaves(goal, lambda leaf: renaming.get(leaf, leaf))


def aimed_at(target_test: Goal, target: Any) -> Goal:
    return _renamed(target_test, [TARGET], [target])
