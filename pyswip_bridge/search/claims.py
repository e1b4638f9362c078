"""What may be said of a finished search: that its answer is the best, or that there is none."""

from math import inf

from pyswip_bridge.errors import LimitReached
from pyswip_bridge.language import _
from pyswip_bridge.search.algorithms import Algorithm
from pyswip_bridge.search.limits import Budget
from pyswip_bridge.search.problem import Answer, Problem
from pyswip_bridge.search.walk import ProblemWalk


def guarantee_of(problem: Problem, algorithm: Algorithm) -> str | None:
    """What the first answer is known to be, "cheapest" or "fewest moves", and else None."""
    if not (algorithm.promise and _has_safe_estimates(problem, algorithm)):
        return None
    if problem.playback and problem.playback.missed_move(problem.start):
        return None
    return algorithm.promise if problem.has_costs else "fewest moves"


def has_another_cost(problem: Problem, answer: Answer) -> bool:
    """Whether the file's own search reckons otherwise, so that it may find another path cheaper."""
    playback = problem.playback
    return playback is not None and problem.has_costs and playback.gives_another_cost(answer)


def refuse_if_moves_were_missed(problem: Problem) -> None:
    """A file whose own search makes a move that we lack may have a solution after all."""
    if problem.playback and (missed := problem.playback.missed_move(problem.start)):
        state, child = map(problem.label, missed)
        cause = _("it moves from {state} to {other}, and we do not", state=state, other=child)
        raise problem.playback.refusal(cause, problem.start)


def why_no_solution(
    problem: Problem, algorithm: Algorithm, max_depth: float | None, budget: Budget
) -> str:
    if budget.expanded <= 1 and not any(True for _move in problem.successors(problem.start)):
        return _("the start, {start}, has no successors", start=problem.label(problem.start))
    if max_depth is not None and _has_states_past(problem, max_depth, budget.timeout):
        return _("none within depth {depth} (--max-depth); a deeper one may exist", depth=max_depth)
    if budget.ruled_out and not _has_safe_estimates(problem, algorithm):
        return _(
            "the heuristic rules out {state} with an infinite estimate, and no goal can be "
            "reached without such a state",
            state=problem.label(budget.ruled_out[0]),
        )
    return _("no goal can be reached from the start")


def _has_states_past(problem: Problem, depth: float, timeout: float) -> bool:
    """Whether a depth limit hid some state. One that only cut a cycle short hid none."""
    if depth == inf:
        return False
    budget = Budget(None, timeout)
    walk = ProblemWalk(problem, budget)
    try:
        with budget.spending():
            for _level in range(int(depth) + 1):
                walk.extend(len(walk.states))
                if walk.is_whole:
                    return False
    except LimitReached:
        pass  # there were more states than we could look at
    return True


def _has_safe_estimates(problem: Problem, algorithm: Algorithm) -> bool:
    return not algorithm.informed or problem.heuristic in (None, problem.admissible)
