"""Reads the model that a submission states, once for all the parts of an exercise."""

from typing import Any

from pyswip_bridge.errors import InputError
from pyswip_bridge.marking.models.model import Asked, NoMovesError, NotWrittenError, SubmittedModel
from pyswip_bridge.marking.models.prolog_model import prolog_model
from pyswip_bridge.readers.options import Options
from pyswip_bridge.search.problem import State
from pyswip_bridge.search.walk import Walk
from pyswip_bridge.student.prolog.submission import PrologSubmission
from pyswip_bridge.student.python.submission import PythonSubmission, error_text
from pyswip_bridge.student.python.values import unpacked
from pyswip_bridge.student.submission import Ended, Submission, Verdict


def model_of(
    submission: Submission, options: Options | None = None, asked: Asked | None = None
) -> SubmittedModel:
    """The loaded submission's model. Raises InputError if it cannot be read with certainty."""
    if SubmittedModel not in submission.cache:
        try:
            submission.cache[SubmittedModel] = _read(
                submission, options or Options(), asked or Asked()
            )
        except InputError as error:
            submission.cache[SubmittedModel] = error
    found: SubmittedModel | InputError = submission.cache[SubmittedModel]
    if isinstance(found, InputError):
        raise found
    return found


def _read(submission: Submission, options: Options, asked: Asked) -> SubmittedModel:
    if isinstance(submission, PrologSubmission):
        return prolog_model(submission, options, asked)
    assert isinstance(submission, PythonSubmission)
    return _in_python(submission, asked)


class _ChildWalk(Walk):
    """Follows the walk that the child makes of a Python model; see student/python/model_walk.py."""

    def __init__(self, submission: PythonSubmission, start: State) -> None:
        self._submission, self._states = submission, [start]
        super().__init__(self._states)

    def _expand(self, numbers: range) -> None:
        reply = self._submission.ask("model", step="expand", first=numbers.start, stop=numbers.stop)
        if "error" in reply:
            raise Ended(Verdict.ERROR, _python_fault(reply))
        self._states += map(unpacked, reply["new_states"])
        self.arcs += ([(target, cost) for target, cost in arcs] for arcs in reply["arcs"])
        self.goals.update(reply["goals"])


def _in_python(submission: PythonSubmission, asked: Asked) -> SubmittedModel:
    reply = submission.ask("model", step="read", expects_costs=asked.has_costs)
    if "error" in reply:
        raise InputError(_python_fault(reply))
    if "not_written" in reply:
        raise NotWrittenError
    if "no_moves" in reply:
        raise NoMovesError(reply["no_moves"])
    walk = _ChildWalk(submission, unpacked(reply["start"]))
    model = SubmittedModel(walk, _python_text, reply["successor"], reply["heuristic"])
    model.lacks_costs = asked.has_costs and not reply["has_costs"]
    model.is_one_of_several = reply["is_one_of_several"]
    return model


def _python_text(state: State) -> str:
    return state if isinstance(state, str) else repr(state)


def _python_fault(reply: dict[str, Any]) -> str:
    return error_text(reply["error"]).replace("InputError: ", "", 1)
