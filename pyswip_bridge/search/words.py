"""Numbers and names as text."""

from pyswip_bridge.language import current_language

_CONTROLS = {code: f"\\x{code:02x}" for code in [*range(32), *range(127, 160)]}


def printable(text: str) -> str:
    """The text with nothing in it that could steer a terminal."""
    return text.translate(_CONTROLS)


def number(value: float) -> str:
    return f"{value:.12g}" if isinstance(value, float) else str(value)


def grouped(value: float, decimals: int = 0) -> str:
    """The number with its thousands set apart, as the language has it."""
    text = f"{value:,.{decimals}f}"
    return text.replace(",", "\N{NO-BREAK SPACE}") if current_language() == "ru" else text
