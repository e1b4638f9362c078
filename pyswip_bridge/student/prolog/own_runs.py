"""Splits the record of a Prolog demonstration (see expansions.pl) into the searches that it ran."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from pyswip_bridge.bridge.terms import Term
from pyswip_bridge.student.in_place import path_among
from pyswip_bridge.student.prolog.messages import predicate_name
from pyswip_bridge.student.submission import Ending, OwnRun, crash_in


@dataclass(eq=False)
class _Call:
    """A call of one predicate, with its recursion. The lists include those of its inner calls."""

    name: str
    caller: "_Call | None"
    inner: list["_Call"] = field(default_factory=list)
    expansions: list[str] = field(default_factory=list)
    estimates: dict[str, float] = field(default_factory=dict)
    gave: list[list[str]] | None = None  # the lists of states in its answer, if it had one
    held: list[list[str]] = field(default_factory=list)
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
        self._calls = {0: _Call("", None)}
        self._moves: dict[str, list[tuple[str, float]]] = {}
        for event in events:
            self._add(event.name, *event.args)

    def _add(self, kind: str, *facts: Any) -> None:
        calls, states = self._calls, self._states
        match kind, facts:
            case "called", (number, caller, predicate):
                calls[number] = _Call(predicate_name(predicate), calls[caller])
                calls[caller].inner.append(calls[number])
            case "expanded", (number, state):
                for call in calls[number].and_callers():
                    call.expansions.append(states[state])
            case "estimated", (number, state, h):
                for call in calls[number].and_callers():
                    call.estimates[states[state]] = h
            case "moved", (state, child, cost):
                self._moves.setdefault(states[state], []).append((states[child], cost))
            case "gave", (number, lists):
                calls[number].gave = [[states[state] for state in each] for each in lists]
            case "held", (number, lists):
                calls[number].held = [[states[state] for state in each] for each in lists]
            case "raised", (number,):
                calls[number].has_raised = True

    def crash(self, error: str) -> OwnRun:
        return crash_in([call.name for call in self._calls.values() if call.has_raised], error)

    def searches(self) -> list[OwnRun]:
        return [*self._searches_in(self._calls[0], [])]

    def _searches_in(self, call: _Call, wrappers: list[_Call]) -> Iterator[OwnRun]:
        """`wrappers` are the calls round it, itself included, that run nothing else."""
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

    def _run(self, passes: list[_Call], calls: list[_Call]) -> OwnRun:
        expansions = [state for each in passes for state in each.expansions]
        moves = {state: self._moves.get(state, []) for state in expansions}
        estimates = {s: h for each in [*passes, *calls] for s, h in each.estimates.items()}
        given = [states for call in calls for states in call.gave or []]
        answer = path_among(given, expansions, moves)
        if answer is None:  # a loop may print the path that it holds, and return nothing
            held = path_among(calls[-1].held, expansions, moves)
            answer = held if held and self._may_have_printed(held) else None
        has_succeeded = calls[-1].gave is not None
        is_last = expansions[-1:] == self._calls[0].expansions[-1:] and not has_succeeded
        end = self._end if is_last and not self._end.is_error else Ending.DONE
        names = tuple(call.name for call in calls)
        return OwnRun(names, end, "", expansions, moves, estimates, answer, has_succeeded)

    def _may_have_printed(self, path: list[str]) -> bool:
        is_whole = all(state in self._printed for state in path[1:])
        return is_whole or self._printed.count("\n") >= len(path) - 1


def with_second_runs(first: Recording, second: Recording) -> list[OwnRun]:
    """The searches of the first, each with what it did in the second; see OwnRun."""
    runs = first.searches()
    for place, (run, other) in enumerate(zip(runs, second.searches(), strict=False)):
        if (run.routines, run.expansions[0]) == (other.routines, other.expansions[0]):
            runs[place] = run._replace(
                moves=other.moves | run.moves,
                second_expansions=other.expansions,
                second_estimates=other.estimates,
            )
    return runs


def _is_one_loop(call: _Call, parts: list[_Call]) -> bool:
    """Whether it goes from state to state, and does not just start searches from the beginning."""
    expands_itself = sum(len(each.expansions) for each in parts) < len(call.expansions)
    return expands_itself or any(each.expansions[0] != call.expansions[0] for each in parts)


def _in_passes(calls: list[_Call]) -> list[list[_Call]]:
    """A predicate that finds no path and is called again is one search, as in deepening."""
    groups: list[list[_Call]] = []
    for call in calls:
        before = groups[-1][-1] if groups else None
        if before and before.name == call.name and not before.gave:
            groups[-1].append(call)
        else:
            groups.append([call])
    return groups
