"""The comments of our listings, in the reader's language. Each line of code keeps its number."""

import re
import textwrap

from pyswip_bridge.language import translated

# Each matches the words alone. Whole lines run on, unless the next one is a numbered rule.
_REMARK = {
    ".pl": re.compile(r"(?<=% ).*(?:\n *% +(?!\d\. ).*)*"),
    ".py": re.compile(r'(?<=\S  # ).*|(?<=# ).*(?:\n *# .*)*|(?<=""")\w[^"]*(?=""")'),
}
_LINE_BREAK = re.compile(r"\n\s*(?:[%#] +)?")
_ENGLISH_WORD = re.compile(r"\b[A-Za-z]{3,}(?![\w/(])")
_SLACK = 6  # characters beyond an even share for each line, since lines end only between words


def remarks(listing: str, suffix: str) -> list[str]:
    """Each comment or docstring that has more than names in it, on one line."""
    found = map(_on_one_line, _REMARK[suffix].findall(listing))
    return [remark for remark in found if _ENGLISH_WORD.search(remark)]


def with_remarks_translated(listing: str, suffix: str) -> str:
    return _REMARK[suffix].sub(lambda found: _translated_remark(found[0]), listing)


def _translated_remark(remark: str) -> str:
    words = translated(_on_one_line(remark))
    if words == _on_one_line(remark):
        return remark
    breaks = _LINE_BREAK.findall(remark)
    width = len(words) // (len(breaks) + 1) + _SLACK
    lines = textwrap.wrap(words, width, break_long_words=False, break_on_hyphens=False)
    text = "".join(f"{lines.pop(0) if lines else ''}{gap}" for gap in breaks) + " ".join(lines)
    return remark.removesuffix(remark.lstrip()) + text


def _on_one_line(remark: str) -> str:
    return _LINE_BREAK.sub(" ", remark).strip()
