"""A program has one state, however its queries overlap."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from pyswip_bridge import PrologError, PrologLoadError, PrologTimeoutError

INCREMENTAL = ":- table t/1 as incremental. :- dynamic d/1 as incremental. t(X) :- d(X)."
SETTINGS = """
:- set_prolog_flag(occurs_check, true), set_prolog_flag(prefer_rationals, true), nb_setval(v, 7).
:- thread_local local/1.
local(1).
kept :- \\+ X = f(X), 1r3 is 1 / 3, nb_getval(v, 7), local(1).
"""


def count(program, goal):
    return sum(1 for _ in program.query(goal))


def test_tables_are_fresh_inside_loops(program):
    program.consult_text(INCREMENTAL)
    counts = []
    for _ in program.query("between(1, 2, _), \\+ t(0)"):
        for _ in program.query("between(1, 2, _), flag(n, _N, _N + 1), assertz(d(f(_N)))"):
            counts.append((count(program, "t(_)"), len(program.all("t(_)"))))
    assert counts == [(1, 1), (2, 2), (3, 3), (4, 4)]


def test_tables_are_fresh_on_every_thread(program):
    program.consult_text(INCREMENTAL)

    def request(number):
        program.assertz("d(N)", N=number)
        return number in [answer["X"] for answer in program.query("t(X)")]

    assert all(ThreadPoolExecutor(8).map(request, range(100)))


def test_abolished_tables_are_gone_for_every_query(program):
    program.consult_text(":- table t/1. :- dynamic d/1. t(X) :- d(X).")
    one, other = (program.query("repeat, findall(_X, t(_X), L)") for _ in range(2))
    assert [next(one), next(other)] == [{"L": []}] * 2
    program.once("assertz(d(1)), abolish_all_tables")
    assert [next(one), next(other)] == [{"L": [1]}] * 2


def test_flags_and_globals_are_kept(program):
    program.consult_text(SETTINGS)
    goal = "between(1, 2, _), kept"
    assert len(list(zip(program.query(goal), program.query(goal), strict=True))) == 2
    assert set(ThreadPoolExecutor(8).map(lambda _: count(program, goal), range(400))) == {2}


def test_debug_mode_is_kept(program):
    program.once("debug")
    assert program.once("current_prolog_flag(debug, Debug)") == {"Debug": "true"}


def test_open_queries_see_each_others_changes(program):
    program.consult_text(
        """:- nb_setval(n, 0). :- thread_local seen/1.
        tick(N, L) :- repeat, nb_getval(n, M), N is M + 1, nb_setval(n, N),
                      assertz(seen(N)), aggregate_all(count, seen(_), L)."""
    )
    queries = [program.query("tick(N, L)") for _ in range(3)]
    assert [next(query) for query in queries * 2] == [{"N": n, "L": n} for n in range(1, 7)]
    assert program.once("nb_getval(n, N)") == {"N": 6}


def test_what_backtracks_belongs_to_its_query(program):
    program.once("nb_setval(v, 0)")
    goal = "b_getval(v, Before), b_setval(v, Own), repeat, b_getval(v, Now)"
    one, other = program.query(goal, Own=1), program.query(goal, Own=2)
    found = [tuple(next(query).values()) for query in (one, other, one, other)]
    assert (found, program.once("nb_getval(v, V)")) == ([(0, 1), (0, 2)] * 2, {"V": 0})


def test_an_open_query_keeps_its_chr_store(program):
    program.consult_text(
        ":- use_module(library(chr)). :- chr_constraint c/1. c(X) \\ c(X) <=> true."
    )
    goal = "c(N), findall(_X, find_chr_constraint(c(_X)), Store)"
    with program.query(goal, N=1) as answers:
        assert [next(answers), program.once(goal, N=2)] == [{"Store": [1]}, {"Store": [2]}]


def test_a_function_may_resume_an_open_query(program):
    numbers = program.query("between(1, inf, N)")
    next(numbers)
    program.register(lambda: next(numbers)["N"], "pull")
    program.register(lambda: (each["X"] for each in program.query("member(X, [a, b])")), "letter")
    assert program.all("letter(X), pull(N)") == [{"X": "a", "N": 2}, {"X": "b", "N": 3}]


def test_a_failed_consult_loses_no_fact_of_another_thread(program):
    program.consult_text(":- dynamic f/1.")
    writer = threading.Thread(target=lambda: [program.assertz("f(N)", N=n) for n in range(1000)])
    writer.start()
    while writer.is_alive():
        for text in ("oops(.", ":- nope."):
            with suppress(PrologLoadError):
                program.consult_text(text)
    assert len(program.all("f(_)")) == 1000


def test_a_reload_is_seen_whole(program):
    def reload():
        for size in [100, 200] * 10:
            program.consult_text("".join(f"f({size}, {n}). " for n in range(size)), name="f")

    reload()
    with ThreadPoolExecutor() as pool:
        reloading, counts = pool.submit(reload), set()
        while not reloading.done():
            counts |= {len(program.all("f(_, _)")), count(program, "f(_, _)")}
    assert reloading.result() is None
    assert counts <= {100, 200}


def test_waiting_for_another_thread_counts_as_time(program):
    started, finish = threading.Event(), threading.Event()
    program.register(lambda: started.set() or finish.wait(), "hold")
    with ThreadPoolExecutor() as pool:
        holding = pool.submit(program.once, "hold")
        started.wait()
        with pytest.raises(PrologTimeoutError):
            program.once("true", timeout=0.05)
        finish.set()
    assert holding.result() == {}


def test_a_prolog_thread_cannot_wait_for_its_own_program(program):
    program.register(lambda: program.once("true"), "again")
    found = program.once("thread_create(again, _T), thread_join(_T, Status)")
    assert "cannot query its Program" in str(found["Status"])


def test_the_working_directory_is_pythons(program, write, monkeypatch):
    for name in "ab":
        monkeypatch.chdir(write(f"{name}/f.pl", f"{name}.").parent)
        assert program.once(f"consult(f), exists_file('f.pl'), {name}") == {}


def test_a_closed_program_says_so(program):
    answers = program.query("repeat")
    next(answers)
    program.close()
    for ask in (lambda: program.once("true"), lambda: next(answers)):
        with pytest.raises(PrologError, match="closed"):
            ask()
