from contextlib import suppress

import pytest

from pyswip_bridge import Program, PrologError, PrologLoadError, PrologWarning


def values(program, goal="p(X)"):
    return [answer["X"] for answer in program.all(goal)]


def test_an_error_has_file_line_and_column(program, write):
    path = write("bad.pl", "p(1).\n\nq(a b).\n")
    with pytest.raises(PrologLoadError, match=r"bad\.pl:3:\d: Syntax error") as caught:
        program.consult(path)
    assert (caught.value.file, caught.value.line) == (str(path), 3)
    assert caught.value.column in (4, 5)
    assert program.predicates() == []


def test_a_missing_file(program):
    with pytest.raises(PrologLoadError, match=r"nowhere\.pl"):
        program.consult("nowhere.pl")


@pytest.mark.parametrize(
    "fault",
    [
        "oops(.",
        "p(a b).",
        ":- use_module(library(clpfd)). p(X) :- X #= a b.",
        ":- consult(bad).",
        ":- include(bad).",
        ":- if(true). q. :- endif. p(a b).",
        "ops :- op(700, xfx, x). :- ops. p('.",
    ],
)
def test_a_syntax_error_changes_nothing(program, write, fault):
    write("bad.pl", "q(1). q(a b).")
    program.consult_text("p(1). p(2). :- dynamic d/1. d(1). :- table t/1. t(X) :- t(X). t(1).")
    before = program.predicates()
    changes = "p(3). new(1). t(2). :- assertz(d(2)), op(700, xfx, =>>)."
    with pytest.raises(PrologLoadError):
        program.consult(write("f.pl", f"{changes} {fault}"))
    assert program.predicates() == before
    assert [values(program, f"{name}(X)") for name in "pdt"] == [[1, 2], [1], [1]]
    assert program.once("current_op(_, _, =>>)") is None


@pytest.mark.filterwarnings("error")
def test_a_changed_file_replaces_its_clauses(program, write):
    program.consult(write("f.pl", ":- dynamic p/1. p(1). old. :- table t/1. t(1)."))
    assert values(program, "t(X)") == [1]
    with pytest.raises(PrologLoadError):
        program.consult(write("f.pl", "p(2). oops(."))
    assert values(program, "old, t(_), p(X)") == [1]
    program.consult(write("f.pl", ":- dynamic p/1. p(3). :- table t/1. t(3)."))
    assert values(program, "p(X) ; t(X)") == [3, 3]
    with pytest.raises(PrologError, match="old/0"):
        program.once("old")


@pytest.mark.parametrize("header", ["", ":- module(shared_name, [p/1])."])
def test_programs_do_not_see_each_other(write, header):
    one, other = Program(), Program()
    one.consult_text(f"{header} p(1). pyrun(_, _) :- fail. serve(_, _) :- fail.")
    other.consult_text(f"{header} p(2).")
    assert (values(one), values(other)) == ([1], [2])
    with pytest.raises(PrologError):
        Program().once("p(X)")


def test_a_module_file_can_be_consulted_again(program, write):
    for number in (1, 2):
        program.consult(write("m.pl", f":- module(again, [p/1]). p({number})."))
        assert values(program) == [number]


@pytest.mark.parametrize("header", ["", ":- module(helper, [p/1])."])
@pytest.mark.parametrize("load", ["consult(helper)", "ensure_loaded('helper.pl')"])
def test_two_programs_load_the_same_helper(write, header, load):
    write("helper.pl", f"{header} p(да).", "cp1251")
    main = write("main.pl", f":- {load}.")
    for program in [Program(), Program()]:
        program.consult(main)
        assert values(program) == ["да"]


@pytest.mark.parametrize("name", ["it's.pl", "back\\slash.pl", "$HOME.pl", "файл #1.pl"])
def test_awkward_paths(program, write, name):
    program.consult(write(name, "p(1). :- initialization(assertz(ran))."))
    assert values(program, "ran, p(X)") == [1]
    with pytest.raises(PrologLoadError) as caught:
        program.consult(write(name, "p("))
    assert caught.value.file.endswith(name)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1251", "utf-16"])
def test_files_from_windows(program, write, encoding):
    program.consult(write("f.pl", "% Дорога\r\np(Х) :- Х = дом, not Х = парк.\r\n", encoding))
    assert values(program) == ["дом"]


def test_an_encoding_can_be_named(program, write):
    program.consult(write("f.pl", "p(дом).", "cp866"), encoding="cp866")
    assert values(program) == ["дом"]


def test_warnings_are_python_warnings(program):
    with pytest.warns(PrologWarning, match="Singleton"):
        program.consult_text("p(X, Y) :- atom(X).")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("header", ["", ":- dynamic после/2, цель/1."])
def test_a_graph_replaces_the_textbook_example(textbook, header):
    textbook.consult_text(f"{header} после(a, z). цель(z).")
    assert values(textbook, "решить(a, X)") == [["z", "a"]]
    assert values(textbook, "после(_, X)") == ["z"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (":- table t(_, min). t(a, 3). t(a, 1). t(a, 2). p(X) :- t(a, X).", [1]),
        ("k(a) => true. k(_) => fail. p(X) :- k(X) ; X = end.", ["end"]),
        (
            ":- meta_predicate m(0). m(_). p(X) :- predicate_property(m(_), meta_predicate(m(X))).",
            [0],
        ),
        ("p(X) :- term_to_atom(S, '\"a\"'), string_length(S, X), string(S).", [1]),
    ],
)
def test_a_failed_consult_keeps_declarations(program, text, expected):
    program.consult_text(text, name="f")
    before = program.predicates()
    changes = ":- use_module(library(ugraphs)), set_prolog_flag(double_quotes, codes)."
    with pytest.raises(PrologLoadError):
        program.consult_text(f"{changes} oops(", name="f")
    assert program.predicates() == before
    assert values(program) == expected


def test_a_multifile_predicate_follows_each_file(program):
    for name, clause in [("a", "p(1)."), ("b", "p(2)."), ("b", "p(3). oops("), ("b", "p(4).")]:
        with suppress(PrologLoadError):
            program.consult_text(f":- multifile p/1. {clause}", name=name)
    assert sorted(values(program)) == [1, 4]


def test_no_engine_keeps_a_stale_table(program):
    for number in (1, 2):
        program.consult_text(f":- table p/1. p({number}).", name="f")
        with program.query("p(X)") as answers:
            assert [next(answers)["X"], *values(program)] == [number, number]


def test_a_library_that_expands_directives(program):
    program.consult_text(":- use_module(library(record)). :- record point(x=7).")
    assert values(program, "default_point(_P), point_x(_P, X)") == [7]


def test_a_library_predicate_can_be_replaced_after_use(program):
    program.consult_text("p(X) :- last([1], X).", name="f")
    assert values(program) == [1]
    program.consult_text("last(_, mine).")
    assert values(program) == ["mine"]


@pytest.mark.parametrize("load", ["include", "consult"])
@pytest.mark.filterwarnings("error")
def test_a_loaded_file_is_decoded_and_kept_current(program, write, load):
    for word in ("да", "нет"):
        write("part.pl", f"p({word}).", "cp1251")
        program.consult(write("main.pl", f":- {load}(part)."))
        assert values(program) == [word]


def test_modules_import_operators_and_what_they_list(program, write):
    write("one.pl", ":- module(one, [x/1, y/1, op(700, xfx, ===>)]). x(1). y(2).")
    write("two.pl", ":- module(two, [p/1]). :- use_module(one). p(X) :- x(X), _ = (a ===> b).")
    program.consult(write("main.pl", ":- use_module(one, [x/1 as z]). :- use_module(two)."))
    assert values(program, "p(X) ; z(X)") == [1, 1]
    assert ("y", 1) not in program.predicates()


def test_a_query_that_consults_a_bad_file(program, write):
    with pytest.raises(PrologError, match=r"bad\.pl:1:\d+: Syntax error"):
        program.once("consult(File)", File=str(write("bad.pl", "p(1). oops(")))
    assert program.predicates() == []


def test_the_books_not_is_an_operator_only_where_it_is_needed(program):
    with pytest.raises(PrologLoadError, match=":2:"):
        program.consult_text("p(1) :- not fail.\np(a b).")
    assert program.once("current_op(_, _, not)") is None
    program.consult_text("p(1) :- not fail.")
    assert values(program) == [1]


def test_text_pasted_from_a_page(program):
    text = "p(A,B)~:-~A~=~'a~b',~B~=~0'~.~%~<note>\nq('<text>',~0'<)."
    marks = {"~": "\N{NO-BREAK SPACE}", "<": "\u202a", ">": "\u202c"}
    program.consult_text(text.translate(str.maketrans(marks)))
    assert program.once("p(A,\u202fB), q(C, D)") == {
        "A": "a\N{NO-BREAK SPACE}b",
        "B": 0xA0,
        "C": "\u202atext\u202c",
        "D": 0x202A,
    }
