"""Which search is judged, on which evidence, and with what words. The marks are model-labelled."""

import subprocess
import sys
from pathlib import Path

import pytest

from pyswip_bridge.bridge.program import Program

COURSEWORK = Path(__file__).with_name("coursework")
SEARCHES, JUGS = COURSEWORK / "searches", COURSEWORK / "jugs"


def words_of(row):
    return " | ".join(row[key] or "" for key in ("entry", "message", "hint", "expected", "got"))


@pytest.mark.parametrize(
    ("exercise", "name", "verdict", "said"),
    [
        ("depth-first", "misspelt_move.pl", "error", "line 4: unknown predicate mvoe/2"),
        ("depth-first", "misspelt_write.pl", "error", "line 5: unknown predicate wrte/1"),
        ("breadth-first", "misspelt_member.pl", "error", "line 4: unknown predicate membr/2"),
        ("breadth-first", "helper_missing.pl", "error", "line 8: unknown predicate glue/3"),
        ("a-star", "astar_own_estimate.pl", "pass", "a cost of 1"),
        ("a-star", "astar_ignores_costs.py", "fail", "leaves out the costs"),
        ("a-star", "astar_early_goal.py", "fail", "tests for the goal too early"),
        ("breadth-first", "swapped_names.py", "fail", "bfs |  | This is depth-first"),
        ("depth-first", "swapped_names.py", "fail", "dfs |  | This is breadth-first"),
        ("breadth-first", "bfs_pops_last.py", "fail", "bfs |  | This is depth-first"),
        ("breadth-first", "lab_bad_breadth.pl", "fail", "by_width/3 |  | This is depth-first"),
        ("a-star", "lab_bad_breadth.pl", "fail", "by_width/3"),
        ("a-star", "swapped_names.py", "fail", "A* is missing"),
        ("iterative-deepening", "deepening_cap_fact.pl", "pass", "cap on depth"),
        ("iterative-deepening", "deepening_cap_inline.pl", "pass", "cap on depth"),
        ("iterative-deepening", "deepening_fixed_start.pl", "pass", "may not end"),
        ("iterative-deepening", "deepening_prints_steps.pl", "pass", "deepen/2"),
        ("breadth-first", "state_in_head.pl", "pass", "wide/2"),
        ("depth-first", "state_in_head.pl", "fail", "This is breadth-first search"),
        ("breadth-first", "method_of_class.py", "pass", "Town.walk"),
        ("breadth-first", "global_functions.py", "pass", "escape"),
        ("breadth-first", "moves_inline.py", "review", "put the moves in a function"),
        ("breadth-first", "traversal_only.py", "fail", "has no goal"),
        ("depth-first", "lab_bad_depth.pl", "fail", "by_depth/3 |  | line 6: A cut stops"),
        ("depth-first", "latin_letter.pl", "fail", "line 6: B1 looks like В1"),
        ("breadth-first", "turbo_sum.pro", "fail", "not a best one. | [n3,n1] | [n3,n2,n1]"),
    ],
)
def test_a_search(cli, exercise, name, verdict, said):
    (row,) = cli("check", exercise, SEARCHES / name, "--json").json["results"]
    assert (row["verdict"], said in words_of(row)) == (verdict, True), row
    assert "use is" not in words_of(row)


@pytest.mark.parametrize(
    ("name", "verdicts"),
    [
        ("goal_in_heads.pl", "pass pass pass pass"),
        ("actions.pl", "pass pass pass pass"),
        ("menu.pl", "pass pass missing missing"),
        ("misnamed.pl", "pass fail missing review"),
        ("one_loop_two_ways.py", "pass pass pass pass"),
        ("printing.py", "pass pass missing pass"),
        ("crash_and_no_sort.py", "review error missing fail"),
    ],
)
def test_four_searches_on_a_model_of_their_own(cli, name, verdicts):
    (row,) = cli("check", JUGS / "jugs.toml", JUGS / name, "--json").json["results"]
    found = [
        "missing" if "is missing" in words_of(part) else part["verdict"]
        for part in row["parts"][1:]
    ]
    assert found == verdicts.split(), row


def test_a_lab_supplies_no_second_successor(cli):
    lab, file = COURSEWORK / "lab" / "crossing.toml", SEARCHES / "starter_without_costs.pl"
    (row,) = cli("check", lab, file, "--json").json["results"]
    assert [part["verdict"] for part in row["parts"]] == ["pass", "pass", "pass", "error", "pass"]
    assert row["parts"][3]["message"] == "line 15: unknown predicate после/3"


def test_a_labs_starter_has_one_successor_and_runs(cli, write):
    prolog = cli("check", JUGS / "jugs.toml", "--task").out
    words = " ".join(prolog.replace("после(_, _, _) :-", "", 1).replace("%", "").split())
    assert words.count("после(") == words.count(", Next, Cost)") == 5
    assert "supplies" not in words
    with Program() as program:
        program.consult(write("starter.pl", prolog))
        assert program.all("решить(a, _) ; a_star(a, _) ; h(a, _)") == []
    python = cli("check", JUGS / "jugs.toml", "--task", "python").out
    assert "gives the next nodes" not in " ".join(python.replace("#", "").split())
    assert subprocess.run([sys.executable, write("starter.py", python)]).returncode == 0


CLOSED_SET = """
    import heapq
    def a_star(start, successors, is_goal, heuristic):
        heap, closed = [(0, 0, [start])], set()
        while heap:
            _, g, path = heapq.heappop(heap)
            if is_goal(path[-1]):
                return path
            if path[-1] not in closed:
                closed.add(path[-1])
                for node, cost in successors(path[-1]):
                    heapq.heappush(heap, (g + cost + heuristic(node), g + cost, [*path, node]))
"""
UNIT_COSTS = CLOSED_SET.replace("node, cost in", "node in").replace("+ cost", "+ 1")
CAPPED = """
    с_углублением(S, P) :- between(1, 20, N), length(P, N), P = [S|_], way(P, []).
    way([N], _) :- цель(N).
    way([A, B|P], V) :- после(A, B), \\+ member(B, [A|V]), way([B|P], [A|V]).
"""


@pytest.mark.parametrize(
    ("algorithm", "text", "note", "fault"),
    [
        ("a-star", CLOSED_SET, "does not reopen", "must be opened again"),
        ("a-star", UNIT_COSTS, "a cost of 1", "leaves out the costs"),
        ("iterative-deepening", CAPPED, "cap on depth", "gives up"),
    ],
    ids=["a closed set", "unit costs", "a cap of 20"],
)
def test_what_a_teacher_lets_pass_unless_strict(grade, write, algorithm, text, note, fault):
    row = grade(algorithm, text)
    assert (row["verdict"], note in row["message"]) == ("pass", True), row
    part = f'kind = "search"\nalgorithm = "{algorithm}"\nstrict = true'
    row = grade(write("strict.toml", f"version = 1\n[[part]]\n{part}"), text)
    (row,) = row.get("parts", [row])
    assert (row["verdict"], fault in row["hint"]) == ("fail", True), row


def test_a_cap_below_20_fails(grade):
    assert grade("iterative-deepening", CAPPED.replace("20", "19"))["verdict"] == "fail"


def test_greedy_search_with_unit_costs_is_no_a_star(grade):
    row = grade("a-star", UNIT_COSTS.replace("(g + 1 + heuristic", "(heuristic"))
    assert (row["verdict"], "This is greedy" in row["hint"]) == ("fail", True), row


BREADTH_FIRST = """
    def get_neighbors(n): return [n + 1, n * 2]
    def bfs(start, goal):
        queue = [[start]]
        for path in queue:
            if path[-1] == goal: return path
            queue += [path + [n] for n in get_neighbors(path[-1]) if n not in path]
"""


@pytest.mark.parametrize(
    ("right", "wrong", "said"),
    [
        ("in get_neighbors", "in get_neighbours", "line 7: NameError"),
        ("n * 2]\n", "n * two]\n", "line 2: NameError"),
    ],
    ids=["a misspelt successor", "a crash in the successor"],
)
def test_what_crashes_in_plain_python_is_an_error(grade, right, wrong, said):
    text = BREADTH_FIRST + "    print(bfs(1, 10))"
    assert grade("breadth-first", text)["verdict"] == "pass"
    row = grade("breadth-first", text.replace(right, wrong))
    assert (row["verdict"], said in row["message"]) == ("error", True), row


def test_a_crash_in_place_has_no_graph_of_ours_to_step_through(cli, write, tmp_path):
    text = BREADTH_FIRST.replace("n * 2]", "n * two]") + "    print(bfs(1, 10))"
    cli("check", "breadth-first", write("a.py", text), "--html", tmp_path / "marks.html")
    page = (tmp_path / "marks.html").read_text("utf-8")
    assert ("unknown name two" in page, "marks_files" in page) == (True, False)


def test_a_search_with_no_cycle_check_is_stopped_by_lines_and_not_by_time(cli):
    file = COURSEWORK.parents[2] / "examples" / "doubling.py"
    (row,) = cli("check", "breadth-first", file, "--json").json["results"]
    assert (row["verdict"], "may not end" in row["message"]) == ("pass", True), row


def test_the_empty_list_may_be_a_state(grade):
    text = """
        take([_|T], T). take([A, _|T], [A|T]).
        way(G, G, [G]).
        way(S, G, [S|P]) :- take(S, N), way(N, G, P).
        main :- way([a, b, c], [], P), print(P).
    """
    row = grade("depth-first", text)
    assert (row["verdict"], "No cycle check" in row["hint"]) == ("fail", True), row


def test_a_goal_is_not_supplied_to_a_file_with_moves_of_its_own(grade):
    text = (COURSEWORK / "english.pl").read_text().replace("goal(c).", "")
    assert grade("11.1", text)["message"] == "line 1: unknown predicate goal/1"


def test_a_guard_that_cannot_read_our_nodes_is_not_blamed(grade):
    text = """
        def bfs(graph, start, goal):
            queue = [[start]]
            for path in queue:
                if path[-1] == goal: return path
                queue += [path + [n] for n in graph[path[-1]] if n not in path and dry(n)]
        def dry(cell): return cell[1] != "3"
    """
    row = grade("breadth-first", text)
    assert (row["verdict"], "dry cannot read" in row["message"]) == ("review", True), row


def test_a_function_that_adds_g_to_h_is_not_taken_for_h(grade):
    text = UNIT_COSTS.replace("g + 1 + heuristic(node)", "total(node, g + 1)")
    row = grade("a-star", text + "    def total(cell, g): return g + len(set(cell))")
    assert (row["verdict"], "total cannot read" in row["message"]) == ("review", True), row


def test_a_second_run_may_reach_states_that_the_first_did_not(grade):
    text = """
        def around(n): return [n - 1, n + 1]
        def far(n): return abs(n - 10)
        def find():
            paths = [[0]]
            while paths:
                path = paths.pop(0)
                if path[-1] == 10: return path
                paths += [path + [n] for n in around(path[-1]) if n not in path]
                paths.sort(key=lambda each: far(each[-1]))
        print(find())
    """
    assert grade("greedy", text)["verdict"] == "pass"
    assert grade("a-star", text)["verdict"] == "fail"


def test_a_path_must_follow_arcs(grade):
    text = BREADTH_FIRST.replace(
        "return path", "return path[:2] + path[3:] if len(path) > 5 else path"
    )
    for exercise, code in [("breadth-first", text), ("depth-first", text.replace("bfs", "go"))]:
        row = grade(exercise, code)
        assert (row["verdict"], row["got"].count(",")) == ("fail", 5), row


def test_one_move_past_the_depth_limit_is_too_many(grade):
    text = """
        def within(graph, node, goal, limit):
            if node == goal: return [node]
            for child in graph[node] if limit >= 0 else []:
                if path := within(graph, child, goal, limit - 1): return [node] + path
    """
    row = grade("depth-limited", text)
    assert (row["verdict"], "too many moves" in row["hint"]) == ("fail", True), row
    assert grade("depth-limited", text.replace(">= 0", "> 0"))["verdict"] == "pass"


@pytest.mark.parametrize(
    "goal",
    [
        "recordz(k, X), recorded(k, X, R), erase(R)",
        "assertz((seen(Y) :- Y = X)), seen(X)",
        "current_predicate(вглубину1/2)",
    ],
)
def test_harmless_built_ins_are_allowed(grade, goal):
    text = f"""
        вглубину1([X|P], [X|P]) :- цель(X), once(({goal})).
        вглубину1([X|P], R) :- после(X, Y), \\+ member(Y, [X|P]), вглубину1([Y,X|P], R).
    """
    assert grade("11.1", text)["verdict"] == "pass"


def test_an_asserted_rule_is_held_to_the_sandbox(grade):
    row = grade("11.1", "вглубину1(_, _) :- assertz((go :- shell(true))), go.")
    assert (row["verdict"], "sandbox" in words_of(row)) == ("error", True), row


def test_a_scratch_folder_is_not_named(cli, write):
    write("one/helper.py", "x = 1")
    folder = write("one/main.py", "from helper import bfs").parent
    rows = cli("check", "breadth-first", folder, "--json").json["results"]
    assert [row["message"][-11:] for row in rows] == ["(helper.py)"]


def test_a_search_may_expect_a_set_of_goals(grade):
    text = """
    def dfs(graph, start, wanted):
        stack, seen = [[start]], set()
        while stack:
            path = stack.pop()
            if path[-1] in wanted:
                return path
            seen.add(path[-1])
            stack += [path + [n] for n in graph[path[-1]] if n not in seen]
    """
    assert grade("depth-first", text)["verdict"] == "pass"


def test_a_search_may_add_up_costs_apart_from_its_moves(grade):
    text = """
    cheapest([[Goal|Path]|_], Goal, [Goal|Path], 0).
    cheapest([[Node|Path]|Others], Goal, Answer, Count) :-
        findall([Next,Node|Path], (arc(Node, Next, _), \\+ member(Next, Path)), New),
        append(Others, New, All),
        map_list_to_pairs(price, All, Priced), keysort(Priced, Sorted), pairs_values(Sorted, Queue),
        cheapest(Queue, Goal, Answer, Fewer),
        Count is Fewer + 1.
    price([_], 0).
    price([To,From|Path], Sum) :- arc(From, To, Cost), price([From|Path], Rest), Sum is Rest + Cost.
    """
    assert grade("uniform-cost", text)["verdict"] == "pass"
