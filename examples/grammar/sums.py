"""A port of sums.pl. It has one bug, planted for check_sums.py to find."""

from dataclasses import dataclass
from operator import add, floordiv, mul, sub

OPERATIONS = {"+": add, "-": sub, "*": mul, "/": floordiv}


@dataclass
class Operation:
    sign: str
    left: "Operation | int"
    right: "Operation | int"


class NoSumError(Exception):
    pass


def parse(text):
    """The tree of a sum, or None if the text is no sum."""
    try:
        tree, rest = read_sum(text)
    except NoSumError:
        return None
    return None if rest else tree


def read_sum(text):
    """Like the two below, it returns a tree and the text that is left."""
    tree, rest = read_product(text)
    while rest.startswith(("+", "-")):
        sign = rest[0]
        right, rest = read_product(rest[1:])
        tree = Operation(sign, tree, right)
    return tree, rest


def read_product(text):
    tree, rest = read_factor(text)
    while rest.startswith(("*", "/")):
        sign = rest[0]
        right, rest = read_product(rest[1:])
        tree = Operation(sign, tree, right)
    return tree, rest


def read_factor(text):
    if text[:1].isdigit():
        return int(text[0]), text[1:]
    if text.startswith("("):
        tree, rest = read_sum(text[1:])
        if rest.startswith(")"):
            return tree, rest[1:]
    raise NoSumError


def calculate(text):
    """The value of a sum, or None if the text is no sum."""
    tree = parse(text)
    return None if tree is None else value(tree)


def value(tree):
    if isinstance(tree, int):
        return tree
    return OPERATIONS[tree.sign](value(tree.left), value(tree.right))
