"""Messages between a helper process and its parent.

Ctrl-C may cut a read or a write short. So a message is one line that starts with a mark, and
whatever lacks the mark or the line's end is dropped. UTF-8 has neither of the bytes that we use.
"""

import os

_START, _NEWLINE = b"\xfe", b"\xff"


class Link:
    def __init__(self, incoming: int, outgoing: int) -> None:
        self._incoming, self._outgoing = os.fdopen(incoming, "rb"), os.fdopen(outgoing, "wb")

    def send(self, kind: bytes, number: int, text: bytes = b"") -> None:
        self._outgoing.write(
            b"%b%b %d %b\n" % (_START, kind, number, text.replace(b"\n", _NEWLINE))
        )
        self._outgoing.flush()

    def receive(self) -> tuple[bytes, int, bytes]:
        while (line := self._incoming.readline()).endswith(b"\n"):
            _, start, message = line.rpartition(_START)
            if start:
                kind, number, text = message.split(b" ", 2)
                return kind, int(number), text[:-1].replace(_NEWLINE, b"\n")
        raise EOFError

    def close(self) -> None:
        """Without flushing, or waiting for a thread that a fork has left behind."""
        self._incoming.raw.close()
        self._outgoing.raw.close()
