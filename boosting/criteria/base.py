"""What makes a split good.

A criterion gives each row a few numbers, its *channels*, and scores a cut from their sums on the
left and over the whole node. Channels are first scaled to whole numbers that total
less than 2⁵³. Every sum of them is then exact, in any order, so cuts that part the rows alike tie
exactly, and "the node minus its left side" loses nothing.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar

from boosting.arrays import Floats, Ints, Labels, Units
from boosting.quick import WHOLE
from boosting.tree import Contents, NodeType, Splits

Sums = Sequence[Any] | Floats
"""One entry a channel: a number, an array that broadcasts over the candidate cuts, or `Counts`."""

FULL = 2.0**52
TINY = 1e-30  # Keeps an empty side from dividing by zero, and vanishes beside any whole number.


def rounded_up(weights: Floats, unit: float) -> Units:
    """Weights in whole units, with at least one each so that no row vanishes."""
    whole = (weights * (1 / unit)).astype(WHOLE)
    whole += 1
    return whole


class Counts:
    """How many rows lie left of each cut, and in its node.

    They recur from tree to tree, so a criterion leaves here the `terms` that they give under its `limits`.
    """

    def __init__(self, left: Floats, total: Floats | float) -> None:
        self.left, self.total = left, total
        self.limits: tuple[float, ...] = ()
        self.terms: tuple[Any, ...] = ()


class Criterion(ABC):
    node_type: ClassVar[NodeType]
    channels: Sequence[Units | None]
    """None stands for a channel of ones, which a search counts instead of summing."""
    ends_with_weights = False
    """Whether the last channel is positive in every row, so that it shows where there are rows."""
    unit: float
    """Turns a gain in whole units into a true one."""
    negligible: float
    """A gain under this may be mere rounding, so the node is checked for purity."""

    @abstractmethod
    def targets(self, rows: Ints) -> Labels:
        """What each row would like its leaf to say. A node is pure when these are all the same."""

    @abstractmethod
    def gain(self, left: Sums, total: Sums) -> Floats:
        """The gain of each cut, or -inf if it is not allowed. May overwrite `left[0]`."""

    @abstractmethod
    def slack(self, gain: float, rows: Ints) -> float:
        """How far under a node's best gain another still ties: at most TOLERANCE · gain + `negligible`."""

    @abstractmethod
    def contents(self, leaves: Ints, rows: Ints | None, splits: Splits, counts: list[int]) -> Contents:
        """What the nodes hold, given the leaf that each of `rows` reaches and each node's count."""
