"""What a Prolog submission prints."""

from pyswip_bridge.bridge.callbacks import Console
from pyswip_bridge.student.submission import MAX_OUTPUT


class Flood(BaseException):
    """Not an Exception, so that Prolog cannot catch it."""


class Printed(Console):
    """Keeps the first megabyte, and raises Flood past `most` characters."""

    def __init__(self, most: float) -> None:
        self._most, self._size = most, 0
        self._parts: list[str] = []

    def write(self, stream: str, text: str) -> None:
        self._size += len(text)
        if self._size > self._most:
            raise Flood
        if self._size <= MAX_OUTPUT:
            self._parts.append(text)

    def take(self) -> str:
        text, self._parts, self._size = "".join(self._parts), [], 0
        return text
