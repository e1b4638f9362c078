"""The child that runs a Prolog submission. sandboxed.pl does the Prolog part."""

from pathlib import Path
from typing import Any

from pyswip_bridge.bridge import wire
from pyswip_bridge.bridge.program import Program
from pyswip_bridge.errors import PrologError, PrologStackError
from pyswip_bridge.homework.child import MAX_ANSWERS, Message, Runner, serve


def load(submission: Message) -> Runner | str:
    program = Program(stack_limit=64 * 2**20)
    program.consult(Path(__file__).with_name("sandboxed.pl"), encoding="utf-8")
    try:
        text = wire.source(submission["text"])
        (loaded,) = program.all("admit(Text, Calls, Refusal)", Text=text, Calls=submission["calls"])
    except PrologError as error:
        return error.message
    return str(loaded["Refusal"]) or (lambda case: _run(program, submission, case))


def _run(program: Program, submission: Message, case: Message) -> Message:
    start: Any = case["start"]
    try:
        (found,) = program.all(
            "try(Arcs, Goals, Estimates, Start, MaxDepth, Most, Answers)",
            Arcs=case["arcs"],
            Goals=case["goals"],
            Estimates=case["estimates"],
            Start=[start, *case["before"]] if submission["takes_path"] else start,
            MaxDepth=case["max_depth"] or 0,
            Most=case["most"],
        )
    except PrologStackError:
        return {"endless": True}
    except PrologError as error:
        return {"error": error.message.replace("student:", "")[:500]}
    if found["Answers"] == "endless" or len(found["Answers"]) >= MAX_ANSWERS:
        return {"endless": True}
    return {"answers": found["Answers"]}


if __name__ == "__main__":
    serve(load)
