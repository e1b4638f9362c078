"""The part that marks a search, and the starter that it gives."""

from dataclasses import dataclass

from pyswip_bridge.errors import PrologError
from pyswip_bridge.language import _
from pyswip_bridge.marking.choice import Choice
from pyswip_bridge.marking.hints import misspelt, source_of
from pyswip_bridge.marking.part import Mark, Part, Wishes, starter_of
from pyswip_bridge.marking.task import Task
from pyswip_bridge.marking.trial_mark import with_replay
from pyswip_bridge.student.submission import Submission, Text, Verdict


@dataclass(kw_only=True)
class SearchPart(Task, Part):
    def needs_costs(self) -> bool:
        return self.has_costs

    @property
    def _has_own_problem(self) -> bool:
        """Whether the student writes the problem too, so that the check promises no names."""
        return any(part.asks_for_model for part in self.all_parts)

    @property
    def problem_has_costs(self) -> bool:
        return any(part.asks_for_model and part.needs_costs() for part in self.all_parts)

    @property
    def _searches(self) -> list["SearchPart"]:
        return [part for part in self.all_parts if isinstance(part, SearchPart)]

    def starter(self, language: str) -> str:
        is_prolog = language == "prolog"
        heads = [self.prolog[0] if is_prolog else self.python]
        informed = [part for part in self._searches if part.takes_heuristic]
        is_asked_for = any(part.asks_for_heuristic for part in self.all_parts)
        if self._has_own_problem and informed and informed[0] is self and not is_asked_for:
            heads.append("h(State, H)" if is_prolog else "h(state)")
        given = self._given_in_prolog() if is_prolog else self._given_in_python()
        return starter_of(f"{self.statement()} {given}", language, *heads)

    def _given_in_prolog(self) -> str:
        rules = "после(Node, Next, Cost)" if self.moves_have_costs else "после(Node, Next)"
        rules += ", h(Node, H)" if self.takes_heuristic else ""
        if self._has_own_problem:
            return _("Use your own {rules} and цель(Node).", rules=rules)
        return _("The check supplies {rules}, цель(Node) and принадлежит(X, List).", rules=rules)

    def _given_in_python(self) -> str:
        if self.moves_have_costs or self._has_own_problem:
            moves = _("successors(node) gives pairs (next node, cost).")
        else:
            moves = _("successors(node) gives the next nodes.")
        rest = _("Yield each path as a list. Only the standard library can be imported.")
        return f"{moves} {rest}"

    def mark(self, submission: Submission, texts: list[Text], wishes: Wishes) -> Mark:
        if submission.language == "prolog":
            source = source_of(submission, frozenset(submission.defined))
            if slip := misspelt(source, " ".join(self.prolog)):
                return Mark(Verdict.ERROR, _("a name of the task's is misspelt"), slip)
        submission.are_book_names_promised = not self._has_own_problem
        other_methods = {part.method for part in self._searches}
        try:
            mark, trial = Choice(self, submission, wishes.entry, other_methods).chosen()
        except PrologError:  # its own errors are recorded in its runs, so this one is ours
            submission.is_reusable = False
            return Mark(Verdict.REVIEW, _("the check could not follow this search; read the code"))
        has_a_case = mark.verdict not in (Verdict.PASS, Verdict.REVIEW)
        return (
            with_replay(mark, trial, texts)
            if trial and has_a_case and wishes.wants_replays
            else mark
        )
