"""The problem that a submission states, and whether its heuristic is admissible on it."""

from math import inf

from pyswip_bridge.errors import InputError
from pyswip_bridge.heuristics.distances import true_distances
from pyswip_bridge.language import _, plural
from pyswip_bridge.marking.explain.finding import Finding, Kind, finding_at, finding_from
from pyswip_bridge.marking.explain.searches import place_of, said_by
from pyswip_bridge.marking.models.admissibility import on_own_model
from pyswip_bridge.marking.models.submitted import NoMovesError, SubmittedModel, model_of
from pyswip_bridge.search.words import number
from pyswip_bridge.student.submission import Ended, Submission, Text, Verdict

_MOST_STATES = 20_000  # a second or two; `audit` goes further


class StatedProblem:
    """`lacking` are the predicates that the file leaves to a problem. May raise Ended."""

    def __init__(self, submission: Submission, texts: list[Text], lacking: list[str]) -> None:
        self._submission, self._texts, self._lacking = submission, texts, lacking
        self._model: SubmittedModel | None = None
        self.findings: list[Finding] = []

    def description(self) -> str:
        if self._lacking:
            return _("The file leaves {names} to a problem.", names=", ".join(self._lacking))
        try:
            model = model_of(self._submission)
            model.walk.extend(_MOST_STATES)
        except NoMovesError:
            return _("No problem was found in the file.")
        except InputError:
            return _("The file's problem could not be read with certainty; `solve` says why.")
        except Ended as end:
            if self._submission.deadline.has_passed():
                return _("The file's problem could not be walked in the time allowed.")
            self.findings.append(finding_from(Kind.RUN, str(end), self._texts))
            return _("The file's problem could not be walked.")
        self._model = model
        start = _(
            "The problem starts at {start}, and its moves are {successor}.",
            start=model.label(0),
            successor=model.successor,
        )
        return f"{start} {_size_of(model)} {_solution_of(model)}".rstrip()

    def heuristic(self) -> str | None:
        """None if the file has no heuristic, or no problem that was walked."""
        if not self._model:
            return None
        mark = on_own_model(self._submission, self._model, most_states=_MOST_STATES).mark
        if not mark.entry or (mark.verdict == Verdict.REVIEW and mark.hint):  # it may be no h
            return None
        words = _("The heuristic {name}: {verdict}", name=mark.entry, verdict=said_by(mark))
        if mark.verdict == Verdict.ERROR:
            self.findings.append(finding_from(Kind.RUN, words, self._texts))
        elif mark.verdict == Verdict.FAIL and mark.case:  # h = 0 is admissible, if of no use
            place = place_of(self._submission, mark.entry, self._texts)
            found = Finding(Kind.HEURISTIC, words)
            self.findings.append(
                finding_at(Kind.HEURISTIC, words, self._texts, *place) if place else found
            )
        return words


def _size_of(model: SubmittedModel) -> str:
    count = len(model.walk.states)
    if model.walk.is_whole:
        return plural("It has {count:,} state.", "It has {count:,} states.", count)
    return _("It has more states than the {count:,} that were looked at.", count=_MOST_STATES)


def _solution_of(model: SubmittedModel) -> str:
    """Only a whole walk shows that there is none, or which is the best."""
    walk = model.walk
    if not walk.is_whole:
        return ""
    least = true_distances(walk)[0]
    if least == inf:
        return _("No goal can be reached.")
    if all(cost == 1 for arcs in walk.arcs for _target, cost in arcs):
        return plural(
            "A shortest solution has {count} move.",
            "A shortest solution has {count} moves.",
            int(least),
        )
    return _("A cheapest solution costs {cost}.", cost=number(least))
