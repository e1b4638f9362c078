"""Reads a Python file by running it: its searches, and the problem that they solve."""

import inspect
import io
import re
import sys
from contextlib import redirect_stdout
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import inf
from os import PathLike
from time import process_time

from pyswip_bridge.errors import InputError, LimitReached
from pyswip_bridge.language import _
from pyswip_bridge.readers.python.confirm import confirmed_problem
from pyswip_bridge.readers.python.demonstration import Demonstration, Record
from pyswip_bridge.readers.python.recorder import Recorder, Stopped
from pyswip_bridge.readers.python.search import Search
from pyswip_bridge.readers.python.searches import Views, searches_in
from pyswip_bridge.readers.python.user_code import describe, described
from pyswip_bridge.search.limits import collecting_rarely
from pyswip_bridge.search.problem import Problem, State

_STATES_IN_A_LARGE_SEARCH = 500  # a long run among fewer may be going round in circles
_CALLS_AT_FIRST_SIGHT = 60_000  # enough to show a large search, at a hundred calls to a state
_WANTING_INPUT = (EOFError, SystemExit)  # from the keyboard, and from the command line
_MOST_ENTERS = 100  # a file may pause after each move of its path


@dataclass
class Reading:
    record: Record
    views: list[Views]
    runs: list[tuple[Demonstration, Record]]  # the first, and those with a guess that may be right
    crashes_of_unused: dict[str, BaseException] = field(default_factory=dict)  # by their names

    @property
    def searches(self) -> list[Search]:
        """In the order in which they ran."""
        return [views[0] for views in self.views]

    @property
    def error(self) -> BaseException | None:
        """The first that ended a statement of the file. Stopped means that the run was too long."""
        errors = [error for _number, error in self.record.recorder.errors]
        return next((e for e in errors if not (self.views and isinstance(e, _WANTING_INPUT))), None)

    @property
    def obstacle(self) -> str | None:
        """Why its run did not get as far as any search, with what to change; or None."""
        is_held_up = isinstance(self.error, _WANTING_INPUT) and not self.views
        return _why_no_search(self.error) if is_held_up else None

    @property
    def printed(self) -> str:
        return self.record.printed_by(self.record.recorder.calls[0])

    @cached_property
    def by_problem(self) -> list[list[Search]]:
        """The searches that reached a goal, grouped by the problem that they solved."""
        groups: list[list[Search]] = []
        with redirect_stdout(io.StringIO()):
            for search in (each for each in self.searches if each.reached_goal):
                same = (group for group in groups if _same_problem(group[0], search))
                if group := next(same, None):
                    group.append(search)
                else:
                    groups.append([search])
        return groups

    def chosen(self) -> tuple[Search, Problem]:
        """A search whose problem is confirmed: one with a heuristic, on the problem most solved.

        The problem has no heuristic yet: observed.py adds that. Raises InputError, with what to
        change in the file, if there is no such search.
        """
        doubts = []
        with redirect_stdout(io.StringIO()):  # the file's functions may print
            sound = [views for views in self.views if self._is_well_prepared(views[0])]
            # Tests on a toy problem usually come first, so of equal groups the last is preferred.
            likeliest = max(self.by_problem[::-1], key=len, default=[])
            sound.sort(key=lambda views: _preference(views[0], likeliest))
            for search in (search for views in sound for search in views):
                try:
                    return search, confirmed_problem(search)
                except InputError as doubt:
                    doubts.append((search.reached_goal, str(doubt)))
                except Exception as error:
                    if isinstance(error, LimitReached) or describe(error) is None:
                        raise
                    doubts.append((search.reached_goal, described(error)))
        if doubts and (doubts[0][0] or not self.error):
            raise InputError(doubts[0][1])
        raise InputError(_why_no_search(self.error))

    def _is_well_prepared(self, search: Search) -> bool:
        """An earlier statement that failed may have left the problem half made."""
        harmless = [each.error for each in self.searches]
        return all(
            number > search.expansions.calls[0].number or error in harmless
            for number, error in search.record.recorder.errors
        )


def _preference(search: Search, likeliest: list[Search]) -> tuple[float, ...]:
    """The least is the best. Of several heuristics, the first in the file's text is taken."""
    line = search.heuristic.calls[0].origin.line if search.heuristic else inf
    merits = search.reached_goal, search.is_informed, search in likeliest, search.adds_up_costs
    return *(not merit for merit in merits), line


def _why_no_search(error: BaseException | None) -> str:
    if isinstance(error, Stopped):
        return _("its own run is too long to follow; let it begin with an easier problem")
    if isinstance(error, EOFError):
        return _(
            "the program waits for the keyboard; let it call its search on a start that is in the "
            "file"
        )
    if isinstance(error, SystemExit):
        return _(
            "it exits before any search, as if it wanted arguments on the command line; let it "
            "call its search without them"
        )
    if error:
        return _("its own run ends in an error: {error}", error=described(error))
    return _(
        "its run shows no search that takes its moves from a function or a dict; put the moves of "
        "a state in a function of their own, and call the search at the end of the file, on a "
        "start that is two moves or more from the goal"
    )


def read_run(
    path: str | PathLike[str], text: str, with_uncalled: bool = False, seconds: float = inf
) -> Reading:
    """`with_uncalled` also calls the functions that the file leaves unused, where that is easy.

    No run of the file lasts longer than `seconds`.
    """
    with redirect_stdout(io.StringIO()), collecting_rarely():
        demonstration, reading = _followed(Demonstration(str(path), text, seconds=seconds))
        if isinstance(reading.error, EOFError):
            by_default = _with_enter_pressed(demonstration, reading)
            reading.views = by_default or _behind_a_menu(demonstration, reading.printed)
        if with_uncalled and not isinstance(reading.error, Stopped):
            reading.views += _uncalled(demonstration, reading)
    return reading


def _followed(demonstration: Demonstration) -> tuple[Demonstration, Reading]:
    """A run that is too long is begun again, with less of it recorded."""
    gives_up_at = process_time() + demonstration.seconds / 2  # the last try takes longest
    reading = _read(demonstration, _CALLS_AT_FIRST_SIGHT)
    if not isinstance(reading.error, Stopped):
        return demonstration, reading
    # A node may work out its estimate as it is made, so we look inside its moves while we can.
    plain = [search for search in reading.searches if not search.space.fields]
    demonstration = replace(demonstration, unwatched=_busiest(plain))
    reading = _read(demonstration)
    busiest = demonstration.unwatched | _busiest(reading.searches)
    can_do_better = busiest != demonstration.unwatched and process_time() < gives_up_at
    if isinstance(reading.error, Stopped) and can_do_better:
        demonstration = replace(demonstration, unwatched=busiest)
        reading = _read(demonstration)
    return demonstration, reading


def _read(demonstration: Demonstration, most_calls: int = sys.maxsize) -> Reading:
    recorder = Recorder(demonstration.path, keeps_variables=True)
    recorder.most_calls = min(recorder.most_calls, most_calls)
    record = demonstration.run(recorder)
    return Reading(record, searches_in(demonstration, record), [(demonstration, record)])


def _busiest(searches: list[Search]) -> frozenset[int]:
    """Most of a long record is the insides of the successor function and of the heuristic."""
    if not any(len(set(each.expanded)) > _STATES_IN_A_LARGE_SEARCH for each in searches):
        return frozenset()
    calls = [search.expansions.calls[0] for search in searches]
    calls += [search.heuristic.calls[0] for search in searches if search.heuristic]
    return frozenset(call.origin.number for call in calls)


def _with_enter_pressed(demonstration: Demonstration, reading: Reading) -> list[Views]:
    """A file may pause, or offer a default. Then it runs to its end and solves a problem."""
    pressing = replace(demonstration, typed="\n" * _MOST_ENTERS)
    record = pressing.run()
    if record.recorder.errors:
        return []
    if len(record.recorder.calls) == len(reading.record.recorder.calls):  # it paused at its end
        reading.record = record
    reading.runs.append((pressing, record))
    found = searches_in(pressing, record)
    return found if any(views[0].reached_goal for views in found) else []


def _behind_a_menu(demonstration: Demonstration, prompt: str) -> list[Views]:
    """Types each digit that the file offers. If they are data, the problems will differ."""
    found = []
    for key in dict.fromkeys(re.findall(r"\b\d\b", prompt)):
        typing = replace(demonstration, typed=key + "\n")
        found += searches_in(typing, typing.run())
    keys = {views[0].demonstration.typed for views in found}
    is_menu = len(keys) > 1 and all(_same_problem(found[0][0], views[0]) for views in found)
    return found if is_menu else []


def _same_problem(one: Search, other: Search) -> bool:
    try:
        return (
            one.start == other.start
            and one.has_steady_moves() == other.has_steady_moves()  # the file may change its graph
            and all(one.is_goal(state) == other.is_goal(state) for state in one.met & other.met)
            and all(
                _have_the_same_moves(one, other, state)
                for state in set(one.expanded) & set(other.expanded)
            )
        )
    except Exception:  # the file's functions can no longer take these states
        return False


def _have_the_same_moves(one: Search, other: Search, state: State) -> bool:
    if one.adds_up_costs and other.adds_up_costs:
        return set(one.moves(state)) == set(other.moves(state))
    return set(one.children(state)) == set(other.children(state))


def _uncalled(demonstration: Demonstration, reading: Reading) -> list[Views]:
    """The searches among the unused functions that need no argument, or only the start."""
    records = [reading.record, *(search.record for search in reading.searches)]
    called = {call.origin.name for record in records for call in record.recorder.calls}
    arguments: list[list[object]] = [[]]
    arguments += [[search.space.start_value] for search in reading.searches[:1]]
    statements = {}
    for name, function in reading.record.names.items():
        if inspect.isfunction(function) and hasattr(function, "__wrapped__") and name not in called:
            parameters = inspect.signature(function).parameters.values()
            needed = sum(each.default is each.empty for each in parameters)
            if needed < len(arguments):
                statements[name] = f"{name}({', '.join(map(repr, arguments[needed]))})"
    found = []
    for name, statement in statements.items():
        longer = replace(demonstration, text=f"{demonstration.text}\n{statement}\n")
        begins = len(reading.record.recorder.calls)
        record = longer.run()
        reading.runs.append((longer, record))
        for number, error in record.recorder.errors:
            if number > begins:
                reading.crashes_of_unused[name] = error
        found += [each for each in searches_in(longer, record) if each[0].call.number >= begins]
    return found
