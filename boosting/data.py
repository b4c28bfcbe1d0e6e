"""Checks on data. Each returns read-only copies, so a run never shares memory with its caller."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from boosting.arrays import Floats, Ints, Labels, Mask, distinct, frozen
from boosting.errors import InputError

MAX_CLASSES = 256
MAX_MAGNITUDE = 1e100
"""The limit on targets and weights, under which a weighted squared loss stays finite."""


def column_names(X: object) -> tuple[str, ...] | None:
    """The names of a DataFrame's columns, if they are all words."""
    names = tuple(getattr(X, "columns", ()))
    return names if names and all(isinstance(name, str) for name in names) else None


def features(X: ArrayLike, n_features: int | None = None, names: tuple[str, ...] | None = None) -> Floats:
    """X as (rows, features), column by column in memory. NaN is a missing value; a flat X is one feature."""
    if names and column_names(X) not in (None, names):
        raise InputError("needs", option="X", requirement=f"the columns {list(names)}, in that order")
    table = _numbers("X", X)
    if table.ndim == 1:
        table = table[:, None]
    if table.ndim != 2:
        raise InputError("bad_shape", name="X", expected="a table of rows and features", shape=table.shape)
    if n_features is None and table.size == 0:
        raise InputError("empty")
    if n_features is not None and table.shape[1] != n_features:
        raise InputError("feature_mismatch", expected=n_features, found=table.shape[1])
    _refuse(np.isinf(table), "not_finite", name="X")
    return frozen(table)


def targets(y: ArrayLike, n_rows: int, name: str = "y") -> Floats:
    """One finite number a row."""
    values = _column(name, _numbers(name, y), n_rows)
    _refuse(~np.isfinite(values), "not_finite", name=name)
    _refuse(np.abs(values) > MAX_MAGNITUDE, "too_large", name=name, limit=MAX_MAGNITUDE)
    return frozen(values)


def weights(sample_weight: ArrayLike | None, n_rows: int) -> Floats:
    """One weight a row: ones, unless given."""
    if sample_weight is None:
        return frozen(np.ones(n_rows))
    values = targets(sample_weight, n_rows, "sample_weight")
    _refuse(values < 0, "negative_weight")
    if not values.any():
        raise InputError("zero_weights")
    return values


def active_rows(weights: Floats) -> Ints | None:
    """The rows that take part in a fit, which are those with weight; None if all do."""
    return None if weights.all() else np.flatnonzero(weights)


def classes(y: ArrayLike, weights: Floats) -> tuple[Labels, Ints]:
    """The sorted classes, and each row's index among them.

    A label seen only on rows of weight 0 is no class. Those rows take no part, and get index 0.
    """
    labels = _labels(y, len(weights))
    try:
        found, codes = distinct(labels)
    except TypeError:
        raise InputError("mixed_labels") from None
    present = np.bincount(codes, weights) > 0
    found, codes = found[present], (present * (np.cumsum(present) - 1)).take(codes)
    if len(found) == 1:
        raise InputError("one_class", label=found.tolist()[0])
    if len(found) > MAX_CLASSES:
        raise InputError("too_many_classes", found=len(found), limit=MAX_CLASSES)
    return frozen(found), frozen(codes)


def looks_like_classes(y: ArrayLike, n_rows: int) -> bool:
    """Whether y is not numbers, or has two values, or is at most 20 whole numbers of which some repeat."""
    labels = np.array(_labels(y, n_rows).tolist())
    if labels.dtype.kind not in "iuf":
        return True
    values = np.unique(labels)
    return len(values) == 2 or (1 < len(values) <= min(20, n_rows - 1) and not (values % 1).any())


def encode(y: ArrayLike, classes: Labels, n_rows: int) -> Ints:
    """Each label's index among known classes."""
    index = {label: code for code, label in enumerate(classes.tolist())}
    try:
        return np.array([index[label] for label in _labels(y, n_rows).tolist()], dtype=np.intp)
    except KeyError as error:
        raise InputError("unknown_label", label=error.args[0], classes=list(index)) from None


def _labels(y: ArrayLike, n_rows: int) -> Labels:
    try:
        labels = np.array(y, subok=isinstance(y, np.ma.MaskedArray))
    except ValueError:
        raise InputError("mixed_labels") from None
    labels = _column("y", labels, n_rows)
    # NumPy turns [1, "a", nan] into three words, so look at what the caller gave.
    words = labels.dtype.kind in "SU" and not isinstance(y, np.ndarray)
    given = np.asarray(y, dtype=object).ravel() if words else labels
    _refuse(_missing(given), "not_finite", name="y")
    if given.dtype.kind in "fO":
        _refuse((given == np.inf) | (given == -np.inf), "not_finite", name="y")
    if given.dtype.kind == "O" and len({isinstance(label, str | bytes) for label in given}) > 1:
        raise InputError("mixed_labels")
    return np.asarray(labels)


def _missing(values: Labels) -> Mask:
    """Where there is no value, however that is written: NaN, NaT, None, pandas.NA or a mask."""
    plain = np.asarray(values)
    gaps = np.vectorize(_is_missing, [bool])(plain) if plain.dtype.kind == "O" else plain != plain
    return gaps | np.ma.getmask(values)  # type: ignore[no-any-return]


def _is_missing(value: Any) -> bool:
    try:
        return value is None or bool(value != value)
    except TypeError:  # pandas.NA is neither equal nor unequal to itself.
        return True


def _numbers(name: str, values: ArrayLike) -> Floats:
    """Floats, with NaN where a value is missing. Dates are refused: as numbers, they depend on their unit."""
    try:
        given = np.asanyarray(values)
        if given.dtype.kind == "O" or np.ma.is_masked(given):
            given = np.where(_missing(given), np.nan, given)
        if given.dtype.kind not in "cmM":
            with np.errstate(over="ignore"):
                return np.array(given, dtype=np.float64, order="F")
    except (TypeError, ValueError, OverflowError):
        pass
    raise InputError("not_numeric", name=name)


def _column(name: str, values: Labels, n_rows: int) -> Labels:
    if values.ndim == 0 or values.shape[1:] not in ((), (1,)):
        raise InputError("bad_shape", name=name, expected="one value a row", shape=values.shape)
    if len(values) != n_rows:
        raise InputError("length_mismatch", name=name, rows=n_rows, length=len(values))
    return values.ravel()


def _refuse(bad: Mask, code: str, **details: Any) -> None:
    if bad.any():
        raise InputError(code, row=int(bad.nonzero()[0][0]), **details)
