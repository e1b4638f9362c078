"""explain: tells a student what is wrong with their file."""

from argparse import Namespace
from pathlib import Path

from pyswip_bridge.cli.output import BAD, GOOD, print_json
from pyswip_bridge.cli.stepping import stepping_command
from pyswip_bridge.errors import InputError
from pyswip_bridge.files import read_text
from pyswip_bridge.language import _
from pyswip_bridge.marking.entries import is_named_as_program
from pyswip_bridge.marking.explain.explanation import explain
from pyswip_bridge.marking.explain.text import explanation_text
from pyswip_bridge.marking.programs import with_files_beside_it
from pyswip_bridge.readers.python.notebook import code_of
from pyswip_bridge.student.submission import Text


def run(arguments: Namespace) -> int:
    name, encoding = arguments.file, arguments.encoding
    if not is_named_as_program(name):
        raise InputError(_("{program} is no Prolog or Python file", program=name))
    texts = _program(_read(name, encoding), encoding)
    found = explain(texts, arguments.timeout, is_own=True)
    if found.refusal:
        raise InputError(found.refusal)
    command = stepping_command(found, name, encoding)
    if arguments.json:
        print_json(found.as_json() | {"command": command})
    else:
        print(explanation_text(found, command))
    return BAD if found.findings else GOOD


def _program(main: Text, encoding: str | None) -> list[Text]:
    """The file, and those that it loads. They are the user's own, so any folder may be read."""
    return with_files_beside_it(main, lambda path: _read(str(path), encoding), is_own=True)


def _read(name: str, encoding: str | None) -> Text:
    if name.lower().removesuffix(".txt").endswith(".ipynb"):
        return Text(name, code_of(read_text(name, "utf-8"), Path(name).name))
    return Text(name, read_text(name, encoding))
