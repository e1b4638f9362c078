"""What could hang or crash the interpreter, each in a process of its own."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from pyswip_bridge.bridge.hosts.locate import locate

LOOPS = [
    "repeat, fail",
    "assertz((loop :- loop)), loop",  # Prolog's own heartbeat never comes in these two
    "thread_get_message(_)",
    "sleep(100)",
    "repeat, catch((repeat, fail), _, true), fail",
    "engine_create(x, (repeat, fail), _E), engine_next(_E, _)",
    "repeat, nothing, fail",
    "repeat, write(''), flush_output, fail",
]


@pytest.mark.parametrize("goal", LOOPS)
def test_timeout_and_ctrl_c_stop_a_query(either, ctrl_c, goal):
    code = f"""{ctrl_c}
        import threading
        program = Program()
        program.register(lambda: None, "nothing")
        for ask in (program.once, program.all, lambda *a, **k: next(program.query(*a, **k))):
            try:
                ask({goal!r}, timeout=0.05)
            except PrologTimeoutError:
                print(program.once("X = 1")["X"])
            try:
                threading.Timer(0.05, press_ctrl_c).start()
                ask({goal!r})
            except KeyboardInterrupt:
                print(program.once("X = 2")["X"])
    """
    assert either(code).split() == ["1", "2"] * 3


@pytest.mark.parametrize(
    "loop", [":- tick, repeat, fail.", ":- initialization((tick, repeat, fail))."]
)
def test_a_timeout_ends_a_consult(either, loop):
    code = f"""
        program, ticks = Program(), []
        program._connection._clock = lambda: len(ticks)  # it stands still until the loop
        program.register(lambda: ticks.append(1), "tick")
        try:
            program.consult_text("p(1). {loop}", timeout=0.1)
        except PrologTimeoutError:
            program.consult_text("q(1).")
            print(program.predicates())
    """
    assert either(code) == "[('p', 1), ('q', 1), ('tick', 0), ('tick', 1)]"


def test_halt_does_not_end_python(either):
    code = """
        program = Program()
        program.consult_text(":- initialization(halt). :- halt(3). p(1).")
        try:
            program.once("halt")
        except PrologError:
            print(program.once("p(X)"))
    """
    assert either(code) == "{'X': 1}"


def test_open_queries_interleave_move_and_outlive_the_script(either):
    code = """
        from concurrent.futures import ThreadPoolExecutor
        program = Program()
        one, other = program.query("between(1, inf, X)"), program.query("member(X, [a, b])")
        print([(a["X"], b["X"]) for a, b in zip(other, one)], end=" ")
        print(ThreadPoolExecutor().submit(next, one).result())
        many = [program.query("between(1, inf, X)") for _ in range(200)]
        print(sum(next(query)["X"] for query in many))
    """
    assert either(code) == "[('a', 1), ('b', 2)] {'X': 3}\n200"


def test_a_query_that_reenters_prolog_moves_between_threads(either):
    code = """
        from concurrent.futures import ThreadPoolExecutor
        goal = "between(1, 3, N), with_output_to(atom(X), write(N)), sleep(0.06)"
        found = (answer["X"] for answer in Program().query(goal))
        print(next(found), ThreadPoolExecutor().submit(next, found).result(), next(found))
    """
    assert either(code) == "1 2 3"


def test_text_nested_too_deeply_is_refused(either):
    code = """
        program = Program()
        for depth in (1_990, 100_000):
            for run in (program.parse, program.consult_text):
                try:
                    run("s(" * depth + "0" + ")" * depth + ".")
                except PrologError as error:
                    print(depth, "limit" in str(error))
    """
    assert either(code).splitlines() == ["100000 True"] * 2


def test_threads_share_a_program_and_leave_no_engines(either):
    code = """
        import threading
        from concurrent.futures import ThreadPoolExecutor
        program = Program()
        def work(n):
            return all(program.once("Y is X + 1", X=n + i)["Y"] == n + i + 1 for i in range(300))
        print(all(ThreadPoolExecutor(4).map(work, range(4))))
        for _ in range(500):
            thread = threading.Thread(target=program.once, args=("true",))
            thread.start()
            thread.join()
        print(program.once("aggregate_all(count, thread_property(_, id(_)), N)")["N"] < 10)
    """
    assert either(code).split() == ["True", "True"]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="Windows has no fork")
def test_prolog_may_start_on_a_thread_and_work_after_fork(child):
    code = """
        import os, warnings
        from concurrent.futures import ThreadPoolExecutor
        warnings.simplefilter("ignore", DeprecationWarning)
        with ThreadPoolExecutor() as pool:
            program = pool.submit(Program.textbook).result()
        if os.fork() == 0:
            try:
                program.once("repeat, fail", timeout=0.1)
            except PrologTimeoutError:
                os._exit(7)
        print(os.waitstatus_to_exitcode(os.wait()[1]), program.once("цель(X)"))
    """
    assert child(code) == "7 {'X': 'j'}"


@pytest.mark.parametrize(
    ("count", "work"),
    [
        (40_000, "program.once('atom_concat(A, x, B)', A=f'атом{n:0200}')"),
        (1_000, "program.consult_text(f'p({list(range(n, n + 500))}).', name='f')"),
        (1_000, "solve(load_problem('routes', goal='d'), engine='prolog')"),
    ],
)
def test_memory_stays_flat(either, count, work):
    code = f"""
        import psutil
        from pyswip_bridge import load_problem, solve
        def size():
            process = program.once("current_prolog_flag(pid, P)")["P"]
            return psutil.Process(process).memory_info().rss
        program = Program()
        for n in range({count} * 3 // 2):
            if n == {count} // 2:
                before = size()
            {work}
        print(size() / before)
    """
    assert float(either(code)) < 1.25


def test_cyrillic_in_the_c_locale(either, write, monkeypatch):
    path = write("папка/файл.pl", ":- ensure_loaded(другой).")
    write("папка/другой.pl", "цель(Я) :- Я = дом.")
    monkeypatch.chdir(path.parent)
    code = f"""
        program = Program.textbook()
        program.consult({str(path)!r})
        program.once("цель(X), writeq(X)")
    """
    assert either(code, env={"LC_ALL": "C"}) == "дом"


def test_the_users_init_file_has_no_effect(either, write, tmp_path):
    write("swi-prolog/init.pl", ":- set_prolog_flag(double_quotes, codes), writeln(hello).")
    code = """print(Program().once('X = "a"'))"""
    assert either(code, env={"XDG_CONFIG_HOME": str(tmp_path)}) == "{'X': String('a')}"


def test_a_wrong_home_says_what_to_set(child, tmp_path):
    code = """
        try:
            Program()
        except PrologError as error:
            print(type(error).__name__, error)
    """
    assert re.match(
        "PrologNotFoundError.*SWI_HOME_DIR", child(code, {"SWI_HOME_DIR": str(tmp_path)})
    )


def test_exit_prints_its_message_only(either):
    assert either("import sys; Program(); sys.exit('bye')", status=1, stderr="bye\n") == ""


@pytest.mark.parametrize("first", ["import pyswip", "Program()"])
def test_pyswip_still_works_beside_the_bridge(child, first):
    code = f"""
        {first}
        from pyswip import Prolog
        print(Program().once("X = 1"), list(Prolog.query("X = 2")))
    """
    assert child(code) == "{'X': 1} [{'X': 2}]"


def test_the_first_program_goes_through_pyswip(child):
    code = """
        import sys
        program, core = Program(), sys.modules["pyswip.core"]
        calls, call = [], core.PL_call_predicate
        core.PL_call_predicate = lambda *arguments: calls.append(1) or call(*arguments)
        print(program.once("X = 1"), len(calls))
    """
    assert child(code) == "{'X': 1} 1"


def test_a_collected_program_leaves_the_libraries_whole(either):
    code = """
        for _ in range(3):
            print(len(Program().once("dif(X, a), last([1], _)")["X"].constraints))
    """
    assert either(code).split() == ["1"] * 3


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no timer signal")
def test_an_interrupt_may_land_anywhere(either):
    code = """
        import random, signal
        program, chance = Program(), random.Random(1)
        program.register(lambda n: iter(range(n)), "below")
        signal.signal(signal.SIGALRM, signal.default_int_handler)
        right = 0
        for _ in range(2000):
            try:
                signal.setitimer(signal.ITIMER_REAL, chance.uniform(1e-5, 1e-3))
                while True:
                    program.all("below(3, X)")
                    list(program.query("member(X, [1, 2])"))
            except KeyboardInterrupt:
                right += program.all("below(2, X)") == [{"X": 0}, {"X": 1}]
        print(right)
    """
    assert either(code) == "2000"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no signal stack")
def test_an_engine_leaves_the_signal_stack_alone(child):
    code = """
        import ctypes
        def signal_stack():
            found = (ctypes.c_void_p * 3)()
            ctypes.CDLL(None).sigaltstack(None, found)
            return found[0]
        Program()
        before = signal_stack()
        print(Program().once("true"), signal_stack() == before)
    """
    assert child(code) == "{} True"


def test_a_query_dropped_in_a_cycle_gives_its_engine_back_whole(either):
    code = """
        import gc
        program = Program()
        cycle = [program.query("repeat")]
        cycle.append(cycle)
        next(cycle[0])
        del cycle
        gc.collect()
        program.once("write(fine)")
    """
    assert either(code) == "fine"


def test_streams_are_flushed_and_hooks_run_at_exit(either, tmp_path):
    path = tmp_path / "out.txt"
    code = f"""
        program = Program()
        program.once("open(Path, write, _S), write(_S, kept)", Path={str(path)!r})
        program.once("at_halt(write(bye))")
    """
    assert (either(code), path.read_text()) == ("bye", "kept")


def test_a_clause_too_deep_to_compile_is_an_error(either):
    code = """
        program, clause = Program(), f"p(X) :- X is {'+'.join('1' * 200_000)}."
        for add in (program.consult_text, program.assertz):
            try:
                add(clause)
            except PrologError as error:
                print("nested past the limit" in str(error))
    """
    assert either(code).split() == ["True"] * 2


def test_large_programs_and_answers_fit(either):
    code = """
        program = Program()
        program.once("forall(between(1, 3000000, _N), assertz(f(_N)))")
        program.consult_text("g(1).")
        rows = program.all("between(1, 1000000, _N), Row = foo(_N, bar, [a, b])")
        print(len(rows), rows[-1])
    """
    assert either(code) == "1000000 {'Row': foo(1000000,bar,[a,b])}"


def test_what_pyswip_has_loaded_stays_out_of_a_program(child):
    code = """
        from pyswip import Prolog
        Prolog.assertz("p(1)")
        print(Program().predicates())
    """
    assert child(code) == "[]"


def test_a_missing_package_is_named(tmp_path):
    library, home = locate()
    without = shutil.ignore_patterns("prolog_stream.*", "doc", "xpce")
    shutil.copytree(home, tmp_path / "home", ignore=without, ignore_dangling_symlinks=True)
    done = subprocess.run(
        [sys.executable, "-m", "pyswip_bridge", "doctor"],
        capture_output=True,
        text=True,
        env=os.environ | {"SWI_HOME_DIR": str(tmp_path / "home"), "LIBSWIPL_PATH": library},
    )
    assert (done.returncode, done.stderr) == (2, "")
    assert "lacks library(prolog_stream)" in done.stdout
