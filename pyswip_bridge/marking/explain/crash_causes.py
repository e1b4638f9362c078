"""What the usual errors of a run mean. Python and SWI-Prolog word them in English only."""

import re

from pyswip_bridge.language import later, translated

_MEANINGS = {
    r"not sufficiently instantiated": later("A variable is used before it has a value."),
    r"is not a function|evaluable": later("Something that is no number is used in arithmetic."),
    r"ZeroDivisionError|zero_divisor": later("A number is divided by zero."),
    r"IndexError": later("It asks a list for an item that the list does not have."),
    r"KeyError": later("It asks a dict for a key that the dict does not have."),
    r"unhashable type": later("A list cannot be a key or a member of a set; use a tuple."),
    r"'NoneType'": later("A value is None; a function may lack its return."),
    r"TypeError": later("An operation or a call is given values that do not suit it."),
    r"values to unpack": later("The numbers of names and of values differ."),
    r"AttributeError": later("The object has no attribute of that name."),
    r"NameError|UnboundLocalError": later("A name is used before it has a value."),
    r"ModuleNotFoundError": later("The module is neither installed nor beside the file."),
}


def with_meaning(report: str) -> str:
    """The report of a crash, and then what it means, if it is a usual one."""
    for pattern, meaning in _MEANINGS.items():
        if re.search(pattern, report):
            return f"{report.removesuffix('.')}. {translated(meaning)}"
    return report
