"""An exact search along a line, for the minimum of a convex function."""

import math
from collections.abc import Callable

_MAX_STEPS = 500


def minimum(derivatives: Callable[[float], tuple[float, float]], start: float = 0.0) -> float:
    """Where the slope is zero, given x -> (slope, curvature). Newton's method, kept inside a bracket."""
    low, high, x, last_move = -math.inf, math.inf, start, math.inf
    for _ in range(_MAX_STEPS):
        slope, curvature = derivatives(x)
        if slope == 0:
            break
        low, high = (x, high) if slope < 0 else (low, x)
        move, reach = -slope / curvature if curvature > 0 else math.inf, 1 + abs(x)
        if abs(move) <= 1e-15 * abs(x):
            break
        if high - low == math.inf:
            move = math.copysign(min(abs(move), reach), -slope)
        elif not low < x + move < high or abs(move) > last_move / 2:
            move = low / 2 + high / 2 - x
        if not low < x + move < high:
            break
        x, last_move = x + move, abs(move)
    return x
