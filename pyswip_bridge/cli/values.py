"""The values of options, from the text that was typed."""

import math
import os
import re
from argparse import ArgumentTypeError

from pyswip_bridge.language import _

_NAME_OR_FILE = r"[\w-]+(/2)?|.*\.(pl|pro|prolog|py|csv)"


def count(text: str) -> int:
    if not text.strip().replace("_", "").isdecimal():
        raise ArgumentTypeError(_("{text} is not a whole number, 0 or more", text=repr(text)))
    return int(text.replace("_", ""))


def counts(text: str) -> list[int]:
    return [count(part) for part in text.split(",")]


def answers(text: str) -> int | str:
    return text if text == "all" else count(text)


def seconds(text: str) -> float:
    try:
        number = float(text.replace(",", "."))
    except ValueError:
        number = math.nan
    if not number > 0:
        raise ArgumentTypeError(_("{text} is not a positive number of seconds", text=repr(text)))
    return number


def heuristics(text: str) -> list[str]:
    """The heuristics in a list with commas. A file's name, or a call such as h(S,H), is one."""
    parts = [part.strip() for part in text.split(",") if part.strip()]
    is_list = parts and all(re.fullmatch(_NAME_OR_FILE, part, re.IGNORECASE) for part in parts)
    return parts if is_list and not os.path.isfile(text) else [text]
