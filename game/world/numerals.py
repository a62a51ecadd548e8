"""Numbers short enough for a cell, an axis or a table."""

import math

_SUFFIXES = ("", "k", "M", "G", "T")


def short(number: float | None, digits: int = 3) -> str:
    """About `digits` significant figures: 12.3k, -0.04, 1.2M, 3e-7. None and NaN are "?".

    Whole numbers below a thousand keep every digit, and only zero is ever shown as 0.
    """
    if number is None or math.isnan(number):
        return "?"
    if number < 0:
        return "-" + short(-number, digits)
    if math.isinf(number):
        return "inf"
    if number == 0:
        return "0"
    # Rounding comes first, because it can carry 999,999 over to 1M.
    figures = max(digits, 3) if number >= 100 else digits
    mantissa, _, power = f"{number:.{figures - 1}e}".partition("e")
    thousands = max(0, int(power) // 3)
    if int(power) < -digits or thousands >= len(_SUFFIXES):
        return f"{_trimmed(mantissa)}e{int(power)}"
    decimals = max(0, digits - 1 - max(-1, int(power) - 3 * thousands))
    return _trimmed(f"{number / 1000**thousands:.{decimals}f}") + _SUFFIXES[thousands]


def _trimmed(decimal: str) -> str:
    return decimal.rstrip("0").rstrip(".") if "." in decimal else decimal


def signed(number: float) -> str:
    """Two decimals, and a sign unless they round to nothing: +0.98, -1.00, 0.00."""
    return f"{number:+.2f}" if round(number, 2) else "0.00"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
