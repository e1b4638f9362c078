"""Exercise 11.4: a picture of the blocks."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from pyswip_bridge.bridge.terms import prolog_text
from pyswip_bridge.language import _
from pyswip_bridge.marking.hints import Slip, hint, not_defined, source_reached_by
from pyswip_bridge.marking.part import Mark, Part, Wishes, starter_of
from pyswip_bridge.native.show_blocks import picture
from pyswip_bridge.student.submission import Bounds, Ending, Submission, Text, Verdict

Situation = list[list[str]]
_COLOURS = re.compile(r"\x1b\[[\d;]*m")
_FIXED = ["a", "ab", "a b", "a bc", "ab c", "a ed cb", "cab  "]
_INFERENCE_LIMIT = 300_000  # a picture of seven blocks needs a few hundred
_LONGEST_SHOWN = 500  # characters of a wrong picture


@dataclass(kw_only=True)
class PicturePart(Part):
    def statement(self) -> str:
        return _(
            "Exercise 11.4. Print the stacks side by side, standing on one line, one row a level. "
            "A stack lists its top block first; spacing and decoration are up to you."
        )

    def starter(self, language: str) -> str:
        head = "отобр(Situation)" if language == "prolog" else "show(situation)"
        return starter_of(self.statement(), language, head)

    def mark(self, submission: Submission, texts: list[Text], wishes: Wishes) -> Mark:
        suffix = "/1" if submission.language == "prolog" else ""
        name = (wishes.entry or ("отобр" if suffix else "show")).partition("/")[0].partition("(")[0]
        if name + suffix in submission.defined:
            return _marked(submission, name + suffix)
        others = [each.name for each in submission.routines() if each.name.endswith(suffix)]
        for other in [] if wishes.entry else others:
            if "." not in other and _marked(submission, other).verdict == Verdict.PASS:
                return Mark(Verdict.PASS, entry=other)
        message = not_defined(name + suffix, submission)
        return Mark(Verdict.REVIEW if others and not wishes.entry else Verdict.ERROR, message)


def _marked(submission: Submission, entry: str) -> Mark:
    for situation in _situations():
        ((answers, end, error),), printed = submission.apply(
            entry.partition("/")[0], [[situation]], Bounds(inference_limit=_INFERENCE_LIMIT)
        )
        printed += "".join(each for each in answers if isinstance(each, str))  # it may return it
        slip = _slip(situation, printed)
        if slip is Slip.NONE and submission.language == "prolog" and not answers:
            slip = Slip.PRINTS_AND_FAILS
        if end is Ending.ENDLESS:
            verdict, slip, got = Verdict.LIMIT, Slip.ENDLESS, _("a run that does not end")
        elif end is not Ending.DONE:
            verdict, slip, got = Verdict.ERROR, Slip.ERROR, error
        elif slip is not Slip.NONE:
            verdict, got = Verdict.FAIL, printed[:_LONGEST_SHOWN].rstrip() or _("nothing printed")
        else:
            continue
        return Mark(
            verdict,
            hint=hint(slip, source_reached_by(submission, entry), submission.language, "отобр"),
            case=prolog_text(situation),
            expected="\n".join(picture(situation)),
            got=got,
            entry=entry,
        )
    return Mark(Verdict.PASS, entry=entry)


def _situations() -> Iterator[Situation]:
    yield from ([list(stack) for stack in each.split(" ")] for each in _FIXED)
    chance = random.Random(11)
    for _count in range(15):
        stacks: Situation = [[] for _stack in range(chance.randint(2, 4))]
        for block in chance.sample("abcdefgh", chance.randint(3, 7)):
            chance.choice(stacks).append(block)
        yield stacks


def _slip(situation: Situation, printed: str) -> Slip:
    stacks = [stack for stack in situation if stack]
    blocks = {block for stack in stacks for block in stack}
    lines = _COLOURS.sub("", printed).expandtabs().splitlines()
    untitled = [line for line in lines if blocks.issuperset(re.findall(r"[^\W\d_]", line))]
    for reading in (untitled, lines):  # words beside the blocks may be a title or a margin
        seen = list(_stacks_seen(reading, blocks))
        names = [[block for _row, block in stack] for stack in seen]
        rows = [[row for row, _block in stack] for stack in seen]
        levels = sorted({row for each in rows for row in each})
        if names == stacks and all(each == levels[-len(each) :] for each in rows):
            return Slip.NONE
    if names == stacks:
        return Slip.HANGING
    return Slip.UPSIDE_DOWN if names == [stack[::-1] for stack in stacks] else Slip.OTHER


def _stacks_seen(lines: list[str], blocks: set[str]) -> Iterator[list[tuple[int, str]]]:
    """For each column that holds blocks, left to right: the row and name of each, top first."""
    marks = sorted(
        (word.start() + place, row, block)
        for row, line in enumerate(lines)
        for word in re.finditer(r"[^\W_]+", line)
        if blocks.issuperset(word[0])
        for place, block in enumerate(word[0])
    )
    for _place, column in groupby(marks, key=lambda mark: mark[0]):
        yield [(row, block) for _column, row, block in column]
