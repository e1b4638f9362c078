"""Finds the cause of a syntax error by trying repairs, in any language.

A cause is named only if the faulty clause or statement can be read once it is repaired.
No repair adds or removes a line, so the lines of later errors stay true.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from pyswip_bridge.language import _
from pyswip_bridge.marking.explain.finding import line_at

_MOST_ERRORS = 10  # in one file; a student mends these and asks again
_MOST_TRIES = 100  # for one error; the likeliest repairs come first

# What a word processor or a web page puts in the place of plain characters.
_PLAIN = {
    **dict.fromkeys("‘’′´", "'"),
    **dict.fromkeys("“”„«»", '"'),
    **dict.fromkeys("‐‑–—−", "-"),
    **dict.fromkeys("\u00a0\u2007\u202f", " "),
    **dict.fromkeys("\u00ad\u200b\u2060\ufeff", ""),
}
_TYPESET = re.compile(f"[{''.join(_PLAIN)}]")
_CLOSERS = {"(": ")", "[": "]", "{": "}"}


class Fault(NamedTuple):
    """A syntax error. Its figures are offsets into the text."""

    offset: int  # where reading stopped
    start: int  # of the clause or statement
    stop: int
    words: str  # all that can be said if no repair works


class Repair(NamedTuple):
    text: str  # the whole file, repaired
    line: int
    cause: str


class Syntax(ABC):
    """How a language is read, and the slips that are usual in it."""

    prose: re.Pattern[str]  # a comment, or a quoted text in a group named `quoted`

    @abstractmethod
    def first_fault(self, text: str) -> Fault | None: ...

    @abstractmethod
    def repairs(self, place: "Place") -> Iterator[Repair]:
        """The repairs to try, the likeliest first."""


class Place:
    """The part of a text that holds a fault, and ways to change it."""

    def __init__(self, text: str, fault: Fault, prose: re.Pattern[str]) -> None:
        self.text, self.fault = text, fault
        self.code = masked(text, prose)

    def matches(self, pattern: str) -> list[re.Match[str]]:
        """The pattern's matches outside comments and quotes, the nearest to the fault first."""
        found = re.compile(pattern, re.MULTILINE).finditer(
            self.code, self.fault.start, self.fault.stop
        )
        return sorted(found, key=lambda each: abs(each.end() - self.fault.offset))

    def changed(self, start: int, stop: int, new: str, cause: str) -> Repair:
        return Repair(self.text[:start] + new + self.text[stop:], line_at(self.text, start), cause)

    def each_replaced(self, pattern: str, new: str, cause: str) -> Iterator[Repair]:
        """One repair for each match."""
        for match in self.matches(pattern):
            yield self.changed(*match.span(), match.expand(new), cause)

    def all_replaced(self, pattern: str, new: str, cause: str) -> Iterator[Repair]:
        """One repair for all the matches, if there are any. It has the line of the first."""
        if matches := sorted(self.matches(pattern), key=re.Match.start):
            text = self.text
            for match in reversed(matches):
                text = text[: match.start()] + match.expand(new) + text[match.end() :]
            yield Repair(text, line_at(self.text, matches[0].start()), cause)

    def respelled(self, spellings: dict[str, str]) -> Iterator[Repair]:
        """Repairs that each put the right operator in the place of another language's."""
        for wrong, right in spellings.items():
            edge = r"\w" if wrong[0].isalpha() else r"[<>=\\/]"
            pattern = f"(?<!{edge}){re.escape(wrong)}(?!{edge})"
            cause = _("write {right} in the place of {wrong}", right=right.strip(), wrong=wrong)
            yield from self.all_replaced(pattern, right.replace("\\", r"\\"), cause)

    def retyped(self) -> Iterator[Repair]:
        start, stop = self.fault.start, self.fault.stop
        if found := _TYPESET.search(self.code, start, stop):
            cause = _(
                "the character {character} ({code}) comes from a word processor or a web page; "
                "delete it, or type the plain one",
                character=repr(found[0]),
                code=f"U+{ord(found[0]):04X}",
            )
            plain = self.text[found.start() : stop].translate(str.maketrans(_PLAIN))
            yield self.changed(found.start(), stop, plain, cause)

    def with_quote_closed(self) -> Iterator[Repair]:
        """Repairs that close a quote which its line leaves open."""
        for quote in self.matches("['\"]"):
            cause = _("the quote {quote} is not closed", quote=quote[0])
            rest_of_line = self.text[quote.end() :].partition("\n")[0]
            for end in re.finditer(r"[),\]]|$", rest_of_line):
                offset = quote.end() + end.start()
                yield self.changed(offset, offset, quote[0], cause)

    def with_brackets_paired(self, ends: str) -> Iterator[Repair]:
        """Repairs of an unpaired bracket. `ends` matches where a closing one may be missing."""
        opened: list[re.Match[str]] = []
        for bracket in sorted(self.matches(r"[][(){}]"), key=re.Match.start):
            if bracket[0] in _CLOSERS:
                opened.append(bracket)
            elif opened and _CLOSERS[opened[-1][0]] == bracket[0]:
                opened.pop()
            else:
                yield from self._for_stray(bracket, opened[-1] if opened else None)
                return
        if opened:
            closer = _CLOSERS[opened[-1][0]]
            for end in sorted(self.matches(ends), key=re.Match.start):
                if end.start() > opened[-1].start():
                    yield self._closed(opened[-1], end.start(), closer)

    def _for_stray(self, stray: re.Match[str], opener: re.Match[str] | None) -> Iterator[Repair]:
        if opener:
            closer = _CLOSERS[opener[0]]
            yield self._closed(opener, stray.start(), closer)
            cause = _("write {right} in the place of {wrong}", right=closer, wrong=stray[0])
            yield self.changed(*stray.span(), closer, cause)
        cause = _("the bracket {bracket} closes nothing", bracket=stray[0])
        yield self.changed(*stray.span(), "", cause)

    def _closed(self, opener: re.Match[str], offset: int, closer: str) -> Repair:
        cause = _("a bracket {bracket} is not closed", bracket=opener[0])
        repair = self.changed(offset, offset, closer, cause)
        return repair._replace(line=line_at(self.text, opener.start()))


def masked(text: str, prose: re.Pattern[str]) -> str:
    """The text with spaces for its comments and zeros for its quotes, so that offsets stay."""
    return prose.sub(lambda found: re.sub(".", "0" if found["quoted"] else " ", found[0]), text)


def syntax_errors(text: str, syntax: Syntax) -> list[tuple[int, str]]:
    """The line and the cause of each, up to the first that no repair cures."""
    errors: list[tuple[int, str]] = []
    while len(errors) < _MOST_ERRORS and (fault := syntax.first_fault(text)):
        repairs = _cure(text, fault, syntax)
        if not repairs:
            errors.append((line_at(text, fault.offset), fault.words))
            break
        errors += sorted((each.line, each.cause) for each in repairs)
        text = repairs[-1].text
    return list(dict.fromkeys(errors))[:_MOST_ERRORS]


def _cure(text: str, fault: Fault, syntax: Syntax) -> list[Repair]:
    """The repairs after which all of the faulty part can be read; or none.

    A part may have several slips, so a repair that only lets the reading go further is followed up.
    """
    made: list[Repair] = []
    after_part = len(text) - fault.stop  # counted from the end, which no repair moves
    for _slip in range(_MOST_ERRORS):
        unread, further = len(text) - fault.offset, None
        for repair in islice(syntax.repairs(Place(text, fault, syntax.prose)), _MOST_TRIES):
            left = syntax.first_fault(repair.text)
            if left is None or len(repair.text) - left.start <= after_part:
                return [*made, repair]
            if not further and len(repair.text) - left.offset < unread:
                further = repair, left
        if not further:
            return []
        repair, fault = further
        made.append(repair)
        text = repair.text
    return made  # each of these many has taken the reading a step on
