"""A query's answers, as Prolog's top level prints them and as JSON."""

from typing import Any

from pyswip_bridge.bridge.operators import Style
from pyswip_bridge.bridge.terms import String, Term, Var, prolog_text, variables_of

_JSON_DEPTH = 100  # deeper lists go as text, since many readers of JSON recurse
_JSON_LARGEST = 10**4000  # Python refuses to print more than 4,300 digits
_RIGHT_OF_EQUALS, _BETWEEN_COMMAS = 699, 999  # the priorities that a term may have there


def name_variables(answer: dict[str, Any]) -> list[Any]:
    """Rename the answer's variables after the goal's, or else _A, _B, ...; give the constraints."""
    found = list(variables_of([*answer.values()]))
    goals: dict[Any, None] = {}
    for variable in found:
        for goal in variable.constraints:
            if goal not in goals:
                goals[goal] = None
                found += variables_of(goal)
    names = {value.name: name for name, value in answer.items() if isinstance(value, Var)}
    constraints, others = list(goals), 0
    for variable in {id(each): each for each in found}.values():
        if variable.name not in names:
            names[variable.name] = f"_{chr(ord('A') + others % 26)}{others // 26 or ''}"
            others += 1
        variable.name = names[variable.name]
    return [_unqualified(goal) for goal in constraints]


def _unqualified(goal: Any) -> Any:
    return goal.args[1] if isinstance(goal, Term) and goal.name == ":" else goal


def top_level_text(answer: dict[str, Any], style: Style) -> str:
    constraints = name_variables(answer)
    lines = [
        f"{name} = {prolog_text(value, _RIGHT_OF_EQUALS, style)}"
        for name, value in answer.items()
        if value != Var(name)
    ]
    lines += [prolog_text(goal, _BETWEEN_COMMAS, style) for goal in constraints]
    return ",\n".join(lines) or "true"


def answer_json(answer: dict[str, Any]) -> dict[str, Any]:
    constraints = name_variables(answer)
    converted = {name: _json(value, 0) for name, value in answer.items()}
    return converted | ({"constraints": [*map(prolog_text, constraints)]} if constraints else {})


def _json(value: Any, depth: int) -> Any:
    """The value as JSON. What JSON cannot hold becomes an object with its Prolog text."""
    if isinstance(value, String):
        return {"string": str(value)}
    if isinstance(value, list) and depth < _JSON_DEPTH:
        return [_json(item, depth + 1) for item in value]
    is_number = isinstance(value, (int, float)) and abs(value) < _JSON_LARGEST
    return value if is_number or isinstance(value, str) else {"term": prolog_text(value)}
