"""Unknown names, singletons and letters of the wrong alphabet."""

import pytest
from plain_swipl import plain_swipl

from pyswip_bridge.student.submission import Ended


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        ("mvoe(a, _)", "mvoe/2; did you mean move/2?"),
        ("membr(a, [])", "membr/2; did you mean member/2?"),
        ("findall(X, (move(X, _), \\+ wrte(X)), _)", "wrte/1; did you mean write/1?"),
        ("move(a)", "move/1; there is move/2, with another number of arguments"),
        ("glue(a, b, _)", "glue/3"),
        ("xод(a)", "xод/1; xод looks like ход, but has a Latin letter in it: x."),
    ],
)
def test_an_unknown_predicate(in_prolog, call, advice):
    text = f"move(a, b). ход(a).\nmain :-\n    {call},\n    {call}.\n"
    assert in_prolog(text) == [(3, f"unknown predicate {advice}")]


def test_the_unknown_predicates_are_those_that_swipl_lists(in_prolog, tmp_path):
    text = """:- dynamic seen/1.
        a(X) :- seen(X), sumlist([], X), b(X), forall(c(X), d(X, X)), Y = data(X), write(Y).
        b(X) :- assertz(kept(X)), kept(X), maplist(e, [X]).
        """
    (tmp_path / "lab.pl").write_text(text)
    listed = plain_swipl("-g", "list_undefined", "-t", "halt", tmp_path / "lab.pl").stderr
    ours = {message.split()[2].rstrip(";") for _line, message in in_prolog(text)}
    assert ours == {"c/1", "d/2", "e/1"}
    assert all(f"{name}, which is referenced by" in listed for name in ours)


def test_a_search_may_leave_its_moves_to_a_problem(in_prolog):
    assert in_prolog("go(X) :- цель(X).\ngo(X) :- после(X, Y), go(Y).\n") == []


def test_singletons(in_prolog):
    text = "a(Path, _Any) :-\n    write(Path),\n    write(Pth).\nb(X, [X|Rest]).\n"
    assert in_prolog(text) == [
        (3, "the variable Pth occurs only once in its clause; did you mean Path?"),
        (4, "the variable Rest occurs only once in its clause; if that is meant, write _ for it"),
    ]


def test_a_variable_in_the_other_alphabet(in_prolog):
    assert in_prolog("a(В1) :- write(В1), write(B1).\nb(C) :- write(C), write(С).\n") == [
        (1, "B1 looks like В1, but has a Latin letter in it: B."),
        (2, "С looks like C, but has a Cyrillic letter in it: С."),
    ]


def test_turbo_prolog_keeps_its_own_lines_and_operators(in_prolog):
    text = "clauses\n  up(A, B) :- A <= 4, B = A + 1.\n  far(A) :- up(A, B), upp(B, _).\n"
    assert in_prolog(text) == [(3, "unknown predicate upp/2; did you mean up/2?")]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (":- use_module(library(clpr)).\na(X) :- minimize(X).\n", r"library\(clpr\)"),
        (":- use_module(library(http/json)).\na(X) :- json_read(X, _).\n", "http/json"),
        (":- consult('../lab1/moves').\n", "another folder"),
        ('goal\n  write("hello"), nl.\n', "Turbo Prolog"),
    ],
)
def test_what_we_cannot_read_is_not_its_authors_fault(in_prolog, text, why):
    with pytest.raises(Ended, match=why):
        in_prolog(text)


def test_unknown_names_in_python(in_python):
    text = (
        "import os\ncount = 0\ndef walk(path, путь):\n    count += 1\n"
        "    return pth, pth, пyть, lenn(path)\nprint(path)\n"
    )
    assert [(line, message.split(";")[-1]) for line, message in in_python(text)] == [
        (4, " to change the outer count, declare it global or nonlocal"),
        (5, " did you mean path?"),
        (5, " пyть looks like путь, but has a Latin letter in it: y."),
        (5, " did you mean len?"),
        (6, " it gets one later, or somewhere else"),
    ]


def test_a_file_that_is_loaded_and_is_not_there(in_prolog):
    assert in_prolog("% moves\n:- consult(moves).\na :- b.\n") == [
        (2, "it loads moves, which is not among the files")
    ]


def test_a_copied_listing_may_use_the_operator_of_our_common_file(in_prolog):
    assert in_prolog(":- ensure_loaded(common).\na(X) :- not принадлежит(X, []).\n") == []


def test_a_starter_has_no_singletons(cli, in_prolog):
    assert in_prolog(cli("check", "a-star", "--task").out) == []
