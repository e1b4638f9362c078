"""Exit statuses, messages and JSON."""

import json
import sys
from typing import Any

GOOD, BAD, BAD_INPUT, LIMIT, INTERRUPTED = 0, 1, 2, 3, 130
STATUSES = {
    **dict.fromkeys(["solved", "agree"], GOOD),
    **dict.fromkeys(["no-solution", "differ"], BAD),
    **dict.fromkeys(["limit", "inconclusive"], LIMIT),
}


def say(message: str) -> None:
    print(message, file=sys.stderr)


def print_json(data: Any) -> None:
    print(json.dumps(data, ensure_ascii=False))
