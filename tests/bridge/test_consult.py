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


@pytest.mark.parametrize("fault", ["oops(.", ":- X is foo + 1, p(X).", ":- initialization(nope)."])
def test_a_failed_consult_changes_nothing(program, fault):
    program.consult_text("p(1). p(2). :- dynamic d/1. d(1). :- table t/1. t(X) :- t(X). t(1).")
    before = program.predicates()
    with pytest.raises(PrologLoadError):
        program.consult_text(f"p(3). new(1). t(2). :- assertz(d(2)), op(700, xfx, =>>). {fault}")
    assert program.predicates() == before
    assert [values(program, f"{name}(X)") for name in "pdt"] == [[1, 2], [1], [1]]
    assert program.once("current_op(_, _, =>>)") is None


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
