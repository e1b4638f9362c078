"""Tells whether a Prolog search fails in its own demonstration, although its problem has a path.

A search may rightly fail there, if it has a depth limit or asks more of a path than the moves do.
So it is held to the path, to see whether it would have taken it.
"""

from dataclasses import replace

from pyswip_bridge.bridge.terms import prolog_text
from pyswip_bridge.errors import InputError
from pyswip_bridge.language import _
from pyswip_bridge.marking.models.prolog_model import reading
from pyswip_bridge.marking.part import Mark
from pyswip_bridge.readers.options import Options
from pyswip_bridge.readers.prolog.file import read_rules
from pyswip_bridge.readers.prolog.playback import PrologPlayback, WhoseGoal, playback_for
from pyswip_bridge.readers.prolog.reader import STATE, Reader, Rules
from pyswip_bridge.search.problem import State
from pyswip_bridge.search.walk import plain_walk
from pyswip_bridge.student.entries import own_runs
from pyswip_bridge.student.prolog.messages import predicate_name
from pyswip_bridge.student.prolog.submission import PrologSubmission
from pyswip_bridge.student.submission import Ended, Ending, Submission, Verdict


def mark_of_lost_path(submission: Submission, routines: set[str]) -> Mark | None:
    """A failing mark, if there is just one search among those routines and it does so; or None."""
    if not isinstance(submission, PrologSubmission):
        return None
    if any(run.has_succeeded and {*run.routines} & routines for run in own_runs(submission)):
        return None
    try:
        with reading(submission) as reader:
            return _mark(submission, reader, routines)
    except (InputError, Ended):  # its problem cannot be read, or its search cannot be asked
        return None


def _mark(submission: PrologSubmission, reader: Reader, routines: set[str]) -> Mark | None:
    searches = [each for each in reader.searches if predicate_name(each.driver) in routines]
    if len(searches) != 1 or len(searches[0].targets) > 1:
        return None
    loop, options = searches[0].driver, Options(heuristic="none")
    rules = read_rules(reader, options)
    playback = playback_for(reader, options, rules.start, rules.step, rules.goal)
    if not (playback and loop in playback.searches):
        return None
    playback, path = replace(playback, searches=[loop]), _shortest_path(reader, rules)
    if not (path and submission.fails_in_place(loop, rules.start)):
        return None
    is_owed = _takes_the_path(submission, predicate_name(loop), path)
    if not (is_owed or _stops_after_one_move(reader, playback, rules.start)):
        return None
    message = _(
        "its own call from {start} fails, although its moves lead to the goal {goal}",
        start=prolog_text(path[0]),
        goal=prolog_text(path[-1]),
    )
    hint = _("See that each new node is kept until its turn, and that no cut throws it away.")
    return Mark(Verdict.FAIL, message, hint, entry=predicate_name(loop))


def _shortest_path(reader: Reader, rules: Rules) -> list[State] | None:
    """A path to a goal among the states that are nearest to the start, or None."""
    arcs = reader.walk(rules.step, rules.start).arcs
    walk = plain_walk(
        rules.start,
        lambda state: [child for child, _cost in arcs.get(state, [])],
        lambda state: bool(reader.answers(STATE, rules.goal, state)),
    )
    walk.extend()
    return walk.path_to_a_goal()


def _takes_the_path(submission: PrologSubmission, loop: str, path: list[State]) -> bool:
    """Whether the same demonstration has an answer once the search is given no other moves."""
    runs = [run for run in own_runs(submission) if loop in run.routines]
    held = (submission.held_run(run, path) for run in runs if run.end is Ending.DONE)
    return any(run and run.has_succeeded for run in held)


def _stops_after_one_move(reader: Reader, playback: PrologPlayback, start: State) -> bool:
    """Whether it can be held to a first move, but to no second one, whichever we choose."""
    anywhere = replace(playback, whose_goal=WhoseGoal.NOBODY)

    def onward(way: list[State]) -> list[list[State]]:
        moves = reader.moves(playback.step, way[-1]) or []
        return [[*way, child] for child, _cost in moves if child not in way]

    first_moves = [way for way in onward([start]) if anywhere.accepts(way)]
    second_moves = [longer for way in first_moves for longer in onward(way)]
    return bool(second_moves) and not any(map(anywhere.accepts, second_moves))
