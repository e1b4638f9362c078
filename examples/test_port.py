from hypothesis import strategies as st

from pyswip_bridge import Term, cross_check


def dist(one, other):
    return sum(abs(a - b) for a, b in zip(one.args, other.args, strict=True))


def test_dist(textbook):
    place = st.builds(Term, st.just("c"), st.integers(1, 3), st.integers(1, 3))
    cross_check(dist, textbook, "dist(A, B, D)", st.fixed_dictionaries({"A": place, "B": place}))
