"""The open nodes of a growing tree, laid out so that all their cuts are scored at once."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from boosting.arrays import Floats, Ints
from boosting.criteria import Criterion

Parts = tuple[Ints, Ints]
"""The rows on the left of a cut, and on its right."""


class Level(ABC):
    """Candidate cuts form a table of (columns, positions), in which each node has a span of positions."""

    criterion: Criterion
    rows: Sequence[Ints]
    """The rows of each node."""
    bounds: Sequence[int]
    """Node i has the positions from bounds[i] up to bounds[i + 1]."""
    starts: Ints
    """The same without the last, as an array."""

    @abstractmethod
    def gains(self) -> Floats:
        """The gain of a cut after each position, or -inf. The next call may overwrite it."""

    @abstractmethod
    def cut(self, node: int, column: int, offset: int) -> tuple[Parts, int, int]:
        """A node's rows, parted after position `offset` of its span, and the nearest code on each side."""

    @abstractmethod
    def descend(self, cuts: dict[int, Parts]) -> "Level":
        """The next level: the left children of the nodes that were cut, then their right children.

        This may overwrite the `rows` of this level.
        """
