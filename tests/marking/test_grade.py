"""What one student's program does to the check stays in that student's row."""

import os

from pyswip_bridge.marking.search_part import SearchPart
from pyswip_bridge.marking.trial import Trial

RIGHT = """
вглубину1([X|P], [X|P]) :- цель(X).
вглубину1([X|P], R) :- после(X, Y), \\+ member(Y, [X|P]), вглубину1([Y,X|P], R).
"""


def test_a_fault_of_the_check_costs_the_class_one_review(cli, write, tmp_path, monkeypatch):
    real_mark = SearchPart.mark

    def faulty_mark(part, submission, texts, wishes):
        if texts[0].name.endswith("first.pl"):
            raise ValueError("our slip")
        return real_mark(part, submission, texts, wishes)

    monkeypatch.setattr(SearchPart, "mark", faulty_mark)
    write("first.pl", RIGHT)
    write("second.pl", RIGHT)
    first, second = cli("check", "11.1", tmp_path, "--json").json["results"]
    assert (first["verdict"], second["verdict"]) == ("review", "pass")
    assert "our slip" in first["message"]


def test_one_prolog_goes_on_after_a_file_that_cannot_be_loaded(cli, write, tmp_path, monkeypatch):
    real_mark, marked_in = SearchPart.mark, []

    def noting_mark(part, submission, texts, wishes):
        marked_in.append(submission)
        return real_mark(part, submission, texts, wishes)

    monkeypatch.setattr(SearchPart, "mark", noting_mark)
    monkeypatch.setattr(os, "cpu_count", lambda: 1)
    write("a.pl", RIGHT)
    write("b.pl", ":- op(700, xfx, цель).\nвглубину1(_, wrong).\nbroken(")
    write("c.pl", RIGHT)
    rows = cli("check", "11.1", tmp_path, "--json").json["results"]
    assert [row["verdict"] for row in rows] == ["pass", "error", "pass"]
    assert marked_in[0] is marked_in[1]


def test_a_missing_search_costs_the_others_no_cases(cli, write, monkeypatch):
    tried = []
    monkeypatch.setattr(Trial, "answer_failures", lambda *given: iter(tried.append(given) or []))
    text = RIGHT.replace("вглубину1", "dfs") + (
        "после(a, b). после(a, c). после(c, d). после(d, e). цель(e).\n"
        "main :- dfs([a], Path), write(Path).\n"
    )
    parts = "".join(
        f'[[part]]\nkind = "search"\nalgorithm = "{name}"\n' for name in ("breadth-first", "a-star")
    )
    exercise = write("lab.toml", f"version = 1\n{parts}")
    (row,) = cli("check", exercise, write("work.pl", text), "--json").json["results"]
    assert ["is missing" in part["message"] for part in row["parts"]] == [True, True]
    assert not tried


def test_an_entry_serves_the_part_that_lacks_it_and_spoils_no_other(cli, write):
    write("double.pl", "double(X, Y) :- Y is 2 * X.")
    exercise = write(
        "lab.toml",
        'version = 1\n[[part]]\nkind = "search"\nalgorithm = "depth-first"\n'
        '[[part]]\nkind = "function"\nreference = "double.pl"\ncases = ["double(2, X)"]',
    )
    work = write("work.pl", RIGHT + "twice(X, Y) :- Y is X + X.")
    (row,) = cli("check", exercise, work, "--entry", "twice", "--json").json["results"]
    assert [part["verdict"] for part in row["parts"]] == ["pass", "pass"]


def test_a_first_line_that_starts_with_a_hash_is_passed_over_as_in_swipl(cli, write):
    work = write("work.pl", "# my search" + RIGHT)
    assert [cli("check", "11.1", work).status, cli("explain", work).status] == [0, 0]
