"""The code of a Jupyter notebook, as the text of one Python file."""

import ast
import json
import re

from pyswip_bridge.errors import InputError
from pyswip_bridge.language import _

# IPython's own lines: %matplotlib inline, !pip install. %time and %timeit go before a statement.
_TIMED = re.compile(r"(?m)^([ \t]*)%time(?:it)?[ \t]+(?!-)")
_COMMAND = re.compile(r"(?m)^([ \t]*)(?:%%?[A-Za-z]|!(?!=)).*")
_CELLS_OF_PYTHON = ("%%time", "%%capture", "%%prun")


def code_of(text: str, name: str) -> str:
    """The code cells in their order, without IPython's own commands."""
    try:
        notebook = json.loads(text)
        language = notebook.get("metadata", {}).get("kernelspec", {}).get("language", "python")
        cells = [
            "".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == "code"
        ]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise InputError(_("{name} is not a Jupyter notebook", name=name)) from None
    if not str(language).lower().startswith("python"):
        raise InputError(
            _("{name} is a notebook in {language}, not in Python", name=name, language=language)
        )
    return "".join(_python_in(cell).rstrip() + "\n" for cell in cells)


def _python_in(cell: str) -> str:
    if cell.startswith("%%") and not cell.startswith(_CELLS_OF_PYTHON):
        return ""
    try:
        ast.parse(cell)
    except (SyntaxError, ValueError):  # in plain Python, a line may well begin with %
        return _COMMAND.sub(r"\1pass", _TIMED.sub(r"\1", cell))
    return cell
