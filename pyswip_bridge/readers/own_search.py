"""Says that a problem's file has a search of its own, and that ours is the one to be run."""

from typing import Any

from pyswip_bridge.errors import command_line
from pyswip_bridge.language import _


def own_search_note(path: Any, search: Any) -> str:
    """It offers no --program, since only a run can tell whether that would work."""
    return _(
        "The book's listing was run, not the file's own search, {search}. To examine that, use "
        "{command}",
        search=search,
        command=command_line(["explain", str(path)]),
    )
