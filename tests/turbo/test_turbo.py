"""Turbo Prolog, as it is written."""

import pytest
from plain_swipl import plain_swipl

from pyswip_bridge import PrologError, PrologLoadError, load_problem, prolog_text, solve
from pyswip_bridge.native.problems.puzzle import GOAL, STARTS
from pyswip_bridge.readers.book.boards import to_places

# The lab manual's clauses, exactly as printed.
MANUAL = """clauses
dist(c(X,Y),c(X1,Y1),D):-
dist1(X,X1,DX),
dist1(Y,Y1,DY),
D=DX+DY.
dist1(Z,Z1,DZ):-
DZ=abs(Z-Z1).
go([F0|T],[Fsh|T1],1):-
change(F0,Fsh,T,T1).
% «0» меняется с «1»
change(H,F,[F|T],[H|T]):-
dist(H,F,1).
% "0" меняется не с "1"
change(H,F,[F1|T],[F1|T1]):-
change(H,F,T,T1).
"""


@pytest.mark.parametrize(("start", "moves"), list(zip(STARTS, [4, 5, 18], strict=True)))
def test_the_manuals_puzzle(write, start, moves):
    ends = {"start": prolog_text(to_places(start)), "goal": prolog_text(to_places(GOAL))}
    problem = load_problem(write("puzzle.pro", MANUAL), **ends)
    assert solve(problem, "breadth-first", "prolog", timeout=None).cost == moves


@pytest.mark.parametrize(
    ("body", "answers"),
    [
        ("X = 1 + 2 * 3", [7]),
        ("2 + 2 = X", [4]),
        ("X = 4, X = 2 + 2, 8 / 2 = 3 + 1", [4]),
        ("X = 4, X = 2 + 3", []),
        ("X = Y, Y = f (a, [1|[]]), Y = F(_, _)", ["f(a,[1])"]),
        ("X = -7 div 2 + -7 mod 2", [-4]),
        ("Y = 1.5 + 1.5, X = Y, X = 3", [3]),
        ("X = 7 / 2", [3.5]),
        ("X = round(log(1000)) + trunc(ln(3)) + $10", [20]),
        ("X = 1, X <> 2, X >< 1 + 1, X <= 1, (X + 1) * 2 >= 4, X<-1+3", [1]),
        ('X = "abc", X = abc, X < "abd", X <> ABC_ or X = \'\\65\'', ["A"]),
        ("Next = 1 and X = NEXT or X = 2 ; X = Limit", [1, 2, "_"]),
        ("X = limit * 2", [20]),
        ("free(X), X = 1, bound(X), NOT(X = 2), not(X = 1, FAIL)", [1]),
        ("assertz(seen(1), db), ASSERT(seen(2)), findall(Y, seen(Y), X)", [[1, 2]]),
        ('concat("a", "b", Y), str_len(Y, X)', [2]),
        ('str_int(" 12", Y), str_int(X, Y)', ["12"]),
        ('fronttoken(" ab1+c", A, B), frontchar(B, C, D), X = [A, C, D]', [["ab1", "+", "c"]]),
        ("frontstr(2, \"abc\", Y, _), upper_lower(X, Y), isname(X), char_int('a', 97)", ["AB"]),
        ('X = 1, isname(" a_1 "), not(isname("_A")), not(isname("1a")), not(isname("a b"))', [1]),
        ('frontstr(-1, "abc", X, _) or frontstr(4, "abc", X, _)', []),
        ("assert(seen(1)), retractall(_, db), findall(Y, seen(Y), X)", [[]]),
        ("assert(seen(1)), assert(seen(2)), retract(X, db)", ["seen(1)", "seen(2)"]),
        ("assert(seen(1)), assert(seen(2)), Y = seen(1), retractall(Y, db), seen(X)", [2]),
        ('makewindow(1, 7, 7, "*", 0, 0, 25, 80), clearwindow, length(X), number(X)', [5]),
    ],
)
def test_what_a_goal_means(program, body, answers):
    program.consult_text(f"""
        CONSTANTS
          limit = 10
        Database - db
          seen(integer)
        clauses
          length(5). number(5).
          p(X) if {body}.""")
    found = [prolog_text(answer["X"]) for answer in program.all("p(X)")]
    expected = [
        each if isinstance(each, str) and "(" in each else prolog_text(each) for each in answers
    ]
    assert [text if text[0] != "_" else "'_'" for text in found] == expected


def test_the_goal_runs_only_on_request(program, capsys):
    program.consult_text('goal\n write("a", 1), nl, writef("%-3|%5.1f|%%\\n", b, 2.26)\nclauses p.')
    assert capsys.readouterr().out == ""
    assert program.once("goal") == {}
    assert capsys.readouterr().out == "a1\nb  |  2.3|%\n"


@pytest.mark.parametrize(
    ("arguments", "printed"),
    [
        ("\"%c%c %d %d\", 98, 'c', 'A', -5", "bc 65 -5"),
        ("\"%x %x %o %u %u\", 255, 'A', 8, 7, -2", "ff 41 10 7 65534"),
        ('"%9.2e|%-4.0f|%.1", 1234.5, 2.25, 3', " 1.23E+03|2   |3.0"),
        ('"%4.2|%.9s|%3x", "north", "up", 17', "  no|up| 11"),
    ],
)
def test_the_fields_of_writef(program, capsys, arguments, printed):
    program.consult_text(f"clauses p :- writef({arguments}).")
    assert program.all("p") == [{}]
    assert capsys.readouterr().out == printed


def test_text_compares_by_the_alphabet_whatever_is_declared(program):
    program.consult_text("""
        predicates kind(char, integer)  early(string, integer)  past_z(integer)
        clauses
          kind(C, 1) :- C >= 'a', C <= 'z'.
          early(Name, 1) :- Name < "m".
          past_z(Code) :- Code > 'z'.""")
    assert program.all("kind(q, K), early(ann, E), past_z(123)") == [{"K": 1, "E": 1}]
    assert program.all("kind('Q', _) ; early(zoe, _) ; past_z(122)") == []


def test_text_compares_where_only_numbers_are_declared(program):
    program.consult_text("""
        domains list = integer*
        predicates later  rises(list)
        clauses
          later :- "bob" > "ann", X = "b", Y = "a", X > Y.
          rises([A, B]) :- A < B.""")
    assert program.all("later, rises([9, 10]), rises([1.5, 2]), \\+ rises([2, 2])") == [{}]


def test_retractall_empties_one_database(program):
    program.consult_text("""
        database plain(integer)  flag
        database - notes  note(integer)
        clauses
          plain(1). flag. note(2).
          clear :- retractall(_).""")
    assert program.all("clear, note(X), \\+ plain(_), \\+ flag") == [{"X": 2}]


@pytest.mark.parametrize("encoding", ["cp866", "cp1251", "utf-8"])
def test_a_file_from_dos(cli, write, encoding):
    text = 'clauses\r\n% Дороги между городами\r\nдорога("Тверь", "Клин").\r\n\x1a'
    path = write("ROADS.PRO", text, encoding)
    done = cli("query", 'дорога("Тверь", X)', "--consult", path)
    assert (done.status, done.out) == (0, "X = 'Клин'.\n")


def test_the_settings_of_the_ide_are_passed_over(program):
    with pytest.warns(UserWarning, match='"lab.inc" is not read'):
        program.consult_text('include "lab.inc"\npredicates p\nclauses p.')
    assert program.once("p") == {}


def test_a_file_that_another_loads(program, write):
    write("part.pl", "clauses\np(X) :- X = 1 + 1.")
    program.consult(write("main.pl", ":- consult(part)."))
    assert program.all("p(X)") == [{"X": 2}]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("p(X) :- X = (1.", "expected \\) but found \\."),
        ("p(X) :- q(X + 1).", "a sum as an argument"),
        ("p(X) :- X = 2 * 3 mod 4.", "add brackets"),
        ("p(X) :- X = 7 / 2.", "the integer X may get a fraction"),
        ("p(X) :- X = fact(3) + 1.", "fact is no number or function"),
        ("p(_) :- retractall(_, notes).", "no database is called notes"),
        ('include "other.pro"', "include is not supported"),
    ],
)
def test_what_is_outside_the_dialect_is_named_at_its_line(program, write, text, words):
    source = f"domains n = integer\npredicates /* one\nmore */ p(n)\nclauses q(1).\n{text}"
    with pytest.raises(PrologLoadError, match=f"f.pro:5:\\d+: Turbo Prolog: .*{words}"):
        program.consult(write("f.pro", source))


@pytest.mark.parametrize(
    ("call", "words"), [("readint(X)", "read keyboard `readint'"), ("format(X, a)", "format/2")]
)
def test_input_and_unsupported_calls_are_errors(program, call, words):
    program.consult_text(f"clauses p(X) :- {call}.")
    with pytest.raises(PrologError, match=words):
        program.once("p(_)")


@pytest.mark.parametrize("text", ["clauses(a).\ngoal(b).", "p :- X = 'a\\\nclauses b', write(X)."])
def test_swi_prolog_is_not_taken_for_it(program, text):
    program.consult_text(text)
    assert program.once("current_prolog_flag(double_quotes, string)") == {}


def test_exit_gives_its_status(cli, write):
    converted = cli("convert", write("f.pro", "clauses p. goal exit(3).")).out
    assert plain_swipl("-g", "goal", "-t", "halt", write("f.pl", converted)).returncode == 3


def test_a_converted_file_runs_in_plain_swipl(cli, write):
    source = """/* Half */
        predicates half(real, real)  % of a number
        clauses half(X, Y) :- Y = X / 2.  % exactly
        goal half(3, Y), writef("%\\n", Y)."""
    converted = cli("convert", write("f.pro", source)).out
    assert all(comment in converted for comment in ["/* Half */", "% of a number", "% exactly"])
    done = plain_swipl("-g", "goal", "-t", "halt", write("f.pl", converted))
    assert (done.stdout, done.stderr) == ("1.5\n", "")
    assert cli("convert", write("g.pl", "p.")).status == 2
