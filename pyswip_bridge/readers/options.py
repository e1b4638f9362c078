"""What a user may say about a problem besides where it is."""

from dataclasses import dataclass, fields
from typing import Any

from pyswip_bridge.errors import InputError
from pyswip_bridge.language import _
from pyswip_bridge.search.limits import TIMEOUT


@dataclass(frozen=True)
class Options:
    """Start, goal and heuristic are text as on the command line, or Python values."""

    start: Any = None
    goal: Any = None
    heuristic: Any = None
    successor: str | None = None
    encoding: str | None = None
    undirected: bool = False
    weight: Any = "weight"  # as in networkx, where None counts each edge as 1
    timeout: float | None = TIMEOUT  # for loading

    def allow_only(self, names: str, subject: str) -> None:
        """An option that would change nothing is more likely a slip than a wish."""
        for field in fields(self):
            is_given = getattr(self, field.name) != field.default
            if is_given and field.name not in [
                "start",
                "goal",
                "encoding",
                "timeout",
                *names.split(),
            ]:
                raise InputError(
                    _("--{option} does not apply to {subject}", option=field.name, subject=subject)
                )
