"""A Python submission's searches as they run in place. This runs in the child."""

import io
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from traceback import walk_tb
from typing import Any
from zlib import crc32

from pyswip_bridge.errors import InputError
from pyswip_bridge.readers.python.reading import read_run
from pyswip_bridge.readers.python.recorder import Call, Recorder, Stopped
from pyswip_bridge.readers.python.search import Search
from pyswip_bridge.readers.python.values import frozen, is_number, part_at
from pyswip_bridge.student.in_place import path_among
from pyswip_bridge.student.submission import Ending, OwnRun, crash_in

_MOST_IN_SECOND_RUN = 200  # expansions; methods part ways within the first few
_HIGHEST_ESTIMATE = 4  # enough to upset a breadth-first order, while the cost of a path matters
_WORD = re.compile(r"-?\d+|[^\W\d]+")


def run_in_place(
    path: str, text: str, describe: Callable[[BaseException], str]
) -> tuple[list[OwnRun], dict[str, str]]:
    """The runs, and the role that they show each function or global to have."""
    reading = read_run(path, text, with_uncalled=True)
    runs: list[OwnRun] = []
    roles: dict[str, str] = {}
    errors = _crashes(reading.record.recorder.errors)
    with redirect_stdout(io.StringIO()):  # the file's functions may print
        for search in reading.searches:
            if search.error in _crashes(search.record.recorder.errors):
                errors.append(search.error)
                continue
            try:
                if search.has_steady_moves():  # or else it is a chance pattern in a helper
                    runs.append(_own_run(search))
                    roles |= _roles(search) if search.reached_goal else {}
            except Exception:  # a function of the file's cannot be called again
                continue
    for error in dict.fromkeys(errors):
        names = (frame.f_code.co_qualname for frame, _line in walk_tb(error.__traceback__))
        runs.append(crash_in([*dict.fromkeys(names)], describe(error)))
    return runs, roles


def _crashes(errors: list[tuple[int, BaseException]]) -> list[Any]:
    """Those that plain Python would raise too. Nothing counts after a lack of input or a file."""
    found = []
    for _number, error in errors:
        if isinstance(error, (EOFError, OSError)):
            break
        if isinstance(error, Exception) and not isinstance(error, RecursionError):
            found.append(error)
    return found


def _own_run(search: Search) -> OwnRun:
    expansions = [*map(repr, search.expanded)]
    second = _Disturbed(search)
    if search.reached_goal:
        search.demonstration.run(second)
    expanded = dict.fromkeys([*search.expanded, *second.expanded])
    moves = {repr(state): _moves(search, state) for state in expanded}
    estimates: dict[str, Any] = {}
    if search.heuristic:
        states = {child for state in {*search.expanded} for child in search.children(state)}
        estimates = {repr(state): search.estimate(state) for state in {search.start, *states}}
    answer = None
    if search.reached_goal:
        lists = [search.answer] if search.answer else _printed_lists(search)
        answer = path_among([[*map(repr, each)] for each in lists], expansions, moves)
    is_stopped = not search.is_finished or isinstance(search.error, RecursionError)
    end = Ending.ENDLESS if is_stopped else Ending.DONE
    has_succeeded = search.reached_goal and not is_stopped and not search.error
    run = OwnRun(_names(search), end, "", expansions, moves, estimates, answer, has_succeeded)
    return run._replace(
        second_expansions=[*map(repr, second.expanded)], second_estimates=second.estimates
    )


def _names(search: Search) -> tuple[str, ...]:
    """A search that is a function inside another goes by the outer one's name too."""
    outer, is_inside, _inner = search.call.function.__qualname__.partition(".<locals>.")
    return (outer, *search.names) if is_inside else tuple(search.names)


class _Disturbed(Recorder):
    """Records the second run of one search; see OwnRun. The run ends when the search does."""

    def __init__(self, search: Search) -> None:
        super().__init__(search.demonstration.path)
        self._search = search
        self._met = set(search.met)
        self.expanded: list[Any] = []
        self.estimates: dict[str, float] = {}

    def returning(self, call: Call, result: Any) -> Any:
        search, first = self._search, self._search.expansions.calls[0]
        has_returned = call.number == search.call.number and not call.is_lazy
        if has_returned or len(self.expanded) == _MOST_IN_SECOND_RUN:
            raise Stopped
        if call.origin == first.origin and call.number >= first.number:
            with self._unrecorded():
                self.expanded.append(search.space.state(search.space.signature.state_in(call)))
                self._met.update(search.children(self.expanded[-1]))
            if isinstance(result, Iterator):
                return reversed([*result])
            return result[::-1] if isinstance(result, (list, tuple)) else result
        rule = search.heuristic
        if rule and call.origin == rule.calls[0].origin and call.number > search.call.number:
            state = repr(self._state_estimated_by(call))
            # A search may know its goal by an estimate of 0, so that is kept.
            self.estimates[state] = result and 1 + crc32(state.encode()) % _HIGHEST_ESTIMATE
            return self.estimates[state]
        return result

    def _state_estimated_by(self, call: Call) -> Any:
        """It is given as one argument or as several, perhaps beside the goal."""
        assert self._search.heuristic
        given = [call.arguments[position] for position in self._search.heuristic.roles]
        value = given[0] if len(given) == 1 else tuple(given)
        with self._unrecorded():
            for state in (frozen(value), self._search.space.plain(value)):
                if state in self._met:
                    return state
        raise Stopped  # what has been recorded so far still holds

    @contextmanager
    def _unrecorded(self) -> Iterator[None]:
        """A look at a state may run the file's own code."""
        self.is_on = False
        try:
            yield
        finally:
            self.is_on = True


def _moves(search: Search, state: Any) -> list[tuple[str, float]]:
    """A number that is paired with the next state is a cost, even if the search never adds it."""
    try:
        moves = search.moves(state)
        has_costs = search.has_costs
    except InputError:  # its costs cannot be read
        moves, has_costs = [(child, 1) for child in search.children(state)], False
    if not has_costs and search.space.signature.in_move == 0:
        given = [part_at(move, 1) for move in search.space.moves(search.space.value(state))]
        if len(given) == len(moves) and all(map(is_number, given)):
            moves = [(child, cost) for (child, _one), cost in zip(moves, given, strict=True)]
    return [(repr(child), cost) for child, cost in moves]


def _printed_lists(search: Search) -> list[list[Any]]:
    """The states that it printed, from its last mention of the start, and up to its first."""
    by_words = {tuple(_WORD.findall(repr(state))): state for state in search.met}
    vocabulary = {word for words in by_words for word in words}
    sizes = {len(words) for words in by_words} - {0}
    printed = []
    for line in search.record.printed_by(search.call).splitlines():
        words = [word for word in _WORD.findall(line) if word in vocabulary]
        found = []
        while size := next((n for n in sizes if tuple(words[-n:]) in by_words), 0):
            found.append(by_words[tuple(words[-size:])])  # from the right, past a step's number
            del words[-size:]
        printed += reversed(found)
    places = [place for place, state in enumerate(printed) if state == search.start]
    return [printed[places[-1] :], printed[: places[0] + 1]] if places else [printed]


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
