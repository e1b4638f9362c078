"""Where the package's own files are, and how users' files become text."""

import os
import re
from os import PathLike
from pathlib import Path

from pyswip_bridge.errors import InputError
from pyswip_bridge.language import _, later

PACKAGE = Path(__file__).resolve().parent
# A wheel carries prolog/ inside the package; a clone has it beside the package.
PROLOG = PACKAGE / "prolog" if (PACKAGE / "prolog").is_dir() else PACKAGE.parent / "prolog"
# In prolog/problems/.
BOOK_PROBLEMS = [later("puzzle"), later("blocks"), later("queens"), later("tree"), later("routes")]
PROLOG_SUFFIXES = (".pl", ".pro", ".prolog")

MAX_FILE_BYTES = 50 * 2**20
_UNICODE = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
_ENCODINGS = [*_UNICODE, "cp1251", "cp866", "koi8-r", "cp1252"]
# A word, or a lone letter of CP866. Any other lone letter is as likely in one encoding as another.
_WORD = rb"[A-Za-z\x80-\xff]{2,}|[\x80-\xbf]"
_COMMENT = rb"[%#].*|/\*(?s:.*?)(?:\*/|\Z)"  # whose encoding changes no result
_SAYS_LATIN_1 = rb"(?m)^[ \t]*:-\s*encoding\(\s*(iso_latin_1|octet)\s*\)"
_COMMENT_OR_QUOTE = r"%.*|/\*[\s\S]*?\*/|\"(?:\\[\s\S]|[^\"\\])*\"|'(?:\\[\s\S]|[^'\\\n])*'"


def read_text(path: str | PathLike[str], encoding: str | None = None) -> str:
    try:
        with open(path, "rb") as file:
            size = os.path.getsize(path) if os.path.isfile(path) else MAX_FILE_BYTES  # or a pipe
            data = file.read(min(size, MAX_FILE_BYTES) + 1)
    except (OSError, ValueError) as error:  # the latter, if no file can have that name
        reason = error.strerror if isinstance(error, OSError) else error
        raise InputError(_("cannot read {path}: {reason}", path=path, reason=reason)) from None
    if len(data) > MAX_FILE_BYTES:
        raise InputError(
            _("{path} is larger than the limit of {size} MB", path=path, size=MAX_FILE_BYTES >> 20)
        )
    return text_of(data, path, encoding)


def text_of(data: bytes, path: str | PathLike[str], encoding: str | None = None) -> str:
    try:
        encoding = encoding or _declared_encoding(path, data)
        text = data.decode(encoding or detected_encoding(data))
        if not (encoding or data.isascii() or _non_ascii_words(data)):
            _refuse_letters_of_koi8(data, is_prolog=Path(path).suffix.lower() in PROLOG_SUFFIXES)
    except (LookupError, UnicodeError) as error:
        raise InputError(
            _(
                "cannot read {path}: {reason}; name its encoding with --encoding",
                path=path,
                reason=error,
            )
        ) from None
    return text.removeprefix("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def _declared_encoding(path: str | PathLike[str], data: bytes) -> str | None:
    """UTF-8 for our own files, Latin-1 for a Prolog file that says so, and otherwise None."""
    if str(path).startswith((f"{PACKAGE}{os.sep}", f"{PROLOG}{os.sep}")):
        return "utf-8"
    return "latin-1" if re.search(_SAYS_LATIN_1, data) else None


def detected_encoding(data: bytes, among: list[str] = _ENCODINGS) -> str:
    sample = _non_ascii_words(data.rstrip(b"\x1a"))
    usual = "cp1251" if "cp1251" in among else among[-1]
    if not sample:
        return usual
    import chardet  # slow to import, and many files have no word for it

    best, *others = chardet.detect_all(
        sample,
        ignore_threshold=True,
        include_encodings=among,
        no_match_encoding=usual,
    )
    names = [
        each["encoding"] or "utf-8"
        for each in [best, *others]
        if each["confidence"] >= best["confidence"]
    ]
    readings = {sample.decode(name, "replace"): name for name in names}
    if len(readings) > 1 and not re.sub(_COMMENT, b"", data).isascii():
        raise _ambiguous(readings)
    return names[0]


def _refuse_letters_of_koi8(data: bytes, *, is_prolog: bool) -> None:
    """With no word to go by, lone letters were read as CP1251. Raises if KOI8-R is as likely."""
    text = data.decode("cp1251")
    letters = _lone_letters(re.sub(_COMMENT.decode(), "", text))
    in_koi8 = letters.encode("cp1251").decode("koi8-r")
    if _begins_the_alphabet(in_koi8, letters) or (is_prolog and _may_be_of_other_case(text)):
        raise _ambiguous({" ".join(letters): "cp1251", " ".join(in_koi8): "koi8-r"})


def _lone_letters(text: str) -> str:
    return "".join(dict.fromkeys(re.findall(r"[^\x00-\x7f]", text)))


def _begins_the_alphabet(reading: str, other: str) -> bool:
    """Whether it has а and б, while the other reading lacks а and runs on to a later letter.

    Nodes are lettered from the start of the alphabet, which the two encodings order differently:
    а, б, в of KOI8-R are Б, В, Ч in CP1251, and а, б, в of CP1251 are Ю, А, Б in KOI8-R.
    """
    letters, others = set(reading.lower()), set(other.lower())
    return {"а", "б"} <= letters and "а" not in others and max(letters) < max(others)


def _may_be_of_other_case(program: str) -> bool:
    """KOI8-R has its capitals where CP1251 has small letters, and a capital is a Prolog variable.

    A fact may tell the two apart: a letter that stands there just once is a name.
    """
    code = prolog_code(program)
    letters = _lone_letters(code)
    facts = [clause for clause in code.split(".") if ":-" not in clause]
    names = [letter for letter in letters if any(fact.count(letter) == 1 for fact in facts)]
    return bool(letters) and not any(name.islower() for name in names)


def _ambiguous(readings: dict[str, str]) -> UnicodeError:
    """The error that shows how each reading begins, beside its encoding."""
    listed = ", ".join(
        f"{' '.join(reading.split()[:3])!r} ({name})" for reading, name in readings.items()
    )
    return UnicodeError(_("it reads equally well in several ways: {readings}", readings=listed))


def _non_ascii_words(data: bytes) -> bytes:
    """The words to show chardet. Given a whole program, it would go by its English."""
    if b"\0" in data:  # UTF-16
        return data
    words = dict.fromkeys(re.findall(_WORD, data))
    return b"".join(b" %s " % word for word in words if not word.isascii())


def prolog_code(text: str) -> str:
    """The text without its comments and quoted parts. Each line keeps its number."""
    return re.sub(_COMMENT_OR_QUOTE, lambda found: "\n" * found[0].count("\n"), text)


def stray_character_note(text: str, line: int) -> str:
    """What to add to a syntax error at this line of Prolog, if an odd character lies near it.

    A character is odd if it is not ASCII, unless it is a letter in a program with such words.
    """
    code = prolog_code(text)
    has_non_ascii_words = bool(re.search(r"[^\W\d\x00-\x7f]{2}", code))
    lines = [pair for pair in enumerate(code.split("\n")[:line], 1) if pair[1].strip()]
    for number, characters in reversed(lines[-2:]):  # Prolog may stumble only on the next line
        for character in characters:
            if not (character.isascii() or (character.isalpha() and has_non_ascii_words)):
                return _(
                    "; line {line} has the character {character} ({code}). Delete or retype it, "
                    "or, if your editor shows another, name the file's encoding with --encoding",
                    line=number,
                    character=repr(character),
                    code=f"U+{ord(character):04X}",
                )
    return ""
