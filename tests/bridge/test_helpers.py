"""Helper processes, and forks."""

import os
import subprocess
import sys
import threading
import time
from pathlib import Path

import psutil
import pytest

from pyswip_bridge import Program, PrologError, PrologTimeoutError, prolog_text
from pyswip_bridge.bridge.callbacks import Console
from pyswip_bridge.bridge.program import LimitedProgram

SLEEP = f'"{sys.executable}" -c "import time; time.sleep(100)"'
STUBBORN = [
    "assertz((l :- catch((repeat, fail), _, l))), l",
    "call_cleanup((repeat, fail), (repeat, fail))",
    "_ is 7 ** (2 * 10 ** 8) * 11 ** (10 ** 8) mod 5 ** (10 ** 8), repeat, fail",
    f"shell({prolog_text(SLEEP)})",
]


def process_of(program):
    return program.once("current_prolog_flag(pid, P)")["P"]


def ends(process):
    for _ in range(2400):
        try:
            if psutil.Process(process).status() == psutil.STATUS_ZOMBIE:
                return True
        except psutil.NoSuchProcess:
            return True
        time.sleep(0.05)
    return False


def test_a_helper_dies_with_its_program():
    program = Program(process=True)
    process = process_of(program)
    del program
    assert ends(process)


@pytest.mark.parametrize("goal", ["true", "repeat, fail", STUBBORN[-1]])
def test_a_helper_dies_with_a_killed_parent(goal):
    code = f"""
import time
from pyswip_bridge import Program
program = Program(process=True)
print(program.once("current_prolog_flag(pid, P)")["P"], flush=True)
program.once({goal!r})
time.sleep(100)"""
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE) as parent:
        helper = int(parent.stdout.readline())
        time.sleep(0.1)
        parent.kill()
    assert ends(helper)


def test_a_crash_is_an_error():
    program = Program(process=True)
    threading.Timer(0.05, psutil.Process(process_of(program)).kill).start()
    for goal in ("repeat, fail", "true"):
        with pytest.raises(PrologError, match=r"crashed.*make a new Program"):
            program.once(goal)


@pytest.mark.parametrize("goal", STUBBORN)
def test_a_timeout_stops_anything(goal):
    with pytest.raises(PrologTimeoutError):
        Program(process=True).once(goal, timeout=0.1)


@pytest.mark.parametrize("goal", STUBBORN[1::2])  # no heartbeat can reach these two
def test_ctrl_c_stops_anything(child, ctrl_c, goal):
    code = f"""{ctrl_c}
        import psutil, threading, time
        program = Program(process=True)
        helper = psutil.Process(program.once("current_prolog_flag(pid, P)")["P"])
        def press_when_it_is_stuck(enough):
            while helper.cpu_times().user < enough and not helper.children():
                time.sleep(0.01)
            press_ctrl_c()
        try:
            enough = helper.cpu_times().user + 0.2
            threading.Thread(target=press_when_it_is_stuck, args=[enough]).start()
            program.once({goal!r})
        except KeyboardInterrupt:
            try:
                program.once("true")
            except PrologError as error:
                print(error)
    """
    assert "would not stop, and was killed" in child(code)


def test_a_slow_function_does_not_cost_the_program():
    program = Program(process=True)
    program.register(lambda: time.sleep(1.3), "slow")
    with pytest.raises(PrologTimeoutError):
        program.once("slow, repeat, fail", timeout=0.05)
    assert program.once("true") == {}


def test_a_loop_that_is_nearly_always_in_python_stops_in_time():
    program, calls = Program(process=True), []
    program.register(lambda: calls.append(time.sleep(0.1)), "slow")
    with pytest.raises(PrologTimeoutError):
        program.once("repeat, slow, fail", timeout=0.05)
    assert len(calls) <= 2
    assert program.once("true") == {}


def test_another_thread_can_close_it():
    program = Program(process=True)
    threading.Timer(0.05, program.close).start()
    with pytest.raises(PrologError, match="closed"):
        program.once(STUBBORN[0])


def test_a_helper_has_todays_environment(monkeypatch):
    for value in "abc":
        monkeypatch.setenv("LESSON", value)
        assert Program(process=True).once("getenv('LESSON', X)") == {"X": value}


@pytest.mark.skipif(sys.platform == "win32", reason="shell/1 gives it a console of its own")
def test_a_command_neither_reads_nor_spoils_the_helpers_messages(capsys):
    echo = f'"{sys.executable}" -c "print(len(open(0).read()), end=chr(33))"'
    assert Program(process=True).once("shell(Command), X = 1", Command=echo) == {"X": 1}
    assert capsys.readouterr().out == "0!"


def test_a_limited_program_is_charged_only_its_own_time():
    program = LimitedProgram(Console(), memory=2**31, stack_limit=2**26)
    program.register(lambda: time.sleep(0.7), "elsewhere")
    assert program.once("elsewhere, sleep(0.06)", timeout=0.5) == {}
    for goal in ("repeat, fail", "sleep(100)"):
        with pytest.raises(PrologTimeoutError):
            program.once(goal, timeout=0.2)
    assert program.seconds_used() > 0.4


def test_a_script_is_not_run_again(write):
    script = write("s.py", "from pyswip_bridge import Program\nprint(1)\nProgram(), Program()")
    assert subprocess.check_output([sys.executable, script], text=True) == "1\n"


def test_our_own_searches_take_neither_a_process_nor_user(child):
    village = Path(__file__).parents[2] / "examples" / "village.csv"
    code = f"""
        import contextlib, io, os, sys
        from pyswip_bridge import parse_term
        from pyswip_bridge.cli import main
        with contextlib.redirect_stdout(io.StringIO()):
            main(["demo"]), main(["trace", "blocks", "--engine", "prolog"]), parse_term("a")
            main(["compare", {str(village)!r}, "--start", "harbour", "--goal", "castle"])
        program = Program()
        is_here = program.once("current_prolog_flag(pid, P)")["P"] == os.getpid()
        print("pyswip_bridge.bridge.hosts.helper" in sys.modules, is_here, program.predicates())
    """
    assert child(code) == "False True []"


def test_the_first_program_cannot_upset_our_own_searches(child):
    code = """
        from pyswip_bridge import compare, load_problem
        program = Program()
        program.consult_text('''
            :- op(0, xfx, <), set_prolog_flag(occurs_check, error), set_prolog_flag(iso, true).
            member(_, _) :- fail.  foldl(_, _, _, _) :- fail.  после(_, _, _).  цель(_).
            goal_expansion(_ is _, fail).  term_expansion((_ :- _), []).''')
        program.once("set_prolog_flag(double_quotes, codes)")
        print([compare(load_problem("puzzle"), name).verdict for name in ("expo", "a-star")])
    """
    assert child(code) == "['agree', 'agree']"


FORKING = """
import os, threading, warnings
from pyswip_bridge import load_problem, solve
warnings.simplefilter("ignore", DeprecationWarning)
def in_child(program):
    if os.fork() == 0:
        try:
            outcome = 0 if program.once("X = 1", timeout=20) == {"X": 1} else 1
        except PrologError as error:
            outcome = 10 if "after a fork" in str(error) else 1
        works = Program().once("true") == {} and solve(load_problem("routes"), engine="prolog").cost
        os._exit(outcome if works == 11 else 2)
    return os.waitstatus_to_exitcode(os.wait()[1])
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="Windows has no fork")
def test_children_of_a_fork_live(child):
    code = """
first, later = Program(), Program()
print({in_child(first) for _ in range(8) if first.once("true") == {}}, in_child(later))
print(later.once("X = 1"))"""
    assert child(FORKING + code) == "{0} 10\n{'X': 1}"


@pytest.mark.skipif(not hasattr(os, "fork"), reason="Windows has no fork")
def test_a_fork_while_another_thread_queries(child):
    code = """
program, is_done = Program(), False
def work():
    while not is_done:
        program.once("numlist(1, 1000, _), assertz(f), retract(f)")
threading.Thread(target=work).start()
outcomes = {in_child(program) for _ in range(10)}
is_done = True
print(outcomes <= {0, 10})"""
    assert child(FORKING + code) == "True"


def test_an_inference_limit_may_end_a_query_at_any_point_of_a_call_to_python():
    with Program(process=True) as program:
        program.register(lambda number: 2 * number, name="twice")
        goal = "call_with_inference_limit((twice(1, _), repeat, fail), Limit, How)"
        for limit in range(1, 200):
            assert program.all(goal, Limit=limit) == [{"How": "inference_limit_exceeded"}]
