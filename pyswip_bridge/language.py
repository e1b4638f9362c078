"""English and Russian. The Russian is in locale/, as a gettext catalogue."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, Self

LANGUAGES = ("en", "ru")


def _of_the_locale() -> str:
    names = [os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")]
    if sys.platform == "win32":
        import locale

        names.append(locale.getlocale()[0])  # such as Russian_Russia
    # LANGUAGE is a list, such as uk:ru, of which the first that we speak is taken.
    for name in next(filter(None, names), "en").lower().split(":"):
        if name == "ru" or name.startswith(("ru_", "ru.", "ru-", "rus")):
            return "ru"
        if name.startswith("en"):
            break
    return "en"


_current = _of_the_locale()


def current_language() -> str:
    return _current


def set_language(language: str) -> None:
    """Speak "en" or "ru" from now on. At first it is the locale's language."""
    global _current
    if language not in LANGUAGES:
        raise ValueError(f"the language is en or ru, not {language!r}")
    _current = language


@contextmanager
def speaking(language: str | None) -> Iterator[None]:
    before = _current
    set_language(language or before)
    try:
        yield
    finally:
        set_language(before)


class Message(str):
    """A text in the current language. The viewer can still ask for it in the other."""

    forms: tuple[str, ...]
    values: dict[str, Any]

    @classmethod
    def of(cls, forms: tuple[str, ...], values: dict[str, Any]) -> Self:
        kept = {
            name: value if isinstance(value, (str, int, float)) else str(value)
            for name, value in values.items()
        }
        message = cls(_filled(forms, kept, _current))
        message.forms, message.values = forms, kept
        return message

    def __str__(self) -> str:
        return self  # so that str(error) is still a Message


def _(text: str, /, **values: Any) -> str:
    """The text in the current language, with each {name} filled in."""
    return Message.of((text,), values)


def plural(one: str, many: str, count: int, /, **values: Any) -> str:
    """The form that suits the count, which the text calls {count}."""
    return Message.of((one, many), values | {"count": count})


def later(text: str) -> str:
    """Marks a text for the catalogue. Whoever shows it calls `translated`."""
    return text


def translated(text: str, language: str | None = None) -> str:
    language = language or _current
    if isinstance(text, Message):
        return _filled(text.forms, text.values, language)
    return str(_russian().gettext(text)) if language == "ru" and text else text


def _filled(forms: tuple[str, ...], values: dict[str, Any], language: str) -> str:
    if len(forms) == 1:
        template = translated(forms[0], language)
    elif language == "ru":
        template = _russian().ngettext(*forms, values["count"])
    else:
        template = forms[0] if values["count"] == 1 else forms[1]
    return template.format_map({name: _shown(value, language) for name, value in values.items()})


def _shown(value: Any, language: str) -> Any:
    if isinstance(value, Message):
        return translated(value, language)
    return _SpacedNumber(value) if type(value) is int and language == "ru" else value


class _SpacedNumber(int):
    """In Russian a comma is the decimal mark, so thousands are set apart by a space."""

    def __format__(self, specification: str) -> str:
        return format(int(self), specification).replace(",", "\N{NO-BREAK SPACE}")


@cache
def _russian() -> Any:
    import gettext

    folder = os.path.join(os.path.dirname(__file__), "locale")
    return gettext.translation("messages", folder, ["ru"])
