"""What a notebook shows for each thing that a run gives back."""

from html import escape
from itertools import islice

from pyswip_bridge.heuristics.audit import Audit
from pyswip_bridge.heuristics.audit_text import audit_text, audits_text
from pyswip_bridge.heuristics.dominance import Audits
from pyswip_bridge.heuristics.plot import plot
from pyswip_bridge.heuristics.table import HeuristicTable
from pyswip_bridge.heuristics.table_text import heuristics_text
from pyswip_bridge.search.results import Comparison, Result, Trace
from pyswip_bridge.search.text import result_text
from pyswip_bridge.tracing.text import trace_lines
from pyswip_bridge.tracing.viewer.page import page
from pyswip_bridge.tracing.viewer.words import title
from pyswip_bridge.verify.text import comparison_text

_MOST_LINES = 200  # of a trace as text, which is saved in the notebook


def html(shown: object) -> str:
    match shown:
        case Trace():
            return _framed(shown) + _preformatted(_first_steps(shown))
        case Comparison():
            text = comparison_text(shown)
        case Audit():
            text = audit_text(shown)
        case Audits():
            text = audits_text(shown)
        case HeuristicTable():
            return _preformatted(heuristics_text(shown)) + plot(shown)
        case _:
            assert isinstance(shown, Result)
            text = result_text(shown)
    return _preformatted(text)


def _framed(trace: Trace) -> str:
    """The viewer in an iframe, and then the trace as text.

    A frame keeps its script, styles and keys to itself. A notebook that is not trusted drops both
    it and the style, and so shows the text that follows.
    """
    return (
        "<style>iframe.search-trace + pre { display: none }</style>"
        f'<iframe class="search-trace" srcdoc="{escape(page(trace))}" sandbox="allow-scripts" '
        f'title="{escape(title(trace))}" style="width:100%;height:720px;border:0"></iframe>'
    )


def _first_steps(trace: Trace) -> str:
    lines = list(islice(trace_lines(trace), _MOST_LINES))
    if len(lines) == _MOST_LINES:
        lines += ["...", result_text(trace.result)]
    return "\n".join(lines)


def _preformatted(text: str) -> str:
    return f'<pre style="line-height:1.25">{escape(text)}</pre>'
