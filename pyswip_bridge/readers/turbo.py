"""Turbo Prolog."""

import re

_TURBO_SECTION = re.compile(
    r"^[ \t]*(domains|predicates|clauses|database|constants|goal)[ \t]*(?:%.*)?$", re.I | re.M
)


def turbo_prolog_advice(source: str) -> tuple[int, str] | None:
    """The first line that shows the source to be Turbo Prolog, and what to change."""
    sections = list(_TURBO_SECTION.finditer(source))
    if not sections:
        return None
    return source.count("\n", 0, sections[0].start()) + 1, (
        f"This is Turbo Prolog, with the sections {', '.join(each[1] for each in sections)}. "
        "For SWI-Prolog keep only the clauses: delete the section headings, the declarations "
        "and the goal section."
    )
