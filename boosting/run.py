"""What all finished fits have in common."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import cached_property, wraps
from typing import Any, Generic, ParamSpec, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from boosting import data, options
from boosting.arrays import Floats, Frozen, Labels, frozen
from boosting.errors import InputError
from boosting.model import Model
from boosting.scores import winners
from boosting.stop import Stop
from boosting.tree import LEAF, Stump, Tree

_REPR_ROUNDS = 12


@dataclass(frozen=True, eq=False, repr=False)
class Run(Frozen, ABC):
    """A finished, immutable fit. Moving between its rounds never refits."""

    model: Model
    classes: Labels | None
    """The sorted labels; None in regression."""
    sample_weight: Floats
    seed: int
    stop: Stop | None
    options: Mapping[str, Any] = field(default_factory=dict, kw_only=True)
    """The arguments that the fit was given, other than X, y, `sample_weight` and `on_round`."""
    columns: tuple[str, ...] | None = field(default=None, kw_only=True)
    """The names of the features, if X had them, as a DataFrame does."""

    @property
    def X(self) -> Floats:
        return self.model.X

    @property
    def rounds(self) -> int:
        """The rounds completed."""
        return len(self.model.terms)

    @cached_property
    def trees(self) -> tuple[Any, ...]:
        """One entry a round: its `Tree`, or under softmax a tuple of one tree a class."""
        return tuple(term.trees if len(term.trees) > 1 else term.trees[0] for term in self.model.terms)

    @abstractmethod
    def at(self, m: int) -> "State[Any]":
        """The state after round m, for m from 0 to `rounds`."""

    def decision_function(self, X: ArrayLike, rounds: int | None = None) -> Floats:
        """The scores of X after `rounds` rounds, or after all."""
        m = self._checked(rounds)
        return self._scaled(self.model.scores(self._features(X), m), m)

    def staged_scores(self, X: ArrayLike) -> Iterator[Floats]:
        """The scores of X after each round, from round 0."""
        staged = self.model.staged(self._features(X))
        return (self._scaled(scores, m) for m, scores in enumerate(staged))

    def predict(self, X: ArrayLike, rounds: int | None = None) -> Labels:
        """Numbers, or the caller's own labels. A tied vote goes to the first of the tied classes."""
        scores = self.decision_function(X, rounds)
        return scores if self.classes is None else self.classes[winners(scores)]

    def predict_proba(self, X: ArrayLike, rounds: int | None = None) -> Floats:
        """The probability of each of `classes`, as (rows, classes)."""
        if self.classes is None:
            raise InputError("no_probabilities")
        return self._probabilities(self.decision_function(X, rounds))

    def importances(self, rounds: int | None = None) -> Floats:
        """Each feature's share of the gain of all splits; zeros if nothing was gained."""
        gains = np.zeros(self.X.shape[1])
        for m, term in enumerate(self.model.terms[: self._checked(rounds)]):
            for tree in term.trees:
                inner = tree.feature != LEAF
                np.add.at(gains, tree.feature[inner], self._say(m) * tree.gain[inner])
        return gains / gains.sum() if gains.any() else gains

    def __repr__(self) -> str:
        first, last = _REPR_ROUNDS // 2, self.rounds + 1 - _REPR_ROUNDS // 2
        shown = [m for m in range(1, self.rounds + 1) if m <= first or m >= last]
        rows = [{"round": m, **self.at(m).summary()} for m in shown]
        lines = _table(rows) if rows else []
        if len(shown) < self.rounds:
            lines.insert(first + 1, "  ...")
        title = "{}: {} rounds on {} rows x {} features".format(
            type(self).__name__, self.rounds, *self.X.shape
        )
        return "\n".join([title, *lines, *([str(self.stop)] if self.stop else [])])

    def _features(self, X: ArrayLike) -> Floats:
        return data.features(X, self.X.shape[1], self.columns)

    def _checked(self, rounds: int | None) -> int:
        return self.rounds if rounds is None else options.integer("round", rounds, 0, self.rounds)

    def _scaled(self, total: Floats, rounds: int) -> Floats:
        """Scores, from the sum of the first `rounds` terms."""
        return total

    def _say(self, index: int) -> float:
        """How much the gains of term `index` count toward importance."""
        return 1.0

    @abstractmethod
    def _probabilities(self, scores: Floats) -> Floats: ...


def _table(rows: list[dict[str, Any]]) -> list[str]:
    def text(value: Any) -> str:
        return "-" if value is None else f"{value:.4g}" if isinstance(value, float) else str(value)

    cells = [list(rows[0]), *([text(value) for value in row.values()] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return ["  ".join(map(str.rjust, line, widths)) for line in cells]


RunT = TypeVar("RunT", bound=Run)
_Arguments = ParamSpec("_Arguments")


def keeps_options(fit: Callable[_Arguments, RunT]) -> Callable[_Arguments, RunT]:
    """Have a fit's run remember its options, so that it can be made again, and the names of X's columns."""
    names = list(inspect.signature(fit).parameters)

    @wraps(fit)
    def fit_and_keep(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> RunT:
        given = dict(zip(names, args, strict=False)) | kwargs
        run = fit(*args, **kwargs)
        kept = {
            name: deepcopy(option) if isinstance(option, dict | list | tuple) else option
            for name, option in given.items()
            if name not in ("X", "y", "sample_weight", "on_round")
        }
        return replace(run, options=kept, columns=data.column_names(given["X"]))

    return fit_and_keep


@dataclass(frozen=True, eq=False, repr=False)
class State(Frozen, ABC, Generic[RunT]):
    """A run after one round. Arrays are read-only, and computed when first asked for.

    `*_before` is what the round was fitted to; at round 0 it is the same as after.
    """

    run: RunT
    round: int

    @property
    def trees(self) -> tuple[Tree, ...]:
        """This round's trees: one, or one a class under softmax, or none at round 0."""
        return self.run.model.terms[self.round - 1].trees if self.round else ()

    @property
    def tree(self) -> Tree | None:
        """This round's tree, if it has just one."""
        return self.trees[0] if len(self.trees) == 1 else None

    @property
    def stump(self) -> Stump | None:
        """This round's tree, if it is a stump or a constant."""
        if self.tree is None:
            return None
        return self.tree.as_stump(self.run.classes if self.tree.value.dtype.kind == "i" else None)

    @cached_property
    def scores(self) -> Floats:
        return frozen(self.run._scaled(self._totals[1], self.round))

    @cached_property
    def scores_before(self) -> Floats:
        return frozen(self.run._scaled(self._totals[0], max(self.round - 1, 0)))

    def summary(self) -> dict[str, Any]:
        """The round as one row of a table."""
        stump = self.stump or Stump(None, None, None, None)
        return {"feature": stump.feature, "threshold": stump.threshold, **self._figures()}

    def __repr__(self) -> str:
        fields = "".join(f", {name}={value!r}" for name, value in self.summary().items())
        return f"{type(self).__name__}(round={self.round}{fields})"

    @cached_property
    def _totals(self) -> tuple[Floats, Floats]:
        return self.run.model.training_scores(self.round)

    @abstractmethod
    def _figures(self) -> Mapping[str, float | None]: ...
