"""Programs and goals that must give the same answers, and print the same text, as plain swipl."""

import warnings

import pytest
from plain_swipl import plain_swipl

from pyswip_bridge import PrologLoadError, parse_term

UTIL = ":- module(util, [double/2]). double(X, Y) :- Y is 2 * X."
CHR = """
:- use_module(library(chr)).
:- chr_constraint gcd/1.
gcd(0) <=> true.
gcd(N) \\ gcd(M) <=> N =< M | L is M mod N, gcd(L).
"""
PLUNIT = ":- begin_tests(t). test(a) :- true. test(b, all(X == [1])) :- X = 1. :- end_tests(t)."
LOAD = ":- consult(other)."

# main.pl, a goal, and other.pl
CASES = {
    "qualified call": (":- use_module(other).", "util:double(2, Y)", UTIL),
    "module's own facts": (
        ":- use_module(other).",
        "add(1), findall(_X, m:f(_X), Xs)",
        ":- module(m, [add/1]). :- dynamic f/1. add(X) :- assertz(m:f(X)).",
    ),
    "module sees user": (
        ":- use_module(other). base(7).",
        "go(X), fact(Y)",
        ":- module(m, [go/1]). go(X) :- assertz(user:fact(1)), base(X).",
    ),
    "main is a module": (":- module(m, [p/1]). p(X) :- q(X). q(1).", "p(X), m:q(Y)"),
    "meta-predicate": (
        ":- use_module(other). mine(3).",
        "twice(mine(X)), context(M)",
        ":- module(m, [twice/1, context/1]). :- meta_predicate twice(0). twice(G) :- G, G."
        " :- module_transparent context/1. context(M) :- context_module(M).",
    ),
    "term_expansion": ("user:term_expansion(two(X), [p(X), p(X)]). two(a).", "p(X)"),
    "goal_expansion": ("goal_expansion(twice(X, Y), Y is 2 * X). p(Y) :- twice(2, Y).", "p(Y)"),
    "portray": ("portray(secret(_)) :- write('***').", "print(f(secret(1))), format('~p', [a])"),
    "message": (
        ":- multifile message_hook/3. message_hook(hi(X), _, _) :- write(X).",
        "print_message(warning, hi(there))",
    ),
    "exception hook": (
        "user:exception(undefined_predicate, late/1, retry) :- assertz(late(1)).",
        "late(X)",
    ),
    "initialization": (":- initialization(writeln(b)). :- writeln(a). p.", "p"),
    "operators print": (
        ":- op(700, xfx, likes). a likes b.",
        "_T = (X likes Y), _T, write(_T), format('~w~q', [_T, _T]), term_to_atom(_T, A),"
        " listing(likes/2)",
    ),
    "not is no operator": ("p(not(a)).", "p(_X), writeq(_X)"),
    "operator in user": (":- op(700, xfx, user:likes). a likes b.", "X likes Y"),
    "computed operators": (":- forall(member(O, [и, или]), op(700, xfy, O)). p(a и b).", "p(X)"),
    "operators by a rule": ("ops :- op(700, xfx, in2). :- ops. p(a in2 b).", "p(X)"),
    "operators of a file": (f"{LOAD} p(a ~> b).", "p(X)", ":- op(700, xfx, ~>)."),
    "conditional": (":- if(fail). p(a b c). :- else. p(1). :- endif.", "p(X)"),
    "search path": (
        ":- prolog_load_context(directory, D), assertz(file_search_path(here, D))."
        " file_search_path(there, here(.)). :- use_module(there(other)).",
        "double(1, Y)",
        UTIL,
    ),
    "unknown procedure": ("", "catch(nope, error(existence_error(procedure, nope/0), _), X = 1)"),
    "clpfd": (
        ":- use_module(library(clpfd)). p(X) :- X in 1..5, X #> 3.",
        "p(X), fd_dom(X, _D), print(_D), label([X])",
    ),
    "clpb": (":- use_module(library(clpb)).", "sat(X + Y), sat(X =\\= Y), labeling([X, Y])"),
    "coroutines": ("", "freeze(X, write(X)), when(ground(X), write(!)), member(X, [1, 2])"),
    "chr": (CHR, "gcd(9), gcd(6), find_chr_constraint(gcd(X))"),
    "chr again": (CHR, "consult(main), gcd(8), gcd(6), find_chr_constraint(gcd(X))"),
    "plunit": (PLUNIT, "run_tests, consult(main), run_tests(t)"),
    "tabling": (
        ":- table p/2. p(X, Y) :- p(X, Z), e(Z, Y). p(X, Y) :- e(X, Y). e(1, 2). e(2, 1).",
        "setof(_Y, p(1, _Y), Ys)",
    ),
    "tables remember": (":- table t/1. t(1) :- write(once).", "t(X), t(Y)"),
    "incremental": (
        ":- table t/1 as incremental. :- dynamic d/1 as incremental. t(X) :- d(X).",
        "\\+ t(_), assertz(d(1)), t(X)",
    ),
    "dcg": (
        ':- use_module(library(dcg/basics)). sum(S) --> integer(A), "+", integer(B), {S is A+B}.',
        "phrase(sum(S), `12+30`)",
    ),
    "single sided": ("p(X), X > 0 => write(plus). p(_) => write(other).", "p(1), p(-1)"),
    "dicts": ("", "_D = point{x:1}, X = _D.x, integer(X)"),
    "occurs_check": (":- set_prolog_flag(occurs_check, true).", "_X = f(_X) -> R = a ; R = b"),
    "rationals": (":- set_prolog_flag(prefer_rationals, true).", "X is 1 / 3"),
    "double_quotes": (':- set_prolog_flag(double_quotes, codes). p("ab").', 'p(X), Y = "ab"'),
    "float_format": (":- set_prolog_flag(float_format, '~2f').", "_X is pi, write(_X)"),
    "unknown fails": (":- set_prolog_flag(unknown, fail).", "nope ; X = 1"),
    "iso": (":- set_prolog_flag(iso, true).", "X is 4 / 2"),
    "no autoloading": (":- set_prolog_flag(autoload, explicit).", "catch(last([1], X), _, X = no)"),
    "globals": (":- nb_setval(v, 1).", "nb_getval(v, X), b_setval(v, 2), b_getval(v, Y)"),
    "threads": (
        "p(X, Y) :- Y is X * X.",
        "concurrent_maplist(p, [1, 2], L), thread_create(write(hi), _T), thread_join(_T)",
    ),
    "engines": ("", "engine_create(_X, member(_X, [a]), _E), engine_next(_E, X)"),
    "told": ("", "write(a), told, write(b), seen, read(X), write(c)"),
    "columns": ("", "write(ab), format('~t~w~6|~n', [c])"),
    "a limit after a float": (
        "f :- f, g. g.",
        "X = 0.5, call_with_inference_limit(f, 1000, R)",
    ),
    "a directive raises": ("p(1). :- X is foo + 1, p(X). p(2). :- assertz(p2(3)).", "p(X), p2(Y)"),
    "a directive fails": ("p(1). :- fail. p(2).", "p(X)"),
    "reconsult keeps facts": (":- dynamic f/1.", "assertz(f(1)), consult(main), f(X)"),
    "redefined by a file": (f"p(1). {LOAD}", "p(X)", "p(2)."),
    "brackets in quotes": (
        ":- discontiguous tok/2, t/2.\n" + "tok(1, '('). % (\nt(0'(, \"[\").\n" * 2100,
        "once(tok(N, T))",
    ),
    "a script": ("#!/usr/bin/env swipl\np(1).", "p(X)"),
    "listing": ("p(1). q(X) :- p(X), \\+ r.", "listing(q), listing(p/1)"),
}
RUN = """
term_string(Goal, Text, [variable_names(Names)]), expand_goal(Goal, Expanded),
Shown = (member(N=V, Names), \\+ sub_atom(N, 0, _, _, '_')),
findall(Row, (Expanded, findall(N=V, Shown, Row)), Rows),
format('~n=====~n~k', [Rows])"""
IN_UTF_8 = "set_prolog_flag(encoding, utf8), set_stream(user_output, encoding(utf8))"


def swipl(*arguments):
    return plain_swipl("-q", "-g", IN_UTF_8, *arguments).stdout


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    warnings.simplefilter("ignore")


@pytest.mark.parametrize("name", CASES)
def test_the_same_answers_and_text(program, write, capsys, name):
    main, goal, *other = CASES[name]
    write("main.pl", main)
    write("other.pl", "".join(other))
    write("goal.txt", goal)
    read = "open('goal.txt', read, S), read_string(S, _, Text)"
    run = f"use_module(library(lists), [member/2]), consult(main), {read}, {RUN}"
    printed, rows = swipl("-g", run, "-t", "halt").split("\n=====\n")
    expected = [dict(binding.args for binding in row) for row in parse_term(rows)]
    assert expected
    if name == "a directive raises":
        with pytest.raises(PrologLoadError, match=r"main\.pl:1:1: .*foo/0"):
            program.consult("main")
    else:
        program.consult("main")
    assert program.all(goal) == expected
    assert capsys.readouterr().out == printed


@pytest.mark.parametrize(
    "script",
    [
        ":- initialization(main, main). :- initialization(write(a)). main :- write(b), halt.",
        ":- use_module(library(main)). :- initialization(main, main). main(Args) :- print(Args).",
        ":- at_halt(write(bye)). :- initialization(main, main). main :- write(hi).",
    ],
)
def test_a_script_runs_as_it_would(program, write, capsys, script):
    program.consult(write("main.pl", script))
    assert program.once("X = 1") == {"X": 1}
    program.close()
    assert capsys.readouterr().out == swipl("main.pl") != ""


def test_a_declared_encoding(program, write):
    program.consult(write("main.pl", ":- encoding(iso_latin_1).\nc('München').", "latin-1"))
    assert program.once("c(X)")["X"] == swipl("-g", "c(X), write(X), halt", "main.pl") == "München"


def test_the_tracer_prints_its_ports(program, capsys):
    program.consult_text("p(X) :- q(X). q(1).")
    assert program.all("trace, p(X)") == [{"X": 1}]
    lines = [line.split() for line in capsys.readouterr().err.splitlines()]
    ports = [(port, goal[0]) for port, _, goal in lines]
    assert ports == [("Call:", "p"), ("Call:", "q"), ("Exit:", "q"), ("Exit:", "p")]
    assert program.once("p(X), \\+ current_prolog_flag(debug, true)") == {"X": 1}
    assert capsys.readouterr().err == ""


def test_a_long_trace_shows_nothing_of_the_heartbeat(program, capsys):
    program.consult_text("count(0) :- !. count(N) :- succ(M, N), count(M).")
    assert program.all("trace, count(2000)") == [{}]
    goals = {line.partition(") ")[2][:4] for line in capsys.readouterr().err.splitlines()}
    assert goals == {"coun", "succ"}
