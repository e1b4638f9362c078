"""Syntax errors, each with the line and the cause."""

import re

import pytest

from pyswip_bridge.files import PROLOG, read_text
from pyswip_bridge.language import speaking

STOP, COMMA = "a full stop is missing", "a comma is missing"


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("a(1).\nb(2) b(3). b(4).\n", 2, STOP),
        ("a(1)\n\n% the next\na(2).\n", 1, STOP),
        ("a(X) :-\n    b(X)\nb(1).\n", 2, STOP),
        ("a(X) :- b(X)\nc(X) :- b(X).\n", 1, STOP),
        ("a(1).\na(2)\n", 2, STOP),
        ("a(X) :-\n    b(X)\n    c(X).\n", 2, COMMA),
        ("a(X) :-\nb(X),\nc(X)\nd(X).\n", 3, COMMA),
        ("a --> b, { c }\nb --> [].\n", 1, STOP),
        ("clauses\n  a(1).\ngoal\n  a(X)\n  write(X).\n", 4, COMMA),
        ("a(b c).\n", 1, COMMA),
        ("a(X) :- b(X),\nb(X) :- c(X).\n", 1, "write a full stop in the place of the last ,"),
        ("a(X) :- b(X), .\n", 1, "there is a comma too many"),
        ("a(X)\n    b(X), c(X).\n", 1, ":- is missing after the head"),
        ("a(X) :-\n  0 <= X, X <= 3.\n", 2, "write =< in the place of <="),
        ("a(X) :- X => 3.\n", 1, "write >= in the place of =>"),
        ("a(X) :- X != 3.\n", 1, "write \\= in the place of !="),
        ("a(X) :- b(X) and c(X).\n", 1, "write , in the place of and"),
        ("a(X) :- X is (1), not (b(X)).\n", 1, "remove the space between not and its bracket"),
        ("a(X) :- not b(X).\n", 1, "not is no operator in SWI-Prolog; write not(Goal) or \\+ Goal"),
        ("a(1).\nMove(1, 2).\n", 2, "Move is a variable; start a name with a small letter"),
        ("a(X) :-\n  not(b(X),\n  c(X).\n", 2, "a bracket ( is not closed"),
        ("a([X|T) :- b(X, T).\n", 1, "a bracket [ is not closed"),
        ("a(X) :- b(X)).\n", 1, "the bracket ) closes nothing"),
        ("a(X. 0, X).\n", 1, "a full stop stands in the place of a comma"),
        ("a.\nb :- write('done), nl.\nc.\n", 2, "the quote ' is not closed"),
        ("a.\n// the moves\nb.\n", 2, "a comment starts with %"),
        ("a.\n/* the moves\nb.\n", 2, "this comment is not closed by */"),
        ("Lab two by me\nb(1).\n", 1, "this line is not Prolog; if it is a comment"),
        ("a.\nb :- write(“no way”).\n", 2, "the character '“' (U+201C) comes from"),
        ("a(X) :-\n  b(X), Н\n  c(X).\n", 2, "a stray character; line 2 has the character 'Н'"),
        ("predicates\n  a(integer)\nclauses\n  a(1)\n  a(2).\n", 4, STOP),
        ("clauses\n  a(X) :- X =< 3.\n", 2, "write <= in the place of =<"),
        ("clauses\n  a(X) :- b(X)\n      b(X).\n", 2, COMMA),
    ],
)
def test_the_cause_in_prolog(in_prolog, text, line, cause):
    ((found_line, message),) = in_prolog(text)
    assert (found_line, message[: len(cause)]) == (line, cause)


def test_a_cause_is_named_only_if_its_repair_works(in_prolog):
    assert in_prolog("a(X) :- X <= ~ ? 3 3.\n") == [
        (1, "a full stop, a comma or an operator is missing")
    ]


def test_a_slip_in_a_comment_or_a_quote_is_not_blamed(in_prolog):
    assert in_prolog("a :- write('<= not (') % <=\nb.\n") == [(1, STOP)]


def test_several_slips_are_given_at_once(in_prolog):
    text = "a(1)\na(2)\nb(X) :- X <= 1,\n  not (a(X)).\n"
    assert [line for line, _cause in in_prolog(text)] == [1, 2, 3, 4]


def test_a_full_stop_that_cuts_a_clause_in_two(in_prolog):
    found = in_prolog("a :- true.\n  write(1), nl.\n")
    assert [(line, "belong to no clause" in cause) for line, cause in found] == [(2, True)]


def test_any_full_stop_that_a_listing_loses_is_found_on_its_line(in_prolog):
    text = ":- op(900, fy, not). " + read_text(PROLOG / "best_first.pl")
    stops = [each.end() - 1 for each in re.finditer(r"(?m)^[^%\n]*\)\.$", text)]
    assert len(stops) > 5
    for stop in stops:
        line = text.count("\n", 0, stop) + 1
        assert in_prolog(text[:stop] + text[stop + 1 :]) == [(line, STOP)]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("x = 1\nif x > 0  # so\n    pass\n", 2, "a colon is missing"),
        ("x = 1\nif x = 1:\n    pass\n", 2, "= gives a value to a name; to compare, write =="),
        ("x = 1\nwhile x =< 3:\n    pass\n", 2, "write <= in the place of =<"),
        ("x = 1 && 2\n", 1, "write and in the place of &&"),
        ("if 1:\n    pass\nelse if 2:\n    pass\n", 3, "write elif in the place of else if"),
        ("print 'done'\n", 1, "print needs brackets round its arguments"),
        ("x = len([1, 2]\ny = 2\n", 1, "a bracket ( is not closed"),
        ("x = [1, 2]]\n", 1, "the bracket ] closes nothing"),
        ("x = {\n  'a': [1]\n  'b': [2],\n}\n", 2, COMMA),
        ("print('done)\n", 1, "the quote ' is not closed"),
        ("def f():\nreturn 1\n", 2, "this line is not indented enough"),
        ("x = 1\n  y = 2\n", 2, "this line is indented too far"),
        ("if 1:\n        x = 1\n\ty = 2\n", 3, "tabs and spaces are mixed"),
        ("x = 3 – 1\n", 1, "the character '–' (U+2013) comes from"),
        ("x = 1\nreturn x\n", 2, "'return' outside function"),
    ],
)
def test_the_cause_in_python(in_python, text, line, cause):
    ((found_line, message),) = in_python(text)
    assert (found_line, message[: len(cause)]) == (line, cause)


def test_an_error_with_no_known_cause_is_still_told_in_russian(in_prolog, in_python):
    with speaking("ru"):
        found = in_prolog("a :- X = 0'.\nb('\\z').") + in_python("return 1\n")
    assert [re.findall("[a-z]{4,}", message.replace("Python", "")) for _, message in found] == [
        [],
        [],
    ]
