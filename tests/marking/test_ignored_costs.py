"""An A* that adds 1 for each move, on a problem whose moves have costs."""

import pytest

MODEL = """
старт(0/0). цель(2/2).
beside(X/Y, A/Y) :- member(D, [1, -1]), A is X + D, between(0, 2, A).
beside(X/Y, X/B) :- member(D, [1, -1]), B is Y + D, between(0, 2, B).
после(At, To, Cost) :- beside(At, To), ( member(To, [1/0, 1/1]) -> Cost = 4 ; Cost = 1 ).
"""
SEARCH = """
h(X/Y, H) :- H is 4 - X - Y.
a_star(From, Way) :- best([0-0-[From]], Way).
best([_-_-[At|Back]|_], [At|Back]) :- цель(At).
best([_-G-[At|Back]|Rest], Way) :-
    findall(F-Sum-[To,At|Back],
            ( после(At, To, COST), \\+ member(To, Back), Sum is G + ADDED, h(To, H), F is Sum + H ),
            New),
    append(Rest, New, All), msort(All, Sorted), best(Sorted, Way).
main(Way) :- старт(From), a_star(From, Way).
"""
IN_PYTHON = """
start = (0, 0)
def is_goal(cell):
    return cell == (2, 2)
def successors(cell):
    x, y = cell
    near = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
    return [(n, 4 if n in [(1, 0), (1, 1)] else 1) for n in near if 0 <= min(n) <= max(n) <= 2]
def heuristic(cell, goal):
    return goal[0] - cell[0] + goal[1] - cell[1]
def astar():
    waiting = [(0, 0, [start])]
    while waiting:
        waiting.sort()
        _, g, path = waiting.pop(0)
        if is_goal(path[-1]):
            return path
        for cell, cost in successors(path[-1]):
            if cell not in path:
                waiting.append((g + 1 + heuristic(cell, (2, 2)), g + 1, path + [cell]))
print(astar())
"""


@pytest.fixture
def verdicts(cli, write):
    """Those of the model and of A*, in a lab that asks for both."""
    write("model.pl", MODEL)
    exercise = write(
        "lab.toml",
        'version = 1\n[[part]]\nkind = "model"\nreference = "model.pl"\n'
        '[[part]]\nkind = "search"\nalgorithm = "a-star"',
    )

    def of(name, text):
        (row,) = cli("check", exercise, write(name, text), "--json").json["results"]
        return [part["verdict"] for part in row["parts"]]

    return of


def in_prolog(cost, added, names):
    text = MODEL + SEARCH.replace("COST", cost).replace("ADDED", added)
    return text if names == "the starter's" else text.replace("после", "drive")


@pytest.mark.parametrize("names", ["the starter's", "its own"])
def test_in_prolog_it_fails_and_its_model_passes(verdicts, names):
    assert verdicts("right.pl", in_prolog("Cost", "Cost", names)) == ["pass", "pass"]
    assert verdicts("wrong.pl", in_prolog("_", "1", names)) == ["pass", "fail"]


@pytest.mark.parametrize(("names", "verdict"), [("the starter's", "fail"), ("its own", "review")])
def test_it_does_not_pass_in_an_exercise_with_no_model(grade, names, verdict):
    assert grade("a-star", in_prolog("_", "1", names))["verdict"] == verdict


def test_in_python_the_slip_does_not_cost_the_model_its_mark(verdicts):
    assert verdicts("named.py", IN_PYTHON) == ["pass", "fail"]
    assert verdicts("own_names.py", IN_PYTHON.replace("successors", "onward")) == ["pass", "fail"]


def test_to_look_up_the_costs_of_a_path_is_no_expansion(grade):
    text = """
        def price(roads, path):
            return sum(roads(a)[b] for a, b in zip(path, path[1:]))
        def astar(start, goal, roads, h):
            paths = [[start]]
            while paths:
                paths.sort(key=lambda path: price(roads, path) + h(path[-1]))
                path = paths.pop(0)
                if path[-1] == goal:
                    return path
                paths += [path + [town] for town in roads(path[-1]) if town not in path]
        """
    assert grade("a-star", text)["verdict"] == "pass"
