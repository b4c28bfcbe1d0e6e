"""The open nodes of a growing tree, laid out so that their cuts are scored together."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

from boosting.arrays import Floats, Ints
from boosting.criteria import Criterion

Cut = tuple[int, int, int, Ints, Ints]
"""A column, the nearest code on each side, and the rows on each side."""

Chosen = list[tuple[int, int, float]]
"""The nodes to cut, from left to right, each with its chosen candidate and that cut's gain."""


class Level(ABC):
    """A node's candidate cuts are numbered column by column, and by rising threshold within a column."""

    rows: list[Ints]
    """The rows of each node."""

    @abstractmethod
    def gains(self, criterion: Criterion) -> Iterable[Floats]:
        """For each node in turn, each candidate's gain or -inf. The next node's may overwrite them."""

    @abstractmethod
    def cut(self, node: int, candidate: int) -> Cut: ...

    @abstractmethod
    def descend(self, criterion: Criterion, chosen: Chosen, children: list[Ints]) -> "Level":
        """The next level, given its nodes' rows. This may overwrite the `rows` of this level."""
