"""Plain hints for the usual slips."""

import re

_EVERY_PATH = "every path is wanted, even one through another goal."
HINTS = {
    "reversed": "The path is reversed: see which end the task wants first.",
    "no cycle check": "No cycle check: skip a node that is already on the path.",
    "too deep": "The depth limit is off by one, or is not checked: a path has too many moves.",
    "too shallow": "The depth limit is off by one: a path of exactly that many moves is allowed.",
    "lost answers": f"Answers are missing: {_EVERY_PATH}",
    "not best": "This is a path, but not a best one.",
    "endless": "It does not end even where there is no cycle: look for a loop with no way out.",
    "upside down": "The stacks are upside down, reversed: a stack lists its top block first.",
    "hanging": "The stacks hang from the top: they should all stand on one line.",
}
_LOOK_ALIKES = str.maketrans("aceopxykABCEHKMOPTX", "асеорхукАВСЕНКМОРТХ")
_ARITHMETIC_BY_UNIFYING = re.compile(r"(?<![=\\<>:])\b\w+\s*=\s*\w+\s*(?:\+\s*\w+|-\s*\d+)")
_IDENTITY_TEST = re.compile(r"\b\w+\]? is (?:not )?(?!not\b|None|True|False)\w+")
_PROLOG_PROSE = r"%.*|/\*[\s\S]*?\*/|'[^'\n]*'|\"[^\"\n]*\""
_PYTHON_PROSE = r"#.*|(\"{3}|'{3})[\s\S]*?\1|'[^'\n]*'|\"[^\"\n]*\""


def hint(slip: str | None, source: str, is_prolog: bool, known_names: str) -> str | None:
    """What the source itself gives away comes first, since it is nearer to the cause."""
    code = re.sub(_PROLOG_PROSE if is_prolog else _PYTHON_PROSE, "", source)
    hints = [_mixed_alphabets(code, known_names)]
    cuts = r"!|\bonce\(|->" if is_prolog else r"\b(return|break)\b"
    if slip == "lost answers" and re.search(cuts, code):
        culprit = "A cut (!, once or ->)" if is_prolog else "An early return or break, like a cut,"
        hints.append(f"{culprit} loses answers: {_EVERY_PATH}")
    else:
        found = (_ARITHMETIC_BY_UNIFYING if is_prolog else _IDENTITY_TEST).search(code)
        if found and slip != "reversed":
            cure = "= does not calculate: use is" if is_prolog else "is compares no values: use =="
            hints.append(f"In {found[0]}, {cure}.")
        hints.append(HINTS.get(slip or ""))
    return " ".join(filter(None, hints)) or None


def _mixed_alphabets(code: str, known_names: str) -> str | None:
    """A name that looks like another but is spelled with a Latin letter."""
    everywhere = set(re.findall(r"\w+", f"{code} {known_names}"))
    for clause in re.split(r"\.\s", code):
        names = dict.fromkeys(re.findall(r"\w+", clause))
        for name in names:
            # A wholly Latin name, such as B1 for В1, matters only within one clause.
            others = everywhere if re.search("[А-яЁё]", name) else names
            looks, latin = name.translate(_LOOK_ALIKES), re.findall("[A-Za-z]", name)
            if latin and any(o != name and o.translate(_LOOK_ALIKES) == looks for o in others):
                return f"The Cyrillic name {name} has a Latin letter in it: {', '.join(latin)}."
    return None
