"""The usual slips of syntax in Python."""

import re
import warnings
from collections.abc import Iterator

from pyswip_bridge.language import _, current_language
from pyswip_bridge.marking.explain.repairs import Fault, Place, Repair, Syntax, masked

PYTHON_PROSE = re.compile(
    r"""\#.* | (?P<quoted> "{3}[\s\S]*?"{3} | '{3}[\s\S]*?'{3}
                         | '(?:[^'\\\n]|\\.)*' | "(?:[^"\\\n]|\\.)*" )""",
    re.VERBOSE,
)
_SPELLINGS = {
    "=<": "<=",
    "=>": ">=",
    "<>": "!=",
    "=!": "!=",
    "===": "==",
    "&&": " and ",
    "||": " or ",
    "else if": "elif",
    "elseif": "elif",
    "++": " += 1",
    "--": " -= 1",
}
_HEADING = r"^[ \t]*(?:if|elif|else|for|while|def|class|try|except|finally|with)\b.*?(?=[ \t]*$)"


class PythonSyntax(Syntax):
    prose = PYTHON_PROSE

    def first_fault(self, text: str) -> Fault | None:
        try:
            with warnings.catch_warnings(action="ignore"):  # such as those about "\d" in a string
                compile(text, "<file>", "exec", dont_inherit=True)
        except SyntaxError as error:
            return _fault_of(error, text)
        except (ValueError, RecursionError, MemoryError):
            return Fault(0, 0, 0, _("Python cannot read this file"))
        return None

    def repairs(self, place: Place) -> Iterator[Repair]:
        yield from place.retyped()
        yield from place.respelled(_SPELLINGS)
        yield from place.each_replaced(r"!(?!=)", " not ", _write("not", "!"))
        yield from place.each_replaced(r"^([ \t]*)//", r"\1#", _("a comment starts with #"))
        for heading in place.matches(_HEADING):
            yield place.changed(heading.end(), heading.end(), ":", _("a colon is missing"))
        yield from place.with_quote_closed()
        yield from place.with_brackets_paired(r":?[ \t]*$")
        cause = _("print needs brackets round its arguments")
        yield from place.each_replaced(r"\bprint[ \t]+(\S.*)", r"print(\1)", cause)
        if place.matches(r"\b(if|elif|while|return|assert)\b"):
            cause = _("= gives a value to a name; to compare, write ==")
            yield from place.each_replaced(r"(?<![=!<>:+*/-])=(?!=)", "==", cause)
        yield from _indented_anew(place)
        gap = r"(?<=[\w)\]}])(?=\s+[\w(\[{])"
        if place.matches(r"[(\[{]"):
            yield from place.each_replaced(gap, ",", _("a comma is missing"))


def _write(right: str, wrong: str) -> str:
    return _("write {right} in the place of {wrong}", right=right, wrong=wrong)


def _fault_of(error: SyntaxError, text: str) -> Fault:
    lines = text.split("\n")
    number = min(error.lineno or 1, len(lines))
    line_start = sum(len(line) + 1 for line in lines[: number - 1])
    offset = line_start + min(max((error.offset or 1) - 1, 0), len(lines[number - 1]))
    if isinstance(error, IndentationError):
        words = _("the indentation of this line does not fit the lines above it")
    elif current_language() == "en":  # Python's own words are in no other
        words = error.msg
    else:
        words = _("Python cannot read this line")
    return Fault(offset, *_statement_round(masked(text, PYTHON_PROSE), offset), words)


def _statement_round(code: str, offset: int) -> tuple[int, int]:
    """The start and the stop of the lines that brackets join to the one with that offset."""
    start, depth = 0, 0
    for mark in re.finditer(r"[][(){}\n]", code):
        if mark[0] != "\n":
            depth = max(0, depth + (1 if mark[0] in "([{" else -1))
        elif depth == 0 and mark.start() >= offset:
            return start, mark.start()
        elif depth == 0:
            start = mark.end()
    return start, len(code)


def _indented_anew(place: Place) -> Iterator[Repair]:
    """Repairs that indent it as each line above, the nearest first, or deeper than the last."""
    start = place.fault.start
    own = re.findall(r"^[ \t]*", place.code[start:])[0]
    above = re.findall(r"(?m)^[ \t]*(?=\S)", place.code[:start])[::-1] or [""]
    for indent in dict.fromkeys([*above, above[0] + "    "]):
        if indent == own:
            continue
        if ("\t" in own) != ("\t" in indent) and own and indent:
            cause = _("tabs and spaces are mixed in the indentation; use only spaces")
        elif len(indent) > len(own):
            cause = _("this line is not indented enough")
        else:
            cause = _("this line is indented too far")
        yield place.changed(start, start + len(own), indent, cause)
