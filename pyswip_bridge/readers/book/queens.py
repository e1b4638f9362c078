"""Eight queens as a Problem."""

import re
from typing import Any

from pyswip_bridge.errors import InputError
from pyswip_bridge.language import _
from pyswip_bridge.native.problems import queens
from pyswip_bridge.readers.book.rules import book_rules
from pyswip_bridge.readers.options import Options
from pyswip_bridge.search.problem import Problem, State, TermProblem


class Queens(TermProblem):
    look = "queens"

    def from_term(self, term: Any) -> State:
        return tuple(term)


def load(name: str, options: Options) -> Problem:
    options.allow_only("", name)
    if options.goal is not None:
        raise InputError(_("--goal does not apply to queens: any eight safe queens are a goal"))
    text = "" if options.start is None else str(options.start)
    if not re.fullmatch(r"[\s,\[\]()1-8]*", text):
        raise InputError(
            _("{given} is no list of rows from 1 to 8, such as [5,1]", given=repr(text))
        )
    start = tuple(map(int, re.findall(r"\d", text)))
    for place, row in enumerate(start):
        if queens.attacks(row, start[place + 1 :]):
            raise InputError(
                _("in {rows}, the queen in row {row} is under attack", rows=text, row=row)
            )
    return Queens(start, queens.successors, queens.is_goal, name=name, prolog=book_rules(name))
