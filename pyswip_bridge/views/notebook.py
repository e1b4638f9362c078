"""What a notebook shows for a result, a comparison, an audit or a trace."""

from html import escape

from pyswip_bridge.search.results import Comparison, Result, Trace
from pyswip_bridge.verify.audit import Audit
from pyswip_bridge.views.audit_text import audit_text
from pyswip_bridge.views.page import page
from pyswip_bridge.views.text import comparison_text, result_text


def html(shown: object) -> str:
    match shown:
        case Trace():  # a frame keeps its script, styles and keys to itself
            return (
                f'<iframe srcdoc="{escape(page(shown))}" title="Search trace" '
                'sandbox="allow-scripts" style="width:100%;height:720px;border:0"></iframe>'
            )
        case Comparison():
            text = comparison_text(shown)
        case Audit():
            text = audit_text(shown)
        case _:
            assert isinstance(shown, Result)
            text = result_text(shown)
    return f'<pre style="line-height:1.25">{escape(text)}</pre>'
