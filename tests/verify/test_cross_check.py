import shutil
from dataclasses import astuple, dataclass
from pathlib import Path

import numpy
import pytest
from hypothesis import strategies as st

from pyswip_bridge import CrossCheckError, String, Term, Var, cross_check
from pyswip_bridge.verify.difference import first_difference


def test_results_of_each_shape(program):
    def splits(items):
        return ((items[:n], items[n:]) for n in range(len(items) + 1))

    assert cross_check(splits, program, "append(A, B, L)", [{"L": []}, {"L": [1, 2]}]) == 2
    assert cross_check(lambda b, a: b - a, program, "B - A = _E, D is _E.", [{"A": 1, "B": 5}]) == 1
    cases = [{"X": 1, "L": [1, 1]}, {"X": 2, "L": [1]}]
    assert cross_check(lambda x, items: x in items, program, "member(X, L)", cases) == 2
    assert (
        cross_check(
            lambda items: items.pop() if items else None,
            program,
            "last(L, X)",
            [{"L": []}, {"L": [3]}],
        )
        == 2
    )


@pytest.mark.parametrize(
    ("function", "goal", "option"),
    [
        (reversed, "member(X, L)", {"any_order": True}),
        (min, "member(X, L)", {"first_only": True}),
        (lambda _: 0.3, "sum_list(L, X)", {"tolerance": 1e-9}),
    ],
)
def test_each_option_is_needed_and_enough(program, function, goal, option):
    cases = [{"L": [0.1, 0.2]}]
    assert cross_check(function, program, goal, cases, **option) == 1
    with pytest.raises(AssertionError):
        cross_check(function, program, goal, cases)


def test_the_programs_own_names_do_not_matter(program):
    program.consult_text("limit(_, _).")
    with pytest.raises(AssertionError, match="Prolog has false"):
        cross_check(bool, program, "X = 2", [{"X": 1}])


def test_any_order_counts_repeats(program):
    with pytest.raises(AssertionError, match=r"only in Prolog: \[1\]"):
        cross_check(
            lambda x: iter(set(x)), program, "member(X, L)", [{"L": [1, 1]}], any_order=True
        )


def test_the_report_reproduces_the_mismatch(program):
    def wrap(term):
        return [0, Term("f", term, 2)]

    with pytest.raises(CrossCheckError) as caught:
        cross_check(wrap, program, "Y = [0, f(X, 1)]", [{"X": Term("c", "a'", (1,))}])
    report = str(caught.value)
    assert "answer 1, at [1].args[1]: Prolog has 1, Python 2" in report
    with pytest.raises(CrossCheckError) as again:
        eval(report.splitlines()[-1], globals() | {"wrap": wrap, "program": program})
    assert str(again.value) == report


def test_a_counterexample_is_shrunk(program):
    cases = st.fixed_dictionaries({"L": st.lists(st.integers())})
    assert cross_check(len, program, "length(L, N)", cases) > 50
    with pytest.raises(CrossCheckError) as caught:
        cross_check(lambda items: len(set(items)), program, "length(L, N)", cases)
    assert caught.value.case == {"L": [0, 0]}


def limit_for(message):
    """Only a case that is meant to run out of time has a limit that a busy machine may reach."""
    return 0.5 if message == "Time limit" else 60


def spin(_):
    while True:
        pass


@pytest.mark.parametrize(
    ("function", "goal", "inputs", "message"),
    [
        (abs, "Y is abs(X)", [], "no cases"),
        (abs, "Y is abs(X)", st.nothing(), "no cases"),
        (lambda x: 1 / x, "Y is 1 / X", [{"X": 0}], "ZeroDivisionError"),
        (lambda _: None, "repeat, X = Y, fail", [{"X": 0}], "Time limit"),
        (spin, "X = Y", st.just({"X": 0}), "Time limit"),
        (lambda x: iter(lambda: x, None), "repeat, X = Y", [{"X": 0}], "more than 50 answers"),
        (lambda _: 1, "X = 0", [{"X": 0}], "Prolog has true, Python 1"),
    ],
)
def test_what_is_never_a_pass(program, function, goal, inputs, message):
    with pytest.raises(AssertionError, match=message):
        cross_check(function, program, goal, inputs, timeout=limit_for(message), max_answers=50)


def test_the_plugin_is_idle_until_used(pytester):
    pytester.makepyfile("""
        import sys
        def test_idle():
            loaded = [name for name in sys.modules if "pyswip" in name]
            assert loaded == ["pyswip_bridge", "pyswip_bridge.pytest_plugin"]
    """)
    pytester.runpytest_subprocess().assert_outcomes(passed=1)


def test_the_plugin_explains_and_works_in_parallel(pytester):
    pytester.makepyfile("""
        from pyswip_bridge import Term, compare, load_problem
        def test_term(program):
            assert program.all("X = f(a, [1, 2])") == [{"X": Term("f", "a", [1, 3])}]
        def test_comparison():
            assert compare(load_problem("puzzle"), max_expansions=1)
        def test_book(textbook):
            assert textbook.once("решить(a, _)") == {}
    """)
    result = pytester.runpytest_subprocess("-n", "2")
    result.assert_outcomes(passed=1, failed=2)
    assert "at [0]['X'].args[1][1]: 2 != 3" in result.stdout.str()
    assert "<inconclusive: in Prolog, the limit of 1" in result.stdout.str()


def unlike(*values):
    variable = Var()
    variable.constraints = tuple(Term("dif", variable, value) for value in values)
    return variable


def once(value):
    yield value


PARADOX = ":- table p/1. p(1) :- tnot(p(1)). p(2). q(_) :- p(1). q(_)."


@pytest.mark.parametrize(
    ("result", "goal", "finding"),
    [
        (Var(), "dif(Y, X)", "at .constraints[0]: Prolog has dif("),
        (unlike(2), "dif(Y, X)", "Prolog has 1, Python 2"),
        (unlike(1), "X = 1, var(Y)", "Prolog has nothing"),
        (True, "p(X)", "Prolog has undefined, Python true"),
        (False, "p(X)", "Prolog has undefined, Python false"),
        (1, "p(X), Y = X", "Prolog has undefined(1), Python 1"),
        (2.0, "Y is 2 // X", "Prolog has 2, Python 2.0"),
        (2, "Y is 2.0 * X", "Prolog has 2.0, Python 2"),
        (numpy.float32(2), "Y is 2 // X", "Prolog has 2, Python 2.0"),
        (numpy.array([1]), "Y = X", "Prolog has 1, Python [1]"),
        (numpy.False_, "X = 1", "Prolog has true, Python false"),
        (once(0), "X = 1", "Prolog has true, Python 0"),
        (once(0), "X = 2", "Prolog has false, Python 0"),
        (once(numpy.False_), "X = 1", "Prolog has true, Python false"),
    ],
)
def test_near_misses_fail(program, result, goal, finding):
    program.consult_text(PARADOX)
    with pytest.raises(CrossCheckError) as caught:
        cross_check(lambda _: result, program, goal, [{"X": 1}])
    assert finding in str(caught.value)


@pytest.mark.parametrize(
    ("result", "goal"),
    [
        (unlike(2, 1), "dif(Y, X), dif(Y, 2)"),
        (unlike(1, 2), "dif(Y, X), dif(Y, 2)"),
        (True, "q(X)"),
        (2, "Y is X + 1, p(Y)"),
        (numpy.True_, "X = 1"),
        (numpy.array([1, 1]), "Y = [X, X]"),
        (None, "X = 2"),
        (once(None), "X = 1"),
        (once("witness"), "X = 1"),
    ],
)
def test_other_spellings_of_the_right_answer_pass(program, result, goal):
    program.consult_text(PARADOX)
    assert cross_check(lambda _: result, program, goal, [{"X": 1}]) == 1


def test_a_tolerance_lets_a_float_stand_for_an_integer(program):
    assert cross_check(lambda x: 2 / x, program, "Y is 2 // X", [{"X": 1}], tolerance=1e-9) == 1


def test_a_variable_in_a_case_is_not_the_goals(program):
    assert cross_check(lambda _: 1, program, "var(X), Y = 1, var(X)", [{"X": Var("Y")}]) == 1


NUMBERS = st.fixed_dictionaries({"X": st.integers(0, 50)})


@pytest.mark.parametrize(
    ("function", "goal", "inputs"),
    [
        (lambda _: None, "X < 0, Y = X", NUMBERS),
        (lambda _: None, "X < 0, Y = X", [{"X": 1}, {"X": 2}]),
        (lambda _: False, "X < 0", NUMBERS),
        (lambda x: x / 0, "Y is X / 0", NUMBERS),
    ],
)
def test_cases_that_never_have_an_answer_fail(program, function, goal, inputs):
    with pytest.raises(CrossCheckError, match=r"no answer.* cases .* nothing was compared"):
        cross_check(function, program, goal, inputs, same_errors=True)


@dataclass
class Point:
    x: int
    y: int


def as_pairs(mapping):
    return [Term("-", key, value) for key, value in mapping.items()]


@pytest.mark.parametrize("any_order", [False, True])
@pytest.mark.parametrize(
    ("answer", "in_prolog", "convert", "kinds"),
    [
        (Point(1, 2), "p(1, 2)", lambda point: Term("p", *astuple(point)), "Term.* Point"),
        ({2, 1}, "[1, 2]", sorted, "list.* set"),
        ({"a": 1}, "[a-1]", as_pairs, "list.* dict"),
        ([("a", 1)], "[a-1]", lambda pairs: as_pairs(dict(pairs)), "Term.* tuple"),
        ("hi", '"hi"', String, "String.* str"),
        ("hi", "[h, i]", list, "list.* str"),
    ],
)
def test_a_mismatch_of_kind_points_to_convert(
    program, answer, in_prolog, convert, kinds, any_order
):
    check = (lambda _: answer, program, f"X = 1, Y = {in_prolog}", [{"X": 1}])
    with pytest.raises(CrossCheckError, match=f"{kinds};.* pass convert="):
        cross_check(*check, any_order=any_order)
    assert cross_check(*check, any_order=any_order, convert=convert) == 1


@pytest.mark.parametrize("answer", [2, 1.0, "a", [1], Term("f", 1)])
def test_a_wrong_value_does_not_point_to_convert(program, answer):
    with pytest.raises(CrossCheckError) as caught:
        cross_check(lambda _: answer, program, "Y = X", [{"X": 1}])
    assert "convert" not in str(caught.value)


def test_convert_gets_each_answer_and_never_a_missing_one(program):
    cases = [{"L": []}, {"L": ["a", "b"]}]
    assert (
        cross_check(iter, program, "member(_A, L), atom_string(_A, S)", cases, convert=String) == 2
    )
    cases = [{"N": 0}, {"N": 2}]
    assert cross_check(lambda n: n or None, program, "N > 0, Y = [N]", cases, convert=listed) == 2


def listed(value):
    return [value]


def test_the_report_repeats_convert_and_same_errors(program):
    with pytest.raises(CrossCheckError) as caught:
        cross_check(abs, program, "Y = [X]", [{"X": -1}], convert=listed, same_errors=True)
    assert str(caught.value).endswith("inputs=[{'X': -1}], convert=listed, same_errors=True)")


def test_both_sides_may_raise(program):
    check = (lambda x: 6 // x, program, "Y is 6 div X")
    with pytest.raises(CrossCheckError, match="pass same_errors=True"):
        cross_check(*check, [{"X": 0}])
    assert cross_check(*check, [{"X": 0}], same_errors=True) == 1
    assert cross_check(*check, NUMBERS, same_errors=True) == 51


def recurse(x):
    return recurse(x)


@pytest.mark.parametrize(
    ("function", "goal", "convert", "message"),
    [
        (abs, "Y is 1 / X", None, "zero_divisor"),
        (lambda x: 1 / x, "Y = X", None, "ZeroDivisionError"),
        (lambda x: 1 / x, "misspelt(X, Y)", None, "Unknown procedure"),
        (lambda x: 1 / x, "repeat, X = Y, fail", None, "Time limit"),
        (recurse, "Y is 1 / X", None, "RecursionError"),
        (abs, "Y is 1 / X", len, "convert raised TypeError"),
    ],
)
def test_what_is_not_the_same_error(program, function, goal, convert, message):
    with pytest.raises(CrossCheckError, match=message):
        cross_check(
            function,
            program,
            goal,
            [{"X": 0}],
            convert=convert,
            same_errors=True,
            timeout=limit_for(message),
        )


def test_dicts_are_compared_key_by_key():
    assert first_difference({"a": (1,), "b": 2}, {"b": 2, "a": [1]}) is None
    assert first_difference({"a": [2]}, {"a": [2.0]})[:3] == ("['a'][0]", "2", "2.0")
    assert first_difference({"a": 1}, {"a": 1, "b": 2})[:3] == ("['b']", "nothing", "2")


def test_the_worked_port_fails_on_its_bug_and_passes_when_mended(pytester):
    shutil.copytree(Path(__file__).parents[2] / "examples/grammar", pytester.path / "grammar")
    result = pytester.runpytest_subprocess("grammar/check_sums.py")
    result.assert_outcomes(passed=1, failed=1)
    assert "Prolog: op(*,op(*,0,0),0)" in result.stdout.str()

    port = pytester.path / "grammar/sums.py"
    before, _bug, after = port.read_text().rpartition("read_product(rest")
    port.write_text(f"{before}read_factor(rest{after}")
    pytester.runpytest_subprocess("grammar/check_sums.py").assert_outcomes(passed=2)
