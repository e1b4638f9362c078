"""One file with which students check themselves. It holds none of the teacher's code."""

from typing import Any

import tomli_w

from pyswip_bridge.language import _
from pyswip_bridge.marking.exercise import KINDS, LANGUAGES, VERSION, Exercise
from pyswip_bridge.marking.part import commented


def handout(exercise: Exercise, options: dict[str, Any]) -> str:
    """The text of an exercise file that marks as this one does with these options of `check`.

    The exercise's parts have been prepared.
    """
    kind_of = {kind: name for name, kind in KINDS.items()}
    opening = {
        "version": VERSION,
        "statement": exercise.statement,
        "starter": {language: exercise.starter(language) + "\n" for language in LANGUAGES},
    }
    if options:
        opening["options"] = options
    how = _(
        "To check your work: pyswip-bridge check THIS_FILE YOUR_FILE. For several files, add "
        "--student NAME. To print a starter file: pyswip-bridge check THIS_FILE --task"
    )
    parts = [{"kind": kind_of[type(part)]} | part.handout() for part in exercise.parts]
    table = tomli_w.dumps(opening | {"part": parts}, multiline_strings=True)
    return f"{commented(how, 'python')}\n\n{table}"
