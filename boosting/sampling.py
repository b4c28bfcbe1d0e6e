"""Random draws, each a pure function of (seed, round, attempt) so that it can be made again.

They use PCG64's raw bits, a stream that NumPy guarantees never to change.
"""

import numpy as np

from boosting.arrays import Floats, Ints

_DRAW, _ROWS, _FEATURES = range(3)


def _uniform(n: int, *key: int) -> Floats:
    return (np.random.PCG64(key).random_raw(n) >> np.uint64(11)) * 2.0**-53


def draw_counts(weights: Floats, n: int, seed: int, round: int, attempt: int = 0) -> Ints:
    """How often each row comes up in `n` draws with replacement, with chances in proportion to `weights`."""
    running = np.cumsum(weights)
    darts = np.sort(_uniform(n, seed, round, attempt, _DRAW))
    counts: Ints = np.diff(np.searchsorted(darts, running / running[-1]), prepend=0)
    return counts


def _subset(items: Ints, share: float, *key: int) -> Ints:
    size = max(1, int(share * len(items) + 1e-9))
    luck = _uniform(len(items), *key)
    return items[luck <= np.partition(luck, size - 1)[size - 1]]  # type: ignore[no-any-return]


def row_subset(weights: Floats, share: float, seed: int, round: int) -> Ints:
    """A share of the rows that have weight, in order."""
    rows = np.flatnonzero(weights)
    return rows if share == 1 else _subset(rows, share, seed, round, 0, _ROWS)


def feature_subset(n_features: int, share: float, seed: int, round: int) -> Ints | None:
    """A share of the features, in order; None for all."""
    return None if share == 1 else _subset(np.arange(n_features), share, seed, round, 0, _FEATURES)
