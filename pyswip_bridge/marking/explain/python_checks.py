"""What can be found in Python files without running them."""

import ast
import builtins
import warnings

from pyflakes import messages
from pyflakes.checker import Checker

from pyswip_bridge.language import _
from pyswip_bridge.marking.explain.finding import Finding, Kind, finding_at
from pyswip_bridge.marking.explain.names import with_advice
from pyswip_bridge.student.submission import Text

_OF_NOTEBOOKS = ["display", "get_ipython"]


def name_findings(texts: list[Text]) -> list[Finding]:
    """A finding for each unknown name, at its first use. The texts must have no syntax errors."""
    with warnings.catch_warnings(action="ignore"):
        trees = [ast.parse(each.text) for each in texts]
    known = [*dict.fromkeys(name for tree in trees for name in _bound_in(tree)), *dir(builtins)]
    findings: dict[str, Finding] = {}
    for each, tree in zip(texts, trees, strict=True):
        given = _OF_NOTEBOOKS if each.file_name.lower().endswith(".ipynb") else []
        for report in sorted(Checker(tree, builtins=given).messages, key=lambda one: one.lineno):
            if message := _in_words(report, known):
                found = finding_at(Kind.UNKNOWN, message, texts, each.name, report.lineno)
                findings.setdefault(message, found)
    return list(findings.values())


def _in_words(report: messages.Message, known: list[str]) -> str | None:
    """The report in plain words; or None for a matter of style, such as an unused import."""
    if not isinstance(report, (messages.UndefinedName, messages.UndefinedLocal)):
        return None
    name = str(report.message_args[0])
    if isinstance(report, messages.UndefinedLocal):
        return _(
            "{name} is read before this function gives it a value; to change the outer {name}, "
            "declare it global or nonlocal",
            name=name,
        )
    if name in known:
        return _("{name} has no value here; it gets one later, or somewhere else", name=name)
    return with_advice(_("unknown name {name}", name=name), name, known)


def _bound_in(tree: ast.AST) -> list[str]:
    names = []
    for node in ast.walk(tree):
        match node:
            case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name):
                names.append(name)
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                names.append(name)
            case ast.alias():
                names.append(node.asname or node.name)
    return names
