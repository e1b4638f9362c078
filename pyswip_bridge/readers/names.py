"""The usual names of a problem's parts, for every reader of someone else's file.

A name only proposes what a predicate, a function or a parameter is for. A run decides.
"""

import re
from typing import NamedTuple


class UsualNames(NamedTuple):
    prolog: str = ""  # whole names of predicates, with spaces between, the book's first
    python: str = ""  # a regular expression for a whole name, in lower case

    @property
    def predicates(self) -> list[str]:
        return self.prolog.split()

    def fit(self, python_name: str) -> bool:
        return re.fullmatch(self.python, python_name.lower()) is not None


SUCCESSOR = UsualNames(
    prolog="после s move go edge arc successor succ next next_state step link road connected "
    "ход шаг дуга ребро переход",
    python=r"\w*(graph|graf|граф)\w*|adj\w*|(get_)?(succ|neighbo|child|moves)\w*|trans\w*|tree",
)
GOAL_TEST = UsualNames(
    prolog="цель goal is_goal goal_state goalstate final final_state",
    python=r"is_?(goal|target|final)\w*|goal_?(test|check|f|fn|func|p)|target_f\w*",
)
HEURISTIC = UsualNames(
    prolog="h heuristic эвристика",
    python=r"h|h_\w+|h\d|hn|\w*heur\w*|estim\w*|эврист\w*",
)
START = UsualNames(
    prolog="старт start начало initial initial_state initialstate start_state init",
    python=r"start\w*|source|src|root|initial\w*|старт|начало",
)
GOAL_STATE = UsualNames(python=r"goal\w*|end\w*|stop\w*|target\w*|dest\w*|dst|finish|цель|конец")
DEPTH_LIMIT = UsualNames(python=r"max_?depth|depth_?limit|limit|max_?d|глубина")
PATH = UsualNames(python=r"path|путь")
SEARCH = UsualNames(python=r"\w*(search|[bd]fs|a_?star|ucs|_first|deepen|solve|поиск)\w*")
# A table of states that may or may not be entered. This one is asked of Prolog's names too.
GUARD = UsualNames(
    python=r"\w*(safe|legal|valid|ok|allow|forbid|block|wall|barrier|obstacle|danger|bad|good"
    r"|closed|free|avoid|опас|допуст|запре|разреш|закры|стен|можно|нельзя|съе)\w*"
)
