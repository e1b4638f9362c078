"""The part that marks a student's model of a problem against the teacher's."""

from dataclasses import dataclass
from functools import cached_property
from math import inf

from pyswip_bridge.errors import InputError
from pyswip_bridge.heuristics.distances import true_distances
from pyswip_bridge.language import _, plural
from pyswip_bridge.marking.models.comparison import (
    Agreement,
    Difference,
    Evidence,
    another_model_from_our_start,
    compare_models,
    doubt_about,
)
from pyswip_bridge.marking.models.model import NotWrittenError, SubmittedModel
from pyswip_bridge.marking.models.part import PartWithReference, Source
from pyswip_bridge.marking.models.prolog_model import without_file_name
from pyswip_bridge.marking.models.reference import Reference, has_costs
from pyswip_bridge.marking.models.submitted import model_of
from pyswip_bridge.marking.part import Mark, Wishes, commented, starter_of
from pyswip_bridge.readers.prolog.walk import walk_of
from pyswip_bridge.search.problem import Cost
from pyswip_bridge.search.states import same_cost
from pyswip_bridge.search.walk import Arc, StateGraph
from pyswip_bridge.search.words import number
from pyswip_bridge.student.submission import Submission, Text, Verdict

_STATES_SEEN_FOR_COSTS = 5000  # a model whose moves all cost 1 this far is taken to have no costs
_MOST_SHOWN = 30  # states in a way, or moves in a list


@dataclass(kw_only=True)
class ModelPart(PartWithReference):
    reference: str = ""
    successor: str | None = None

    seconds = 60  # enough to walk the 8-puzzle
    asks_for_model = True
    source_key = "reference"

    @property
    def source(self) -> Source:
        return Source(self.reference, self.start, self.goal, self.successor)

    def needs_costs(self) -> bool:
        return self._has_costs

    @cached_property
    def _has_costs(self) -> bool:
        if self.stored:
            return has_costs(self._reference.graph.arcs[:_STATES_SEEN_FOR_COSTS])
        try:
            walk = walk_of(self.teachers_problem, past_goals=False)
        except InputError:  # a starter is printed without the options that the file may need
            return False
        walk.extend(_STATES_SEEN_FOR_COSTS)
        return has_costs(walk.arcs)

    def statement(self) -> str:
        return _(
            "State the problem: its start, its moves and its goal. Write a state in any way that "
            "you like."
        )

    def starter(self, language: str) -> str:
        if language == "prolog":
            move = "после(State, Next, Cost)" if self.moves_have_costs else "после(State, Next)"
            return starter_of(self.statement(), language, "старт(State)", move, "цель(State)")
        words = _("successors(state) gives pairs (next state, cost).")
        rules = starter_of(words, language, "successors(state)", "is_goal(state)")
        return f"{commented(self.statement(), language)}\n\nstart = ...\n\n{rules}"

    def mark(self, submission: Submission, texts: list[Text], wishes: Wishes) -> Mark:
        try:
            model = model_of(submission, wishes.options, self.teachers.asked)
        except NotWrittenError as error:
            return Mark(Verdict.FAIL, str(error))
        except InputError as error:
            return Mark(Verdict.REVIEW, without_file_name(error), self._how_to_state_it(submission))
        mark = _judged(self.teachers, model)._replace(entry=model.successor)
        if mark.verdict != Verdict.REVIEW and (doubt := doubt_about(self.teachers, model)):
            hint = self._how_to_state_it(submission)
            return mark._replace(verdict=Verdict.REVIEW, message=doubt, hint=hint)
        return mark

    def _how_to_state_it(self, submission: Submission) -> str:
        names = "start, successors(state), is_goal(state)"
        if submission.language == "prolog":
            cost = ", Cost" if self.moves_have_costs else ""
            names = f"старт(State), после(State, Next{cost}), цель(State)"
        return _("State the whole problem apart from the search, as {names}.", names=names)


def _judged(reference: Reference, model: SubmittedModel) -> Mark:
    agreement, partition, difference = compare_models(reference, model)
    if agreement is Agreement.UNFINISHED:
        return _unfinished(reference, model, int(partition.horizon))
    if difference is None:
        count = len(reference.graph.states)
        message = plural(
            "the moves agree on {count:,} state", "the moves agree on {count:,} states", count
        )
        if count != len(model.walk.states):
            message += _(", which it writes as {count:,}", count=len(model.walk.states))
        return Mark(Verdict.PASS, message)
    shown = _shown(reference, model, difference)
    agrees_at_start = difference.evidence is Evidence.SPELLING and difference.meeting.pair.before
    if model.borrows_start and not agrees_at_start:
        return shown._replace(verdict=Verdict.REVIEW, message=another_model_from_our_start())
    if agreement is Agreement.DEAD_ENDS:
        message = _(
            "it differs only by moves after which no goal can be reached; if it tests a state on "
            "leaving it, test the next state instead"
        )
        return shown._replace(verdict=Verdict.REVIEW, message=message)
    if agreement is Agreement.OTHER_COUNTS:
        message = _(
            "it behaves like the reference, but has another number of moves here; that is right "
            "only if one of the two takes symmetric states for one state"
        )
        return shown._replace(verdict=Verdict.REVIEW, message=message)
    return shown._replace(message=_("it is not the reference's model") + _best(reference, model))


def _unfinished(reference: Reference, model: SubmittedModel, depth: int) -> Mark:
    message = _(
        "it agrees with the reference up to the depth {depth:,}, and the rest was not compared",
        depth=depth - 1,
    )
    if reference.too_large:
        hint = _("The reference is too large to walk: {reason}.", reason=reference.too_large)
    else:
        hint = _(
            "It has more than {count:,} states, and the reference has {expected:,}. Does a state "
            "hold a count of moves, or the path so far?",
            count=len(model.walk.arcs),
            expected=len(reference.graph.states),
        )
    return Mark(Verdict.REVIEW, message, hint)


def _shown(reference: Reference, model: SubmittedModel, difference: Difference) -> Mark:
    """A failing mark with the shortest way to the difference, and what each model has there."""
    pair = difference.meeting.pair
    way = [model.label(each.other) for each in pair.way()]
    if len(way) > _MOST_SHOWN:
        way[1 : 2 - _MOST_SHOWN] = ["…"]
    if difference.meeting.goals_differ:
        hint = _("The goal test differs.")
        is_goal = pair.one in reference.graph.goals
        expected, got = (_("a goal"), _("no goal")) if is_goal else (_("no goal"), _("a goal"))
    else:
        hint = _odd_moves(reference, model, difference)
        right, own = reference.graph.moves(pair.one), model.walk.moves(pair.other)
        shows_costs = has_costs([right, own])
        expected, got = _listed(reference, right, shows_costs), _listed(model, own, shows_costs)
    return Mark(
        Verdict.FAIL,
        hint=hint,
        case=" → ".join(way),
        expected=_("at {state}: {fault}", state=reference.label(pair.one), fault=expected),
        got=_("at {state}: {fault}", state=model.label(pair.other), fault=got),
    )


def _odd_moves(reference: Reference, model: SubmittedModel, difference: Difference) -> str:
    _shared, lacking, extra = difference.meeting.moves
    if len(lacking) == len(extra) and _costs(lacking) != _costs(extra):
        return _(
            "The costs differ: {got}, against {expected}.",
            got=", ".join(map(number, _costs(extra))),
            expected=", ".join(map(number, _costs(lacking))),
        )
    if difference.evidence is Evidence.NONE:
        pair = difference.meeting.pair
        return _(
            "The number of moves differs: {got}, against {expected}.",
            got=len(model.walk.moves(pair.other)),
            expected=len(reference.graph.moves(pair.one)),
        )
    owner, odd = (model, extra) if extra else (reference, lacking)
    moves = _listed(owner, odd, shows_costs=has_costs([odd]))
    if difference.evidence is Evidence.SPELLING:
        if extra:
            return _("The reference forbids the move to {moves}.", moves=moves)
        return _("The move to {moves} is missing.", moves=moves)
    if extra:
        return _("The reference seems to forbid the move to {moves}.", moves=moves)
    return _("The move to {moves} seems to be missing.", moves=moves)


def _costs(moves: list[Arc]) -> list[Cost]:
    return sorted(cost for _to, cost in moves)


def _listed(model: Reference | SubmittedModel, moves: list[Arc], shows_costs: bool) -> str:
    texts = [
        f"{model.label(to)} ({number(cost)})" if shows_costs else model.label(to)
        for to, cost in moves[:_MOST_SHOWN]
    ]
    if len(moves) > _MOST_SHOWN:
        texts.append("…")
    return ", ".join(texts) or _("no moves")


def _best(reference: Reference, model: SubmittedModel) -> str:
    """Words about the two best solutions, if both are known and they differ."""
    if not (reference.graph.is_whole and model.walk.is_whole):
        return ""
    expected, got = reference.distances[0], true_distances(model.walk)[0]
    if same_cost(expected, got):
        return ""
    return "; " + _(
        "at best it gives {got}, against {expected}",
        got=_solution(model.walk, got),
        expected=_solution(reference.graph, expected),
    )


def _solution(graph: StateGraph, cost: Cost) -> str:
    if cost == inf:
        return _("no solution")
    if not has_costs(graph.arcs):
        return plural("{count:,} move", "{count:,} moves", int(cost))
    return _("the cost {cost}", cost=number(cost))
