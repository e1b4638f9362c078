"""What the names and sample values in a Python submission suggest. A trial run decides."""

from typing import Any

from pyswip_bridge.readers import names

_ROLES = {
    "is_goal": names.GOAL_TEST,
    "h": names.HEURISTIC,
    "moves": names.SUCCESSOR,
    "depth": names.DEPTH_LIMIT,
    "start": names.START,
    "goal": names.GOAL_STATE,
    "path": names.PATH,
}
_ANY = ("start", "goal", "moves", "is_goal", "h", "path", "empty", "empty set", "zero", "depth")
_CHOICES = {"goal": ("goal", "is_goal"), "path": ("path", "empty"), "start": ("start", "path")}


def role_of(name: str) -> str | None:
    return next((role for role, usual in _ROLES.items() if usual.fit(name)), None)


def roles_for(name: str, has_default: bool) -> tuple[str, ...]:
    role = role_of(name)
    if role is None:
        return ("default", "start", "goal", "moves") if has_default else _ANY
    own = _CHOICES.get(role, (role,))
    return ("default", *own) if has_default and role in ("path", "depth") else own


def role_of_global(name: str, value: Any) -> str | None:
    """The role of a global: the sample graph, estimates, start, goal or other data; or None."""
    if isinstance(value, dict) and value:
        if all(isinstance(each, (list, tuple, set, dict)) for each in value.values()):
            return "moves" if _leads_to_keys(value) else "data"
        is_numeric = all(isinstance(each, (int, float)) for each in value.values())
        is_by_arc = any(isinstance(key, tuple) for key in value) and role_of(name) != "h"
        return "h" if is_numeric and not is_by_arc else "data"
    role = role_of(name)
    if isinstance(value, dict):  # later statements fill it
        return role if role in ("moves", "h") else None
    if callable(value):
        return role if role in ("h", "is_goal", "moves") and not isinstance(value, type) else None
    return role if role in ("start", "goal") or value is None else None


def _leads_to_keys(graph: dict[Any, Any]) -> bool:
    items = [item for each in graph.values() for item in each]
    ends = [item[0] if isinstance(item, (list, tuple)) and item else item for item in items]
    return any(end in list(graph) for end in [*ends, *items])
