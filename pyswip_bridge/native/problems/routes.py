"""Two routes from s to t, after Bratko's figure 12.2."""

START = "s"
GOALS = ["t"]
ARCS = [
    *[
        ("s", "a", 2),
        ("a", "b", 2),
        ("b", "c", 2),
        ("c", "d", 3),
        ("d", "t", 3),
    ],
    *[("s", "e", 2), ("e", "f", 5), ("f", "g", 2), ("g", "t", 2)],
]
H = {"a": 5, "b": 4, "c": 4, "d": 3, "e": 7, "f": 4, "g": 2, "t": 0}
