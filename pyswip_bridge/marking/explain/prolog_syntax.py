"""The usual slips of syntax in SWI-Prolog and in Turbo Prolog."""

import re
import warnings
from collections.abc import Callable, Iterator

from pyswip_bridge.bridge.terms import prolog_text
from pyswip_bridge.files import stray_character_note
from pyswip_bridge.language import _, translated
from pyswip_bridge.marking.explain.finding import line_at
from pyswip_bridge.marking.explain.repairs import Fault, Place, Repair, Syntax, masked
from pyswip_bridge.student.prolog.messages import SYNTAX_ERRORS
from pyswip_bridge.turbo.tokens import TurboError
from pyswip_bridge.turbo.translate import translate

PROLOG_PROSE = re.compile(
    r"""%.* | /\*[\s\S]*?\*/
      | (?P<quoted> \b0'(?:\\.|''|.) | '(?:[^'\\\n]|\\.)*' | "(?:[^"\\\n]|\\.)*" )""",
    re.VERBOSE,
)
_FULL_STOP = re.compile(r"(?<![=.])\.(?=\s|\Z)")
_RULE = re.compile(r"\s*\w+(\(.*\))?\s*:-")
_END_OF_GOAL = r"(?<=[\w)\]}!])"
_SPELLINGS = {
    "<=": "=<",
    "=>": ">=",
    "!=": "\\=",
    "<>": "\\=",
    "/=": "\\=",
    "=/=": "=\\=",
    "/+": "\\+",
    "\\ +": "\\+",
    ": -": ":-",
    "-:": ":-",
    "<-": ":-",
    "if": ":-",
    "and": ",",
    "&&": ",",
    "&": ",",
    "or": ";",
    "||": ";",
}
_TURBO_SPELLINGS = {"=<": "<=", "=>": ">=", "\\=": "<>", "!=": "<>", "is": "=", ": -": ":-"}


class SwiSyntax(Syntax):
    """`read` gives [] for a text, or its first error as [clause's offset, its own offset, name]."""

    prose = PROLOG_PROSE

    def __init__(self, read: Callable[[str], list[object]]) -> None:
        self._read = read

    def first_fault(self, text: str) -> Fault | None:
        match self._read(text):
            case [int(start), int(offset), what]:
                fault = _fault_in_clause(text, start, offset)
                note = stray_character_note(text, line_at(text, fault.offset))
                known = SYNTAX_ERRORS.get(prolog_text(what))
                words = translated(known) if known else _("Prolog cannot read this clause")
                return fault._replace(words=words + note)
        return None

    def repairs(self, place: Place) -> Iterator[Repair]:
        yield from place.retyped()
        if note := stray_character_note(place.text, line_at(place.text, place.fault.offset)):
            yield from place.each_replaced(r"[^\x00-\x7f]", "", _("a stray character") + note)
        yield from place.respelled(_SPELLINGS)
        for name in place.matches(r"\b(?!(?:is|mod|rem|div|xor)\b)([^\W\d]\w*)[ \t]+\("):
            cause = _("remove the space between {name} and its bracket", name=name[1])
            if name[1].islower():
                yield from place.all_replaced(rf"\b{name[1]}[ \t]+\(", f"{name[1]}(", cause)
        cause = _("not is no operator in SWI-Prolog; write not(Goal) or \\+ Goal")
        yield from place.all_replaced(r"\bnot(?=\s)", r"\\+", cause)
        for name in place.matches(r"\b\w+(?=\()"):
            if name[0][0].isupper():
                cause = _("{name} is a variable; start a name with a small letter", name=name[0])
                yield from place.all_replaced(rf"\b{name[0]}\(", f"{name[0].lower()}(", cause)
        yield from _punctuation(place)


class TurboSyntax(Syntax):
    prose = PROLOG_PROSE

    def first_fault(self, text: str) -> Fault | None:
        try:
            with warnings.catch_warnings(action="ignore"):
                translate(text, "")
        except Exception as error:
            if not isinstance(cause := error.__context__, TurboError):
                return Fault(0, 0, 0, str(error))
            lines_before = text.split("\n")[: cause.token.line - 1]
            offset = sum(len(line) + 1 for line in lines_before) + cause.token.column - 1
            earlier_stops = _FULL_STOP.finditer(masked(text, PROLOG_PROSE)[:offset])
            start = max((each.end() for each in earlier_stops), default=0)
            return _fault_in_clause(text, start, offset)._replace(words=str(cause))
        return None

    def repairs(self, place: Place) -> Iterator[Repair]:
        yield from place.retyped()
        yield from place.respelled(_TURBO_SPELLINGS)
        yield from _punctuation(place)


def _fault_in_clause(text: str, start: int, offset: int) -> Fault:
    """The fault at `offset`, with the bounds of its clause. The clause before ends at `start`."""
    code = masked(text, PROLOG_PROSE)
    start = len(code) - len(code[start:].lstrip())
    full_stop = _FULL_STOP.search(code, start)
    stop = full_stop.end() if full_stop else len(code.rstrip())
    return Fault(max(start, min(offset, stop)), start, stop, "")


def _punctuation(place: Place) -> Iterator[Repair]:
    yield from place.all_replaced(r"^([ \t]*)(//|#)", r"\1%", _("a comment starts with %"))
    yield from place.each_replaced(r"/\*", "%", _("this comment is not closed by */"))
    yield from place.with_quote_closed()
    if len(place.matches(r"[(\[]")) > len(place.matches(r"[)\]]")):
        yield from place.each_replaced(
            r"\.\Z", ",", _("a full stop stands in the place of a comma")
        )
    yield from place.with_brackets_paired(r"[ \t]*:-|\.(?=\s|\Z)|,?[ \t]*$")
    for comma in place.matches(r",(?=[ \t]*\n\s*([^\W\d]|:-))|[,;]\s*\Z"):
        if _starts_a_clause(place, comma.end()) or _RULE.match(place.code, comma.end()):
            cause = _("write a full stop in the place of the last {wrong}", wrong=comma[0][0])
            yield place.changed(comma.start(), comma.start() + 1, ".", cause)
    yield from _between_goals(place)
    yield from place.each_replaced(r",(?=\s*[,;.)\]|])", "", _("there is a comma too many"))
    yield from place.each_replaced(r"(?<=\.)\.(?=\s|\Z)", "", _("there is a full stop too many"))
    cause = _("this line is not Prolog; if it is a comment, start it with %")
    yield from place.all_replaced(r"^(?=[^\n(),=]*\w+ +\w+[^\n(),=]*$)", "%", cause)


def _between_goals(place: Place) -> Iterator[Repair]:
    """Repairs that add a comma, a full stop or :-. If several would do, the layout orders them."""
    gaps = _END_OF_GOAL + r"(?:(?=\s+(?:[\w!\[(]|\\\+)|\s*\n[:?]-)|\Z)|(?<=[)\]])(?=\w)"
    for gap in place.matches(gaps):
        offset = gap.start()
        before = place.code[place.fault.start : offset]
        is_in_brackets = len(re.findall(r"[(\[]", before)) > len(re.findall(r"[)\]]", before))
        is_in_body = bool(re.search(r"[:?]-|-->|\bif\b", before))
        comma = place.changed(offset, offset, ",", _("a comma is missing"))
        full_stop = place.changed(offset, offset, ".", _("a full stop is missing"))
        is_in_goal_section = bool(re.match(r"(?i)goal\s+\w", before))  # of Turbo Prolog
        if is_in_brackets or is_in_goal_section:
            yield comma
        elif _starts_a_clause(place, offset) or (not is_in_body and _is_on_one_line(place, offset)):
            yield from [full_stop, comma] if is_in_body else [full_stop]
        elif is_in_body:
            yield from [comma, full_stop]
        elif before.endswith(")"):
            yield place.changed(offset, offset, ":-", _(":- is missing after the head"))


def _is_on_one_line(place: Place, offset: int) -> bool:
    """Whether one fact ends here, and another follows on its line."""
    return bool(re.match(r"\)[ \t]*\w+\(", place.code[offset - 1 :]))


def _starts_a_clause(place: Place, offset: int) -> bool:
    """Whether the layout says that what follows is a new clause, and not a further goal."""
    rest = place.code[offset:]
    gap = rest[: len(rest) - len(rest.lstrip())]
    if gap == rest:
        return True
    lines = place.code[place.code.rfind("\n", 0, place.fault.start) + 1 : offset].split("\n")
    head = next((line for line in lines if re.search(r":-|\bif\b", line)), lines[-1])
    is_indented = _indent(gap.rpartition("\n")[2]) > _indent(head)
    indents_no_body = head is not lines[-1] and _indent(lines[-1]) <= _indent(head)
    return not is_indented and gap.count("\n") >= (2 if indents_no_body else 1)


def _indent(line: str) -> int:
    return len(line.expandtabs()) - len(line.expandtabs().lstrip())
