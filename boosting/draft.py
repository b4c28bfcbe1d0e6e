"""A tree in the making: linked nodes that can be split, pruned, and at last flattened."""

import heapq
import math
from collections.abc import Sequence
from itertools import count

import numpy as np

from boosting.arrays import TOLERANCE, Ints
from boosting.criteria import Criterion, Family
from boosting.tree import LEAF, NodeType, Tree

Test = tuple[int, float, bool]
"""A feature, a threshold, and whether missing values go left."""

_NO_TEST: Test = (LEAF, math.nan, False)
_NO_ROWS = np.empty(0, np.intp)


class Node:
    """Only leaves hold rows, so a draft needs no more memory however deep it grows."""

    __slots__ = ("children", "count", "gain", "rows", "test")

    def __init__(self, rows: Ints) -> None:
        self.rows, self.count, self.test, self.gain = rows, len(rows), _NO_TEST, 0.0
        self.children: Sequence[Node] = ()

    def split(self, test: Test, gain: float, left: Ints, right: Ints) -> None:
        self.rows, self.test, self.gain, self.children = _NO_ROWS, test, gain, (Node(left), Node(right))

    def collapse(self) -> None:
        """Become a leaf again, and take back every split below."""
        below = self.walk()
        self.rows = np.concatenate([node.rows for node in below])
        for node in below:
            node.test, node.gain, node.children = _NO_TEST, 0.0, ()

    def walk(self) -> list["Node"]:
        """This node and those below it, level by level and from the left."""
        nodes = [self]
        for node in nodes:
            nodes += node.children
        return nodes


def keep_best_first(root: Node, max_leaves: int) -> None:
    """Keep the splits made by always splitting the leaf that gains most, until there are `max_leaves`.

    More growth can only push a split later in that order, so this is sound on a part-grown tree too.
    """
    arrival = count()
    waiting = [(0.0, next(arrival), root)] if root.children else []
    for _ in range(max_leaves - 1):
        if not waiting:
            break
        for child in heapq.heappop(waiting)[2].children:
            if child.children:
                heapq.heappush(waiting, (-child.gain, next(arrival), child))
    for *_rank, node in waiting:
        node.collapse()


def drop_weak_splits(root: Node, min_gain: float, by_level: bool) -> None:
    """Undo splits that gain less than `min_gain`, from the leaves up: one with a split below it stays.

    The levels of a symmetric tree stand or fall whole, by their total gain.
    """
    inner = [node for node in root.walk() if node.children]
    levels = range(len(inner).bit_length())
    groups = [inner[2**d - 1 : 2 ** (d + 1) - 1] for d in levels] if by_level else [[node] for node in inner]
    for group in reversed(groups):
        lowest = not any(child.children for child in group[0].children)
        if lowest and sum(node.gain for node in group) < min_gain * (1 - TOLERANCE):
            for node in group:
                node.collapse()


def flatten(root: Node, criterion: Criterion, n_rows: int, rows: Ints | None) -> tuple[Tree, Ints]:
    """The finished tree, and the leaf of each row that it was grown on: `rows`, or all."""
    leaves, place = np.empty(n_rows, np.intp), NodeType.pack_place
    places, counts, left = [], [], 1
    family: Family = []
    for index, node in enumerate(root.walk()):
        counts.append(node.count)
        feature, threshold, missing_left = node.test
        if node.children:
            family.append((index, left, left + 1))
            places.append(place(feature, threshold, missing_left, node.gain, left, left + 1, node.count))
            left += 2
        else:
            leaves[node.rows] = index
            places.append(place(feature, threshold, missing_left, 0.0, LEAF, LEAF, node.count))
    if rows is not None:
        leaves = leaves.take(rows)
    return Tree(criterion.node_type.nodes(places, criterion.contents(leaves, rows, family, counts))), leaves
