"""Plain hints for the usual slips."""

import re

from pyswip_bridge.language import _, later, translated

HINTS = {
    "reversed": later("The path is reversed: see which end the task wants first."),
    "no cycle check": later("No cycle check: skip a node that is already on the path."),
    "too deep": later(
        "The depth limit is off by one, or is not checked: a path has too many moves."
    ),
    "too shallow": later(
        "The depth limit is off by one: a path of exactly that many moves is allowed."
    ),
    "lost answers": later(
        "Answers are missing: every path is wanted, even one through another goal."
    ),
    "gives up": later("It gives up before it reaches a deep goal: look for a fixed limit."),
    "not best": later("This is a path, but not a best one."),
    "endless": later(
        "It does not end even where there is no cycle: look for a loop with no way out."
    ),
    "not reopened": later(
        "This path is not a best one. Here h is admissible but not consistent, so a closed node "
        "must be opened again when a cheaper way to it turns up."
    ),
    "visits": later("This is the order of its visits, dead ends included, and not a path."),
    "early": later("It takes a node out of turn."),
    "again": later("It expands a node again, which this algorithm has no cause to do."),
    "leap": later("It leaps to another branch, but this algorithm keeps only one path in hand."),
    "upside down": later(
        "The stacks are upside down, reversed: a stack lists its top block first."
    ),
    "hanging": later("The stacks hang from the top: they should all stand on one line."),
    "prints and fails": later(
        "It prints the picture and then fails: end it with a clause that succeeds."
    ),
}
_SUPPLIED = "после цель принадлежит"
_LOOK_ALIKES = str.maketrans("aceopxykABCEHKMOPTX", "асеорхукАВСЕНКМОРТХ")
_ARITHMETIC_BY_UNIFYING = re.compile(r"(?<![=\\<>:])\b\w+\s*=\s*\w+\s*(?:\+\s*\w+|-\s*\d+)")
_IDENTITY_TEST = re.compile(r"\b\w+\]? is (?:not )?(?!not\b|None|True|False)\w+")
_PROSE = {
    "prolog": r"%.*|/\*[\s\S]*?\*/|'[^'\n]*'|\"[^\"\n]*\"",
    "python": r"#.*|(\"{3}|'{3})[\s\S]*?\1|'[^'\n]*'|\"[^\"\n]*\"",
}


def hint(slips: list[str], source: str, language: str, known_names: str) -> str | None:
    """What the source itself gives away comes first, since it is nearer to the cause."""
    code = re.sub(_PROSE[language], "", source)
    own = _prolog_hint(slips, code) if language == "prolog" else _python_hint(slips, code)
    usual = [translated(HINTS[slip]) for slip in slips if slip in HINTS]
    if own and "lost answers" in slips:
        usual = []
    return " ".join(filter(None, [_mixed_alphabets(code, known_names), own, *usual])) or None


def _prolog_hint(slips: list[str], code: str) -> str | None:
    if "lost answers" in slips and re.search(r"!|\bonce\(|->", code):
        return _(
            "A cut (!, once or ->) loses answers: every path is wanted, even one through "
            "another goal."
        )
    if (found := _ARITHMETIC_BY_UNIFYING.search(code)) and "reversed" not in slips:
        return _("In {code}, = does not calculate: use is.", code=found[0])
    return None


def _python_hint(slips: list[str], code: str) -> str | None:
    for name in re.findall(r"\byield +(\w+)\(", code):
        if re.search(rf"\bdef +{name}\(", code):
            return _(
                "yield {name}(...) gives a generator, not its paths: use yield from.", name=name
            )
    if "lost answers" in slips and re.search(r"\b(return|break)\b", code):
        return _(
            "An early return or break, like a cut, loses answers: every path is wanted, even one "
            "through another goal."
        )
    if (found := _IDENTITY_TEST.search(code)) and "reversed" not in slips:
        return _("In {code}, is compares no values: use ==.", code=found[0])
    return None


def misspelt(source: str, known_names: str) -> str | None:
    """A name of the task's with a Latin letter in it, which swipl would take for another."""
    known = set(re.findall(r"\w+", f"{known_names} {_SUPPLIED}"))
    names = re.findall(r"\w+(?=\()", re.sub(_PROSE["prolog"], "", source))
    wrong = (name for name in names if name not in known and name.translate(_LOOK_ALIKES) in known)
    return next(map(_latin_letters, wrong), None)


def _mixed_alphabets(code: str, known_names: str) -> str | None:
    """A name that looks like another but is spelled with a Latin letter."""
    everywhere = set(re.findall(r"\w+", f"{code} {known_names} {_SUPPLIED}"))
    for clause in re.split(r"\.\s", code):
        names = dict.fromkeys(re.findall(r"\w+", clause))
        for name in (each for each in names if re.search("[A-Za-z]", each)):
            # A wholly Latin name, such as B1 for В1, matters only within one clause.
            others = everywhere if re.search("[А-яЁё]", name) else names
            looks = name.translate(_LOOK_ALIKES)
            if any(other != name and other.translate(_LOOK_ALIKES) == looks for other in others):
                return _latin_letters(name)
    return None


def _latin_letters(name: str) -> str:
    letters = ", ".join(re.findall("[A-Za-z]", name))
    return _(
        "The Cyrillic name {name} has a Latin letter in it: {letters}.", name=name, letters=letters
    )
