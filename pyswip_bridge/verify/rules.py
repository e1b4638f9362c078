"""Checks a Prolog statement of a problem against a Python one whose states are written alike."""

from pyswip_bridge.language import _
from pyswip_bridge.search.limits import Budget
from pyswip_bridge.search.metered import Metered
from pyswip_bridge.search.problem import Problem
from pyswip_bridge.search.states import same_cost, same_state
from pyswip_bridge.search.walk import Arc, ProblemWalk
from pyswip_bridge.search.words import number
from pyswip_bridge.verify.pairing import Meeting, Pair, meetings


class RuleComparison:
    """Moves from a goal count only with `past_goals`, as only a later answer can take them."""

    def __init__(
        self, prolog: Problem, python: Problem, budget: Budget, *, past_goals: bool
    ) -> None:
        self._prolog, self._python, self._budget = prolog, python, budget
        self._python_heuristic = Metered(python, budget).heuristic
        self._in_prolog = ProblemWalk(prolog, past_goals=past_goals)
        self._in_python = ProblemWalk(python, budget, past_goals=past_goals)
        # The first state whose moves come in another order, or repeat. It is no difference between
        # the problems, but it explains one between the runs.
        self.other_order: list[str] = []

    def first_difference(self) -> list[str]:
        """Lines about the difference nearest to the start, if there is one. Raises LimitReached."""
        if not self._likeness(0, 0):
            starts = _(
                "the starts differ: Prolog has {term}, Python {state}",
                term=self._prolog.text(self._prolog.start),
                state=repr(self._python.start),
            )
            return [starts]
        with self._budget.spending():
            for meeting in meetings(self._in_prolog, self._in_python, self._likeness):
                self._budget.check_time()
                if lines := self._other_estimate(meeting.pair) or self._other_rules(meeting):
                    return lines
                self.other_order = self.other_order or self._other_order(meeting.pair)
        return []

    def _likeness(self, in_prolog: int, in_python: int) -> bool | None:
        term, state = self._in_prolog.states[in_prolog], self._in_python.states[in_python]
        return same_state(term, state) or None

    def _other_estimate(self, pair: Pair) -> list[str]:
        # No search asks for the start's estimate, and a table may leave it out.
        if not (pair.before and self._prolog.heuristic and self._python.heuristic):
            return []
        in_prolog = self._prolog.heuristic(self._in_prolog.states[pair.one])
        in_python = self._python_heuristic(self._in_python.states[pair.other])
        if same_cost(in_prolog, in_python):
            return []
        estimates = _(
            "at {state}, h is {prolog} in Prolog, {python} in Python",
            state=self._label(pair),
            prolog=in_prolog,
            python=in_python,
        )
        return [estimates]

    def _other_rules(self, meeting: Meeting) -> list[str]:
        if not meeting.differs:
            return []
        state = self._label(meeting.pair)
        if meeting.goals_differ:
            engine = "Prolog" if meeting.pair.one in self._in_prolog.goals else "Python"
            return [_("at {state}, only {engine} sees a goal", state=state, engine=engine)]
        in_prolog, in_python = self._listed(meeting.moves.only_in_one, meeting.moves.only_in_other)
        return [
            _("at {state}, the moves differ:", state=state),
            "  " + _("only in Prolog: {moves}", moves=in_prolog),
            "  " + _("only in Python: {moves}", moves=in_python),
        ]

    def _other_order(self, pair: Pair) -> list[str]:
        ours, theirs = self._in_prolog.arcs[pair.one], self._in_python.arcs[pair.other]
        state = self._label(pair)
        if len(ours) != len(theirs):
            heading = _("at {state}, a move changes nothing or repeats another:", state=state)
        elif all(
            self._likeness(one[0], other[0]) and same_cost(one[1], other[1])
            for one, other in zip(ours, theirs, strict=True)
        ):
            return []
        else:
            heading = _("at {state}, the same moves come in another order:", state=state)
        in_prolog, in_python = self._listed(ours, theirs)
        return [heading, f"  Prolog: {in_prolog}", f"  Python: {in_python}"]

    def _label(self, pair: Pair) -> str:
        return self._prolog.label(self._in_prolog.states[pair.one])

    def _listed(self, in_prolog: list[Arc], in_python: list[Arc]) -> tuple[str, str]:
        return (
            _moves_text(self._prolog, self._in_prolog, in_prolog),
            _moves_text(self._python, self._in_python, in_python),
        )


def _moves_text(problem: Problem, walk: ProblemWalk, moves: list[Arc]) -> str:
    texts = (
        _("{state} (cost {cost})", state=problem.label(walk.states[to]), cost=number(cost))
        for to, cost in moves
    )
    return ", ".join(texts) or _("none")
