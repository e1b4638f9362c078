"""Programs as students write them, exercises for them, and a class's marks going back."""

import shutil
from pathlib import Path

EXAMPLES = Path(__file__).parents[1] / "examples"
PROLOG = """
onward(N, M) :- M is N + 1, M =< {last}.
onward(N, M) :- M is N + 2, M =< {last}, N mod 10 =:= 0.
bfs([[{last}|P]|_], _, [{last}|P]).
bfs([[N|P]|Queue], Seen, Path) :-
    findall([M,N|P], (onward(N, M), \\+ member(M, Seen)), New),
    findall(M, member([M|_], New), Fresh),
    append(Queue, New, Queue1), append(Fresh, Seen, Seen1),
    bfs(Queue1, Seen1, Path).
main :- bfs([[0]], [0], Path), write(Path).
"""
PYTHON = """
def onward(n):
    return [m for m in [n + 1, n + 2 if n % 10 == 0 else n + 1] if m <= {last}]

def bfs(first, last):
    queue, seen = [[first]], {{first}}
    while queue:
        path = queue.pop(0)
        if path[-1] == last:
            return path
        for n in onward(path[-1]):
            if n not in seen:
                seen.add(n)
                queue.append(path + [n])

found = bfs(0, {last})
"""
HEURISTICS = {
    "Prolog": "h(N, H) :- H is ({last} - N) // 2.\n",
    "Python": "def h(n):\n    return ({last} - n) // 2\n",
}
# What a student writes, and a slip in its place that makes the search depth-first.
SLIPS = {
    "Prolog": ("append(Queue, New, Queue1)", "append(New, Queue, Queue1)"),
    "Python": ("queue.pop(0)", "queue.pop()"),
}
REFERENCE = """
start(0).
goal({last}).
s(N, M) :- N < {last}, M is N + 1.
s(N, M) :- N mod 10 =:= 0, M is N + 2, M =< {last}.
"""
PARTS = {
    "model": 'reference = "{reference}"',
    "search": 'algorithm = "breadth-first"',
    "heuristic": 'problem = "{reference}"',
}


def programs(save, states):
    """A breadth-first search in each language, under its author's own names."""
    return {
        "Prolog": save(f"own{states}.pl", PROLOG.format(last=states)),
        "Python": save(f"own{states}.py", PYTHON.format(last=states)),
    }


def answers(save, states):
    """The same programs with a heuristic, and so right answers to every kind of `exercise`."""
    return {
        language: save(
            f"answer{states}{file.suffix}",
            file.read_text("utf-8") + HEURISTICS[language].format(last=states),
        )
        for language, file in programs(save, states).items()
    }


def exercise(save, states, kinds=tuple(PARTS)):
    """The file of an exercise that has a part of each of these kinds."""
    reference = save("reference.pl", REFERENCE.format(last=states)).name
    parts = (f'[[part]]\nkind = "{kind}"\n{PARTS[kind]}\npoints = 1\n' for kind in kinds)
    text = "version = 1\n" + "".join(parts).format(reference=reference)
    return save(f"{'_'.join(kinds)}.toml", text)


def marking_a_class(folder, size):
    """The arguments of a `check` that fills in a worksheet and writes each student's page."""
    heading, row, *_ = (EXAMPLES / "jugs_worksheet.csv").read_text("utf-8").splitlines()
    right = EXAMPLES / "jugs_class" / "Participant_101_assignsubmission_file"
    numbers = [str(number) for number in range(size)]
    for number in numbers:
        shutil.copytree(right, folder / "class" / right.name.replace("101", number))
    rows = [heading, *(row.replace("101", number) for number in numbers)]
    (folder / "sheet.csv").write_text("\n".join(rows), "utf-8")
    return [
        *["check", EXAMPLES / "jugs.toml", folder / "class", "--worksheet", folder / "sheet.csv"],
        *["--csv", folder / "filled.csv", "--feedback", folder / "feedback.zip"],
    ]
