"""The part that marks a heuristic: on every state of a problem, and by what it saves."""

from dataclasses import dataclass, replace
from math import inf
from pathlib import PurePath
from typing import Any

from pyswip_bridge.bridge.terms import Var
from pyswip_bridge.errors import InputError
from pyswip_bridge.heuristics.audit import audit_of
from pyswip_bridge.heuristics.explored import Explored
from pyswip_bridge.language import _
from pyswip_bridge.marking.part import Mark, Part, Wishes, starter_of
from pyswip_bridge.readers.load import load_problem
from pyswip_bridge.readers.prolog.roles import HEURISTIC
from pyswip_bridge.search.limits import MAX_AUDITED_STATES, Budget, collecting_rarely
from pyswip_bridge.search.problem import Cost
from pyswip_bridge.search.solve import solve
from pyswip_bridge.search.words import number
from pyswip_bridge.student.submission import Bounds, Ended, Submission, Text
from pyswip_bridge.verify.difference import shortened

_BATCH = 5000
_STARTS = 5  # at each of four distances


@dataclass(kw_only=True)
class HeuristicPart(Part):
    problem: str
    start: str | None = None
    goal: str | None = None
    seed: int = 1

    seconds = 120

    def statement(self) -> str:
        return _(
            "Write a heuristic for {problem} that never overestimates. The fewer nodes A* expands "
            "with it, the better.",
            problem=PurePath(self.problem).name,
        )

    def starter(self, language: str) -> str:
        return starter_of(
            self.statement(), language, "h(State, H)" if language == "prolog" else "h(state)"
        )

    def prepare(self, wishes: Wishes) -> None:
        problem = load_problem(self.problem, start=self.start, goal=self.goal)
        self._problem = replace(problem, heuristic=None)
        with collecting_rarely():
            self._space = Explored(self._problem, Budget(MAX_AUDITED_STATES, 300))
        if self._space.reason:
            raise InputError(
                _(
                    "{problem} is too large to judge a heuristic on: {reason}",
                    problem=self.problem,
                    reason=self._space.reason,
                )
            )
        starts = self._space.seeded_starts(_STARTS, self.seed).values()
        self._starts = [state for each in starts for state in each]

    def context(self) -> str:
        return self._problem.prolog_context()

    def mark(self, submission: Submission, texts: list[Text], wishes: Wishes) -> Mark:
        suffix = "/2" if submission.language == "prolog" else ""
        names = [wishes.entry.partition("/")[0]] if wishes.entry else HEURISTIC.usual_names.split()
        if not (
            name := next((each for each in names if each + suffix in submission.defined), None)
        ):
            message = _(
                "{entry} is not defined; see --entry. It defines: {names}",
                entry=names[0] + suffix,
                names=", ".join(submission.defined) or _("nothing"),
            )
            return Mark(
                "review" if submission.routines() and not wishes.entry else "error", message
            )
        try:
            mark = self._judged(self._estimates(submission, name))
        except Ended as end:
            mark = Mark(end.verdict, str(end))
        return mark._replace(entry=name + suffix)

    def _estimates(self, submission: Submission, name: str) -> list[Cost]:
        states, found = self._space.states, []
        spell = self._problem.to_term if submission.language == "prolog" else lambda state: state
        for first in range(0, len(states), _BATCH):
            batch = states[first : first + _BATCH]
            outcomes = submission.apply(name, [[spell(state), Var()] for state in batch], Bounds())[
                0
            ]
            for state, (answers, end, error) in zip(batch, outcomes, strict=True):
                h: Any = answers[0] if answers else 0  # as in `solve`, where a table has no entry
                h = h[0] if answers and submission.language == "prolog" else h
                h = inf if h == "inf" else h
                if end != "done" or not isinstance(h, (int, float)) or not h > -inf:
                    fault = error or _("{value} is not a number", value=shortened(h))
                    fault = _("a run that does not end") if end == "endless" else fault
                    at = self._problem.label(state)
                    raise Ended("error", _("at {state}: {fault}", state=at, fault=fault))
                found.append(h)
        return found

    def _judged(self, estimates: list[Cost]) -> Mark:
        audit, label = audit_of(self._space, estimates), self._problem.label
        if example := audit.overestimate:
            message = _(
                "not admissible: h overestimates on {count:,} of {states:,} states",
                count=audit.overestimates,
                states=audit.states,
            )
            at_most = f"h ≤ {number(example.distance)}"
            return Mark(
                "fail", message, None, label(example.state), at_most, f"h = {number(example.h)}"
            )
        if min(estimates) < 0:
            state = self._space.states[estimates.index(min(estimates))]
            got = f"h = {number(min(estimates))}"
            return Mark("fail", _("an estimate is negative"), None, label(state), "h ≥ 0", got)
        if not any(estimates):
            return Mark("fail", _("h is 0, or has no answer, for every state"))
        message = _("admissible and consistent")
        if drop := audit.drop:
            message = _(
                "admissible, but not consistent: from {state} to {other}, "
                "h falls from {h} to {next_h}",
                state=label(drop.state),
                other=label(drop.next_state),
                h=number(drop.h),
                next_h=number(drop.next_h),
            )
        table = dict(zip(self._space.states, estimates, strict=True))
        problems = (
            replace(self._problem, start=s, heuristic=table.__getitem__) for s in self._starts
        )
        expansions = sum(solve(each, "a-star", timeout=None).expanded for each in problems)
        return Mark("pass", message, expansions=expansions)
