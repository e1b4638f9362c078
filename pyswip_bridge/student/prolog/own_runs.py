"""Splits the record of a Prolog demonstration (see expansions.pl) into the searches that it ran."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from math import isclose
from typing import Any, NamedTuple

from pyswip_bridge.bridge.terms import Term
from pyswip_bridge.student.in_place import cost_of_answer, has_unit_costs, is_walk, path_among
from pyswip_bridge.student.prolog.messages import predicate_name
from pyswip_bridge.student.submission import Ending, OwnRun, crash_in

Listed = list[int] | Term  # the numbers of states, or moves(Names)


class RecordedSearch(NamedTuple):
    run: OwnRun
    first_call: int  # its number in the demonstration


@dataclass(eq=False)
class _Call:
    """A call of one predicate, with its recursion. The lists include those of its inner calls."""

    number: int
    name: str
    caller: "_Call | None"
    inner: list["_Call"] = field(default_factory=list)
    expansions: list[str] = field(default_factory=list)
    estimates: dict[str, float] = field(default_factory=dict)
    gave: list[Listed] | None = None  # the lists in its answer, if it had one
    held: list[Listed] = field(default_factory=list)
    printed_before: int = 0  # characters, at its last expansion
    has_recurred: bool = False
    has_raised: bool = False

    def and_callers(self) -> Iterator["_Call"]:
        call: _Call | None = self
        while call:
            yield call
            call = call.caller


class Recording:
    def __init__(self, events: list[Term], end: Ending, printed: str) -> None:
        self._end, self._printed = end, printed
        self._states = dict(event.args for event in events if event.name == "state")
        self._calls = {0: _Call(0, "", None)}
        self._moves: dict[str, list[tuple[str, float]]] = {}
        self._named: dict[tuple[str, str], set[str]] = {}  # where a named move leads from a state
        self._asked_costs: set[tuple[str, str]] = set()  # the moves whose costs it has asked for
        self._figures: set[float] = set()  # that its calls have ended with
        for event in events:
            self._add(event.name, *event.args)

    def _add(self, kind: str, *facts: Any) -> None:
        calls, states = self._calls, self._states
        match kind, facts:
            case "called", (number, caller, predicate):
                calls[number] = _Call(number, predicate_name(predicate), calls[caller])
                calls[caller].inner.append(calls[number])
            case "expanded", (number, state, printed):
                for call in calls[number].and_callers():
                    call.printed_before = printed
                    call.expansions.append(states[state])
            case "estimated", (number, state, h):
                for call in calls[number].and_callers():
                    call.estimates[states[state]] = h
            case "moved", (state, child, cost):
                self._moves.setdefault(states[state], []).append((states[child], cost))
            case "named", (state, child, name):
                self._named.setdefault((states[state], name), set()).add(states[child])
            case "gave", (number, lists):
                calls[number].gave = lists
            case "held", (number, lists):
                calls[number].held = lists
            case "asked_cost", (state, child):
                self._asked_costs.add((states[state], states[child]))
            case "figures", (figures,):
                self._figures.update(figures)
            case "recurred", (number,):
                calls[number].has_recurred = True
            case "raised", (number,):
                calls[number].has_raised = True

    def crash(self, error: str) -> OwnRun:
        return crash_in([call.name for call in self._calls.values() if call.has_raised], error)

    def adds_up_costs(self, run: OwnRun) -> bool:
        """Whether it asks for the cost of each move of the answer, and comes to their sum."""
        if not run.answer or has_unit_costs(run) or {*pairwise(run.answer)} - self._asked_costs:
            return False
        printed = map(float, re.findall(r"\d+(?:\.\d+)?", self._printed))
        return any(isclose(cost_of_answer(run), each) for each in [*self._figures, *printed])

    def searches(self) -> list[RecordedSearch]:
        return [*self._searches_in(self._calls[0], [])]

    def _searches_in(self, call: _Call, wrappers: list[_Call]) -> Iterator[RecordedSearch]:
        """The searches that the call ran. `wrappers` are it and its callers that run no more."""
        parts = [each for each in call.inner if each.expansions]
        if not parts and not wrappers:
            return
        if wrappers and _is_one_loop(call, parts):
            yield self._run([call], wrappers)
        elif len(parts) == 1:
            yield from self._searches_in(parts[0], [*wrappers, parts[0]])
        else:
            groups = _in_passes(parts)
            for passes in groups:
                if len(passes) == 1:
                    yield from self._searches_in(passes[0], passes)
                else:
                    yield self._run(passes, [*wrappers * (len(groups) == 1), passes[-1]])

    def _run(self, passes: list[_Call], calls: list[_Call]) -> RecordedSearch:
        expansions = [state for each in passes for state in each.expansions]
        moves = {state: self._moves.get(state, []) for state in expansions}
        estimates = {s: h for each in [*passes, *calls] for s, h in each.estimates.items()}
        given = [listed for call in calls for listed in call.gave or []]
        answer = path_among(self._as_states(given, expansions[0]), expansions, moves)
        if answer is None:  # a loop may print the path that it holds, and return nothing
            held = path_among(self._as_states(calls[-1].held, expansions[0]), expansions, moves)
            answer = held if held and self._may_have_printed(calls[-1], held) else None
        has_succeeded = calls[-1].gave is not None
        is_last = expansions[-1:] == self._calls[0].expansions[-1:] and not has_succeeded
        end = self._end if is_last and not self._end.is_error else Ending.DONE
        names = tuple(call.name for call in calls)
        run = OwnRun(names, end, "", expansions, moves, estimates, answer, has_succeeded)
        failed = [each for each in passes[:-1] if each.gave is None]
        if any(each.expansions[0] == passes[-1].expansions[0] for each in failed):
            run = run._replace(is_in_passes=True)
        return RecordedSearch(run, min(call.number for call in [*passes, *calls]))

    def _as_states(self, lists: list[Listed], start: str) -> Iterator[list[str]]:
        """The states of each list. A list of moves is followed from the start.

        If it makes a path both ways round, the search has the benefit of the doubt.
        """
        for listed in lists:
            if isinstance(listed, Term):
                names = listed.args[0]
                paths = [self._followed(each, start) for each in (names, names[::-1])]
                yield from sorted(paths, key=self._cost)
            else:
                yield [self._states[number] for number in listed]

    def _cost(self, path: list[str]) -> float:
        return sum(dict(self._moves[state])[child] for state, child in pairwise(path))

    def _followed(self, names: list[str], start: str) -> list[str]:
        """The states that the moves lead through; or none, unless each leads to just one."""
        path = [start]
        for name in names:
            reached = self._named.get((path[-1], name), set())
            if len(reached) != 1 or not is_walk([path[-1], *reached], self._moves):
                return []
            path += reached
        return path

    def _may_have_printed(self, call: _Call, path: list[str]) -> bool:
        """Whether enough was printed at its end. What is printed on the way has dead ends too."""
        printed = self._printed[call.printed_before :]
        is_whole = all(state in printed for state in path[1:])
        return is_whole or printed.count("\n") >= len(path) - 1


def _is_one_loop(call: _Call, parts: list[_Call]) -> bool:
    """Whether it goes from state to state, and does not just start one search after another."""
    expands_itself = sum(len(each.expansions) for each in parts) < len(call.expansions)
    goes_on = any(each.expansions[0] != call.expansions[0] for each in parts)
    starts_searches = not call.has_recurred and all(len(each.expansions) > 1 for each in parts)
    return expands_itself or (goes_on and not starts_searches)


def _in_passes(calls: list[_Call]) -> list[list[_Call]]:
    """The calls by search: one that finds no path and is made again is a pass of deepening."""
    groups: list[list[_Call]] = []
    for call in calls:
        before = groups[-1][-1] if groups else None
        if before and before.name == call.name and not before.gave:
            groups[-1].append(call)
        else:
            groups.append([call])
    return groups
