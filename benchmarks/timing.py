"""Times contenders in turn, round after round, so that noise falls on all alike."""

import gc
import os
import time
from statistics import median

from pyswip_bridge.search import alarm

PATIENCE = 30


class TooSlow(BaseException):
    pass


def timed(work):
    def give_up():
        raise TooSlow

    gc.collect()
    with alarm.every(PATIENCE, give_up):
        started = time.perf_counter()
        answer = work()
        return time.perf_counter() - started, answer


def duration(seconds):
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs")
    return f"{seconds * scale:.3g} {unit}"


def race(title, expected, ours, peers, rounds=7, per=1, prepare=lambda: None):
    """Print each one's median, and how many times our time it is: the median and the range.

    Each contender returns its answer, and a wrong one is out. The first round only warms up.
    """
    contenders = {"pyswip-bridge": ours, **peers}
    times, excuses = {name: [] for name in contenders}, {}
    for _ in range(rounds + 1):
        for name, work in contenders.items():
            if name in excuses or (len(times[name]) > 1 and times[name][-1] > 5):
                continue
            prepare()
            try:
                seconds, answer = timed(work)
            except TooSlow:
                excuses[name] = f"over {PATIENCE} s"
                continue
            except Exception as error:
                excuses[name] = f"fails: {type(error).__name__}"
                continue
            times[name].append(seconds / per)
            if answer != expected:
                excuses[name] = f"wrong answer, in {duration(seconds / per)}"
    if "pyswip-bridge" in excuses:
        raise SystemExit(f"{title}: {excuses['pyswip-bridge']}")
    print(f"\n{title}")
    own = times["pyswip-bridge"][1:]
    for name, (_, *taken) in ((name, taken or [0]) for name, taken in times.items()):
        if name in excuses:
            print(f"  {name:28} {excuses[name]}")
            continue
        ratios = [theirs / mine for theirs, mine in zip(taken, own, strict=False)]
        spread = f"{median(ratios):7.2f}× ({min(ratios):.2f}–{max(ratios):.2f})"
        print(f"  {name:28} {duration(median(taken)):>9}{spread * (taken != own)}", flush=True)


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
