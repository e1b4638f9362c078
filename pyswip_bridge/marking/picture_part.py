"""Exercise 11.4: a picture of the blocks."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from pyswip_bridge.bridge.terms import prolog_text
from pyswip_bridge.language import _
from pyswip_bridge.marking.hints import hint
from pyswip_bridge.marking.part import Mark, Part, Wishes, starter_of
from pyswip_bridge.native.show_blocks import picture
from pyswip_bridge.student.submission import Bounds, Submission, Text

Situation = list[list[str]]
_COLOURS = re.compile(r"\x1b\[[\d;]*m")
_FIXED = ["a", "ab", "a b", "a bc", "ab c", "a ed cb", "cab  "]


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
            return _marked(submission, name, texts)._replace(entry=name + suffix)
        others = [each.name for each in submission.routines() if each.name.endswith(suffix)]
        for other in [] if wishes.entry else others:
            if (
                "." not in other
                and _marked(submission, other.removesuffix(suffix), texts).verdict == "pass"
            ):
                return Mark("pass", entry=other)
        message = _(
            "{entry} is not defined; see --entry. It defines: {names}",
            entry=name + suffix,
            names=", ".join(submission.defined) or _("nothing"),
        )
        return Mark("review" if others and not wishes.entry else "error", message)


def _marked(submission: Submission, name: str, texts: list[Text]) -> Mark:
    for situation in _situations():
        ((answers, end, error),), printed = submission.apply(
            name, [[situation]], Bounds(inference_limit=300_000)
        )
        printed += "".join(each for each in answers if isinstance(each, str))  # it may return it
        slip = _slip(situation, printed)
        if end == "endless":
            verdict, slip, got = "limit", "endless", _("a run that does not end")
        elif end != "done":
            verdict, slip, got = "error", None, error
        elif slip != "" or (submission.language == "prolog" and not answers):
            slip = "prints and fails" if slip == "" else slip
            verdict, got = "fail", printed[:500].rstrip() or _("nothing printed")
        else:
            continue
        found = hint([slip] if slip else [], texts[0].text, submission.language, "отобр")
        return Mark(
            verdict, None, found, prolog_text(situation), "\n".join(picture(situation)), got
        )
    return Mark("pass")


def _situations() -> Iterator[Situation]:
    yield from ([list(stack) for stack in each.split(" ")] for each in _FIXED)
    chance = random.Random(11)
    for _count in range(15):
        stacks: Situation = [[] for _stack in range(chance.randint(2, 4))]
        for block in chance.sample("abcdefgh", chance.randint(3, 7)):
            chance.choice(stacks).append(block)
        yield stacks


def _slip(situation: Situation, printed: str) -> str | None:
    """Empty if the picture is right; None if it is wrong in no usual way."""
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
            return ""
    if names == stacks:
        return "hanging"
    return "upside down" if names == [stack[::-1] for stack in stacks] else None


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
