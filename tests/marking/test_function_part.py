"""A predicate or function, against the teacher's."""

from pathlib import Path

import pytest

MANY = Path(__file__).with_name("coursework") / "many_answers"


@pytest.fixture
def factorial(write):
    write("fact.pl", "fact(0, 1) :- !. fact(N, F) :- M is N - 1, fact(M, G), F is N * G.")
    part = 'kind = "function"\nreference = "fact.pl"\ncases = ["fact(5, F)", "fact(25, F)"]'
    return write("fact.toml", f"version = 1\n[[part]]\n{part}")


@pytest.mark.parametrize(("one", "verdict"), [("1", "pass"), ("1.0", "fail")])
def test_a_lambda_counts_and_every_digit_does(cli, write, factorial, one, verdict):
    file = write("a.py", f"fact = lambda n: n * fact(n - 1) if n else {one}")
    (row,) = cli("check", factorial, file, "--json").json["results"]
    assert (row["verdict"], row["case"]) == (verdict, "fact(25, F)" if verdict == "fail" else None)


def test_all_of_many_answers_count_in_a_handout_too(cli, tmp_path):
    handout = tmp_path / "handout.toml"
    cli("check", MANY / "ex.toml", "--handout", handout)
    assert "select" not in handout.read_text("utf-8")
    for exercise in (MANY / "ex.toml", handout):
        right, wrong = cli("check", exercise, MANY / "work", "--json").json["results"]
        assert (right["verdict"], wrong["verdict"]) == ("pass", "fail")
        assert wrong["expected"].startswith("P = [f,a,b,c,d,e]")


def test_a_case_with_too_many_answers_is_refused(cli, write):
    write("many.pl", "number_of(N) :- between(1, 6000, N).")
    part = 'kind = "function"\nreference = "many.pl"\ncases = ["number_of(N)"]'
    done = cli("check", write("many.toml", f"version = 1\n[[part]]\n{part}"), MANY / "work")
    assert (done.status, "over 5,040 answers" in done.err) == (2, True)
