"""The part that marks a heuristic: on every state of its author's model, and by what it saves."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import PurePath

from pyswip_bridge.bridge.terms import prolog_text
from pyswip_bridge.errors import InputError
from pyswip_bridge.heuristics.distances import seeded_starts
from pyswip_bridge.language import _
from pyswip_bridge.marking.models.admissibility import on_own_model, on_reference
from pyswip_bridge.marking.models.comparison import (
    Agreement,
    another_model_from_our_start,
    compare_models,
    doubt_about,
    most_states,
)
from pyswip_bridge.marking.models.model import NoMovesError, NotWrittenError
from pyswip_bridge.marking.models.part import PartWithReference, Source
from pyswip_bridge.marking.models.prolog_model import without_file_name
from pyswip_bridge.marking.models.submitted import model_of
from pyswip_bridge.marking.part import Mark, Wishes, starter_of
from pyswip_bridge.marking.search_part import SearchPart
from pyswip_bridge.search.algorithms import find_algorithm
from pyswip_bridge.search.problem import Cost, Problem
from pyswip_bridge.search.solve import solve
from pyswip_bridge.search.states import as_term
from pyswip_bridge.student.entries import own_runs
from pyswip_bridge.student.python.values import packed, unpacked
from pyswip_bridge.student.submission import Submission, Text, Verdict
from pyswip_bridge.verify.bisimulation import partners_of

_STARTS_AT_A_DISTANCE = 5  # enough to even out lucky ties, and few enough to be quick


@dataclass(kw_only=True)
class HeuristicPart(PartWithReference):
    problem: str = ""
    seed: int = 1

    seconds = 120
    asks_for_heuristic = True
    source_key = "problem"

    @property
    def source(self) -> Source:
        return Source(self.problem, self.start, self.goal)

    def statement(self) -> str:
        if self.stored or any(part.asks_for_model for part in self.all_parts):
            return _(
                "Write a heuristic that never overestimates. The fewer nodes A* expands with it, "
                "the better."
            )
        return _(
            "Write a heuristic for {problem} that never overestimates. The fewer nodes A* expands "
            "with it, the better.",
            problem=PurePath(self.problem).name,
        )

    def starter(self, language: str) -> str:
        words = self.statement()
        if not any(part.asks_for_model for part in self.all_parts):
            problem = self.teachers_problem
            start = repr(unpacked(packed(problem.start)))
            if language == "prolog":
                start = prolog_text(as_term(problem, problem.start))
            words += "\n\n" + _("A state is written as this one, the start: {state}", state=start)
        return starter_of(words, language, "h(State, H)" if language == "prolog" else "h(state)")

    def prepare(self, wishes: Wishes) -> None:
        super().prepare(wishes)
        if self.teachers.too_large:
            raise InputError(
                _(
                    "{problem} is too large to judge a heuristic on: {reason}",
                    problem=self.problem,
                    reason=self.teachers.too_large,
                )
            )
        if not self.teachers.graph.goals:
            raise InputError(
                _("there are no distances to audit: no goal can be reached from the start")
            )

    def mark(self, submission: Submission, texts: list[Text], wishes: Wishes) -> Mark:
        mark = self._mark(submission, texts, wishes)
        is_missing = mark.verdict == Verdict.FAIL and mark.entry is None
        if is_missing and (obstacle := _obstacle_to_its_run(submission)):
            message = _("no heuristic was found by its name, and its own run could not show one")
            return Mark(Verdict.REVIEW, message, obstacle)
        if is_missing and self._has_an_informed_search(submission, texts, wishes):
            hint = _("If the search works out its estimates itself, move that code into h.")
            return mark._replace(verdict=Verdict.REVIEW, hint=hint)
        return mark

    def _has_an_informed_search(
        self, submission: Submission, texts: list[Text], wishes: Wishes
    ) -> bool:
        """Whether a part that asks for an informed search has found one, or awaits review."""
        marks = (
            part.mark(submission, texts, wishes)
            for part in self.all_parts
            if isinstance(part, SearchPart) and find_algorithm(part.algorithm).informed
        )
        return any(mark.entry or mark.verdict == Verdict.REVIEW for mark in marks)

    def _mark(self, submission: Submission, texts: list[Text], wishes: Wishes) -> Mark:
        teachers = self.teachers
        try:
            model = model_of(submission, wishes.options, teachers.asked)
        except NoMovesError as no_moves:
            # Students who are to write the model have not been promised the teacher's clauses.
            may_borrow = not any(part.asks_for_model for part in self.all_parts)
            mark, h = on_reference(submission, texts, teachers, wishes.entry, may_borrow=may_borrow)
            is_blamed = mark.entry and not (h or may_borrow)
            if is_blamed and not isinstance(no_moves, NotWrittenError):
                # It may be right for states of its author's own, which are not the teacher's.
                why = _obstacle_to_its_run(submission) or without_file_name(no_moves)
                return _on_unread_model(why)._replace(entry=mark.entry)
            return mark._replace(expansions=self._expansions(h)) if h else mark
        except InputError as error:
            return _on_unread_model(without_file_name(error))
        mark, h = on_own_model(submission, model, wishes.entry, most_states(teachers))
        is_decided = mark.entry and mark.verdict in (Verdict.PASS, Verdict.FAIL)
        if is_decided and (doubt := doubt_about(teachers, model)):
            return _on_unread_model(doubt)._replace(entry=mark.entry)
        if is_decided and model.borrows_start and compare_models(teachers, model).difference:
            why = another_model_from_our_start()
            return _on_unread_model(why)._replace(entry=mark.entry)
        if not h:
            return mark
        comparison = compare_models(teachers, model)
        if comparison.agreement not in (Agreement.SAME, Agreement.FINER):
            return mark._replace(hint=_("It has no rank, since its graph is not the reference's."))
        # All are ranked on the teacher's graph, where moves come in one order and ties break alike.
        partners = partners_of(teachers.graph, model.walk, comparison.partition)
        return mark._replace(expansions=self._expansions([h[partner] for partner in partners]))

    def _expansions(self, h: list[Cost]) -> int:
        """How many states A* expands in the teacher's graph, from all the seeded starts."""
        graph = self.teachers.graph
        numbered = Problem(0, graph.arcs.__getitem__, graph.goals.__contains__, h.__getitem__)
        problems = (replace(numbered, start=start) for start in self._starts)
        return sum(solve(each, "a-star", timeout=None).expanded for each in problems)

    @cached_property
    def _starts(self) -> list[int]:
        drawn = seeded_starts(self.teachers.distances, _STARTS_AT_A_DISTANCE, self.seed)
        return [start for starts in drawn.values() for start in starts]


def _obstacle_to_its_run(submission: Submission) -> str | None:
    """Why its own run got to no search, as when it waits for the keyboard; or None."""
    own_runs(submission)
    return submission.obstacle


def _on_unread_model(why: str) -> Mark:
    message = _("a heuristic is judged on the file's own model, which could not be read")
    return Mark(Verdict.REVIEW, message, why)
