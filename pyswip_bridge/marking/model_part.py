"""The part that marks a student's model of a problem against the teacher's."""

from collections import Counter
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from pyswip_bridge.errors import InputError, LimitReached, Undecided
from pyswip_bridge.language import _, plural
from pyswip_bridge.marking.models import model_of
from pyswip_bridge.marking.part import Mark, Part, Wishes, commented, starter_of
from pyswip_bridge.readers.load import load_problem
from pyswip_bridge.readers.options import Options
from pyswip_bridge.readers.prolog.queried import PrologProblem
from pyswip_bridge.search.limits import Budget
from pyswip_bridge.search.problem import Cost, Move, Problem, State
from pyswip_bridge.search.results import Result
from pyswip_bridge.search.solve import solve
from pyswip_bridge.search.states import plain, same_cost, same_state
from pyswip_bridge.search.words import number
from pyswip_bridge.student.submission import Submission, Text

_MOST_STATES = 5000  # compared one by one, the nearest to the start first


class _Parting(NamedTuple):
    state: State
    expected: str
    got: str
    hint: str


@dataclass(kw_only=True)
class ModelPart(Part):
    reference: str
    start: str | None = None
    goal: str | None = None
    successor: str | None = None

    seconds = 30

    def statement(self) -> str:
        return _("State the problem: its start, its moves and its goal.")

    def starter(self, language: str) -> str:
        if language == "prolog":
            heads = "старт(State)", "после(State, Next)", "цель(State)"
            return starter_of(self.statement(), language, *heads)
        words = _("successors(state) gives pairs (next state, cost).")
        rules = starter_of(words, language, "successors(state)", "is_goal(state)")
        return f"{commented(self.statement(), language)}\n\nstart = ...\n\n{rules}"

    def prepare(self, wishes: Wishes) -> None:
        loaded = self._loaded(wishes.options)
        self._best = solve(loaded, "a-star")
        if self._best.status == "limit":
            raise InputError(f"{self.reference}: {self._best.reason}")
        self._reference, self._moves = loaded, _nearest_moves(loaded)
        self._goals = set(filter(loaded.is_goal, self._moves))

    def _loaded(self, given: Options) -> Problem:
        """The command's options are for the students' files, unless the reference needs them."""
        load = partial(load_problem, self.reference, heuristic="none")
        try:
            return load(start=self.start, goal=self.goal, successor=self.successor)
        except InputError:
            return load(
                start=self.start or given.start,
                goal=self.goal or given.goal,
                successor=self.successor or given.successor,
            )

    def mark(self, submission: Submission, texts: list[Text], wishes: Wishes) -> Mark:
        try:
            with Budget(None, submission.seconds).spending():
                model = model_of(submission, wishes.options, plain(self._reference.start))
                return self._judged(model, submission)._replace(entry=model.name)
        except LimitReached:
            raise submission.late() from None
        except Undecided as doubt:
            return Mark("review", str(doubt))
        except InputError as error:
            return Mark("review" if submission.defined else "error", str(error))

    def _judged(self, model: Problem, submission: Submission) -> Mark:
        best = solve(model, "a-star", timeout=submission.seconds)
        if best.status == "limit":
            raise LimitReached
        is_matched = self._same(model, self._reference.start, model.start)
        parting = self._parting(model) if is_matched else None
        costs = _(
            "at best it gives {got}, against {expected}",
            got=_size(best),
            expected=_size(self._best),
        )
        is_as_cheap = _is_same_best(best, self._best)
        # The starts may look alike though the states are written another way, as with jugs swapped.
        if parting and not (is_as_cheap and _shape(model) == _shape(self._reference)):
            message = _("the moves were compared state by state")
            state = self._reference.label(parting.state)
            shown = message if is_as_cheap else f"{message}; {costs}"
            return Mark("fail", shown, parting.hint, state, parting.expected, parting.got)
        if is_matched and not parting and is_as_cheap:
            return Mark(
                "pass",
                plural(
                    "the moves agree on {count:,} state",
                    "the moves agree on {count:,} states",
                    len(self._moves),
                ),
            )
        message = _(
            "its states cannot be matched with the reference's, so only the best cost was judged"
        )
        if is_as_cheap:
            return Mark("pass", message)
        path = " → ".join(map(model.label, (best.path or [])[:30]))
        return Mark(
            "fail", message, None, None, _size(self._best), f"{_size(best)}: {path}".rstrip(": ")
        )

    def _same(self, model: Problem, ours: State, theirs: State) -> bool:
        if isinstance(model, PrologProblem) and isinstance(self._reference, PrologProblem):
            return same_state(ours, theirs) or same_state(ours, _bare(theirs))
        return (
            same_state(theirs, ours)
            if isinstance(model, PrologProblem)
            else same_state(ours, theirs)
        )

    def _parting(self, model: Problem) -> _Parting | None:
        """The state nearest to the start at which the two differ."""
        twins = {self._reference.start: model.start}
        for state, ours in self._moves.items():
            if model.is_goal(twins[state]) != (state in self._goals):
                words = [_("no goal"), _("a goal")]
                is_goal = state in self._goals
                return _Parting(
                    state, words[is_goal], words[not is_goal], _("The goal test differs.")
                )
            # Whether moves lead on from a goal is left open.
            theirs = [] if state in self._goals else _real_moves(model, twins[state])
            pairs = [(a, b) for a in ours for b in theirs if self._is_same_move(model, a, b)]
            extra = [move for move in theirs if all(move is not b for _a, b in pairs)]
            lacking = [move for move in ours if all(move is not a for a, _b in pairs)]
            if extra or lacking:
                hint = (
                    _("The reference forbids the move to {moves}.", moves=_listed(model, extra))
                    if extra
                    else _(
                        "The move to {moves} is missing.", moves=_listed(self._reference, lacking)
                    )
                )
                return _Parting(state, _listed(self._reference, ours), _listed(model, theirs), hint)
            for (child, _cost), (twin, _same_cost) in pairs:
                twins.setdefault(child, twin)
        return None

    def _is_same_move(self, model: Problem, ours: Move, theirs: Move) -> bool:
        return same_cost(ours[1], theirs[1]) and self._same(model, ours[0], theirs[0])


def _bare(state: State) -> State:
    """Without its functor, so that s(3,3,l) matches state(3,3,l)."""
    return getattr(state, "args", state)


def _real_moves(problem: Problem, state: State) -> list[Move]:
    """A move that changes nothing, or repeats another, makes no difference to a search."""
    return [move for move in dict.fromkeys(problem.successors(state)) if move[0] != state]


def _nearest_moves(problem: Problem) -> dict[State, list[Move]]:
    moves: dict[State, list[Move]] = {}
    waiting = [problem.start]
    for state in waiting:
        if state not in moves and len(moves) < _MOST_STATES:
            moves[state] = [] if problem.is_goal(state) else _real_moves(problem, state)
            waiting += [child for child, _cost in moves[state]]
    return moves


def _shape(problem: Problem) -> Counter[tuple[int, tuple[Cost, ...]]]:
    """How many states there are at each depth, with moves of which costs."""
    moves, depths = _nearest_moves(problem), {problem.start: 0}
    for state, onward in moves.items():
        for child, _cost in onward:
            depths.setdefault(child, depths[state] + 1)
    last = max(map(depths.__getitem__, moves)) + (len(moves) < _MOST_STATES)
    costs = {state: tuple(sorted(cost for _child, cost in each)) for state, each in moves.items()}
    return Counter((depths[state], costs[state]) for state in moves if depths[state] < last)


def _is_same_best(one: Result, other: Result) -> bool:
    if one.cost is None or other.cost is None:
        return one.cost == other.cost
    return same_cost(one.cost, other.cost)


def _size(result: Result) -> str:
    if result.path is None or result.cost is None:
        return _("no solution")
    moves = plural("{count:,} move", "{count:,} moves", len(result.path) - 1)
    is_unit = result.cost == len(result.path) - 1
    return moves if is_unit else _("{moves}, cost {cost}", moves=moves, cost=number(result.cost))


def _listed(problem: Problem, moves: list[Move]) -> str:
    names = (problem.label(to) + f" ({number(cost)})" * (cost != 1) for to, cost in moves)
    return ", ".join(names) or _("no moves")
