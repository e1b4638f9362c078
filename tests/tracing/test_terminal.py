import pytest

from pyswip_bridge import ALGORITHMS


@pytest.mark.parametrize("engine", ["python", "prolog"])
def test_the_expansions_of_routes(cli, engine):
    steps = cli("trace", "routes", "--json", "--engine", engine).json["steps"]
    assert [step["state"] for step in steps if step["kind"] == "expand"] == list("sabecfg")
    switch = next(step for step in steps if step["kind"] == "bound")
    assert (switch["rule"], switch["f"], switch["bound"]) == ("expo 6", 10, 9)


def test_a_trace_in_words(cli):
    assert "expo rule 6: f = 11 exceeds the bound 10; switch to a" in cli("trace", "routes").out


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_trace_and_show_fit_eighty_plain_columns(cli, algorithm):
    traced = cli("trace", "blocks", "--algorithm", algorithm, "--max-steps", "300").out
    shown = cli("show", algorithm).out
    assert max(map(len, (traced + shown).splitlines())) <= 80
    assert "\x1b" not in traced + shown
    row = ALGORITHMS[algorithm]
    assert row.prolog_file.read_text("utf-8") in shown
    assert row.python_file.read_text("utf-8") in shown


@pytest.mark.parametrize("name", [*ALGORITHMS, "puzzle", "go", "queens", "routes", "отобр"])
def test_show_is_side_by_side_in_a_wide_terminal(cli, monkeypatch, name):
    narrow = cli("show", name).out.splitlines()[2:]
    monkeypatch.setenv("COLUMNS", "160")
    rows = [line.split("│") for line in cli("show", name).out.splitlines()[2:]]
    wide = [left for left, _ in rows] + [right[1:] for _, right in rows]
    assert [line.rstrip() for line in wide if line.strip()] == [line for line in narrow if line]


def test_show_takes_a_problem(cli):
    shown = cli("show", "go").out
    assert ("go([F0|T], [Fsh|T1], 1) :-" in shown, "def go(board" in shown) == (True, True)
    assert cli("show", "nothing").status == 2


def test_show_is_coloured_unless_asked_not_to_be(cli, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert "\x1b[" in cli("show", "вглубину").out
    monkeypatch.setenv("NO_COLOR", "1")
    shown = cli("show", "вглубину").out
    assert ("\x1b" in shown, "figure 11.7" in shown) == (False, True)


def test_figures_are_short_and_do_not_contradict_each_other(cli, write):
    arcs = write("p.csv", "s,a,0.1\na,b,0.2\ns,c,0.3\nb,t,1.4142135623731\nc,t,9")
    shown = " ".join(cli("trace", arcs, "--start", "s", "--goal", "t").out.split())
    assert "f = 0.30000000000000004 exceeds the bound 0.3;" in shown
    assert "a new leaf t: g = 1.71, h = 0, f = 1.71 " in shown


def test_an_infinite_estimate_is_the_reason_for_a_skip(cli, write):
    graph = write("p.pl", "start(a). goal(c). s(a,b). s(a,a). s(a,c). h(b,inf).")
    shown = cli("trace", graph, "--algorithm", "a-star").out
    assert "b is skipped: its h = ∞" in shown
    assert "a is skipped: this way to it gains nothing" in shown
