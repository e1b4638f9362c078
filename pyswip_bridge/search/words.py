"""Numbers and names as text."""

from pyswip_bridge.language import current_language

_CONTROLS = {code: f"\\x{code:02x}" for code in [*range(32), *range(127, 160)]}


def printable(text: str) -> str:
    """Users' text must not be able to steer a terminal."""
    return text.translate(_CONTROLS)


def number(value: float) -> str:
    return f"{value:.12g}" if isinstance(value, float) else str(value)


def grouped(value: float, decimals: int = 0) -> str:
    """With its thousands set apart, as the language has it."""
    text = f"{value:,.{decimals}f}"
    return text.replace(",", "\N{NO-BREAK SPACE}") if current_language() == "ru" else text
