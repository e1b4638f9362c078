"""Files as students write them: the right answer or a refusal, and never a guess."""

import shlex
from pathlib import Path

import networkx as nx
import numpy
import pytest

from pyswip_bridge import ALGORITHMS, InputError, Problem, compare, load_problem, solve
from pyswip_bridge.files import PROLOG

FILES = Path(__file__).parent / "coursework"
ENGINES = pytest.mark.parametrize("engine", ["python", "prolog"])
BREADTH_FIRST = "--algorithm", "breadth-first"


def path_of(done):
    assert done.status == 0, done.err
    return " ".join(done.json["answers"][0]["path"])


def offered(done):
    """The options that each command of a refusal adds."""
    assert done.status == 2, done.out
    lines = [shlex.split(line) for line in done.err.splitlines() if "pyswip-bridge solve" in line]
    return [words[-2:] for words in lines]


@ENGINES
@pytest.mark.parametrize(
    ("command", "path"),
    [
        ("guard.pl", "0 1 3 4"),
        ("go_driver.pl --start quay --goal tower", "quay mill barn tower"),
        ("named_start.pl --start start1", "0 1 2"),
        ('quoted_places.pl --start "Dock" --goal "Yard"', '"Dock" "Yard"'),
        ("one_and_one_point_zero.pl", "1 1.0 done"),
        ("aima_style.py", "0 2 4"),
        ("counter.pro", "0 1 3 4"),
    ],
)
def test_files_that_solve(cli, engine, command, path):
    name, *options = command.split()
    done = cli("solve", FILES / name, *options, *BREADTH_FIRST, "--engine", engine, "--json")
    assert path_of(done) == path


@pytest.mark.parametrize(
    ("name", "choice", "path"),
    [
        ("action_first.pl", ["--successor", "move(_,State,Next)"], "0 1 2"),
        ("move_is_action.pl", ["--successor", "move(State,A),apply_move(State,A,Next)"], "0 1 2"),
        ("two_starts.pl", ["--start", "b"], "b c"),
        (
            "mixed_arity.pl",
            ["--successor", "edge(State,Next,Cost);edge(State,Next),Cost=1"],
            "a b c",
        ),
    ],
)
def test_a_refusal_offers_a_command_that_works(cli, name, choice, path):
    assert choice in offered(cli("solve", FILES / name, *BREADTH_FIRST))
    assert path_of(cli("solve", FILES / name, *BREADTH_FIRST, *choice, "--json")) == path


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("quoted_places.pl --start Dock --goal Yard", 'did you mean "Dock"?'),
        ('quoted_places.pl --start "Dock" --goal Yard', 'did you mean "Yard"?'),
        ("go_driver.pl --start quay --goal tower --successor go", "whole search"),
        ("crossing.pl --start s(3,3)", "did you mean s(3,3,l)?"),
        ("crossing.pl --goal [0,0,r]", "the goal [0,0,r] is not in"),
        ("named_start.pl --start 7", "the start 7 is not in"),
        ("marks_visited.pl", "changes the database, with assertz/1"),
    ],
)
def test_what_is_refused(cli, command, words):
    name, *options = command.split()
    done = cli("solve", FILES / name, *options)
    assert (done.status, words in done.err) == (2, True), done.err


# In each, the way by 2 is shorter, and the file's own search does not take it.
WORLD = """
step(0, 1). step(0, 2). step(1, 3). step(2, 4). step(3, 4). step(3, 0).
fine(N) :- N =\\= 2.
"""
SEARCHES = {
    "a target": """
        run(P) :- way(0, 4, [0], P).
        way(G, G, P, P).
        way(A, G, V, P) :- step(A, B), fine(B), \\+ member(B, V), way(B, G, [B|V], P).""",
    "a path": """
        first(0). last(4).
        run(P) :- first(S), way([S], P).
        way([A|T], [A|T]) :- last(A).
        way([A|T], P) :- step(A, B), not(in(B, T)), fine(B), write(B), nl, way([B,A|T], P).
        in(X, [X|_]). in(X, [_|T]) :- in(X, T).""",
    "prolong": """
        run(P) :- wide([[0]], 4, P).
        prolong([A|T], [B,A|T]) :- step(A, B), fine(B), not(member(B, [A|T])).
        wide([[G|T]|_], G, [G|T]).
        wide([P|Q], G, R) :- findall(W, prolong(P, W), Ws), append(Q, Ws, Q1), wide(Q1, G, R).""",
    "a helper that collects": """
        run(P) :- wide([[0]], P).
        wide([[4|T]|_], [4|T]).
        wide([P|Q], R) :- grow(P, Ps), append(Q, Ps, Q1), wide(Q1, R).
        grow([A|T], Ps) :- bagof([B,A|T], (step(A, B), fine(B), \\+ member(B, T)), Ps), !.
        grow(_, []).""",
    "a visited fact": """
        :- dynamic seen/1.
        run :- way(0).
        way(4).
        way(A) :- assertz(seen(A)), step(A, B), \\+ seen(B), fine(B), way(B).""",
    "if-then-else": """
        run(P) :- way(0, 9, P).
        way(A, D, P) :- ( A =:= 4 -> P = [A] ; D > 0, E is D - 1, step(A, B), fine(B), P = [A|T],
                          way(B, E, T) ).""",
    "two predicates": """
        run :- from(0, []).
        from(4, _).
        from(A, V) :- step(A, B), try(B, [A|V]).
        try(B, V) :- fine(B), \\+ member(B, V), from(B, V).""",
    "a guard that takes the path": """
        run :- way(0, [0]).
        way(4, _).
        way(A, V) :- step(A, B), allowed(B, V), way(B, [B|V]).
        allowed(B, V) :- fine(B), \\+ member(B, V).""",
    "a parameter": """
        run :- way(0, 4, [2], []).
        way(G, G, _, _).
        way(A, G, Bad, V) :- step(A, B), \\+ member(B, Bad), \\+ member(B, V),
            way(B, G, Bad, [A|V]).""",
    "on the way back": """
        run(P) :- way(0, 4, P).
        way(A, A, [A]).
        way(S, B, [B|P]) :- way(S, A, P), step(A, B), fine(B), \\+ member(B, P).""",
    "records in two lists": """
        run :- wide([[0, none, 0]], [], 4).
        wide([[G|_]|_], _, G).
        wide([[A, P, D]|Q], Closed, G) :- children([A, P, D], Q, Closed, New), append(Q, New, R),
            wide(R, [[A, P, D]|Closed], G).
        children(Node, Q, Closed, New) :- ( bagof(C, child(Node, Q, Closed, C), New) ; New = [] ).
        child([A, _, D], Q, Closed, [B, A, E]) :- step(A, B), fine(B), E is D + 1,
            not(member([B, _, _], Q)), not(member([B, _, _], Closed)).""",
    "paths of labelled states": """
        run :- wide([[none-0]]).
        done([_-4|_]).
        wide([P|_]) :- done(P).
        wide([P|Q]) :- findall(W, grow(P, W), Ws), append(Q, Ws, R), wide(R).
        grow([M-A|T], [N-B, M-A|T]) :- act(N, A, B).
        act(to(B), A, B) :- step(A, B), fine(B).""",
    "an action, then its effect": """
        run(Plan) :- plan(0, Plan).
        plan(4, []).
        plan(A, [M|Ms]) :- can(A, M), do(M, A, B), fine(B), plan(B, Ms).
        can(A, add(D)) :- step(A, B), D is B - A.
        do(add(D), A, B) :- B is A + D.""",
}


@pytest.mark.parametrize("name", SEARCHES)
def test_the_step_is_the_searchs_own(cli, write, name):
    ends = ["--start", "0", "--goal", "4"] * (name == "on the way back")
    done = cli("solve", write("p.pl", WORLD + SEARCHES[name]), *BREADTH_FIRST, *ends, "--json")
    assert (path_of(done), done.err) == ("0 1 3 4", "")


DOUBTS = {
    "no search": "",
    "a wrapper": "legal(A, B) :- step(A, B), B =\\= 2.",
    "a later filter": """
        wide([4|_]).
        wide([A|Q]) :- findall(B, step(A, B), Bs), include(fine, Bs, Cs),
            append(Q, Cs, R), wide(R).""",
    "a clause that gives up": """
        way(2) :- !, fail.
        way(4).
        way(A) :- step(A, B), way(B).""",
    "a clause that skips": """
        wide([4|_]).
        wide([A|Q]) :- A =:= 2, !, wide(Q).
        wide([A|Q]) :- findall(B, step(A, B), Bs), append(Q, Bs, R), wide(R).""",
    "two searches": """
        one(4). one(A) :- step(A, B), one(B).
        two(4). two(A) :- step(A, B), fine(B), two(B).""",
    "fuel": """
        way(4, _, _).
        way(A, V, F) :- step(A, B), \\+ member(B, V), G is F - B, G >= 0, way(B, [A|V], G).""",
    "an unguarded last move": """
        way(A, B) :- step(A, B).
        way(A, C) :- step(A, B), fine(B), way(B, C).""",
    "from the goal": "way(A, A). way(S, B) :- step(A, B), way(S, A).",
    "a loop": """
        :- dynamic open/1.
        run :- repeat, retract(open(A)), step(A, B), fine(B), assertz(open(B)), B = 4.""",
}


@pytest.mark.parametrize("name", DOUBTS)
def test_a_doubt_is_a_refusal(cli, write, name):
    done = cli("solve", write("p.pl", WORLD + DOUBTS[name]), "--start", "0", "--goal", "4")
    assert ["--successor", "step(State,Next),fine(Next)"] in offered(done)


def test_a_goal_on_the_whole_path_is_not_taken_for_a_state(cli, write):
    search = """start(0). goal(4).
        way(A, V) :- goal(A), member(3, V).
        way(A, V) :- step(A, B), \\+ member(B, V), way(B, [A|V])."""
    assert path_of(cli("solve", write("p.pl", WORLD + search), "--json")) == "0 1 3 4"


ROADS = "road(a, b, 1). road(b, c, 1). road(a, c, 5). far(a, 2). far(b, 1). far(c, 0).\n"


@pytest.mark.parametrize(
    "search",
    [
        "way(G, G, 0). way(A, G, D) :- road(A, B, C), way(B, G, E), D is C + E.",
        "way(G, G, _). way(A, G, V) :- road(A, B, _), \\+ member(B, V), way(B, G, [A|V]).",
        """best([_-_-[G|_]|_], G).
        best([_-D-[A|P]|Q], G) :-
            findall(F-E-[B,A|P], (road(A, B, C), far(B, H), E is D + C, F is E + H), New),
            append(Q, New, All), msort(All, Sorted), best(Sorted, G).""",
    ],
)
def test_a_cost_is_what_the_road_gives(write, search):
    problem = load_problem(write("p.pl", ROADS + search), start="a", goal="c")
    assert solve(problem).answers == [(["a", "b", "c"], 2)]


@pytest.mark.parametrize("algorithm", ALGORITHMS.values(), ids=ALGORITHMS)
def test_our_own_listings_are_read_like_any_other(write, algorithm):
    parts = [PROLOG / "common.pl", algorithm.prolog_file, PROLOG / "problems" / "routes.pl"]
    text = "".join(path.read_text("utf-8") for path in parts)
    text = text.replace("ensure_loaded(common)", "true")
    assert solve(load_problem(write("p.pl", text))).answers == [(list("sefgt"), 11)]


def test_a_goal_is_reached_as_the_search_has_it(cli, write):
    text = """way(S, G, _) :- same(S, G).
        way(S, G, V) :- add(S, T), \\+ member(T, V), way(T, G, [T|V]).
        same(A, B) :- msort(A, C), msort(B, C).
        add([], [a]). add([a], [b, a])."""
    done = cli("solve", write("p.pl", text), "--start", "[]", "--goal", "[a,b]", "--json")
    assert path_of(done) == "[] [a] [b,a]"


@pytest.mark.parametrize(
    "text",
    [
        "move(A, B) :- step(A, B), \\+ wall(B). main :- assertz(wall(2)). :- dynamic wall/1.",
        """:- dynamic seen/1. :- initialization(way(0)).
        move(A, B) :- step(A, B), \\+ seen(B).
        way(4). way(A) :- move(A, B), assertz(seen(B)), way(B).""",
    ],
)
def test_facts_that_are_not_as_the_search_would_find_them(cli, write, text):
    done = cli("solve", write("p.pl", WORLD + text), "--start=0", "--goal=4", "--successor=move")
    assert (done.status, "asserts as it runs" in done.err) == (2, True)


def test_a_state_spread_over_arguments(cli, write):
    path = write(
        "p.pl",
        """run :- jugs(0, 0, []).
        jugs(2, _, _).
        jugs(X, Y, V) :- X < 2, Z is X + 1, \\+ member((Z, Y), V), jugs(Z, Y, [(X, Y)|V]).
        jugs(X, 0, V) :- \\+ member((X, 3), V), jugs(X, 3, [(X, 0)|V]).""",
    )
    assert path_of(cli("solve", path, "--json")) == "jugs(0,0) jugs(1,0) jugs(2,0)"


def test_a_recursive_helper_of_a_move_is_no_search(cli, write):
    path = write(
        "p.pl",
        """start(0). goal(3). next(0, 1). next(1, 2). next(2, 3). ice(1). ice(2).
        slide(A, A) :- \\+ ice(A).
        slide(A, C) :- ice(A), next(A, B), slide(B, C).
        move(A, C) :- next(A, B), slide(B, C).
        way(A) :- goal(A).
        way(A) :- move(A, B), way(B).""",
    )
    assert path_of(cli("solve", path, "--json")) == "0 3"


@ENGINES
def test_labels_stand_between_the_states(cli, write, engine):
    path = write("p.pl", WORLD + SEARCHES["an action, then its effect"])
    assert "0 ─add(1)→ 1 ─add(2)→ 3 ─add(1)→ 4" in cli("solve", path, "--engine", engine).out
    assert cli("solve", FILES / "aima_style.py", "--json").json["labels"] == [[None, "2"]]


def test_a_sum_that_is_not_worked_out_names_is(cli, write):
    done = cli("solve", write("p.pl", "start(p(0)). goal(p(2)). move(p(A), p(B)) :- B = A + 1."))
    assert (done.status, "p(0+1)" in done.err, "write is" in done.err) == (2, True, True)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_one_is_not_one_point_zero(write, algorithm):
    path = write("p.pl", "start(f([1])). s(f([1]), f([1.0])). s(f([1.0]), done). goal(done).")
    comparison = compare(load_problem(path), algorithm)
    assert (comparison.verdict, comparison.python.cost) == ("agree", 2)


CLASS = """
class Hops:
    def __init__(self, far=4):
        self.initial_state, self.far = 0, far
    def actions(self, n): return ["walk", "leap"] if n < self.far else []
    def result(self, n, action): return n + (1 if action == "walk" else 2)
    def is_goal(self, n): return n == self.far
    def cost(self, n, action, m): return 1 if action == "walk" else 3
    def heuristic(self, n): return abs(self.far - n)
"""


@pytest.mark.parametrize(
    ("ending", "cost"),
    [
        ("", 4),
        ("hops = Hops(3)", 3),
        ("print(id(Hops(2)))", 2),
        ("if __name__ == '__main__':\n    far = 5\n    search(Hops(far))", 5),
        ("def main():\n    far = 6\n    search(Hops(far))", 6),
    ],
)
def test_a_class_is_taken_by_its_methods(write, ending, cost):
    assert solve(load_problem(write("p.py", CLASS + ending))).cost == cost


@pytest.mark.parametrize("ending", ["a, b = Hops(1), Hops(2)", "id(Hops(1)), id(Hops(2))"])
def test_several_objects_are_not_chosen_among(write, ending):
    with pytest.raises(InputError, match="several problems"):
        load_problem(write("p.py", CLASS + ending))


@ENGINES
def test_an_object_in_the_style_of_aima(engine):
    class Line:
        initial = 0
        actions = staticmethod(lambda n: [1, 2] if n < 3 else [])
        result = staticmethod(lambda n, step: n + step)
        goal_test = staticmethod(lambda n: n == 3)
        path_cost = staticmethod(lambda total, n, step, m: total + step**2)

        def h(self, node):
            return max(0, 3 - node.state)

    problem = load_problem(Line())
    assert (solve(problem, engine=engine).answers, problem.heuristic(1)) == ([([0, 1, 2, 3], 3)], 2)


@ENGINES
def test_small_numpy_weights_do_not_wrap_round(engine):
    arcs = [(a, b, numpy.uint8(cost)) for a, b, cost in [(0, 1, 200), (1, 2, 100), (0, 2, 250)]]
    graph = nx.DiGraph()
    graph.add_weighted_edges_from(arcs)
    plain = Problem(0, lambda n: [arc[1:] for arc in arcs if arc[0] == n], (2).__eq__)
    for problem in (load_problem(graph, start=0, goal=2), plain):
        assert solve(problem, engine=engine, answers=2).answers == [([0, 2], 250), ([0, 1, 2], 300)]
