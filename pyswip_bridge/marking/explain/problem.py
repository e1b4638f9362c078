"""The problem that a submission states, and whether its heuristic is admissible on it."""

from math import inf

from pyswip_bridge.errors import InputError
from pyswip_bridge.heuristics.distances import true_distances
from pyswip_bridge.language import _, plural
from pyswip_bridge.marking.explain.finding import Finding, Kind, finding_from, finding_on
from pyswip_bridge.marking.explain.prolog_checks import PrologChecks
from pyswip_bridge.marking.explain.searches import Shortest, said_by
from pyswip_bridge.marking.hints import Slip
from pyswip_bridge.marking.models.admissibility import on_own_model
from pyswip_bridge.marking.models.model import NoMovesError, SubmittedModel
from pyswip_bridge.marking.models.submitted import model_of
from pyswip_bridge.marking.part import Mark
from pyswip_bridge.marking.searches import FoundSearch
from pyswip_bridge.search.words import number
from pyswip_bridge.student.entries import own_runs
from pyswip_bridge.student.in_place import has_unit_costs
from pyswip_bridge.student.prolog.submission import PrologSubmission
from pyswip_bridge.student.submission import Ended, Submission, Text, Verdict

_USUAL_NAMES = {
    "prolog": "start(State), move(State, Next), goal(State)",
    "python": "start, successors(state), is_goal(state)",
}
_PROMISE_THE_BEST = ("a-star", "ida-star", "rbfs")
_INFORMED = ("greedy", *_PROMISE_THE_BEST)
_MOST_STATES = 20_000  # a second or two; `audit` goes further


class StatedProblem:
    """Making it walks the problem of the loaded submission. A limit on the walk is no fault."""

    def __init__(
        self, submission: Submission, texts: list[Text], searches: list[FoundSearch]
    ) -> None:
        self._submission, self._texts, self._searches = submission, texts, searches
        self.description = _("The file's problem could not be walked.")
        self.heuristic: str | None = None  # what is said of it, if the problem has one
        self.shortest: Shortest | None = None
        self.findings: list[Finding] = []
        try:
            self._walk()
        except NoMovesError:
            self.description = _("No problem was found in the file.")
        except InputError:
            self.description = _(
                "No one problem could be read from the file. To have it read, define {names}.",
                names=_USUAL_NAMES[submission.language],
            )
        except Ended as end:
            # A search may cope with what a walk cannot, such as a state with a variable in it.
            copes = any(each.is_right or each.slip is Slip.NO_CYCLE_CHECK for each in searches)
            if end.verdict is Verdict.LIMIT or copes:
                self.description += " " + _("Looking further stopped here: {why}.", why=end)
            else:
                self.findings.append(finding_from(Kind.CRASH, str(end), texts))

    def _walk(self) -> None:
        submission = self._submission
        if isinstance(submission, PrologSubmission):
            lacking = PrologChecks(submission, self._texts).left_to_the_problem()
            if names := ", ".join(lacking):
                self.description = _("The file leaves {names} to a problem.", names=names)
                return
        model = model_of(submission)
        model.walk.extend(_MOST_STATES)
        start = _(
            "The problem starts at {start}, and its moves are {successor}.",
            start=model.label(0),
            successor=model.successor,
        )
        self.description = f"{start} {self._extent_of(model)}"
        self._judge_heuristic(model)

    def _extent_of(self, model: SubmittedModel) -> str:
        """Sentences on the model's size and, if it was walked whole, on its best solution.

        A search may ask more of a path than the moves do, so no claim is made about the search.
        """
        walk = model.walk
        if not walk.is_whole:
            return _("It has more states than the {count:,} looked at.", count=_MOST_STATES)
        size = plural("It has {count:,} state.", "It has {count:,} states.", len(walk.states))
        least = true_distances(walk)[0]
        if least == inf:
            if not any(run.has_succeeded for run in own_runs(self._submission)):
                message = _("no goal can be reached from the start; look at the moves and the goal")
                self.findings.append(Finding(Kind.PROBLEM, message))
            return size
        self.shortest = Shortest(model.label(0).strip("'"), least, _is_of_unit_costs(model))
        if not self.shortest.has_unit_costs:
            cheapest = _("By these moves alone, a goal costs {cost} at least.", cost=number(least))
            return f"{size} {cheapest}"
        solution = plural(
            "By these moves alone, the nearest goal is {count} move away.",
            "By these moves alone, the nearest goal is {count} moves away.",
            int(least),
        )
        return f"{size} {solution}"

    def _judge_heuristic(self, model: SubmittedModel) -> None:
        mark = on_own_model(self._submission, model, most_states=_MOST_STATES).mark
        may_be_no_heuristic = mark.verdict == Verdict.REVIEW and mark.hint
        name = mark.entry
        if not name or may_be_no_heuristic or self._lacks_costs(model):
            return
        if mark.verdict == Verdict.FAIL and not mark.case:  # a marker's objection, but no fault
            mark = Mark(Verdict.PASS, _("admissible, but 0 for every state"))
        words = _("The estimate {name}: {verdict}", name=name, verdict=said_by(mark))
        self.heuristic = words
        if mark.verdict == Verdict.ERROR or (
            mark.verdict == Verdict.FAIL and self._must_be_admissible()
        ):
            found = finding_from(Kind.HEURISTIC, words, self._texts)
            if found.line is None:
                found = finding_on(Kind.HEURISTIC, words, self._texts, self._submission, name)
            self.findings.append(found)

    def _lacks_costs(self, model: SubmittedModel) -> bool:
        """Whether it was read from a search that ignores the costs which another one counts."""
        has_costs = not all(map(has_unit_costs, own_runs(self._submission)))
        return has_costs and _is_of_unit_costs(model)

    def _must_be_admissible(self) -> bool:
        """Whether it must. It need not if only searches that promise no best path use it."""
        users = [
            each.judged_as
            for each in self._searches
            if each.judged_as in _INFORMED or (each.own_run and each.own_run.estimates)
        ]
        return not users or any(each in _PROMISE_THE_BEST for each in users)


def _is_of_unit_costs(model: SubmittedModel) -> bool:
    return all(cost == 1 for arcs in model.walk.arcs for _target, cost in arcs)
