"""What the names and sample values in a Python work suggest. A trial run decides."""

import re
from typing import Any

_ROLES = {
    "is_goal": r"is_?(goal|target|final)\w*|goal_?(test|check|f|fn|func|p)|target_f\w*",
    "h": r"h|h_\w+|h\d|hn|\w*heur\w*|estim\w*|эврист\w*",
    "places": r"coord\w*|pos|positions|locations",
    "moves": r"\w*(graph|graf|граф)\w*|adj\w*|(get_)?(succ|neighbo|child|moves)\w*|trans\w*|tree",
    "depth": r"max_?depth|depth_?limit|limit|max_?d|глубина",
    "start": r"start\w*|source|src|root|initial\w*|inicio|старт|начало",
    "goal": r"goal\w*|end\w*|stop\w*|target\w*|dest\w*|dst|finish|цель|конец",
    "path": r"path|путь",
}
_ANY = ("start", "goal", "moves", "is_goal", "h", "path", "empty", "empty set", "zero", "depth")
_CHOICES = {"goal": ("goal", "is_goal"), "path": ("path", "empty"), "start": ("start", "path")}


def role_of(name: str) -> str | None:
    return next(
        (role for role, signature in _ROLES.items() if re.fullmatch(signature, name.lower())), None
    )


def roles_for(name: str, has_default: bool) -> tuple[str, ...]:
    role = role_of(name)
    if role is None:
        return ("default", "start", "goal") if has_default else _ANY
    own = _CHOICES.get(role, (role,))
    return ("default", *own) if has_default and role in ("path", "depth") else own


def role_of_global(name: str, value: Any) -> str | None:
    """Whether the program's sample graph, estimates, start, goal or other data has this name."""
    if isinstance(value, dict) and value:
        if role_of(name) == "places":
            return "places"
        if all(isinstance(each, (list, tuple, set, dict)) for each in value.values()):
            return "moves" if _leads_to_keys(value) else "data"
        is_numeric = all(isinstance(each, (int, float)) for each in value.values())
        is_by_arc = any(isinstance(key, tuple) for key in value) and role_of(name) != "h"
        return "h" if is_numeric and not is_by_arc else "data"
    role = role_of(name)
    if callable(value):
        return role if role in ("h", "is_goal", "moves") and not isinstance(value, type) else None
    return role if role in ("start", "goal") or value is None else None


def _leads_to_keys(graph: dict[Any, Any]) -> bool:
    items = [item for each in graph.values() for item in each]
    ends = [item[0] if isinstance(item, (list, tuple)) and item else item for item in items]
    return any(end in list(graph) for end in [*ends, *items])
