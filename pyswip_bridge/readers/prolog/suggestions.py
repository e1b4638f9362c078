"""Tries each option that a refusal would suggest, and keeps those that work."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from pyswip_bridge.errors import InputError, Undecided
from pyswip_bridge.language import _
from pyswip_bridge.readers.options import Options
from pyswip_bridge.readers.prolog.playback import PrologPlayback, WhoseGoal
from pyswip_bridge.readers.prolog.reader import Goal, Reader
from pyswip_bridge.search.problem import State

Rules = tuple[State, Goal, Goal, Goal | None]  # the start, the step, the goal and the estimate
Read = Callable[[Options], Rules]

_MOST_CHOICES = 12  # more would not be read


class Choice(NamedTuple):
    words: list[str]  # as on the command line
    rules: Rules


def with_tried_choices(
    doubt: Undecided, reader: Reader, options: Options, read: Read
) -> InputError:
    """The same refusal, where each choice is all that it takes to read the file.

    If the file's own search accepts the answer of some choices, the others are left out.
    """
    refusals: list[InputError] = []
    choices = list(islice(_completed(doubt, options, read, refusals), _MOST_CHOICES))
    if not choices:
        why = str(refusals[0]).removeprefix(f"{reader.path}: ")
        return InputError(
            _("{cause}. No reading that we tried works: {why}", cause=doubt.cause, why=why)
        )
    if any("--successor" in choice.words for choice in choices):
        choices = [each for each in choices if _is_borne_out(reader, each.rules)] or choices
    return Undecided(doubt.cause, [choice.words for choice in choices])


def _completed(
    doubt: Undecided, options: Options, read: Read, refusals: list[InputError]
) -> Iterator[Choice]:
    """A choice that leads to another doubt is joined to the choices of that one."""
    for words in doubt.choices:
        names = [word.removeprefix("--") for word in words[::2]]
        chosen = replace(options, **dict(zip(names, words[1::2], strict=True)))  # type: ignore[arg-type]
        try:
            yield Choice(words, read(chosen))
        except Undecided as further:
            if {more[0] for more in further.choices} & set(words):
                refusals.append(InputError(further.cause))
                continue
            for choice in _completed(further, chosen, read, refusals):
                yield Choice(words + choice.words, choice.rules)
        except InputError as refusal:
            refusals.append(refusal)


def _is_borne_out(reader: Reader, rules: Rules) -> bool:
    """Whether a search of the file's accepts the shortest path, if a short walk finds one."""
    start, step, goal, _estimate = rules
    paths = {start: [start]}
    for state, moves in reader.walk(step, start).arcs.items():
        if reader.answers(0, goal, state):
            searches = [search.driver for search in reader.searches]
            playback = PrologPlayback(reader, searches, step, goal, WhoseGoal.USER)
            try:
                return playback.accepts(paths[state])
            except InputError:
                return False
        for child, _cost in moves:
            paths.setdefault(child, [*paths[state], child])
    return False
