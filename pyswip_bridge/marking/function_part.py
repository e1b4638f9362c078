"""The part that marks any predicate or function against the teacher's, on the teacher's cases."""

from contextlib import closing
from dataclasses import dataclass
from typing import Any, Literal

from pyswip_bridge.bridge.program import parse_term
from pyswip_bridge.bridge.terms import Term, Var, prolog_text, variables_of
from pyswip_bridge.errors import InputError, PrologError
from pyswip_bridge.files import read_text
from pyswip_bridge.language import _
from pyswip_bridge.marking.hints import hint
from pyswip_bridge.marking.part import Mark, Part, Wishes, starter_of
from pyswip_bridge.student.files import new_submission
from pyswip_bridge.student.submission import Bounds, Ended, Outcome, Submission, Text
from pyswip_bridge.verify.difference import first_difference, shortened

_MOST_ANSWERS = 200


@dataclass(kw_only=True)
class FunctionPart(Part):
    """A case is a goal. A Python function is given its arguments, less the unbound ones."""

    reference: str
    cases: list[str]
    answers: Literal["all", "first"] = "all"

    def statement(self) -> str:
        return _(
            "Define {name}, so that it answers goals such as {case}.",
            name=self._goals()[0].name,
            case=self.cases[0],
        )

    def starter(self, language: str) -> str:
        goal = self._goals()[0]
        inputs = [
            f"x{place}" for place, each in enumerate(goal.args, 1) if not isinstance(each, Var)
        ]
        every = [f"X{place}" for place in range(1, len(goal.args) + 1)]
        head = f"{goal.name}({', '.join(every if language == 'prolog' else inputs)})"
        words = self.statement()
        if language == "python":
            words += " " + _(
                "It is given the arguments that are not variables. Return the answer, or yield "
                "each answer if there may be several."
            )
        return starter_of(words, language, head)

    def _goals(self) -> list[Term]:
        try:
            goals = [*map(parse_term, self.cases)]
        except PrologError as error:
            raise InputError(_("a case is no Prolog goal: {error}", error=error)) from None
        signatures = {
            (goal.name, len(goal.args)) if isinstance(goal, Term) else None for goal in goals
        }
        if len(signatures) != 1 or None in signatures:
            raise InputError(_("the cases of a part must be goals of one predicate"))
        return goals

    def prepare(self, wishes: Wishes) -> None:
        self._cases = self._goals()
        self._expected = []
        try:
            with closing(new_submission(self.reference, is_own=True)) as submission:
                submission.allow(60)
                submission.load([Text(self.reference, read_text(self.reference))])
                if message := self._absence(submission, self._cases[0].name):
                    raise Ended("error", message)
                for case, goal in zip(self.cases, self._cases, strict=True):
                    outcome = self._outcome(submission, goal.name, goal)
                    if outcome.end != "done":
                        raise Ended("error", f"{case}: {_got(goal, outcome)}")
                    self._expected.append(outcome)
        except Ended as end:
            raise InputError(f"{self.reference}: {end}") from None

    def mark(self, submission: Submission, texts: list[Text], wishes: Wishes) -> Mark:
        name = (wishes.entry or self._cases[0].name).partition("/")[0]
        if message := self._absence(submission, name):
            return Mark("error", message)
        entry = self._entry(submission, name)
        for case, goal, expected in zip(self.cases, self._cases, self._expected, strict=True):
            outcome = self._outcome(submission, name, goal)
            if outcome.end != "done" or not _same_answers(outcome.answers, expected.answers):
                verdict = {"done": "fail", "endless": "limit"}.get(outcome.end, "error")
                found = hint([], texts[0].text, submission.language, name)
                return Mark(
                    verdict, None, found, case, _got(goal, expected), _got(goal, outcome), entry
                )
        return Mark("pass", entry=entry)

    def _entry(self, submission: Submission, name: str) -> str:
        return f"{name}/{len(self._cases[0].args)}" if submission.language == "prolog" else name

    def _absence(self, submission: Submission, name: str) -> str | None:
        if self._entry(submission, name) in submission.defined:
            return None
        return _(
            "{entry} is not defined; see --entry. It defines: {names}",
            entry=self._entry(submission, name),
            names=", ".join(submission.defined) or _("nothing"),
        )

    def _outcome(self, submission: Submission, name: str, goal: Term) -> Outcome:
        """Each answer is a list, with a value for each variable of the goal."""
        outputs = len(set(variables_of(goal)))
        bounds = Bounds(_MOST_ANSWERS if self.answers == "all" and outputs else 1, 5_000_000)
        (outcome,) = submission.apply(name, [list(goal.args)], bounds)[0]
        if submission.language == "prolog":
            return outcome
        if not outputs:  # a test
            return outcome._replace(answers=[[] for each in outcome.answers if each])
        given = [each for each in outcome.answers if each is not None]
        return outcome._replace(answers=[[each] if outputs == 1 else each for each in given])


def _same_answers(ours: list[Any], theirs: list[Any]) -> bool:
    """Their order and their repeats are left open."""

    def covers(these: list[Any], those: list[Any]) -> bool:
        return all(any(not first_difference(a, b, 1e-9) for a in these) for b in those)

    return covers(ours, theirs) and covers(theirs, ours)


def _got(goal: Term, outcome: Outcome) -> str:
    if outcome.end != "done":
        return outcome.error or _("a run that does not end")
    names = [*map(prolog_text, dict.fromkeys(variables_of(goal)))]
    texts = [
        ", ".join(f"{name} = {shortened(value)}" for name, value in zip(names, each, strict=False))
        if isinstance(each, list)
        else shortened(each)
        for each in outcome.answers[:6]
    ]
    return "; ".join(text or "true" for text in texts) or "false"
