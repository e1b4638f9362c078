"""Messages between a helper process and its parent.

Ctrl-C may cut a read or a write short. So a message is one line that starts with a mark, and
whatever lacks the mark or the line's end is dropped. UTF-8 has neither of the bytes that we use.
"""

import errno
import os
import sys

_START, _NEWLINE = b"\xfe", b"\xff"


def is_closed_pipe(error: BaseException) -> bool:
    """Windows calls a write to a closed pipe an invalid argument."""
    if sys.platform == "win32" and isinstance(error, OSError) and error.filename is None:
        return error.errno in (errno.EINVAL, errno.EPIPE)
    return isinstance(error, BrokenPipeError)


class Link:
    """Both sending and receiving raise EOFError once the other side is gone."""

    def __init__(self, incoming: int, outgoing: int) -> None:
        self._incoming, self._outgoing = os.fdopen(incoming, "rb"), os.fdopen(outgoing, "wb")

    def send(self, kind: bytes, number: int, text: bytes = b"") -> None:
        line = b"%b%b %d %b\n" % (_START, kind, number, text.replace(b"\n", _NEWLINE))
        try:
            self._outgoing.write(line)
            self._outgoing.flush()
        except OSError as error:
            if is_closed_pipe(error):
                raise EOFError from error
            raise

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
