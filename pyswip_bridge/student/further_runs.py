"""Further runs of a search on its author's problem, each disturbed in another way."""

from collections.abc import Iterator
from itertools import chain, islice, repeat
from math import ceil

from pyswip_bridge.student.disturbance import Disturbance
from pyswip_bridge.student.submission import OwnRun, Submission

_MOST_RUNS = 150  # on a small puzzle, only one run in twenty meets a cheaper way to a known state
_MOST_EXPANSIONS = 4000  # in all of them; a larger problem shows more in each run
# In moves. Low estimates let the cost of a path matter, and high ones lead a search astray.
_FIRST_RANGES = (4, 12, 2, 30)
_LATER_RANGE = 6  # with which cheaper ways turn up most often


def further_runs(submission: Submission, run: OwnRun) -> Iterator[OwnRun]:
    """Each is made when it is first asked for. They take at most half of the time that is left."""
    costs = [cost for moves in run.moves.values() for _child, cost in moves]
    usual_cost = sum(costs) / len(costs) if costs else 1
    ranges = chain(_FIRST_RANGES, repeat(_LATER_RANGE))
    expanded, seconds_kept = 0, submission.deadline.seconds_left() / 2
    for seed, in_moves in enumerate(islice(ranges, _MOST_RUNS), 1):
        key = further_runs, id(run), seed
        change = Disturbance(seed, max(ceil(usual_cost * in_moves), 1))
        if key not in submission.cache:
            if submission.deadline.seconds_left() <= seconds_kept:
                return
            submission.cache[key] = submission.further_run(run, change)
        if further := submission.cache[key]:
            if further.answer or not change.delays_the_goal:  # or else it knows its goal by h
                yield further
            expanded += len(further.expansions)
        if expanded > _MOST_EXPANSIONS:
            return
