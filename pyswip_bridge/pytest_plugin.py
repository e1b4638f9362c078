"""Fixtures and assertion messages for pytest. Nothing heavy is imported until a test needs it."""

import sys
from typing import TYPE_CHECKING

import pytest

import pyswip_bridge

if TYPE_CHECKING:
    from pyswip_bridge import Program


@pytest.fixture
def program() -> "Program":
    """An empty Prolog program, for this test alone."""
    return pyswip_bridge.Program()


@pytest.fixture
def textbook() -> "Program":
    """A program with the book's predicates, for this test alone."""
    return pyswip_bridge.Program.textbook()


def pytest_assertrepr_compare(op: str, left: object, right: object) -> list[str] | None:
    if op != "==" or "pyswip_bridge.bridge.terms" not in sys.modules:
        return None
    from pyswip_bridge.verify.assertions import explain

    return explain(left, right)
