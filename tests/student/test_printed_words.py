"""States as a program prints them."""

from pyswip_bridge.student.python.words import mentions


def test_a_node_with_no_words_is_never_mentioned():
    assert mentions(["from a to b"], {(), ("a",), ("b",)}) == [("a",), ("b",)]
