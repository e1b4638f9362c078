"""A search that fails in its own demonstration is at fault only if it owed a path."""

import pytest

COUNTING = """
onward(N, M) :- M is N + 1, M =< 12.
onward(N, M) :- M is N + 2, M =< 12, N mod 5 =:= 0.
among(X, [X|_]).
among(X, [_|Rest]) :- among(X, Rest).
bfs([[12|P]|_], _, [12|P]).
bfs([[N|P]|Queue], Seen, Path) :-
    findall([M,N|P], (onward(N, M), \\+ among(M, Seen)), New),
    findall(M, member([M|_], New), Fresh),
    append(Queue, New, Queue1), append(Fresh, Seen, Seen1),
    bfs(Queue1, Seen1, Path).
main :- bfs([[0]], [0], Path), write(Path).
"""
ONLY_THE_CHILDREN = (
    COUNTING.replace("Queue, New", "[], New")
    .replace("N + 1,", "N + 1, N =\\= 1,")
    .replace("[[12|P]|_], _, [12|P])", "[[N|P]|_], _, [N|P]) :- N =:= 12")
)
DIVING = """
hop(N, M) :- member(Step, [1, 2]), M is N + Step, M =< 12, N =\\= 1.
dfs(N, Seen, [N|Seen]) :- N =:= 12.
dfs(N, Seen, Path) :- hop(N, M), \\+ member(M, Seen), dfs(M, [N|Seen], Path).
main :- dfs(0, [], Path), write(Path).
"""
WITH_A_LIMIT = """
hop(N, M) :- member(Step, [1, 2]), M is N + Step, M =< 12.
dfs(N, _, [N]) :- N =:= 12.
dfs(N, Left, [N|Path]) :- Left > 0, Less is Left - 1, hop(N, M), dfs(M, Less, Path).
main :- dfs(0, LIMIT, Path), write(Path).
"""


@pytest.mark.parametrize(
    ("method", "text"),
    [
        ("breadth-first", COUNTING.replace("Queue, New", "Queue, []")),
        ("breadth-first", COUNTING.replace("Queue, New", "Queue, []").replace("bfs", "spread")),
        ("depth-first", DIVING.replace("Seen), dfs", "Seen), !, dfs")),
        ("breadth-first", ONLY_THE_CHILDREN),
    ],
    ids=["children dropped", "under any name", "cut", "queue dropped"],
)
def test_a_demonstration_that_misses_a_path_fails(grade, cli, write, method, text):
    row = grade(method, text)
    assert (row["verdict"], "lead to the goal 12" in row["message"]) == ("fail", True), row
    findings = cli("explain", write("lost.pl", text), "--json").json["findings"]
    assert "lead to the goal 12" in findings[-1]["message"]


@pytest.mark.parametrize(
    "text",
    [
        DIVING.replace("M =< 12", "M =< 11"),
        DIVING.replace("write(Path)", "write(Path), fail"),
        DIVING.replace("N =:= 12", "N =:= 12, member(1, Seen)"),
        DIVING.replace("write(Path)", "member(1, Path)"),
        DIVING.replace(":- hop", ":- length(Seen, Depth), Depth < 3, hop"),
        DIVING.replace(":- hop", ":- length(Seen, Depth), Depth < 2, hop"),
        DIVING.replace("Seen), dfs", "Seen), \\+ (Seen = [Last|_], M - Last > 2), dfs"),
        WITH_A_LIMIT.replace("LIMIT", "1"),
        WITH_A_LIMIT.replace("LIMIT", "4"),
    ],
    ids=["no path", "then fails", "via", "via, later", "cap", "low", "pairs", "limit 1", "limit"],
)
def test_a_demonstration_may_rightly_fail(grade, cli, write, text):
    assert "its own call" not in (grade("depth-first", text)["message"] or "")
    findings = cli("explain", write("right.pl", text), "--json").json["findings"]
    assert "its own call" not in str(findings)
