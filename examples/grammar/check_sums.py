"""Run `pytest examples/grammar/check_sums.py`. One test fails, on the bug planted in sums.py."""

from pathlib import Path

import pytest
from hypothesis import strategies as st
from sums import Operation, calculate, parse

from pyswip_bridge import Term, cross_check


@pytest.fixture
def original(program):
    program.consult(Path(__file__).with_name("sums.pl"))
    return program


def as_term(tree):
    if isinstance(tree, Operation):
        return Term("op", tree.sign, as_term(tree.left), as_term(tree.right))
    return tree


def longer(texts):
    joined = st.tuples(texts, st.sampled_from("+-*/"), texts).map("".join)
    return joined | joined.map("({})".format)


def test_the_trees_are_the_same(original):
    texts = st.recursive(st.sampled_from("0123456789"), longer, max_leaves=8)
    cases = st.fixed_dictionaries({"Text": texts})
    cross_check(parse, original, "parse(Text, Tree)", cases, convert=as_term)


def test_the_values_are_the_same(original):
    cases = [{"Text": text} for text in ["8-2*(1+2)", "(0-7)/2", "1/0", "(1", "1+", ""]]
    cross_check(calculate, original, "calculate(Text, Value)", cases, same_errors=True)
