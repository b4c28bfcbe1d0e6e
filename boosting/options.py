"""Checks on the options of a fit. Each returns the value as a plain Python one."""

import math
from collections.abc import Collection
from numbers import Integral, Real

from boosting.errors import InputError

MAX_ROUNDS = 1_000_000


def integer(name: str, value: object, low: int, high: int = 2**31 - 1) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= int(value) <= high:
        raise InputError("bad_integer", name=name, value=value, low=low, high=high)
    return int(value)


def optional_integer(name: str, value: object, low: int) -> int | None:
    return None if value is None else integer(name, value, low)


def number(name: str, value: object, low: float, high: float, ends: str = "[]") -> float:
    """Check that `value` lies in an interval; `ends` gives its brackets, such as "(]"."""
    x = float(value) if isinstance(value, Real) and not isinstance(value, bool) else math.nan
    above = x >= low if ends[0] == "[" else x > low
    below = x <= high if ends[1] == "]" else x < high
    if not (above and below):
        raise InputError(
            "out_of_range", name=name, value=value, interval=f"{ends[0]}{low:g}, {high:g}{ends[1]}"
        )
    return x


def share(name: str, value: object) -> float:
    return number(name, value, 0, 1, "(]")


def non_negative(name: str, value: object) -> float:
    return number(name, value, 0, math.inf, "[)")


def finite(name: str, value: object) -> float:
    return number(name, value, -math.inf, math.inf, "()")


def choice(name: str, value: object, choices: Collection[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise InputError("bad_choice", name=name, value=value, choices=list(choices))
    return value


def rounds(value: object) -> int:
    return integer("rounds", value, 0, MAX_ROUNDS)


def seed(value: object) -> int:
    return integer("seed", value, 0, 2**32 - 1)
