"""Whether a student's model is the teacher's, whatever its states look like.

Two graphs that behave alike, move for move, are one model. Two that behave differently even when
like moves are not counted are different models. Between these lie the models with more or fewer
moves of a kind, where only what the states mean can tell a merged state from a forgotten one.
"""

from collections import Counter
from collections.abc import Callable
from enum import Enum, auto
from math import inf
from typing import Any, NamedTuple

from pyswip_bridge.heuristics.distances import true_distances
from pyswip_bridge.language import _
from pyswip_bridge.marking.models.model import SubmittedModel
from pyswip_bridge.marking.models.reference import Reference
from pyswip_bridge.search.limits import MAX_AUDITED_STATES, collecting_rarely
from pyswip_bridge.search.problem import Problem, State
from pyswip_bridge.search.states import parts_of, plain, same_state
from pyswip_bridge.search.walk import Arc, ProblemWalk, StateGraph
from pyswip_bridge.verify.bisimulation import Partition
from pyswip_bridge.verify.pairing import Meeting, meetings, paired_moves

_FIRST_LOOK = 500  # states; most wrong models have gone wrong by then, endless ones among them
# A right model may have several states for each of the teacher's, as when it names each missionary.
_TIMES_AS_MANY = 10
_LEAST_ALLOWANCE = 10_000


class Agreement(Enum):
    SAME = auto()
    FINER = auto()  # it tells apart states, and so moves, that are one to the teacher
    DIFFERENT = auto()
    OTHER_COUNTS = auto()  # it behaves alike, but has more or fewer moves of some kind
    DEAD_ENDS = auto()  # it differs only by more states from which no goal can be reached
    RELABELLING = auto()  # it is the same, but for moves that change only a label in the state
    DEARER_MOVES = auto()  # it is the same, but for moves that have a cheaper one beside them
    UNFINISHED = auto()  # no difference was found, but a graph is too large to walk


class Evidence(Enum):
    """What tells which of a state's moves is the odd one."""

    SPELLING = auto()  # the student writes the states as the teacher does
    LIKENESS = auto()  # some parts of the states have been written alike all the way
    NONE = auto()


class Difference(NamedTuple):
    meeting: Meeting  # the teacher's graph is `one`, and the student's `other`
    evidence: Evidence


class ModelComparison(NamedTuple):
    agreement: Agreement
    partition: Partition
    difference: Difference | None = None


def most_states(reference: Reference) -> int:
    """How far a student's model is walked."""
    if not reference.graph.is_whole:
        return len(reference.graph.arcs)
    wanted = max(_LEAST_ALLOWANCE, _TIMES_AS_MANY * len(reference.graph.states))
    return min(wanted, MAX_AUDITED_STATES)


@collecting_rarely()
def compare_models(reference: Reference, model: SubmittedModel) -> ModelComparison:
    """How far the models agree. The student's is walked as far as is needed, and only once."""
    if reference.graph not in model.comparisons:
        model.walk.extend(_FIRST_LOOK)
        comparison = _compared(reference.graph, model.walk)
        if comparison.agreement is not Agreement.DIFFERENT and not model.walk.is_whole:
            model.walk.extend(most_states(reference))
            comparison = _compared(reference.graph, model.walk)
        model.comparisons[reference.graph] = comparison
    found: ModelComparison = model.comparisons[reference.graph]
    return found


def doubt_about(reference: Reference, model: SubmittedModel) -> str | None:
    """Why the model may have been misread, where it agrees or where it differs; or None."""
    difference = compare_models(reference, model).difference
    if model.lacks_costs and difference:
        return _("no cost could be read from its moves")
    if model.is_one_of_several and difference:
        return _(
            "the file solves several problems, and the one that was read is not the reference's; "
            "leave only the lab's own"
        )
    if model.doubts is None:
        return None
    way = tuple(pair.other for pair in difference.meeting.pair.way()) if difference else None
    return model.doubts.about(way)


def another_model_from_our_start() -> str:
    return _(
        "the file has no start, and from the reference's start it is another model; "
        "add the start, as старт(State)"
    )


def _compared(teachers: StateGraph, students: StateGraph) -> ModelComparison:
    are_whole = teachers.is_whole and students.is_whole
    counted = Partition(teachers, students, counting=True)
    if not counted.starts_differ:
        return ModelComparison(Agreement.SAME if are_whole else Agreement.UNFINISHED, counted)
    if are_whole and _only_adds_relabelling(teachers, students):
        return ModelComparison(Agreement.RELABELLING, counted)
    if are_whole and _differ_only_in_dearer_moves(teachers, students):
        return ModelComparison(Agreement.DEARER_MOVES, counted)
    difference = _by_spelling(teachers, students, counted) or _by_shape(teachers, students, counted)
    if are_whole and _only_adds_dead_ends(teachers, students, difference):
        return ModelComparison(Agreement.DEAD_ENDS, counted, difference)
    uncounted = Partition(teachers, students, counting=False)
    if uncounted.starts_differ or _has_a_foreign_move(teachers, students, difference):
        return ModelComparison(Agreement.DIFFERENT, counted, difference)
    if are_whole and _is_finer(teachers, students, uncounted):
        return ModelComparison(Agreement.FINER, uncounted)
    return ModelComparison(Agreement.OTHER_COUNTS, counted, difference)


def _only_adds_dead_ends(
    teachers: StateGraph, students: StateGraph, difference: Difference
) -> bool:
    """Whether the student's differs only by more states from which no goal can be reached.

    So does a model that enters a forbidden state, and only then finds that it may not go on.
    """
    pair = difference.meeting.pair
    if len(students.moves(pair.other)) <= len(teachers.moves(pair.one)) or not teachers.goals:
        return False
    alive = _without_dead_ends(teachers), _without_dead_ends(students)
    return not Partition(*alive, counting=True).starts_differ


def _without_dead_ends(graph: StateGraph) -> StateGraph:
    distances = true_distances(graph)
    return _with_only(graph, lambda _source, target: distances[target] < inf)


def _only_adds_relabelling(teachers: StateGraph, students: StateGraph) -> bool:
    """Whether it differs only by moves between states that have the very same moves.

    Those change nothing. Filling a full jug is one, in a model whose states hold the last action.
    """
    if not any(target == state for state, arcs in enumerate(students.arcs) for target, _ in arcs):
        return False  # a state that such a move leads to has that move too, to itself
    moves = [set(arcs) for arcs in students.arcs]
    plainer = _with_only(students, lambda source, target: moves[source] != moves[target])
    partition = Partition(teachers, plainer, counting=False)
    return not partition.starts_differ and _is_finer(teachers, plainer, partition)


def _is_finer(teachers: StateGraph, students: StateGraph, uncounted: Partition) -> bool:
    """Whether its further moves come of telling apart states that are one to the teacher.

    In a symmetric problem, a forbidden move may lead to the mirror image of an allowed one's state.
    It behaves like a repeat of that move, but the model has no more states to show for it.
    """
    if not uncounted.other_only_repeats_moves():
        return False
    ours, theirs = _with_twins_merged(teachers), _with_twins_merged(students)
    has_more_states = len(theirs.states) > len(ours.states)
    return has_more_states or not Partition(ours, theirs, counting=True).starts_differ


def _differ_only_in_dearer_moves(teachers: StateGraph, students: StateGraph) -> bool:
    """Two moves may lead to one state, as +1 and *2 do from 1, and a dict keeps just one."""

    def with_cheapest_moves(graph: StateGraph) -> StateGraph:
        def cheapest(state: int) -> list[Arc]:
            dearest_first = sorted(graph.moves(state), key=lambda arc: -arc[1])
            return [*dict(dearest_first).items()]

        return _walked(graph, cheapest)

    if all(len(dict(arcs)) == len({*arcs}) for arcs in (*teachers.arcs, *students.arcs)):
        return False
    cheapest_graphs = map(with_cheapest_moves, (teachers, students))
    return not Partition(*cheapest_graphs, counting=True).starts_differ


def _with_twins_merged(graph: StateGraph) -> StateGraph:
    """The graph with one state for each set of twins.

    Twins have the very same moves, as do states that differ only in the last action.
    """
    first_twin: dict[tuple[frozenset[Arc], bool], int] = {}
    merged = [
        first_twin.setdefault((frozenset(graph.moves(state)), state in graph.goals), state)
        for state in range(len(graph.states))
    ]
    return _walked(graph, lambda state: [(merged[to], cost) for to, cost in graph.moves(state)])


def _with_only(graph: StateGraph, keeps: Callable[[int, int], bool]) -> StateGraph:
    """What the start reaches by the moves that are kept."""
    return _walked(graph, lambda state: [arc for arc in graph.arcs[state] if keeps(state, arc[0])])


def _walked(graph: StateGraph, successors: Callable[[int], list[Arc]]) -> StateGraph:
    """What the start reaches by these moves. Its states are the graph's numbers."""
    walk = ProblemWalk(Problem(0, successors, graph.goals.__contains__))
    walk.extend()
    return walk


def _by_spelling(
    teachers: StateGraph, students: StateGraph, partition: Partition
) -> Difference | None:
    """The nearest difference, if the student writes the states as the teacher does."""

    def likeness(one: int, other: int) -> bool | None:
        return _are_written_alike(teachers.states[one], students.states[other]) or None

    if not likeness(0, 0):
        return None
    # The starts may look alike though the other states do not, as with two empty jugs swapped.
    first_moves = paired_moves(teachers.moves(0), students.moves(0), likeness)
    if first_moves.only_in_one and first_moves.only_in_other and not first_moves.shared:
        return None
    nearby = meetings(teachers, students, likeness, max_depth=partition.parting_round(0, 0))
    return next((Difference(each, Evidence.SPELLING) for each in nearby if each.differs), None)


def _by_shape(teachers: StateGraph, students: StateGraph, partition: Partition) -> Difference:
    """The nearest difference when each move is paired with the one that behaves most like it."""

    def likeness(one: int, other: int) -> tuple[float, int]:
        places = _equal_places(teachers.states[one], students.states[other])
        return partition.parting_round(one, other), len(places)

    meeting = next(each for each in meetings(teachers, students, likeness) if each.differs)
    way = [(pair.one, pair.other) for pair in meeting.pair.way()]
    # Shape alone cannot tell which move is the odd one. The parts of a state that have been
    # written alike all the way here may.
    reliable = set.intersection(
        *(_equal_places(teachers.states[one], students.states[other]) for one, other in way)
    )

    def likeness_here(one: int, other: int) -> bool | None:
        return reliable <= _equal_places(teachers.states[one], students.states[other]) or None

    ours, theirs = teachers.moves(meeting.pair.one), students.moves(meeting.pair.other)
    moves = paired_moves(ours, theirs, likeness_here)
    lacking, extra = moves.only_in_one, moves.only_in_other
    has_rival = any(likeness_here(to, odd) for to, _ in ours for odd, _ in extra) or any(
        likeness_here(odd, to) for to, _ in theirs for odd, _ in lacking
    )
    if bool(lacking) == bool(extra) or has_rival:
        return Difference(meeting, Evidence.NONE)
    return Difference(meeting._replace(moves=moves), Evidence.LIKENESS)


def _has_a_foreign_move(teachers: StateGraph, students: StateGraph, difference: Difference) -> bool:
    """Whether an extra move leads to a state that is not just one of the teacher's, reordered."""
    if difference.evidence is not Evidence.SPELLING:
        return False
    meeting = difference.meeting
    allowed = [Counter(_leaves(teachers.states[to])) for to, _ in teachers.moves(meeting.pair.one)]
    extra = (Counter(_leaves(students.states[to])) for to, _ in meeting.moves.only_in_other)
    return any(each not in allowed for each in extra)


def _are_written_alike(one: State, other: State) -> bool:
    """Whether they are, as s(3,3,l), state(3,3,l) and (3, 3, "l") are."""
    one, other = (getattr(state, "args", state) for state in (one, other))
    return same_state(one, other) or same_state(other, one)


def _equal_places(one: State, other: State) -> set[int]:
    pairs = zip(_leaves(one), _leaves(other), strict=False)
    return {place for place, (leaf, other_leaf) in enumerate(pairs) if leaf == other_leaf}


def _leaves(state: State) -> list[Any]:
    """The numbers and names in a state, from left to right."""
    parts = parts_of(state)
    return [plain(state)] if parts is None else [leaf for part in parts for leaf in _leaves(part)]
