"""The open nodes of a growing tree, laid out so that all their cuts are scored at once."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from boosting.arrays import Floats, Ints
from boosting.criteria import Criterion


class Parts(NamedTuple):
    """The rows on each side of a cut, and the nearest code on each side."""

    left: Ints
    right: Ints
    low: int
    high: int


class Level(ABC):
    """Candidate cuts form a table of (columns, positions), in which each node has a span of positions."""

    criterion: Criterion
    rows: Sequence[Ints]
    """The rows of each node."""
    bounds: list[int]
    """Node i has the positions from bounds[i] up to bounds[i + 1]."""
    totals: Sequence[Sequence[float]]
    """Each node's sum of each channel."""

    @abstractmethod
    def gains(self) -> Floats:
        """The gain of cutting after each position; -inf where there is no such cut."""

    @abstractmethod
    def cut(self, node: int, column: int, offset: int) -> Parts:
        """Part a node's rows after the position `offset` of its span."""

    @abstractmethod
    def descend(self, cuts: dict[int, Parts]) -> "Level":
        """The next level: the left children of the nodes that were cut, then their right children."""
