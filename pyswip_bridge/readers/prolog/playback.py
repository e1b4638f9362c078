"""Asks a Prolog file's own search what it makes of our answers."""

from dataclasses import dataclass, field
from enum import StrEnum

from pyswip_bridge.bridge.terms import Term, prolog_text
from pyswip_bridge.errors import InputError, command_line
from pyswip_bridge.language import _
from pyswip_bridge.readers.options import Options
from pyswip_bridge.readers.prolog.reader import NEXT, STATE, Goal, Reader, goal_option, text_of
from pyswip_bridge.readers.prolog.step import same_moves, searches_from
from pyswip_bridge.search.problem import Answer, State


class WhoseGoal(StrEnum):
    FILE = "file"
    USER = "user"
    NOBODY = "nobody"


@dataclass
class PrologPlayback:
    """The searches take the same step. One of them is enough to accept a path."""

    reader: Reader
    searches: list[Term]  # each as Name/Arity
    step: Goal
    goal: Goal
    whose_goal: WhoseGoal
    _missed: dict[State, tuple[State, State] | None] = field(default_factory=dict)

    def accepts(self, path: list[State]) -> bool:
        """Whether the file's search accepts the path.

        A search that checks for cycles is no reason to doubt a path that has one.
        """
        direct = _without_cycles(path)
        return self._accepts(direct) or (direct != path and self._accepts(path))

    def _accepts(self, path: list[State]) -> bool:
        errors = []
        for search in self.searches:
            verdict = self.reader.ask("played_back", search, path, self.whose_goal.value)
            if verdict == "accepted":
                return True
            if verdict != "rejected":
                errors.append(verdict.args[0])
        if errors and len(errors) == len(self.searches):
            cause = _("it raises an error on our answer: {error}", error=errors[0])
            raise self.refusal(cause, path[0])
        return False

    def gives_another_cost(self, answer: Answer) -> bool:
        """Whether the file's searches disagree with our cost. One that agrees is enough."""
        verdicts = {
            self.reader.ask("cost_played_back", search, *answer, self.whose_goal.value)
            for search in self.searches
        }
        return "another" in verdicts and "same" not in verdicts

    def missed_move(self, start: State) -> tuple[State, State] | None:
        if start not in self._missed:
            step = Term("step", STATE, NEXT, self.step)
            moves = (self.reader.ask("missed_move", each, start, step) for each in self.searches)
            self._missed[start] = next(((move[0], move[1]) for move in moves if move), None)
        return self._missed[start]

    def refusal(self, cause: str, start: State) -> InputError:
        options = ["--start", prolog_text(start), "--goal", goal_option(self.goal)]
        return InputError(
            _(
                "{path}: its own search, {search}, does not bear out the problem as we read it: "
                "{cause}. To search that problem all the same, state it in full: {options}",
                path=self.reader.path,
                search=self.searches[0],
                cause=cause,
                options=command_line([*options, "--successor", text_of(self.step)]),
            )
        )


def playback_for(
    reader: Reader, options: Options, start: State, step: Goal, goal: Goal
) -> PrologPlayback | None:
    """The playback; or None if no search takes this step, or the options state the problem."""
    if None not in (options.start, options.goal, options.successor):
        return None
    readable = [search for search in reader.searches if search.step is not None]
    searches = [
        search.driver
        for search in searches_from(reader, [start]) or readable
        if text_of(search.step) == text_of(step)
        or same_moves(reader, search.step, step, start, with_costs=False)
    ]
    if not readable:
        unread = (search.driver for search in reader.searches)
        searches = [search for search in unread if _follows(reader, search, step, start)]
    whose_goal = WhoseGoal.FILE if options.goal is None else WhoseGoal.USER
    return PrologPlayback(reader, searches, step, goal, whose_goal) if searches else None


def _follows(reader: Reader, search: Term, step: Goal, start: State) -> bool:
    """Whether a search that we could not read can be held to a first move, and so to a path."""
    return any(
        reader.ask("played_back", search, [start, child], WhoseGoal.NOBODY.value) == "accepted"
        for child, _cost in reader.moves(step, start) or []
    )


def _without_cycles(path: list[State]) -> list[State]:
    last_visit = {state: place for place, state in enumerate(path)}
    direct, place = [], 0
    while place < len(path):
        direct.append(path[place])
        place = last_visit[path[place]] + 1
    return direct
