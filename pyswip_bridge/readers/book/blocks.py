"""The blocks world as a Problem."""

import re
from typing import Any

from pyswip_bridge.bridge.terms import Term, prolog_text
from pyswip_bridge.errors import InputError
from pyswip_bridge.language import _
from pyswip_bridge.native.problems import blocks
from pyswip_bridge.native.problems.blocks import Situation
from pyswip_bridge.readers.book.rules import book_rules
from pyswip_bridge.readers.options import Options
from pyswip_bridge.search.problem import Problem, TermProblem

_STACK = r"\[(?:\w+(?:,\w+)*)?\]"


class Blocks(TermProblem):
    look = "stacks"

    def from_term(self, term: Any) -> Situation:
        return tuple(map(tuple, term))


def load(name: str, options: Options) -> Problem:
    options.allow_only("", name)
    start = blocks.START if options.start is None else _read(options.start)
    wanted = (blocks.GOAL_STACK,) if options.goal is None else _read(options.goal)
    present = {block for stack in start for block in stack}
    if absent := [block for stack in wanted for block in stack if block not in present]:
        raise InputError(
            _("the goal needs block {block}, which the start lacks; see --goal", block=absent[0])
        )
    return Blocks(
        start,
        blocks.successors,
        lambda stacks: all(stack in stacks for stack in wanted),
        name=name,
        prolog=book_rules(name, "цель" if options.goal is None else Term("has_stacks", wanted)),
    )


def _read(given: Any) -> Situation:
    """A list of stacks, or one stack."""
    text = re.sub(r"[\s'\".]", "", given if isinstance(given, str) else prolog_text(given))
    if not re.fullmatch(rf"{_STACK}|\[{_STACK}(,{_STACK})*\]", text):
        raise InputError(
            _("{given} is no list of stacks; write it as [[c,a,b],[],[]]", given=repr(given))
        )
    names = re.findall(r"\w+", text)
    if repeated := [name for name in names if names.count(name) > 1]:
        raise InputError(_("block {block} is repeated in {stacks}", block=repeated[0], stacks=text))
    return tuple(tuple(re.findall(r"\w+", stack)) for stack in re.findall(_STACK, text))
