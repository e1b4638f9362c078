"""Plain hints for the usual slips."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto

from pyswip_bridge.language import _, later, translated
from pyswip_bridge.student.submission import Excerpt, Submission, located


class Slip(Enum):
    """What is wrong with an answer, a run or a picture."""

    NONE = auto()
    OTHER = auto()  # it is wrong in no usual way
    ERROR = auto()
    ENDLESS = auto()
    NO_ANSWER = auto()
    REVERSED = auto()
    NO_CYCLE_CHECK = auto()
    TOO_DEEP = auto()
    TOO_SHALLOW = auto()
    LOST_ANSWERS = auto()
    GIVES_UP = auto()
    NOT_BEST = auto()
    NOT_REOPENED = auto()
    EARLY_GOAL = auto()
    KEEPS_FIRST_WAY = auto()
    VISITS = auto()
    OUT_OF_TURN = auto()
    AGAIN = auto()
    LEAP = auto()
    STRAY = auto()
    UPSIDE_DOWN = auto()
    HANGING = auto()
    PRINTS_AND_FAILS = auto()


_HINTS = {
    Slip.REVERSED: later("The path is reversed: see which end the task wants first."),
    Slip.NO_CYCLE_CHECK: later("No cycle check: skip a node that is already on the path."),
    Slip.TOO_DEEP: later(
        "The depth limit is off by one, or is not checked: a path has too many moves."
    ),
    Slip.TOO_SHALLOW: later(
        "The depth limit is off by one: a path of exactly that many moves is allowed."
    ),
    Slip.LOST_ANSWERS: later(
        "Answers are missing: every path is wanted, even one through another goal."
    ),
    Slip.GIVES_UP: later("It gives up before it reaches a deep goal: look for a fixed limit."),
    Slip.NOT_BEST: later("This is a path, but not a best one."),
    Slip.ENDLESS: later(
        "It does not end even where there is no cycle: look for a loop with no way out."
    ),
    Slip.NOT_REOPENED: later(
        "This path is not a best one. Here h is admissible but not consistent, so a closed node "
        "must be opened again when a cheaper way to it turns up."
    ),
    Slip.EARLY_GOAL: later(
        "This path is not a best one: it tests for the goal too early. Test a node when it is "
        "taken from the queue, and not when it is generated."
    ),
    Slip.KEEPS_FIRST_WAY: later(
        "This path is not a best one: it keeps the first way to a node that it finds, even when a "
        "cheaper one turns up."
    ),
    Slip.VISITS: later("This is the order of its visits, dead ends included, and not a path."),
    Slip.OUT_OF_TURN: later("It takes a node out of turn."),
    Slip.AGAIN: later("It expands a node again, which this algorithm has no cause to do."),
    Slip.LEAP: later("It leaps to another branch, but this algorithm keeps only one path in hand."),
    Slip.UPSIDE_DOWN: later(
        "The stacks are upside down, reversed: a stack lists its top block first."
    ),
    Slip.HANGING: later("The stacks hang from the top: they should all stand on one line."),
    Slip.PRINTS_AND_FAILS: later(
        "It prints the picture and then fails: end it with a clause that succeeds."
    ),
}
# These come from the order of a search or of its answer, and never from a slip of the pen.
_NOT_IN_THE_TEXT = {Slip.REVERSED, Slip.OUT_OF_TURN, Slip.AGAIN, Slip.LEAP, Slip.EARLY_GOAL}
_SUPPLIED = "после цель принадлежит"
LOOK_ALIKES = str.maketrans("aceopxykABCEHKMOPTX", "асеорхукАВСЕНКМОРТХ")
_ARITHMETIC_BY_UNIFYING = re.compile(r"(?<![=\\<>:])\b\w+\s*=\s*\w+\s*(?:\+\s*\w+|-\s*\d+)")
_IDENTITY_TEST = re.compile(r"\b\w+\]? is (?:not )?(?!not\b|None|True|False)\w+")
_EXIT_AFTER_YIELD = re.compile(r"\byield\b[^;\n]*[;\n]\s*(return|break)\b")
_PROSE = {
    "prolog": r"%.*|/\*[\s\S]*?\*/|'[^'\n]*'|\"[^\"\n]*\"",
    "python": r"#.*|(\"{3}|'{3})[\s\S]*?\1|'[^'\n]*'|\"[^\"\n]*\"",
}


def source_of(submission: Submission, names: frozenset[str]) -> list[Excerpt]:
    """The code of those routines, with its comments and quoted text blanked out."""

    def blanked(text: str) -> str:
        prose = _PROSE[submission.language]
        return re.sub(prose, lambda found: "\n" * found[0].count("\n"), text)

    routines = (each for each in submission.routines() if each.name in names)
    return [part._replace(text=blanked(part.text)) for each in routines for part in each.source]


def source_reached_by(submission: Submission, name: str) -> list[Excerpt]:
    reached = (each.reaches for each in submission.routines() if each.name == name)
    return source_of(submission, frozenset([name]).union(*reached))


def usual_hint(slip: Slip) -> str | None:
    return translated(_HINTS[slip]) if slip in _HINTS else None


def hint(slip: Slip, source: Sequence[Excerpt], language: str, known_names: str) -> str | None:
    """The hints for the slip, or None. Those from `source`, the code that ran, come first."""
    usual = usual_hint(slip)
    own = None
    if slip not in _NOT_IN_THE_TEXT:
        own = next(
            _prolog_hints(source) if language == "prolog" else _python_hints(slip, source), None
        )
    if own and slip is Slip.LOST_ANSWERS:
        usual = None
    return " ".join(filter(None, [look_alike(source, known_names), own, usual])) or None


def not_defined(entry: str, submission: Submission) -> str:
    return _(
        "{entry} is not defined. The file defines: {names}",
        entry=entry,
        names=", ".join(submission.defined) or _("nothing"),
    )


def counts_moves_only() -> str:
    return _(
        "it was seen to add up no costs, though the moves seem to have them; let each move come "
        "with its cost, and add that to g"
    )


def cut_hint(cut: Excerpt, slip: Slip) -> str:
    """The hint for a cut without which the search is right on its failing graph."""
    if slip is Slip.LOST_ANSWERS:
        words = _("A cut loses answers: every path is wanted, even one through another goal.")
    else:
        words = _("A cut stops the search from backing up to try another move.")
    return located(words, cut.line, cut.file)


def _prolog_hints(source: Sequence[Excerpt]) -> Iterator[str]:
    for clause in source:
        if found := _ARITHMETIC_BY_UNIFYING.search(clause.text):
            yield _("In {code}, = does not calculate: use is.", code=found[0])


def _python_hints(slip: Slip, source: Sequence[Excerpt]) -> Iterator[str]:
    code = "\n".join(function.text for function in source)
    for name in re.findall(r"\byield +(\w+)\(", code):
        if re.search(rf"\bdef +{name}\(", code):
            yield _(
                "yield {name}(...) gives a generator, not its paths: use yield from.", name=name
            )
    if slip is Slip.LOST_ANSWERS and _EXIT_AFTER_YIELD.search(code):
        yield _(
            "An early return or break, like a cut, loses answers: every path is wanted, even one "
            "through another goal."
        )
    if found := _IDENTITY_TEST.search(code):
        yield _("In {code}, is compares no values: use ==.", code=found[0])


def misspelt(source: Sequence[Excerpt], known_names: str) -> str | None:
    """The hint for a name of the task's with a Latin letter, which swipl would take for another."""
    known = set(re.findall(r"\w+", f"{known_names} {_SUPPLIED}"))
    for clause in source:
        for name in re.finditer(r"\w+(?=\()", clause.text):
            if name[0] not in known and (meant := name[0].translate(LOOK_ALIKES)) in known:
                return _latin_letters(clause, name, meant)
    return None


def look_alike(source: Sequence[Excerpt], known_names: str) -> str | None:
    """The hint for a name that looks like another, but is spelled with a Latin letter."""
    code = " ".join([known_names, _SUPPLIED, *(part.text for part in source)])
    everywhere = re.findall(r"\w+", code)
    for part in source:
        for name in re.finditer(r"\w*[A-Za-z]\w*", part.text):
            # A wholly Latin name, such as B1 for В1, matters only within one clause or function.
            is_mixed = re.search("[А-яЁё]", name[0])
            looks = name[0].translate(LOOK_ALIKES)
            for other in everywhere if is_mixed else re.findall(r"\w+", part.text):
                if other != name[0] and other.translate(LOOK_ALIKES) == looks:
                    return _latin_letters(part, name, other)
    return None


def _latin_letters(part: Excerpt, name: re.Match[str], meant: str) -> str:
    words = _(
        "{name} looks like {meant}, but has a Latin letter in it: {letters}.",
        name=name[0],
        meant=meant,
        letters=", ".join(re.findall("[A-Za-z]", name[0])),
    )
    return located(words, part.line + part.text.count("\n", 0, name.start()), part.file)
