"""Python searches that are never called, and give no path on our graphs. Model-labelled."""

import pytest

SEARCH = """
kept = {}
class Node:
    def __init__(self, name, before): self.name, self.before = name, before
def bfs(graph, start, goal):
    queue, seen = [Node(start, None)], [start]
    while queue:
        node = queue.pop(0)
        if node.name == goal:
            return ANSWER
        for to in graph[node.name]:
            if to not in seen:
                seen.append(to)
                queue.append(Node(to, node))
                NOTE
"""


def search(answer, note="pass"):
    return SEARCH.replace("ANSWER", answer).replace("NOTE", note)


@pytest.mark.parametrize(
    "text",
    [
        search("True"),
        search("len(seen)", "print('Visiting', to)"),
        search("' '.join(seen)"),
        search("seen, len(seen)"),
        search("True", "kept[to] = 1"),
    ],
)
def test_a_search_that_gives_no_path_by_any_channel_fails(grade, text):
    assert grade("breadth-first", text)["verdict"] == "fail"


@pytest.mark.parametrize(
    "text",
    [
        search("True", "kept[to] = node.name"),
        search("True", "kept[to] = (to, node.name)"),
        search("node"),
        search("[start, goal]").replace("== goal", "is goal"),
        search("True") + "def a_bfs(grid):\n    while grid[0][0]: pass",
    ],
)
def test_one_whose_path_may_be_elsewhere_does_not(grade, text):
    assert grade("breadth-first", text)["verdict"] == "review"


def test_an_answer_where_there_is_no_path_is_let_pass_with_a_note(grade):
    text = """
        def bfs(graph, start, goal):
            queue, parents = [start], {start: None}
            while queue and queue[0] != goal:
                node = queue.pop(0)
                for to in graph[node]:
                    if to not in parents:
                        parents[to] = node
                        queue.append(to)
            path = [goal]
            while parents.get(path[0]):
                path.insert(0, parents[path[0]])
            return path
    """
    row = grade("breadth-first", text)
    assert (row["verdict"], "even when there is no path" in row["message"]) == ("pass", True), row
