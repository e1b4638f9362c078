"""Each algorithm's key, against a table that is worked out here from the rules on its sheet."""

from dataclasses import dataclass
from itertools import count
from math import inf

import pytest

from pyswip_bridge import ALGORITHMS
from pyswip_bridge.quiz.key_table import key_table
from pyswip_bridge.quiz.variants import quiz


@dataclass(eq=False)
class Entry:
    path: str  # each node's name is one letter
    g: int = 0
    f: int | None = None

    def __str__(self):
        return self.path[-1] + ("" if self.f is None else f"({self.f})")


class Finished(Exception):
    pass


class Student:
    def __init__(self, variant):
        self.arcs, self.h = sorted(variant["arcs"]), variant["estimates"]
        self.open, self.closed, self.rows = [Entry("S")], [], []

    def write(self, taken):
        self.rows.append([taken, [*map(str, self.open)], [e.path[-1] for e in self.closed]])

    def take(self, entry):
        self.open.remove(entry)
        if entry.path[-1] == "T":
            self.write("T ★")
            raise Finished

    def expand(self, entry, skips_cycles=True):
        self.closed.append(entry)
        return [
            Entry(entry.path + to, entry.g + cost)
            for source, to, cost in self.arcs
            if source == entry.path[-1] and not (skips_cycles and to in entry.path)
        ]

    def f(self, entry):
        return entry.g + self.h[entry.path[-1]]

    def depth_first(self, limit=inf, skips_cycles=True, keep=lambda children: children):
        while self.open:
            self.take(entry := self.open[0])
            if len(entry.path) - 1 == limit:
                self.write(f"{entry.path[-1]} ⊥")
            else:
                self.open[:0] = keep(self.expand(entry, skips_cycles))
                self.write(entry.path[-1])

    def new_pass(self, bound):
        self.open, self.closed = [Entry("S")], []
        self.write(f"bound {bound}")

    def iterative_deepening(self):
        for depth in count():
            self.new_pass(depth)
            self.depth_first(depth)

    def ida_star(self):
        def within_bound(children):
            for child in children:
                child.f = self.f(child)
            skipped.extend(child.f for child in children if child.f > bound)
            return [child for child in children if child.f <= bound]

        skipped = [0]
        while True:
            bound, skipped = min(skipped), []
            self.new_pass(bound)
            self.depth_first(keep=within_bound)

    def from_a_list(self, f=None, repeats="never"):
        """A node is opened again never, by a cheaper path, or by each path."""
        while True:
            self.take(entry := self.open[0])
            for child in self.expand(entry):
                child.f = f and f(child)
                known = [e for e in self.open + self.closed if e.path[-1] == child.path[-1]]
                if repeats == "cheaper" and known and child.g < known[0].g:
                    self.open.remove(known.pop())
                if repeats == "each" or not known:
                    self.open.append(child)
            self.open.sort(key=lambda each: each.f or 0)
            self.write(entry.path[-1])

    def rbfs(self, entry, alternative=inf):
        self.take(entry)
        children = self.expand(entry)
        for child in children:
            child.f = max(self.f(child), entry.f or 0)
        self.open += children
        self.write(entry.path[-1])
        while waiting := sorted((e for e in children if e in self.open), key=lambda e: e.f):
            if waiting[0].f > alternative:
                break
            self.rbfs(waiting[0], min([alternative, *(e.f for e in waiting[1:])]))
        self.open = [e for e in self.open if e not in children]
        self.closed = [e for e in self.closed if e not in children]
        if waiting:
            entry.f = waiting[0].f
            self.closed.remove(entry)
            self.open.append(entry)


RULES = {
    "depth-first": Student.depth_first,
    "depth-first-path": Student.depth_first,
    "depth-limited": lambda s: s.depth_first(4, skips_cycles=False),
    "depth-limited-acyclic": lambda s: s.depth_first(4),
    "iterative-deepening": Student.iterative_deepening,
    "ida-star": Student.ida_star,
    "breadth-first": Student.from_a_list,
    "greedy": lambda s: s.from_a_list(lambda entry: s.h[entry.path[-1]]),
    "uniform-cost": lambda s: s.from_a_list(lambda entry: entry.g, repeats="cheaper"),
    "a-star": lambda s: s.from_a_list(s.f, repeats="cheaper"),
    "best-first": lambda s: s.from_a_list(s.f, repeats="each"),
    "rbfs": lambda s: s.rbfs(s.open[0]),
}


def f_of(entry):
    return int(entry[2:-1])


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_student_who_follows_the_sheet_writes_the_key(algorithm):
    for variant in quiz(algorithm, 5, 3).variants:
        student = Student(variant.to_json())
        with pytest.raises(Finished):
            RULES[algorithm](student)
        for row, (taken, waiting, closed) in zip(key_table(variant)[2:], student.rows, strict=True):
            in_key = row[2].replace(",", "").split()
            if ALGORITHMS[algorithm].order in ("heap", "subtrees"):  # equals stand in any order
                assert in_key == sorted(in_key, key=f_of)
                in_key, waiting = sorted(in_key), sorted(waiting)
            assert [row[1], in_key, row[3]] == [taken, waiting, ", ".join(closed)]
