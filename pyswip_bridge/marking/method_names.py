"""Which method a routine's name says it is meant to be. Only a run says what it is."""

import re

from pyswip_bridge.language import _, translated
from pyswip_bridge.student.methods import METHODS

# The first that matches counts, so iddfs and ida_star are not taken for dfs and a_star.
_NAMES = {
    "ida-star": r"\bida\b|\bida ?star",
    "rbfs": r"rbfs",
    "iterative-deepening": r"\bid(s|d?fs)?\b|\bdfid|\biter|deepen|углубл|погруж|итерат",
    "depth-limited": r"\bdls\b|limit|bounded|огранич",
    "a-star": r"\ba ?star|\bа ?(стар|звезд)",
    "uniform-cost": r"\bucs\b|uniform|dijkstra|дейкстр",
    "greedy": r"greedy|\bgbfs\b|жадн",
    "breadth-first": r"bfs|breadth|\bwidth|ширин",
    "depth-first": r"dfs|\bdepth|глубин",
}


def method_named_by(routine: str) -> str | None:
    """The method that the routine is named after, if any; depth-limited counts as one."""
    name = routine.partition("/")[0]
    words = re.sub(r"[\W\d_]+|(?<=[a-z])(?=[A-Z])", " ", name).lower()
    return next((method for method, usual in _NAMES.items() if re.search(usual, words)), None)


def title_of(method: str) -> str:
    return translated(METHODS[method].title)


def is_instead(actual: str, wanted: str) -> str:
    return _("This is {actual}, not {wanted}.", actual=title_of(actual), wanted=title_of(wanted))
