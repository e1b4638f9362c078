"""How Prolog spells a quoted text and a number."""

import math
from numbers import Integral, Rational

# SWI-Prolog 10.1 refuses the characters that change the direction of text, unless escaped.
BIDI_ESCAPES = {code: f"\\x{code:X}\\" for code in [*range(0x202A, 0x202F), *range(0x2066, 0x206A)]}
_ESCAPES = BIDI_ESCAPES | {code: f"\\x{code:X}\\" for code in [*range(32), 127]}
_ESCAPES |= {ord("\\"): "\\\\", ord("\n"): "\\n", ord("\t"): "\\t", ord("\r"): "\\r"}
_DECIMAL_BITS = 14_000  # Python refuses to print more than 4,300 decimal digits


def quoted(text: str, quote: str = "'") -> str:
    escaped = text if text.isprintable() and "\\" not in text else text.translate(_ESCAPES)
    return quote + escaped.replace(quote, "\\" + quote) + quote


def number_text(number: Rational | float) -> str:
    if isinstance(number, (int, Integral)):
        return str(int(number)) if int(number).bit_length() < _DECIMAL_BITS else hex(int(number))
    if isinstance(number, Rational):
        return f"{_decimal(int(number.numerator))}r{_decimal(int(number.denominator))}"
    if math.isnan(number):
        return "1.5NaN"
    if math.isinf(number):
        return "1.0Inf" if number > 0 else "-1.0Inf"
    digits, e, exponent = repr(float(number)).partition("e")
    return (digits if "." in digits else digits + ".0") + e + exponent


def _decimal(number: int) -> str:
    from decimal import Decimal  # prints any number of digits; rarely needed, so loaded late

    return str(Decimal(number))
