"""Tries each option that a refusal would suggest, and keeps those that work."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

from pyswip_bridge.bridge.terms import Term
from pyswip_bridge.errors import InputError, Undecided, command_line
from pyswip_bridge.language import _
from pyswip_bridge.readers.options import Options
from pyswip_bridge.readers.prolog.playback import PrologPlayback, WhoseGoal
from pyswip_bridge.readers.prolog.reader import Reader, Rules, text_of
from pyswip_bridge.readers.prolog.step import same_moves
from pyswip_bridge.search.problem import State
from pyswip_bridge.search.walk import plain_walk

Read = Callable[[Options], Rules]

_MOST_CHOICES = 12  # more would not be read


class Choice(NamedTuple):
    words: list[str]  # as on the command line
    rules: Rules


def with_tried_choices(
    doubt: Undecided, reader: Reader, options: Options, read: Read
) -> InputError:
    """The same refusal, where each choice is all that it takes to read the file."""
    refusals: list[InputError] = []
    choices = list(islice(_completed(doubt, options, read, refusals), _MOST_CHOICES))
    if not choices and (command := _query_of_goal_section(reader)):
        return InputError(
            _(
                "{cause}. The program itself can answer its goal section:\n    {command}",
                cause=doubt.cause,
                command=command,
            )
        )
    if not choices:
        why = str(refusals[0]).removeprefix(f"{reader.path}: ")
        return InputError(
            _("{cause}. No reading that we tried works: {why}", cause=doubt.cause, why=why)
        )
    if any("--successor" in choice.words for choice in choices):
        choices = _likeliest(reader, choices)
    return Undecided(doubt.cause, [choice.words for choice in choices])


def _query_of_goal_section(reader: Reader) -> str | None:
    """A command that asks what a Turbo Prolog goal section does, if that has a few answers."""
    for call in reader.ask("goal_section_calls"):
        if reader.holds("is_data", call) and reader.answers(0, call):
            words = ["query", text_of(call, blanks=False), "--consult", str(reader.path)]
            return command_line(["pyswip-bridge", *words, "--answers", "all"])
    return None


def _completed(
    doubt: Undecided, options: Options, read: Read, refusals: list[InputError]
) -> Iterator[Choice]:
    """A choice that leads to another doubt is joined to the choices of that one."""
    for words in doubt.choices:
        names = [word.removeprefix("--") for word in words[::2]]
        values: dict[str, Any] = dict(zip(names, words[1::2], strict=True))
        chosen = replace(options, **values)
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


def _likeliest(reader: Reader, choices: list[Choice]) -> list[Choice]:
    """Those whose answer a search of the file's accepts, or else those that lack no guard."""
    paths = [_shortest_path(reader, choice.rules) for choice in choices]
    solved = [(choice, path) for choice, path in zip(choices, paths, strict=True) if path]
    if accepted := [choice for choice, path in solved if _is_accepted(reader, choice.rules, path)]:
        return accepted
    return [
        choice
        for choice in choices
        if not any(_adds_a_guard(reader, other.rules, choice.rules) for other, _path in solved)
    ]


def _shortest_path(reader: Reader, rules: Rules) -> list[State] | None:
    """A path of fewest moves, or None if a short walk comes to no goal."""
    arcs = reader.walk(rules.step, rules.start).arcs
    walk = plain_walk(
        rules.start,
        lambda state: [child for child, _cost in arcs.get(state, []) if child in arcs],
        lambda state: bool(reader.answers(0, rules.goal, state)),
    )
    walk.extend()
    return walk.path_to_a_goal()


def _is_accepted(reader: Reader, rules: Rules, path: list[State]) -> bool:
    searches = [search.driver for search in reader.searches]
    playback = PrologPlayback(reader, searches, rules.step, rules.goal, WhoseGoal.USER)
    try:
        return playback.accepts(path)
    except InputError:
        return False


def _adds_a_guard(reader: Reader, stricter: Rules, plain: Rules) -> bool:
    """Whether one step is the other with further predicates, which the file itself makes use of."""
    more, fewer = reader.used_by(stricter.step), reader.used_by(plain.step)
    called = {Term("/", each.name, each.arity) for each in reader.relations if each.is_called}
    return (
        more > fewer
        and more - fewer <= called
        and not same_moves(reader, stricter.step, plain.step, plain.start)
    )
