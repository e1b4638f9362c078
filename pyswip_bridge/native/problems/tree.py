"""A small tree with two goals, after Bratko's chapter 11."""

START = "a"
GOALS = ["j", "f"]
CHILDREN = {"a": "bc", "b": "de", "c": "fg", "d": "h", "e": "ij", "f": "k"}
ARCS = [
    (node, child, 1)
    for node, children in CHILDREN.items()
    for child in children
]
H: dict[str, int] = {}
