"""The one error that bad input raises."""

from functools import partial
from typing import Any

MESSAGES = {
    "not_numeric": "{name} must hold numbers only.",
    "bad_shape": "{name} must be {expected}, but its shape is {shape}.",
    "empty": "X needs at least one row and one feature.",
    "not_finite": "{name} is missing or infinite in row {row} (counting from 0).",
    "too_large": "{name} is beyond ±{limit:g} in row {row} (counting from 0). Rescale it.",
    "length_mismatch": "X has {rows} rows but {name} has {length}.",
    "feature_mismatch": "The run was fitted to {expected} features, but X has {found}.",
    "mixed_labels": "The labels in y are of kinds that cannot be sorted together, such as numbers and words.",
    "one_class": "y holds only one class, {label!r}. Classification needs at least two.",
    "too_many_classes": "y holds {found} classes and the limit is {limit}. Is it a number to be predicted?",
    "two_classes_only": "{what} needs two classes, but there are {found}.",
    "unknown_label": "{label!r} is not one of the classes {classes}.",
    "negative_weight": "sample_weight is negative in row {row} (counting from 0).",
    "zero_weights": "Every sample_weight is zero.",
    "out_of_range": "{name} must be a number in {interval}, not {value!r}.",
    "bad_integer": "{name} must be a whole number from {low} to {high}, not {value!r}.",
    "bad_choice": "{name} must be one of {choices}, not {value!r}.",
    "bad_stump": "The stump chosen for round {round} needs a feature and a threshold, or else one label.",
    "needs": "{option} needs {requirement}.",
    "no_probabilities": "A regression run has no class probabilities.",
    "diverged": "The fit left the range of floating point in round {round}. Lower the learning rate.",
}


class InputError(ValueError):
    """Bad input. `code` is a stable key of `MESSAGES`, and `details` fills its blanks."""

    def __init__(self, code: str, **details: Any) -> None:
        super().__init__(MESSAGES[code].format(**details))
        self.code = code
        self.details = details

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(InputError, self.code, **self.details), ()
