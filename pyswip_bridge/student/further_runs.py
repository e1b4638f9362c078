"""Further runs of a search on its author's problem, each disturbed in another way."""

from collections.abc import Iterator
from math import ceil

from pyswip_bridge.student.disturbance import Disturbance
from pyswip_bridge.student.submission import OwnRun, Submission

_MOST_RUNS = 30  # on a small puzzle, only one run in ten may meet a second way to a state
# In moves. Low estimates let the cost of a path matter, and high ones lead a search astray.
_HIGHEST_ESTIMATES = (4, 12, 2, 30)


def further_runs(submission: Submission, run: OwnRun) -> Iterator[OwnRun]:
    """Each is made when it is first asked for. Half of the time is left for the rest of a mark."""
    costs = [cost for moves in run.moves.values() for _child, cost in moves]
    usual_cost = sum(costs) / len(costs) if costs else 1
    for seed in range(1, _MOST_RUNS + 1):
        key = further_runs, id(run), seed
        if key not in submission.cache:
            if submission.deadline.seconds_left() < submission.seconds / 2:
                return
            highest = ceil(usual_cost * _HIGHEST_ESTIMATES[(seed - 1) % len(_HIGHEST_ESTIMATES)])
            submission.cache[key] = submission.further_run(run, Disturbance(seed, max(highest, 1)))
        if further := submission.cache[key]:
            yield further
