"""Finds the searches that a file's successor functions did not show, or showed with no path."""

import ast
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from time import process_time

from pyswip_bridge.readers.python.demonstration import Demonstration, Record
from pyswip_bridge.readers.python.instrument import Kind
from pyswip_bridge.readers.python.reading import Reading
from pyswip_bridge.student.in_place import goes_round, has_met_a_cycle
from pyswip_bridge.student.own_order import methods_in_place
from pyswip_bridge.student.python.frontier.search import WatchedSearch
from pyswip_bridge.student.python.frontier.typed import sample_inputs
from pyswip_bridge.student.python.frontier.watch import Tree, Watch, passes_in, recursions_in

_SHARE_OF_TIME = 0.25  # of a demonstration's, most of which may have been used already
_FEWEST_TAKEN = 3  # nodes, for a tree to show anything


def watched_searches(reading: Reading, settled: Collection[str]) -> list[WatchedSearch]:
    """One for each loop or recursion that is not in the `settled` functions."""
    rivals = [search.expansions.calls[0].number for search in reading.searches]
    found = [each for run in reading.runs for each in _searches_in(*run, settled, rivals)]
    if not (found or reading.searches) and isinstance(reading.error, EOFError):
        found = _with_input_typed(reading.runs[0][0])
    # One function may search in several ways, as an argument tells it. Each keeps its fullest run.
    found.sort(key=lambda each: (each.run.has_succeeded, len(each.run.expansions)))
    by_method = {(each.names, *methods_in_place(each.run)): each for each in found}
    return list(by_method.values())


def _with_input_typed(demonstration: Demonstration) -> list[WatchedSearch]:
    """The searches that the first suitable input shows."""
    gives_up_at = process_time() + demonstration.seconds
    brief = replace(demonstration, seconds=demonstration.seconds * _SHARE_OF_TIME)
    errors = replace(brief, typed="word\n").run().recorder.errors
    takes_numbers = any(isinstance(error, ValueError) for _number, error in errors)
    for typed in sample_inputs(takes_numbers=takes_numbers):
        if process_time() > gives_up_at:
            break
        typing = replace(brief, typed=typed)
        found = _searches_in(typing, typing.run(), (), [])
        if found := [each for each in found if each.run.has_succeeded or each.run.keeps_no_way]:
            return found
    return []


def _searches_in(
    demonstration: Demonstration, first: Record, settled: Collection[str], rivals: list[int]
) -> list[WatchedSearch]:
    """The searches that a second, watched run shows, if the first has any loop to be watched."""
    calls = first.recorder.calls
    recursions = {
        outermost: last
        for outermost, last in recursions_in(calls).items()
        if calls[outermost].origin.name not in settled
    }
    looping = {call.origin.name for call in first.recorder.looping.values()}
    if not recursions and looping <= {*settled}:
        return []
    watch = Watch(demonstration.path, recursions)
    record = replace(demonstration, seconds=demonstration.seconds * _SHARE_OF_TIME).run(watch)
    rivals = rivals + [tree.begins for tree in watch.trees if tree.branches]
    found = []
    for passes in passes_in(watch.trees):
        if passes[-1].call.origin.name not in settled and _shows_a_search(passes[-1]):
            with suppress(Exception):  # its nodes are not all alike, or hold no state
                search = WatchedSearch(demonstration, record, passes, rivals)
                if _can_be_judged(search, passes[-1], watch):
                    found.append(search)
    return [] if demonstration.typed and _may_have_chosen(demonstration, watch, found) else found


def _may_have_chosen(
    demonstration: Demonstration, watch: Watch, found: list[WatchedSearch]
) -> bool:
    """Whether what we typed may have picked one search out of several, as from a menu."""
    code = ast.walk(ast.parse(demonstration.text))
    has_run_all = all(each.lineno in watch.looping for each in code if isinstance(each, ast.While))
    return not has_run_all or any(each.has_a_switch for each in found)


def _shows_a_search(tree: Tree) -> bool:
    """Whether it has enough nodes, and choices among them, to be read as a search."""
    has_crashed = isinstance(tree.error, Exception)
    may_branch = tree.branches or tree.is_recursive  # a recursion may go straight to its goal
    return may_branch and len(tree.taken) >= _FEWEST_TAKEN and not has_crashed


def _can_be_judged(search: WatchedSearch, tree: Tree, watch: Watch) -> bool:
    """Whether it is surely a search, and not some other loop or recursion that branches."""
    if search.run.keeps_no_way:  # a traversal may be only the helper of a search
        return tree.branches and (search.has_a_goal or not _may_hide_a_search(watch))
    if tree.is_recursive:  # several may be the passes of a deepening search, which are not all seen
        is_alone = sum(each.place == tree.place for each in watch.trees) == 1
        has_choices = tree.branches or has_met_a_cycle(search.run)
        return bool(search.run.answer) and is_alone and has_choices
    return search.has_a_goal or goes_round(search.run)


def _may_hide_a_search(watch: Watch) -> bool:
    """Whether some function was never called, or some while loop had no frontier."""
    called = {call.origin for call in watch.calls}
    functions = {each for each in watch.origins if each.kind is Kind.FUNCTION}
    followed = {tree.call for tree in watch.trees}
    is_all_called = functions <= called or watch.unwatched  # calls within those are not recorded
    return not (is_all_called and followed.issuperset(watch.looping.values()))
