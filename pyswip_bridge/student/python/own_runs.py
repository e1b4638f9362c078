"""A Python submission's searches as they run in place. This runs in the child."""

import io
from collections.abc import Callable
from contextlib import redirect_stdout
from traceback import walk_tb
from typing import Any

from pyswip_bridge.readers.python.demonstration import Record
from pyswip_bridge.readers.python.reading import Reading, read_run
from pyswip_bridge.readers.python.recorder import Stopped
from pyswip_bridge.readers.python.search import Search
from pyswip_bridge.readers.python.values import frozen
from pyswip_bridge.search.problem import State
from pyswip_bridge.student.disturbance import Disturbance
from pyswip_bridge.student.in_place import has_unit_costs, path_among
from pyswip_bridge.student.python.disturbed import DisturbedRun, ShortCut, moves_of
from pyswip_bridge.student.python.frontier.find import watched_searches
from pyswip_bridge.student.python.frontier.search import WatchedSearch
from pyswip_bridge.student.python.own_answer import Answers
from pyswip_bridge.student.python.unmet_goal import unmet_goal_test
from pyswip_bridge.student.python.walks_back import walks_back
from pyswip_bridge.student.submission import Ending, OwnRun, crash_in

_MOST_UNFINISHED = 2000  # expansions of a search that was stopped; they show its order or a cycle


class OwnRuns:
    """`runs` are the file's searches and then its crashes.

    `roles` are those that the searches show each function or global to have.
    """

    def __init__(
        self, path: str, text: str, seconds: float, describe: Callable[[BaseException], str]
    ) -> None:
        reading = read_run(path, text, with_uncalled=True, seconds=seconds)
        self.runs: list[OwnRun] = []
        self.roles: dict[str, str] = {}
        self.obstacle = reading.obstacle
        self.crashes_of_unused = {
            name: describe(error)
            for name, error in reading.crashes_of_unused.items()
            if _crashes([(0, error)])
        }
        self.walks_back = walks_back(reading.record.recorder)
        self._searches: list[Search | WatchedSearch] = []  # one for each run but the crashes
        self._successors = {search.expansions.calls[0].origin for search in reading.searches}
        self._every_search = reading.searches
        errors = _crashes(reading.record.recorder.errors)
        with redirect_stdout(io.StringIO()):  # the file's functions may print
            for search in reading.searches:
                if search.error in _crashes(search.record.recorder.errors):
                    errors.append(search.error)
                    continue
                try:
                    if search.has_steady_moves():  # or else it is a chance pattern in a helper
                        self._add(search)
                except Exception:  # a function of the file's cannot be called again
                    continue
            self._add_watched(reading)
        for error in dict.fromkeys(errors):
            names = (frame.f_code.co_qualname for frame, _line in walk_tb(error.__traceback__))
            self.runs.append(crash_in([*dict.fromkeys(names)], describe(error)))

    def _add(self, search: Search) -> None:
        expanded = search.expanded if search.is_finished else search.expanded[:_MOST_UNFINISHED]
        run = self._run(search, search.record, expanded, search.estimate, {})
        self.runs.append(run)
        self._searches.append(search)
        if search.reached_goal or unmet_goal_test(search):
            self.roles |= _roles(search)

    def _add_watched(self, reading: Reading) -> None:
        """A frontier is watched only where the calls of a successor function gave no path."""
        settled = {name for run in self.runs if run.answer for name in run.routines or [""]}
        read = [*self.runs]
        calls = [search.call for search in self._searches if isinstance(search, Search)]
        for watched in watched_searches(reading, settled):
            seen, name = watched.run, watched.names[-1]
            same = [n for n, run in enumerate(read) if name in (run.routines or [""])]
            if not same:
                self.runs.append(seen)
                self._searches.append(watched)
            for number in same:
                # One function may be run several times, each with another kind of frontier.
                is_this_run = len(same) == 1 or watched.is_within(calls[number])
                if seen.keeps_no_way:
                    self.runs[number] = self.runs[number]._replace(keeps_no_way=True)
                elif seen.answer and is_this_run and has_unit_costs(self.runs[number]):
                    self.runs[number], self._searches[number] = seen, watched

    def further_run(self, number: int, change: Disturbance) -> OwnRun | None:
        """None if the search does not bear the disturbance."""
        try:
            search = self._searches[number]
            with redirect_stdout(io.StringIO()):
                if isinstance(search, WatchedSearch):
                    return search.further_run(change)
                again = DisturbedRun(search, change, self._successors)
                run = self._run(
                    search, again.record, again.expanded, again.estimate_of, again.short_cuts
                )
        except Exception:  # the file's code met a state that it cannot take
            return None
        if again.is_cut_short:
            return run._replace(end=Ending.EXPANSIONS)
        has_crashed = isinstance(again.calls[search.call.number].error, Exception)
        return run if run.end is Ending.DONE and not has_crashed else None

    def _run(
        self,
        search: Search,
        record: Record,
        expanded: list[State],
        estimate: Callable[[State], Any],
        short_cuts: dict[State, list[ShortCut]],
    ) -> OwnRun:
        """The search as one record has it: the first, or that of a further run."""
        call = record.recorder.calls[search.call.number]
        expansions = [*map(repr, expanded)]
        onward = {
            state: moves_of(search, state) + [each.plain for each in short_cuts.get(state, [])]
            for state in dict.fromkeys(expanded)
        }
        met = {expanded[0]}.union(*map(dict, onward.values()))
        moves = {
            repr(state): [(repr(child), cost) for child, cost in each]
            for state, each in onward.items()
        }
        estimates = {repr(state): estimate(state) for state in met} if search.heuristic else {}
        answers = Answers(search, record, met, self._successors, short_cuts)
        answer = path_among([[*map(repr, each)] for each in answers.lists()], expansions, moves)
        end = Ending.ENDLESS if isinstance(call.error, (Stopped, RecursionError)) else Ending.DONE
        has_succeeded = bool(answers.arrival) and not isinstance(call.error, (Stopped, Exception))
        names = (*_own_wrappers(search, self._every_search), *_names(search))
        return OwnRun(names, end, "", expansions, moves, estimates, answer, has_succeeded)


def _crashes(errors: list[tuple[int, BaseException]]) -> list[Any]:
    """Those that plain Python would raise too. Nothing counts after a lack of input or a file."""
    found = []
    for _number, error in errors:
        if isinstance(error, (EOFError, OSError)):
            break
        if isinstance(error, Exception) and not isinstance(error, RecursionError):
            found.append(error)
    return found


def _names(search: Search) -> tuple[str, ...]:
    """A search that is a function inside another goes by the outer one's name too."""
    is_inside = search.call.outer_name != search.call.function.__qualname__
    return (search.call.outer_name, *search.names) if is_inside else tuple(search.names)


def _own_wrappers(search: Search, every: list[Search]) -> list[str]:
    """If several searches share a loop, the functions that call it for this one alone."""
    sharing = [other for other in every if other is not search and other.name == search.name]
    common = {call.origin.name for other in sharing for call in other.call.callers()}
    own = [call.origin.name for call in search.call.callers() if call.origin.name not in common]
    return own[::-1] if sharing else []


def _roles(search: Search) -> dict[str, str]:
    """A successor that is given more than a state may do part of the search's job, so it stays."""
    if not search.takes_plain_states:
        return {}
    names = {
        search.successor_name: "moves",
        search.goal_test_name: "is_goal",
        search.heuristic_name: "h",
    }
    if search.answer and not search.goal_test_name:  # it compares each state with a constant
        constants = {
            n: v for n, v in search.record.names.items() if isinstance(v, (tuple, list, str))
        }
        names |= {n: "goal" for n, value in constants.items() if frozen(value) == search.answer[-1]}
    return {name: role for name, role in names.items() if name}
