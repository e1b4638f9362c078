import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from pyswip_bridge import (
    Problem,
    Program,
    PrologError,
    PrologStackError,
    PrologTimeoutError,
    String,
    Term,
    Var,
    solve,
)


def test_once_all_and_query(program):
    assert program.once("member(X, L), _Hidden = 1", L=[1, 2]) == {"X": 1}
    assert program.once("true") == {}
    assert program.once("fail") is None
    assert program.all("member(X, [1, 2]).") == [{"X": 1}, {"X": 2}]
    assert list(program.query("member(X, [])")) == []


def test_values_stay_data(program):
    for value in ['", Y = "', "'), halt, ('", "X. halt."]:
        assert program.once("X = Given", Given=value) == {"X": value}


@pytest.mark.parametrize("goal", ["X=1. Y=2", "X=1. Y=2.", "foo(", "", "a), (b"])
def test_a_goal_is_one_term(program, goal):
    with pytest.raises(PrologError, match="Syntax error"):
        program.once(goal)


def test_dots_and_comments_in_a_goal(program):
    assert program.once("X = 'a. b', Y = 1.5. % done") == {"X": "a. b", "Y": 1.5}


def test_a_misspelt_variable_is_named(program):
    with pytest.raises(PrologError, match="timeot"):
        program.once("true", timeot=1)


def test_errors_carry_term_and_message(program):
    with pytest.raises(PrologError, match="not sufficiently instantiated") as caught:
        program.once("X is Y + 1")
    assert caught.value.term.args[0] == "instantiation_error"
    with pytest.raises(PrologError, match="oops") as caught:
        program.once("throw(oops(1))")
    assert caught.value.term == Term("oops", 1)


def test_an_unknown_predicate_gets_a_close_name(textbook):
    with pytest.raises(PrologError, match=r"Unknown procedure: решит/2\. Did you mean решить/2"):
        textbook.once("решит(a, R)")


def test_side_effects_wait_for_the_caller(program):
    with program.query("between(1, inf, X), assertz(seen(X))") as answers:
        assert [next(answers), next(answers)] == [{"X": 1}, {"X": 2}]
        assert program.all("seen(X)") == [{"X": 1}, {"X": 2}]
    assert list(answers) == []


def test_a_dropped_query_is_cleaned_up(program):
    answers = program.query("call_cleanup(between(1, inf, X), assertz(closed))")
    next(answers)
    del answers
    assert program.once("closed") == {}


def test_output_reaches_python_in_order(program, capsys):
    program.register(lambda: print("b", end=""), "show")
    program.once("write(a), show, writeln('в😀'), write(d), format(user_error, e, [])")
    print("f", end="")
    assert program.once("write(g), fail") is None
    assert capsys.readouterr() == ("abв😀\ndfg", "e")


def test_an_emoji_in_a_format_does_not_break_the_stream(program, capsys):
    assert program.once("format('😀~n'), writeln(on)") == {}
    assert capsys.readouterr().out.endswith("\non\n")


def test_input_is_at_its_end(program):
    assert program.once("read(X), read(Y)") == {"X": "end_of_file", "Y": "end_of_file"}


def test_assert_and_retract(program):
    program.assertz(Term("likes", "Ann's", String("tea")))
    program.asserta("likes(Who, What)", Who="X", What=[1])
    program.assertz("known(X) :- likes(X, _)")
    assert program.all("known(X)") == [{"X": "X"}, {"X": "Ann's"}]
    assert program.retract(Term("likes", "X", Var()))
    assert not program.retract("likes(nobody, _)")
    program.retractall("likes(_, _)")
    assert program.all("known(X)") == []


def test_the_stack_limit_is_settable():
    program = Program(stack_limit=8 * 2**20)
    program.consult_text("deep(N) :- M is N + 1, deep(M), atom(N).")
    with pytest.raises(PrologStackError, match="8 MB"):
        program.once("deep(0)")
    assert program.once("X = 1") == {"X": 1}


def test_a_lazy_timeout_counts_all_answers(program):
    with pytest.raises(PrologTimeoutError):
        list(program.query("repeat", timeout=0.1))


def test_registered_functions(program):
    @program.register
    def double(number):
        return 2 * number

    program.register(lambda number: number % 2 == 0, "even", arity=1)
    program.register(lambda n: program.once("succ(N, M)", N=n)["M"], "following")
    assert program.all("between(1, 3, X), even(X), double(X, Y)") == [{"X": 2, "Y": 4}]
    assert program.once("following(1, X), double([A], [1, B])") == {"X": 2, "A": 1, "B": 1}


def test_a_generator_answers_on_backtracking_and_is_closed(program):
    events = []

    @program.register
    def count(start):
        try:
            while True:
                events.append(start)
                yield start
                start += 1
        finally:
            events.append("closed")

    assert program.once("count(1, X), X > 1") == {"X": 2}
    assert events == [1, 2, "closed"]


def test_a_python_exception_comes_back_as_itself(program):
    error = KeyError("lost")

    @program.register
    def explode():
        raise error

    with pytest.raises(KeyError) as caught:
        program.once("explode")
    assert caught.value is error
    assert program.once("catch(explode, error(python_error(T, _), _), true)") == {"T": "KeyError"}


def test_register_does_not_overwrite_clauses(program):
    program.consult_text("size(_, 1).")
    with pytest.raises(PrologError, match="size/2"):
        program.register(len, "size")
    assert program.predicates() == [("size", 2)]
    program.register(max, arity=3)
    assert program.once("max(1, 2, X)") == {"X": 2}
    program.register(len, "count")
    program.register(lambda _: 0, "count")
    assert program.all("count([a], N)") == [{"N": 0}]


def test_prolog_threads_call_back(program):
    program.register(lambda number: number + 1, "inc")
    goal = "thread_create(inc(1, 2), _T), thread_join(_T, Status)"
    assert program.once(goal) == {"Status": "true"}


def test_operators_belong_to_the_program(program):
    program.once("op(700, xfx, likes)")
    assert program.once("term_to_atom(X, 'a likes b'), X = (_ likes Y)")["Y"] == "b"
    assert program.parse("a likes B") == Term("likes", "a", Var("B"))
    assert Program().once("current_op(_, _, likes)") is None


@pytest.mark.parametrize(
    ("goal", "message"),
    [
        ("abort", "aborted"),
        ("thread_exit(1)", "halt"),
        ("engine_yield(1)", "No permission to yield"),
        ("X = [](a)", "no Python form"),
        ("X = f(X), _ is X", "cyclic|Type error"),
        ("throw(error(_, _))", "Unhandled"),
        ("apend(_, _, _)", "Did you mean .*append/3"),
        ("lenght(_, _)", "Did you mean length/2"),
    ],
)
def test_odd_endings_are_errors(program, goal, message):
    for ask in (program.once, program.all, lambda goal: list(program.query(goal))):
        with pytest.raises(PrologError, match=message):
            ask(goal)
    assert program.once("true") == {}


def test_an_asynchronous_function_is_refused(program):
    async def check():
        return False

    with pytest.raises(TypeError, match="asynchronous"):
        program.register(check)
    waiting = check()
    program.register(lambda: waiting, "wrapped")
    with pytest.raises(TypeError, match="asynchronous"):
        program.once("wrapped")
    waiting.close()


def test_every_engine_does_big_arithmetic(program):
    goal = "between(1, 2, _), X is 7 ** 10000"
    with program.query(goal) as first, program.query(goal) as second:
        assert next(first) == next(second) == program.once(goal) == {"X": 7**10000}


def test_directives_and_grammar_rules_do_what_was_meant_or_are_refused(program):
    with pytest.raises(PrologError, match="a directive is no clause"):
        program.assertz(":- table fib/2")
    program.assertz("greeting --> [hello], [Who]", Who="ann")
    assert program.all("phrase(greeting, Words)") == [{"Words": ["hello", "ann"]}]
    with pytest.raises(PrologError, match="two more arguments"):
        program.retract("greeting --> [hello], [ann]")
    assert program.once(":- use_module(library(dcg/basics))") == {}
    assert program.once("?- phrase(integer(X), `12`).") == {"X": 12}


def test_a_message_to_main_reaches_the_next_query(program):
    program.once("thread_create(forall(member(_M, [a, b, c]), thread_send_message(main, _M)), _T)")
    assert program.once("thread_get_message(X)", timeout=20) == {"X": "a"}
    one, other = (program.query("repeat, thread_get_message(main, X)", timeout=20) for _ in "12")
    assert [next(one), next(other)] == [{"X": "b"}, {"X": "c"}]


@pytest.mark.parametrize("closed", ["query", "program"])
def test_closing_from_another_thread_stops_a_running_query(program, closed):
    started = threading.Event()
    program.register(started.set, "started")
    answers = program.query("started, repeat, fail", timeout=60)
    with ThreadPoolExecutor() as pool:
        running = pool.submit(next, answers)
        started.wait()
        (answers if closed == "query" else program).close()
    with pytest.raises(PrologError, match="closed"):
        running.result()
    if closed == "query":
        assert program.once("true") == {}


def test_functions_and_queries_may_call_each_other_deeply(program):
    @program.register
    def depth(n):
        return n and program.once("depth(N, D)", N=n - 1)["D"] + 1

    assert program.once("depth(50, D)") == {"D": 50}
    with pytest.raises(RecursionError):
        program.once("depth(10000, _)")
    assert program.once("depth(2, D)") == {"D": 2}


def test_a_function_that_raises_generator_exit_breaks_nothing(program, capsys):
    @program.register
    def leave():
        raise GeneratorExit

    with pytest.raises(GeneratorExit):
        program.once("leave")
    program.once("write(fine)")
    assert capsys.readouterr().out == "fine"


def test_a_timeout_ends_only_its_own_query(program):
    @program.register
    def patiently():
        with pytest.raises(PrologTimeoutError):
            program.once("repeat, fail", timeout=0.05)

    with program.query("nb_setval(v, 1), member(X, [a, b]), patiently") as answers:
        assert [answer["X"] for answer in answers] == ["a", "b"]
    assert program.once("nb_getval(v, V)") == {"V": 1}


def test_a_search_inside_a_function_may_query_the_program(program):
    def moves(n):
        return [(program.once("nb_getval(step, _S), M is N + _S, nb_setval(last, M)", N=n)["M"], 1)]

    problem = Problem(0, moves, lambda n: n == 6)
    program.register(lambda: solve(problem, "depth-first", engine="prolog").path, "path")
    found = program.once("nb_setval(step, 2), path(P), nb_getval(last, L)")
    assert found == {"P": [0, 2, 4, 6], "L": 6}
