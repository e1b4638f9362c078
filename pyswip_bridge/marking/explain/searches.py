"""A submission's searches in words, and their faults."""

from typing import NamedTuple

from pyswip_bridge.language import _, plural
from pyswip_bridge.marking.explain.finding import Finding, Kind, finding_from, finding_on
from pyswip_bridge.marking.hints import Slip
from pyswip_bridge.marking.method_names import title_of
from pyswip_bridge.marking.part import Mark
from pyswip_bridge.marking.searches import FoundSearch
from pyswip_bridge.search.problem import Cost
from pyswip_bridge.search.states import same_cost
from pyswip_bridge.search.words import number
from pyswip_bridge.student.entries import own_runs
from pyswip_bridge.student.in_place import cost_of_answer, goes_round, has_unit_costs
from pyswip_bridge.student.submission import Ending, Submission, Text, Verdict

_FIND_THE_CHEAPEST = ("uniform-cost", "a-star", "best-first", "ida-star", "rbfs")
_FIND_THE_SHORTEST = ("breadth-first", "iterative-deepening")


class Search(NamedTuple):
    """A field that is None could not be told."""

    entry: str
    method: str | None  # what its run shows it to be, whatever its name
    judged_as: str  # the algorithm that it is named after, or else the one that it is
    is_right: bool | None
    is_shortest: bool | None
    message: str


class Shortest(NamedTuple):
    """The least cost of a solution, in the problem that the file states."""

    start: str
    cost: Cost
    has_unit_costs: bool


def described(search: FoundSearch, shortest: Shortest | None) -> Search:
    is_right = True if _only_needs_no_cycles(search) else search.is_right
    is_shortest, sentences = search.is_shortest, [_method_of(search)]
    if (run := search.own_run) and (path := run.answer):
        moves = len(path) - 1
        sentences.append(
            plural("Its own path has {count} move.", "Its own path has {count} moves.", moves)
        )
        if shortest and (cost := _comparable_cost(search, shortest)) is not None:
            is_best = same_cost(cost, shortest.cost)
            sentences.append(_beside_the_best(cost, shortest))
            is_shortest = is_best and is_shortest is not False
    sentences.append(_answers_of(search))
    return Search(
        entry=search.entry,
        method=search.method,
        judged_as=search.judged_as,
        is_right=is_right,
        is_shortest=is_shortest,
        message=" ".join(sentences),
    )


def _comparable_cost(search: FoundSearch, shortest: Shortest) -> Cost | None:
    """What its own path costs; or None unless it seeks the least cost in the same problem."""
    run = search.own_run
    if not (run and run.answer and run.answer[0].strip("'") == shortest.start):
        return None
    if has_unit_costs(run) != shortest.has_unit_costs:
        return None
    if not (shortest.has_unit_costs or search.judged_as in _FIND_THE_CHEAPEST):
        return None
    return cost_of_answer(run)


def _beside_the_best(cost: Cost, shortest: Shortest) -> str:
    is_best = same_cost(cost, shortest.cost)
    if shortest.has_unit_costs:
        return _("None is shorter.") if is_best else _("It is not a shortest one.")
    if is_best:
        return _("None is cheaper.")
    return _("It costs {cost}, so it is not a cheapest one.", cost=number(cost))


def missed_best(
    search: FoundSearch, shortest: Shortest, submission: Submission, texts: list[Text]
) -> Finding | None:
    """The fault of a search that could not be judged whole, if it owes a best path and has none."""
    cost = _comparable_cost(search, shortest)
    owes_it = search.judged_as in (*_FIND_THE_CHEAPEST, *_FIND_THE_SHORTEST)
    if search.mark.verdict != Verdict.REVIEW or not owes_it or cost is None:
        return None
    if cost < shortest.cost or same_cost(cost, shortest.cost):
        return None
    message = _(
        "{entry}: its own path costs {cost}, but a search by this method must find one that "
        "costs {least}.",
        entry=search.entry,
        cost=number(cost),
        least=number(shortest.cost),
    )
    found = finding_on(Kind.SEARCH, message, texts, submission, search.entry)
    return found._replace(entry=search.entry)


def fault_of(search: FoundSearch, submission: Submission, texts: list[Text]) -> Finding | None:
    """The search's fault, if any: on the line that its mark names, or else on its first line."""
    if search.mark.verdict in (Verdict.PASS, Verdict.REVIEW) or _only_needs_no_cycles(search):
        return None
    kind = _kind_of(search)
    message = f"{search.entry}: {said_by(search.mark)}"
    found = finding_from(kind, message, texts)
    if found.line is None:
        found = finding_on(kind, message, texts, submission, search.entry)
    return found._replace(entry=search.entry)


def crashes(submission: Submission, texts: list[Text]) -> list[Finding]:
    """A finding for each crash of the file's own run."""
    errors = [run.error for run in own_runs(submission) if run.end is Ending.ERROR]
    return [finding_from(Kind.CRASH, error, texts) for error in dict.fromkeys(errors)]


def said_by(mark: Mark) -> str:
    """All that a mark says, as sentences."""
    parts = [
        mark.message,
        mark.hint,
        mark.case and _("Case: {case}", case=mark.case),
        mark.expected and _("Expected: {expected}", expected=mark.expected),
        mark.got and _("Got: {got}", got=mark.got),
    ]
    return " ".join(part.removesuffix(".") + "." for part in parts if part)


def _kind_of(search: FoundSearch) -> Kind:
    if search.mark.verdict == Verdict.ERROR:
        return Kind.CRASH
    is_lost = search.own_run is not None and goes_round(search.own_run)
    if search.mark.verdict == Verdict.LIMIT or search.slip is Slip.NO_CYCLE_CHECK or is_lost:
        return Kind.ENDLESS
    return Kind.NO_ANSWER if search.slip is Slip.NO_ANSWER else Kind.SEARCH


def _only_needs_no_cycles(search: FoundSearch) -> bool:
    """Whether it is plain depth-first search with no cycle check, whose own run is not lost."""
    is_lost = search.own_run is not None and not search.own_run.has_succeeded
    is_as_named = search.method == search.judged_as == "depth-first"
    return search.slip is Slip.NO_CYCLE_CHECK and is_as_named and not is_lost


def _method_of(search: FoundSearch) -> str:
    if search.method:
        return _("{entry} is {method}.", entry=search.entry, method=title_of(search.method))
    return _("{entry} is a search whose method could not be told.", entry=search.entry)


def _answers_of(search: FoundSearch) -> str:
    if _only_needs_no_cycles(search):
        return _("It has no cycle check, so it may never end on a graph with a cycle.")
    if search.is_right is None:
        return _("Its answers could not be checked: {why}", why=said_by(search.mark))
    if not search.is_right:
        return _("It does not always give a right answer.")
    if search.mark.verdict == Verdict.REVIEW:
        return _(
            "That path leads to a goal. No more could be told: {why}", why=said_by(search.mark)
        )
    if search.is_shortest is None:
        return _("Its answers are right, but need not be the best.")
    if search.is_shortest:
        return _("Its answers are right, and the best.")
    return _("Its answers are right, but not always the best.")
