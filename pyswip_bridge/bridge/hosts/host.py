"""What the bridge needs of a place where Prolog runs."""

from typing import Protocol


class Host(Protocol):
    """Carries text to serve/2 in prolog/serve.pl, and Prolog's calls to `callbacks.answer`.

    If `answer` raises, the host makes Prolog's exchange/2 fail, which stops the query, and then
    raises that exception from `call`. A function that Prolog has called may use `call` again.
    """

    def call(self, step: bytes) -> bytes:
        """The reply to one step, which is empty if Prolog gave none. Both are in UTF-8."""

    def is_usable(self) -> bool:
        """False in the child of a fork that has left this Prolog behind."""

    def kill(self) -> None:
        """End a running step at once, if this Prolog is the program's alone and can be killed."""

    def close(self) -> None:
        """Free what the host holds for one program."""
