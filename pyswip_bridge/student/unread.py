"""Searches that no run could follow: which routines they may be, and what to add to the file."""

from pyswip_bridge.language import _
from pyswip_bridge.readers import names
from pyswip_bridge.student.entries import Entry, Finder, own_runs
from pyswip_bridge.student.submission import OwnRun, Routine, Submission

_PARTS_OF_A_PROBLEM = (names.SUCCESSOR, names.GOAL_TEST, names.HEURISTIC)


def may_be_searches(
    finder: Finder, known: frozenset[str], entries: list[Entry], *, has_others: bool
) -> list[Routine]:
    """The routines, apart from the `known` searches, that may be searches too.

    Beside other searches, whose `entries` show where the moves are, only one that uses those moves
    is suspected. In a file with none, or whose searches make their own moves, so is any loop that
    is no part of the problem.
    """
    has_others &= not any(run.has_hidden_costs for run in own_runs(finder.submission))
    moves = {
        name for each in entries for name in each.routine.reaches - each.call.signature.running
    }
    problem = [each for each in finder.routines if _states_the_problem(each)]
    within_problem = {name for each in problem for name in (each.name, *each.reaches)}
    known_loops = {each.name for each in finder.routines if each.loops and each.name in known}
    loops = {each.name for each in finder.routines if each.loops} - known - within_problem

    def is_suspect(routine: Routine) -> bool:
        if routine.name in known or not known_loops.isdisjoint(routine.reaches - moves):
            return routine in finder.near_misses and routine.name in loops
        if routine in finder.near_misses:
            return True
        is_refused = routine in finder.refusals
        return routine.name in loops and (
            is_refused or not has_others or bool(moves & routine.reaches)
        )

    return [*filter(is_suspect, finder.routines)]


def _states_the_problem(routine: Routine) -> bool:
    """A search may be called go or move too, but then it calls itself."""
    name, slash, _arity = routine.name.partition("/")
    if slash:
        is_usual = any(name in usual.predicates for usual in _PARTS_OF_A_PROBLEM)
        return is_usual and not routine.loops and name != "go"
    is_usual = any(usual.fit(name.rpartition(".")[2]) for usual in _PARTS_OF_A_PROBLEM)
    return is_usual and not names.SEARCH.fit(name)


def no_search_found(submission: Submission) -> str:
    if submission.obstacle:
        return submission.obstacle
    if submission.language == "prolog":
        return _(
            "no search was found that takes its moves from one predicate; put the moves in a "
            "predicate such as после(State, Next), and add a clause main :- ... that calls the "
            "search on your start"
        )
    return _(
        "no search was found that takes its moves from one function or graph; put the moves in a "
        "function such as successors(state), and call the search at the end of the file"
    )


def how_to_untie() -> str:
    return _(
        "let it take the start as an argument, and leave all that looks inside a state to a "
        "successor, a goal test and a heuristic of their own; in Python, let it take those as "
        "arguments too"
    )


def tied_to_its_problem(run: OwnRun) -> str:
    name = run.routines[0] if run.routines else _("the file")
    return _("{name} runs only on its own problem; {fix}", name=name, fix=how_to_untie())


def why_no_path(miss: Entry) -> str:
    error = f" ({miss.probed.error})" if miss.probed.error else ""
    return _(
        "{name} asks for moves, but no way of calling it gave the path in a small graph{error}; "
        "let it return the list of states from the start to the goal, and add a call of it on "
        "your own start",
        name=miss.name,
        error=error,
    )
