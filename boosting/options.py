"""Checks on the options of a fit. Each returns the value as a plain Python one."""

import math
from collections.abc import Collection
from contextlib import suppress
from numbers import Integral, Real

import numpy as np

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
    x = math.nan
    if isinstance(value, Real) and not isinstance(value, bool):
        with suppress(OverflowError):
            x = float(value)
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


def flag(name: str, value: object) -> bool:
    if not isinstance(value, Integral | np.bool_) or value not in (False, True):
        raise InputError("bad_choice", name=name, value=value, choices=[False, True])
    return bool(value)


def choice(name: str, value: object, choices: Collection[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise InputError("bad_choice", name=name, value=value, choices=list(choices))
    return value


def keep(record: object, **checked: object) -> None:
    """Give a frozen dataclass the checked forms of its fields, so that a float32, say, cannot spread."""
    vars(record).update(checked)


def rounds(value: object) -> int:
    return integer("rounds", value, 0, MAX_ROUNDS)


def seed(value: object) -> int:
    return integer("seed", value, 0, 2**32 - 1)
