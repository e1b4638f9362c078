"""The part that marks any predicate or function against the teacher's, on the teacher's cases."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import Any, Literal

from pyswip_bridge.bridge.program import parse_term
from pyswip_bridge.bridge.terms import Term, Var, prolog_text, variables_of
from pyswip_bridge.errors import InputError, PrologError
from pyswip_bridge.files import read_text
from pyswip_bridge.language import _
from pyswip_bridge.marking.function_answers import (
    ANSWERS_SHOWN,
    as_lists,
    functors_in,
    lacking_from,
)
from pyswip_bridge.marking.hints import Slip, hint, not_defined, source_reached_by
from pyswip_bridge.marking.part import Mark, Part, Wishes, starter_of
from pyswip_bridge.student.files import new_submission
from pyswip_bridge.student.submission import (
    Bounds,
    Ended,
    Ending,
    Outcome,
    Submission,
    Text,
    Verdict,
)
from pyswip_bridge.verify.difference import shortened

_MOST_ANSWERS = 5040  # of one case: the permutations of seven things
_INFERENCE_LIMIT = 5_000_000  # for one case; a few seconds
_VERDICTS = {Ending.DONE: Verdict.FAIL, Ending.ENDLESS: Verdict.LIMIT}  # for a case that goes wrong
_REFERENCE_SECONDS = 60  # the teacher's code runs once for the class, so it may be slow


@dataclass(kw_only=True)
class FunctionPart(Part):
    """A case is a goal. A Python function is given its arguments, less the unbound ones."""

    cases: list[str]
    reference: str = ""
    answers: Literal["all", "first"] = "all"
    expected: list[str] | None = None  # in a handout: each case's answers, as a Prolog list

    def __post_init__(self) -> None:
        if not (self.reference or self.expected):
            raise InputError(_("the key {key} is missing", key="reference"))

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
        if self.reference:
            self._expected = self._answers_of_reference()
            return
        try:
            self._expected = [*map(parse_term, self.expected or [])]
        except PrologError as error:
            raise InputError(f"expected: {error}") from None
        if [*map(type, self._expected)] != [list] * len(self.cases):
            raise InputError(_("expected must have a list of answers for each case"))

    def handout(self) -> dict[str, Any]:
        keys = super().handout() | {"expected": [*map(prolog_text, self._expected)]}
        del keys["reference"]
        return keys

    def _answers_of_reference(self) -> list[list[Any]]:
        try:
            with closing(new_submission(self.reference, is_own=True)) as reference:
                reference.allow(_REFERENCE_SECONDS)
                reference.load([Text(self.reference, read_text(self.reference))])
                if message := self._absence(reference, self._cases[0].name):
                    raise Ended(Verdict.ERROR, message)
                outcomes = [self._outcome(reference, goal.name, goal) for goal in self._cases]
        except Ended as end:
            raise InputError(f"{self.reference}: {end}") from None
        for case, goal, outcome in zip(self.cases, self._cases, outcomes, strict=True):
            if outcome.end is not Ending.DONE:
                raise InputError(f"{self.reference}: {case}: {_got(goal, outcome)}")
            if len(outcome.answers) > _MOST_ANSWERS:
                message = _(
                    '{case} has over {most:,} answers; give a smaller case, or answers = "first"',
                    case=case,
                    most=_MOST_ANSWERS,
                )
                raise InputError(f"{self.reference}: {message}")
        return [outcome.answers for outcome in outcomes]

    def mark(self, submission: Submission, texts: list[Text], wishes: Wishes) -> Mark:
        name = (wishes.entry or self._cases[0].name).partition("/")[0]
        if message := self._absence(submission, name):
            return Mark(Verdict.ERROR, message)
        entry = self._entry(submission, name)
        for case, goal, expected in zip(self.cases, self._cases, self._expected, strict=True):
            outcome = self._outcome(submission, name, goal)
            if submission.language == "python" and (functors := functors_in(expected)):
                # Python has no terms. A tuple of a term's arguments is its plainest likeness.
                if len(functors) == 1 and _is_all_of(as_lists(expected), outcome):
                    continue
                if outcome.end is Ending.DONE:
                    return _unwritable(case, goal, expected, outcome)._replace(entry=entry)
            lacking, extra = (
                lacking_from(expected, outcome.answers),
                lacking_from(outcome.answers, expected),
            )
            if outcome.end is Ending.DONE and not (lacking or extra):
                continue
            if len(outcome.answers) > _MOST_ANSWERS and not extra:  # they repeat, and more may come
                message = _(
                    "it gives over {most:,} answers to {case}", most=_MOST_ANSWERS, case=case
                )
                return Mark(Verdict.LIMIT, message, entry=entry)
            source = source_reached_by(submission, entry)
            return Mark(
                _VERDICTS.get(outcome.end, Verdict.ERROR),
                hint=hint(Slip.OTHER, source, submission.language, name),
                case=case,
                expected=_listed(goal, expected, lacking),
                got=_got(goal, outcome, extra),
                entry=entry,
            )
        return Mark(Verdict.PASS, entry=entry)

    def _entry(self, submission: Submission, name: str) -> str:
        return f"{name}/{len(self._cases[0].args)}" if submission.language == "prolog" else name

    def _absence(self, submission: Submission, name: str) -> str | None:
        if self._entry(submission, name) in submission.defined:
            return None
        return not_defined(self._entry(submission, name), submission)

    def _outcome(self, submission: Submission, name: str, goal: Term) -> Outcome:
        """Its answers to the goal. Each is a list, with a value for each variable of the goal."""
        outputs = len(set(variables_of(goal)))
        most = _MOST_ANSWERS + 1 if self.answers == "all" and outputs else 1
        bounds = Bounds(most, _INFERENCE_LIMIT)
        (outcome,) = submission.apply(name, [list(goal.args)], bounds)[0]
        if submission.language == "prolog":
            return outcome
        if not outputs:  # a test
            return outcome._replace(answers=[[] for each in outcome.answers if each])
        given = [each for each in outcome.answers if each is not None]
        return outcome._replace(answers=[[each] if outputs == 1 else each for each in given])


def _is_all_of(expected: list[Any], outcome: Outcome) -> bool:
    differs = lacking_from(expected, outcome.answers) or lacking_from(outcome.answers, expected)
    return outcome.end is Ending.DONE and not differs


def _unwritable(case: str, goal: Term, expected: list[Any], outcome: Outcome) -> Mark:
    message = _("the reference's answers hold Prolog terms, which Python has no one way to write")
    listed = _listed(goal, expected, ())
    return Mark(Verdict.REVIEW, message, case=case, expected=listed, got=_got(goal, outcome))


def _got(goal: Term, outcome: Outcome, extra: Sequence[Any] = ()) -> str:
    if outcome.end is not Ending.DONE:
        return outcome.error or _("a run that does not end")
    return _listed(goal, outcome.answers, extra)


def _listed(goal: Term, answers: list[Any], unmatched: Sequence[Any]) -> str:
    """Of many answers, those that the other side lacks are the ones to show."""
    names = [*map(prolog_text, dict.fromkeys(variables_of(goal)))]
    has_more = len(answers) > ANSWERS_SHOWN
    texts = [
        ", ".join(f"{name} = {shortened(value)}" for name, value in zip(names, each, strict=False))
        if isinstance(each, list)
        else shortened(each)
        for each in (unmatched if has_more and unmatched else answers[:ANSWERS_SHOWN])
    ]
    return "; ".join([*(text or "true" for text in texts), *["..."] * has_more]) or "false"
