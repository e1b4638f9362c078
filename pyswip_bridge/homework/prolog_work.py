"""A Prolog submission, in a helper process. sandboxed.pl does the Prolog part."""

import sys
import time
from pathlib import Path
from typing import Any

from pyswip_bridge.bridge import wire
from pyswip_bridge.bridge.callbacks import Console
from pyswip_bridge.bridge.program import Program
from pyswip_bridge.errors import PrologError, PrologStackError, PrologTimeoutError
from pyswip_bridge.homework.child import MAX_ANSWERS, MAX_MEMORY, MAX_OUTPUT, Message
from pyswip_bridge.homework.work import Ended, Work


class _Flood(BaseException):
    """Not an Exception, so that Prolog cannot catch it."""


class _Printed(Console):
    def __init__(self) -> None:
        self.parts: list[str] = []
        self.size = 0

    def write(self, stream: str, text: str) -> None:
        self.size += len(text)
        if self.size > MAX_OUTPUT:
            raise _Flood
        self.parts.append(text)

    def take(self) -> str:
        text, self.parts, self.size = "".join(self.parts), [], 0
        return text


class _Sandbox(Program):
    def __init__(self, console: Console) -> None:
        self.console = console
        super().__init__(stack_limit=64 * 2**20, process=True)
        if sys.platform == "linux":
            import resource

            (found,) = self.all("current_prolog_flag(pid, Process)")
            resource.prlimit(found["Process"], resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))


class PrologWork(Work):
    def __init__(self, seconds: float) -> None:
        super().__init__(seconds)
        self._printed = _Printed()
        self._program = _Sandbox(self._printed)
        self._module = self._program.attach(Path(__file__).with_name("sandboxed.pl"))
        self._deadline = time.monotonic() + seconds

    def load(self, submission: Message) -> str | None:
        self._takes_path = submission["takes_path"]
        try:
            text = wire.source(submission["text"])
            found = self._ask("admit(Text, Calls, Refusal)", Text=text, Calls=submission["calls"])
        except PrologError as error:
            return error.message
        return str(found["Refusal"]) or None

    def run(self, case: Message) -> Message:
        reply = self._reply(case)
        return reply | {"printed": self._printed.take()[:5000]}

    def close(self) -> None:
        self._program.close()

    def _reply(self, case: Message) -> Message:
        try:
            answers = self._ask(
                "try(Arcs, Goals, Estimates, Start, MaxDepth, Most, Answers)",
                Arcs=case["arcs"],
                Goals=case["goals"],
                Estimates=case["estimates"],
                Start=[case["start"], *case["before"]] if self._takes_path else case["start"],
                MaxDepth=case["max_depth"] or 0,
                Most=case["most"],
            )["Answers"]
        except PrologStackError:
            return {"endless": True}
        except PrologError as error:
            return {"error": error.message.replace("student:", "")[:500]}
        if answers == "endless" or len(answers) >= MAX_ANSWERS:
            return {"endless": True}
        return {"answers": answers}

    def _ask(self, goal: str, **given: Any) -> dict[str, Any]:
        timeout = self._deadline - time.monotonic()
        try:
            if timeout <= 0:
                raise PrologTimeoutError()
            return self._program.all(f"'{self._module}':{goal}", timeout=timeout, **given)[0]
        except PrologTimeoutError:
            raise self.late() from None
        except _Flood:
            raise Ended("limit", f"it printed more than {MAX_OUTPUT >> 20} MB") from None
        except PrologError as error:
            if error.term is None:  # it is the helper that failed, and not the goal
                raise self.crashed() from None
            raise
