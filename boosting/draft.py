"""A tree in the making: its splits so far, which can be pruned, and at last packed."""

import heapq
from collections.abc import Set
from itertools import count

import numpy as np

from boosting.arrays import TOLERANCE, Ints
from boosting.columns import Column, Test
from boosting.criteria import Criterion
from boosting.level import Chosen, Level
from boosting.quick import INDEX, number_groups
from boosting.tree import Splits, Tree


class Draft:
    """Nodes are numbered level by level, from the left."""

    def __init__(self, n_rows: int, n_grown_on: int) -> None:
        self.counts = [n_grown_on]
        self.splits: Splits = {}
        self.leaves = np.zeros(n_rows, INDEX)
        """The leaf of each row that the tree is grown on, once it has reached one."""

    def split(self, level: Level, chosen: Chosen, columns: list[Column]) -> list[Ints]:
        """Cut the lowest level's chosen nodes, and return their children's rows. The rest become leaves."""
        child = len(self.counts)
        first = child - len(level.rows)
        children: list[Ints] = []
        for node, candidate, gain in chosen:
            index, low, high, left, right = level.cut(node, candidate)
            feature, threshold, missing_left = columns[index].test(low, high, left, right)
            self.splits[first + node] = feature, threshold, missing_left, gain, child
            children.append(left)
            children.append(right)
            self.counts.append(len(left))
            self.counts.append(len(right))
            child += 2
        if len(chosen) < len(level.rows):
            for node, rows in enumerate(level.rows, first):
                if node not in self.splits:
                    self.leaves[rows] = node
        return children

    def close(self, children: list[Ints]) -> None:
        """Make leaves of the lowest level, which has these rows."""
        number_groups(children, len(self.counts) - len(children), self.leaves)

    def share(self, test: Test, n_nodes: int) -> None:
        """Give the latest splits all the same test."""
        for node in list(self.splits)[-n_nodes:]:
            self.splits[node] = test + self.splits[node][3:]

    def within_budget(self, level: Level, chosen: Chosen, max_leaves: int) -> Chosen:
        """The cuts that `best_first` makes so far. More growth can only push the others later still."""
        first = len(self.counts) - len(level.rows)
        made = self.best_first(max_leaves, {first + node: gain for node, _, gain in chosen})
        return [choice for choice in chosen if first + choice[0] in made]

    def best_first(self, max_leaves: int, offers: dict[int, float]) -> set[int]:
        """The nodes split by always splitting the leaf that gains most, until there are `max_leaves`.

        `offers` are the gains of leaves that could be split.
        """
        gains = {node: self._gain(node) for node in self.splits} | offers
        arrival, made = count(), set[int]()
        waiting = [(0.0, next(arrival), 0)] if gains else []
        while waiting and len(made) < max_leaves - 1:
            made.add(node := heapq.heappop(waiting)[2])
            for child in self._children(node) if node in self.splits else ():
                if child in gains:
                    heapq.heappush(waiting, (-gains[child], next(arrival), child))
        return made

    def strong(self, min_gain: float, by_level: bool) -> set[int]:
        """The splits that gain at least `min_gain`, or have such a split below them.

        The levels of a symmetric tree stand or fall whole, by their total gain.
        """
        inner, kept = list(self.splits), set[int]()
        levels = range(len(inner).bit_length())
        groups = [inner[2**d - 1 : 2 ** (d + 1) - 1] for d in levels] if by_level else [[n] for n in inner]
        for group in reversed(groups):
            needed = not kept.isdisjoint(self._children(group[0]))
            if needed or sum(map(self._gain, group)) >= min_gain * (1 - TOLERANCE):
                kept.update(group)
        return kept

    def prune(self, kept: Set[int]) -> None:
        """Take back all other splits, and number the remaining nodes afresh."""
        numbers, splits, counts = [0] * len(self.counts), Splits(), self.counts[:1]
        for node, (feature, threshold, missing_left, gain, left) in self.splits.items():
            if node in kept:
                numbers[left], numbers[left + 1] = len(counts), len(counts) + 1
                splits[numbers[node]] = feature, threshold, missing_left, gain, len(counts)
                counts += self.counts[left : left + 2]
            else:
                numbers[left] = numbers[left + 1] = numbers[node]
        self.splits, self.counts, self.leaves = splits, counts, np.take(numbers, self.leaves)

    def finish(self, criterion: Criterion, rows: Ints | None) -> Tree:
        """The tree, given that it was grown on `rows`, or on all."""
        leaves = self.leaves if rows is None else self.leaves.take(rows)
        contents = criterion.contents(leaves, rows, self.splits, self.counts)
        return Tree(criterion.node_type.nodes(self.splits, self.counts, contents))

    def _gain(self, node: int) -> float:
        return self.splits[node][3]

    def _children(self, node: int) -> tuple[int, int]:
        left = self.splits[node][4]
        return left, left + 1
