"""What to say of a name that was meant to be another."""

import re
from collections.abc import Iterable

from pyswip_bridge.errors import closest
from pyswip_bridge.language import _
from pyswip_bridge.marking.hints import LOOK_ALIKES

_NEARNESS = 0.7  # mvoe and move are 0.75 alike; dfs and bfs, 0.67


def look_alike_note(name: str, others: Iterable[str]) -> str | None:
    """If another name looks the same, which letters make them differ."""
    looks = name.translate(LOOK_ALIKES)
    for other in others:
        if other != name and other.translate(LOOK_ALIKES) == looks:
            letters = [own for own, theirs in zip(name, other, strict=True) if own != theirs]
            values = {"name": name, "meant": other, "letters": ", ".join(dict.fromkeys(letters))}
            if re.match("[A-Za-z]", letters[0]):
                return _(
                    "{name} looks like {meant}, but has a Latin letter in it: {letters}.", **values
                )
            return _(
                "{name} looks like {meant}, but has a Cyrillic letter in it: {letters}.", **values
            )
    return None


def nearest(name: str, others: Iterable[str]) -> str | None:
    found = closest(name, [other for other in others if other != name], _NEARNESS)
    return None if found is None else str(found)


def with_advice(message: str, name: str, others: list[str]) -> str:
    """The message, and then the name that was probably meant, if there is one."""
    if note := look_alike_note(name, others):
        return f"{message}; {note}"
    meant = nearest(name, others)
    return message + (_("; did you mean {name}?", name=meant) if meant else "")
