"""Times contenders in turn, round after round, so that noise falls on all alike."""

import gc
import os
import time
from statistics import median

from pyswip_bridge.search import alarm

OURS = "pyswip-bridge"
TIME_LIMIT = 30  # seconds; a contender that takes longer is reported as too slow
LONG_RUN = 5  # seconds; one that takes longer is timed only once


class TooSlow(BaseException):
    pass


class WrongAnswer(Exception):
    pass


def timed(work, clock=time.perf_counter):
    """The seconds that it took, and its answer."""

    def give_up():
        raise TooSlow

    gc.collect()
    with alarm.every(TIME_LIMIT, give_up):
        started = clock()
        answer = work()
        return clock() - started, answer


def duration(seconds):
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs")
    return f"{seconds * scale:.3g} {unit}"


def race(
    title,
    expected,
    ours,
    peers,
    *,
    rounds=7,
    per=1,
    prepare=lambda: None,
    unable=(),
    clock=time.perf_counter,
):
    """Print each one's median, and how many times our time it is: the median and the range.

    Each contender returns its answer. An error or a wrong answer ends the whole run, unless that
    peer is named as `unable` to do this work. The first round only warms up.
    """
    contenders = {OURS: ours, **peers}
    times, dropped = {name: [] for name in contenders}, {}
    for _ in range(rounds + 1):
        for name, work in contenders.items():
            if name in dropped or (len(times[name]) > 1 and times[name][-1] > LONG_RUN):
                continue
            prepare()
            try:
                seconds, answer = timed(work, clock)
                if answer != expected:
                    raise WrongAnswer
                times[name].append(seconds / per)
            except TooSlow:
                dropped[name] = f"over {TIME_LIMIT} s"
            except Exception as error:
                if name not in unable:
                    error.add_note(f"{name} failed at: {title}")
                    raise
                dropped[name] = f"fails: {type(error).__name__}"
    if OURS in dropped:
        raise SystemExit(f"{title}: {dropped[OURS]}")
    print(f"\n{title}")
    for name, taken in times.items():
        result = dropped.get(name) or _beside_ours(taken[1:], times[OURS][1:])
        print(f"  {name:28} {result}", flush=True)


def _beside_ours(taken, ours):
    ratios = [theirs / mine for theirs, mine in zip(taken, ours, strict=False)]
    spread = f"{median(ratios):7.2f}× ({min(ratios):.2f}–{max(ratios):.2f})"
    return f"{duration(median(taken)):>9}{spread if taken != ours else ''}"


def _processor_time():
    used = os.times()
    return time.process_time() + used.children_user + used.children_system


def within(most, work, yardstick, rounds=7):
    """Print how many times as long as the yardstick the work takes, and the most that it should.

    Each is a title, and a function that says whether its answer was right. The time is the
    processor's, with that of the processes that it starts, so other work disturbs it little.
    """
    times = {title: [] for title, _ in (work, yardstick)}
    for _ in range(rounds + 1):
        for title, function in (work, yardstick):
            gc.collect()
            started = _processor_time()
            if not function():
                raise SystemExit(f"{title}: wrong answer")
            times[title].append(_processor_time() - started)
    ours, theirs = (taken[1:] for taken in times.values())
    ratios = [mine / other for mine, other in zip(ours, theirs, strict=True)]
    print(f"\n{work[0]}: {duration(median(ours))}")
    print(f"  {yardstick[0]}: {duration(median(theirs))}")
    spread = f"{median(ratios):.1f}× ({min(ratios):.1f}–{max(ratios):.1f})"
    print(f"  {spread} as long; the aim is at most {most}×", flush=True)
