"""A submission in a process of its own: limited in time, and never left behind."""

from abc import ABC, abstractmethod

from pyswip_bridge.homework.child import Message


class Ended(Exception):
    """The submission will answer no more."""

    def __init__(self, verdict: str, message: str) -> None:
        super().__init__(message)
        self.verdict = verdict


class Work(ABC):
    def __init__(self, seconds: float) -> None:
        self._seconds = seconds

    @abstractmethod
    def load(self, submission: Message) -> str | None:
        """Why it cannot be run, if it cannot."""

    @abstractmethod
    def run(self, case: Message) -> Message:
        """Its `answers`, or that it is `endless`, or an `error`; and what it `printed`."""

    @abstractmethod
    def close(self) -> None:
        """Any thread may call this, at any time."""

    def late(self) -> Ended:
        return Ended("limit", f"it ran for more than {self._seconds:g} s")

    @staticmethod
    def crashed() -> Ended:
        return Ended("error", "it crashed or exited without answering")
