"""Says that a problem's file has a search of its own, and that ours is the one to be run."""

from typing import Any

from pyswip_bridge.errors import command_line
from pyswip_bridge.language import _


def own_search_note(path: Any, search: Any, can_be_watched: bool = True) -> str:
    option = "--program" if can_be_watched else "query --consult"
    return _(
        "The book's listing was run, not the file's own search, {search}. To run that, use "
        "{option} {path}",
        search=search,
        option=option,
        path=command_line([str(path)]),
    )
