"""The Russian catalogue is whole, and in step with the source. `make messages` updates it."""

import re
import runpy
from pathlib import Path

import pytest

SCRIPT = runpy.run_path(str(Path(__file__).parents[1] / "scripts" / "messages.py"))
FIELD = re.compile(r"\{[^{}]*\}|%(?:\(\w+\))?[sr]")  # the latter in argparse's messages
OPTION = re.compile(r"--[a-z]+(?:-[a-z]+)*")


@pytest.fixture(scope="module")
def catalogue():
    return SCRIPT["russian"]()


def pairs(catalogue):
    """Each original, with each form of its translation."""
    for message in catalogue:
        if message.pluralizable:
            yield from ((message.id[1], form) for form in message.string)
        elif message.id:
            yield message.id, message.string


def test_it_holds_just_the_messages_of_the_source(catalogue):
    assert {each.id for each in catalogue} == {each.id for each in SCRIPT["wanted"]()}


def test_every_message_is_translated(catalogue):
    assert [original for original, russian in pairs(catalogue) if not russian] == []
    assert [each.id for each in catalogue if each.id and each.fuzzy] == []


@pytest.mark.parametrize("kept", [FIELD, OPTION], ids=["fields", "options"])
def test_a_translation_keeps_the_originals(catalogue, kept):
    assert [
        (original, russian)
        for original, russian in pairs(catalogue)
        if russian and set(kept.findall(original)) != set(kept.findall(russian))
    ] == []


def test_the_compiled_catalogue_is_that_of_the_text(catalogue):
    assert SCRIPT["CATALOGUE"].with_suffix(".mo").read_bytes() == SCRIPT["compiled"](catalogue)
