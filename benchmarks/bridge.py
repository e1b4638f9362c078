"""Queries, beside pyswip's own, janus and swiplserver."""

import random
import subprocess
from functools import partial

from swiplserver import PrologMQI

from benchmarks.timing import race
from pyswip_bridge import Program

BOARD = "[c(2,2),c(1,3),c(2,3),c(3,3),c(3,2),c(3,1),c(2,1),c(1,1),c(1,2)]"
REPEATS = 3000


def run(seed):
    program, helper = Program(), Program()
    kinds = {"embedded": program, "in a helper": helper}
    from pyswip import Prolog  # once Prolog has started, as the bridge's users would have it

    with PrologMQI() as server, server.create_thread() as remote:
        askers = {"pyswip": lambda goal: list(Prolog.query(goal)), "swiplserver": remote.query}
        try:
            import janus_swi as janus

            askers["janus"] = lambda goal: list(janus.query(goal))
        except ImportError:
            print("\njanus-swi is left out: it needs SWI-Prolog 9.1.12 or later.")

        def row(title, goal, measure, expected, **options):
            def contender(ask):
                return lambda: measure(ask, goal)

            peers = {name: contender(ask) for name, ask in askers.items()}
            for kind, ours in kinds.items():
                race(f"{title}, {kind}", expected, contender(ours.all), peers, **options)

        first = random.Random(seed).randrange(10**6)
        numbers = list(range(first, first + 100_000))
        goal = f"numlist({first}, {numbers[-1]}, X)"
        row("one answer, 100,000 integers", goal, lambda ask, g: ask(g)[0]["X"], numbers)
        goal = f"findall({BOARD}, between(1, 1000, _), X)"
        row(
            "one answer, 1,000 boards",
            goal,
            lambda ask, g: sum(map(len, ask(g)[0]["X"])),
            9000,
            unable=["janus"],
        )
        goal = f"between({first}, {numbers[19_999]}, X)"
        row("20,000 answers", goal, lambda ask, g: [a["X"] for a in ask(g)], numbers[:20_000])

        del askers["swiplserver"]  # for these, it would measure its socket and no more
        lazy_goal = f"between({first}, {numbers[9_999]}, X)"
        lazy = {"pyswip": partial(_lazy_answers, Prolog.query, lazy_goal)}
        tiny = {
            name: lambda ask=ask: {ask("X is 1 + 2")[0]["X"] for _ in range(REPEATS)}
            for name, ask in askers.items()
        }
        going_in = {"pyswip": lambda: list(Prolog.query("length(%p, N)", numbers))[0]["N"]}  # noqa: RUF015
        if "janus" in askers:
            tiny["janus"] = lambda: {janus.query_once("X is 1 + 2")["X"] for _ in range(REPEATS)}
            lazy["janus"] = partial(_lazy_answers, janus.query, lazy_goal)
            going_in["janus"] = lambda: janus.query_once("length(L, N)", {"L": numbers})["N"]

    for kind, ours in kinds.items():
        race(f"a tiny query, {kind}", {3}, partial(_tiny_queries, ours), tiny, per=REPEATS)
        answers = partial(_lazy_answers, ours.query, lazy_goal)
        race(f"10,000 lazy answers, {kind}", numbers[:10_000], answers, lazy)
        going = partial(ours.once, "length(L, N)", L=numbers)
        race(f"100,000 integers going in, {kind}", 100_000, lambda go=going: go()["N"], going_in)
    _further_program()


def _lazy_answers(query, goal):
    return [answer["X"] for answer in query(goal)]


def _tiny_queries(program):
    return {program.once("X is 1 + 2")["X"] for _ in range(REPEATS)}


def _further_program():
    made = []  # each is closed before the next round, off the clock

    def ours():
        made.append(Program())
        return made[-1].once("true") == {}

    def plain():
        return subprocess.run(["swipl", "-f", "none", "-g", "true", "-t", "halt"]).returncode == 0

    title, peers = "a further Program, to its first answer", {"plain swipl": plain}
    race(title, True, ours, peers, rounds=20, prepare=made.clear)
