"""State-space search in Prolog and Python, side by side.

Each name is imported on first use, so that a command or a pytest run pays only for what it uses.
"""

TYPE_CHECKING = False  # a helper process has no time to import typing
if TYPE_CHECKING:
    from pyswip_bridge.bridge.program import Program as Program
    from pyswip_bridge.bridge.program import parse_term as parse_term
    from pyswip_bridge.bridge.query import Query as Query
    from pyswip_bridge.bridge.terms import String as String
    from pyswip_bridge.bridge.terms import Term as Term
    from pyswip_bridge.bridge.terms import Var as Var
    from pyswip_bridge.bridge.terms import prolog_text as prolog_text
    from pyswip_bridge.errors import ConversionError as ConversionError
    from pyswip_bridge.errors import InputError as InputError
    from pyswip_bridge.errors import LimitReached as LimitReached
    from pyswip_bridge.errors import PrologError as PrologError
    from pyswip_bridge.errors import PrologLoadError as PrologLoadError
    from pyswip_bridge.errors import PrologNotFoundError as PrologNotFoundError
    from pyswip_bridge.errors import PrologStackError as PrologStackError
    from pyswip_bridge.errors import PrologTimeoutError as PrologTimeoutError
    from pyswip_bridge.errors import PrologWarning as PrologWarning
    from pyswip_bridge.heuristics.audit import Audit as Audit
    from pyswip_bridge.heuristics.audit import audit_heuristic as audit_heuristic
    from pyswip_bridge.heuristics.dominance import audit_heuristics as audit_heuristics
    from pyswip_bridge.heuristics.table import compare_heuristics as compare_heuristics
    from pyswip_bridge.language import set_language as set_language
    from pyswip_bridge.readers.load import load_problem as load_problem
    from pyswip_bridge.search.algorithms import ALGORITHMS as ALGORITHMS
    from pyswip_bridge.search.problem import Answer as Answer
    from pyswip_bridge.search.problem import Problem as Problem
    from pyswip_bridge.search.results import Comparison as Comparison
    from pyswip_bridge.search.results import Result as Result
    from pyswip_bridge.search.results import Step as Step
    from pyswip_bridge.search.results import Trace as Trace
    from pyswip_bridge.search.solve import solutions as solutions
    from pyswip_bridge.tracing.solve import solve as solve
    from pyswip_bridge.tracing.trace import trace as trace
    from pyswip_bridge.verify.compare import compare as compare
    from pyswip_bridge.verify.cross_check import CrossCheckError as CrossCheckError
    from pyswip_bridge.verify.cross_check import cross_check as cross_check

_NAMES = {
    "bridge.program": "Program parse_term",
    "bridge.query": "Query",
    "heuristics.audit": "Audit audit_heuristic",
    "verify.cross_check": "CrossCheckError cross_check",
    "errors": "ConversionError InputError LimitReached PrologError PrologLoadError "
    "PrologNotFoundError PrologStackError PrologTimeoutError PrologWarning",
    "search.problem": "Answer Problem",
    "readers.load": "load_problem",
    "search.results": "Comparison Result Step Trace",
    "search.algorithms": "ALGORITHMS",
    "verify.compare": "compare",
    "heuristics.dominance": "audit_heuristics",
    "heuristics.table": "compare_heuristics",
    "search.solve": "solutions",
    "tracing.solve": "solve",
    "bridge.terms": "String Term Var prolog_text",
    "tracing.trace": "trace",
    "language": "set_language",
}
_HOMES = {name: module for module, names in _NAMES.items() for name in names.split()}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> object:
    from importlib import import_module

    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
