"""What SWI-Prolog finds in Prolog files without running them. checks.pl does the Prolog part."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from pyswip_bridge.bridge import wire
from pyswip_bridge.bridge.terms import Term
from pyswip_bridge.files import PROLOG, read_text
from pyswip_bridge.language import _
from pyswip_bridge.marking.explain.finding import Finding, Kind, finding_at, line_at
from pyswip_bridge.marking.explain.names import look_alike_note, nearest
from pyswip_bridge.marking.explain.prolog_syntax import PROLOG_PROSE, SwiSyntax, TurboSyntax
from pyswip_bridge.marking.explain.repairs import Syntax, masked
from pyswip_bridge.marking.hints import LOOK_ALIKES
from pyswip_bridge.marking.programs import stem_of
from pyswip_bridge.student.files import consulted_files
from pyswip_bridge.student.prolog.messages import predicate_name
from pyswip_bridge.student.prolog.submission import PrologSubmission
from pyswip_bridge.student.submission import Text
from pyswip_bridge.turbo.translate import is_turbo, translate

_COMMON = "common"  # our own file, which a copied listing loads for its operators
_CONNECTIVES = (",/2", ";/2", "->/2")
_LIBRARY = re.compile(r"\b(?:use_module|ensure_loaded)\(\s*library\(\s*(\w+(?:/\w+)*)\s*\)")
_TURBO_HEADING = re.compile(r"(?im)^\s*(global +)?(domains|predicates|database|constants|goal)\s*$")
_SHORTEST_MISSPELT = 3  # letters; X and Y, or M and N, are near each other by design


class _Clause(NamedTuple):
    start: int
    stop: int
    variables: list[str]
    singletons: list[str]
    head: Any  # `free`, or built_in(Name/Arity)
    undefined: list[tuple[Term, int]]  # each with its offset


class PrologChecks:
    """`as_marked` allows the book's `not Goal`, which marking does and plain swipl does not."""

    def __init__(
        self, submission: PrologSubmission, texts: list[Text], *, as_marked: bool = False
    ) -> None:
        self._submission, self._texts, self._as_marked = submission, texts, as_marked
        self._absent = _absent_files(texts)
        self._module = submission.program.attach(Path(__file__).with_name("checks.pl"))

    def syntax_of(self, each: Text) -> Syntax:
        if is_turbo(each.text):
            return TurboSyntax()
        return SwiSyntax(lambda text: self._read("first_syntax_error", each, text))

    def why_unchecked(self) -> str | None:
        """Why errors and unknown names in these files may be ours, and not their author's."""
        for each in self._texts:
            code = masked(each.text, PROLOG_PROSE)
            if _TURBO_HEADING.search(code) and not is_turbo(each.text):
                return _("it seems to be Turbo Prolog, which is read only with a clauses section")
            for name in _LIBRARY.findall(code):
                goal = "findall(Library, is_at_hand(Library), Found)"
                if not self._ask(goal, Library=name)["Found"]:
                    return _("it needs library({name}), which cannot be loaded here", name=name)
        for each, name in self._absent:
            if re.search(rf"[/\\]{re.escape(name)}\b", each.text):
                return _("it loads {name} from another folder; put the files together", name=name)
        return None

    def left_to_the_problem(self) -> list[str]:
        """The predicates that the loaded files lack because they have no problem of their own."""
        return [*map(predicate_name, self._undefined()["Supplied"])]

    def name_findings(self) -> list[Finding]:
        """The findings about names. Each unknown predicate is given once, at its first call."""
        if self._absent:  # they may define anything
            return [self._absence(each, name) for each, name in self._absent]
        lacking = [*self._undefined()["Lacking"]]
        findings = []
        for each in self._texts:
            text = translate(each.text, each.name) if is_turbo(each.text) else each.text
            code, last_line = masked(text, PROLOG_PROSE), line_at(each.text, len(each.text))
            for clause in map(_Clause._make, self._read("clauses", each, text)):
                for kind, message, offset in self._slips(clause, code, lacking):
                    line = line_at(text, offset)
                    # Turbo Prolog has built-ins of its own, and a translation adds lines of ours.
                    is_ours = line > last_line or (text != each.text and clause.head != "free")
                    if not is_ours:
                        findings.append(finding_at(kind, message, self._texts, each.name, line))
        findings += (Finding(Kind.UNKNOWN, self._unknown(predicate)) for predicate in lacking)
        return list(dict.fromkeys(findings))

    def _absence(self, each: Text, name: str) -> Finding:
        message = _("it loads {name}, which is not among the files", name=name)
        written = re.search(rf"(?m)^[^%\n]*[:?]-[^.%]*?\b{re.escape(name)}\b", each.text)
        line = line_at(each.text, written.end() if written else 0)
        return finding_at(Kind.UNKNOWN, message, self._texts, each.name, line)

    def _slips(
        self, clause: _Clause, code: str, lacking: list[Term]
    ) -> Iterator[tuple[Kind, str, int]]:
        """Each slip's kind, message and offset. A predicate that is reported leaves `lacking`."""
        if clause.head != "free":
            yield *_built_in(predicate_name(clause.head.args[0])), clause.start
        for predicate, offset in clause.undefined:
            if predicate in lacking:
                lacking.remove(predicate)
                yield Kind.UNKNOWN, self._unknown(predicate), offset
        # Two singletons that look alike are one slip, which is shown at the later one.
        by_looks = {name.translate(LOOK_ALIKES): name for name in clause.singletons}
        for name in by_looks.values():
            written = re.compile(rf"\b{name}\b").search(code, clause.start, clause.stop)
            if not name.startswith("_"):
                yield *_singleton(name, clause), written.start() if written else clause.start

    def _unknown(self, predicate: Term) -> str:
        name, arity = predicate.args
        message = _("unknown predicate {name}", name=predicate_name(predicate))
        own = [each.rpartition("/") for each in self._submission.defined]
        if note := look_alike_note(name, [other for other, _slash, _arity in own]):
            return f"{message}; {note}"
        similar = self._ask("similar(Name, Found)", Name=name)["Found"]
        known = [(other, int(count)) for other, _slash, count in own]
        known += [each.args for each in similar]
        if namesakes := [f"{other}/{count}" for other, count in known if other == name]:
            return _(
                "{message}; there is {others}, with another number of arguments",
                message=message,
                others=", ".join(dict.fromkeys(namesakes)),
            )
        meant = nearest(name, [other for other, count in known if count == arity])
        if meant:
            return message + _("; did you mean {name}?", name=f"{meant}/{arity}")
        if is_turbo(self._texts[0].text):
            return _("{message}, or a built-in one that is not supported", message=message)
        return message

    def _undefined(self) -> dict[str, Any]:
        is_promised = self._submission.are_book_names_promised
        return self._ask("undefined(IsPromised, Lacking, Supplied)", IsPromised=is_promised)

    def _read(self, predicate: str, each: Text, text: str) -> Any:
        others = [wire.source(other.text) for other in self._texts if other != each]
        if self._as_marked or _COMMON in consulted_files(each.text):
            others.insert(0, wire.source(read_text(PROLOG / "common.pl")))
        goal = f"{predicate}(Others, Text, Found)"
        return self._ask(goal, Others=others, Text=wire.source(text))["Found"]

    def _ask(self, goal: str, **given: Any) -> dict[str, Any]:
        return self._submission.ask(f"'{self._module}':{goal}", **given)


def _absent_files(texts: list[Text]) -> list[tuple[Text, str]]:
    """Each file that is loaded and is not there, after the text that loads it."""
    present = {_COMMON, *(stem_of(each.file_name).lower() for each in texts)}
    loaded = ((each, name) for each in texts for name in consulted_files(each.text))
    return [(each, name) for each, name in loaded if name.lower() not in present]


def _built_in(predicate: str) -> tuple[Kind, str]:
    if predicate in _CONNECTIVES:
        return Kind.SYNTAX, _(
            "these goals belong to no clause; the line before may end with a full stop in the "
            "place of a comma"
        )
    return Kind.WARNING, _(
        "{name} is built in, so SWI-Prolog refuses this clause; choose another name, or look for "
        "a full stop in the place of a comma before it",
        name=predicate,
    )


def _singleton(name: str, clause: _Clause) -> tuple[Kind, str]:
    """The kind and the message: a warning, unless it looks just like another variable."""
    if note := look_alike_note(name, clause.variables):
        return Kind.LETTER, note
    message = _("the variable {name} occurs only once in its clause", name=name)
    letters = re.sub(r"\d", "", name)
    # Path1 and NewPath are named after Path on purpose.
    others = [each for each in clause.variables if letters not in each and each not in name]
    others = [each for each in others if each[0] == name[0]]  # and so is Ypos after Xpos
    meant = nearest(name, others) if len(letters) >= _SHORTEST_MISSPELT else None
    if meant:
        return Kind.WARNING, message + _("; did you mean {name}?", name=meant)
    return Kind.WARNING, _("{message}; if that is meant, write _ for it", message=message)
