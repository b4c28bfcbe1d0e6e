"""Numbers as the class reads them: a true minus sign, and never a small number passed off as zero."""

from __future__ import annotations

import math

TINIEST = 1e-300  # Under this a product may have underflowed to zero.
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def power_of_ten(exponent: int) -> str:
    return "10" + str(exponent).translate(_RAISED)


def _typeset(text: str) -> str:
    mantissa, _, exponent = text.partition("e")
    mantissa = mantissa.replace("-", "−")
    return f"{mantissa}×{power_of_ten(int(exponent))}" if exponent else mantissa


def fixed(value: float, places: int = 3) -> str:
    """`places` decimals, or two figures where those would show nothing or too much."""
    if not math.isfinite(value):
        return _typeset(str(value).replace("inf", "∞"))
    if value == 0:
        return "0"
    if 1e-4 <= abs(value) < 10.0**-places:
        return _typeset(f"{value:#.2g}")
    if not 10.0**-places <= abs(value) < 1e7:
        return _typeset(f"{value:.1e}")
    return _typeset(f"{value:.{places}f}")


def signed(value: float, places: int = 3) -> str:
    return ("+" if value > 0 else "") + fixed(value, places)


def short(value: float, figures: int = 7) -> str:
    """No trailing zeros: for thresholds, coordinates and settings."""
    return _typeset(f"{value + 0.0:.{figures}g}")


def apart(value: float, limit: float, places: int = 3) -> str:
    """Enough decimals to tell `value` from a `limit` that it nears, as an error nears ½."""
    gap = abs(value - limit)
    return fixed(value, places if gap < 1e-12 else max(places, math.ceil(-math.log10(gap))))


def percent(share: float) -> str:
    """Whole percents, with more figures close to none and to all."""
    if 0 < share < 0.01:
        return short(100 * share, 1) + "%"
    if 0.9995 <= share < 1 - 1e-9:
        return ">99.9%"
    return f"{100 * share:.{1 if 0.99 < share < 1 - 1e-9 else 0}f}%"
