"""Rules that take splits back. Each works in place on a tree's list of questions, parents first."""

import heapq

from boosting.arrays import TOLERANCE
from boosting.tree import LEAF, NO_QUESTION, Question


def _gain(question: Question) -> float:
    return question[3]


def _children(question: Question) -> tuple[int, ...]:
    return () if question[0] == LEAF else question[4:]


def keep_best_first(questions: list[Question], max_leaves: int) -> None:
    """Keep the splits made by always splitting the leaf that gains most, until there are `max_leaves`.

    More growth can only push a split later in that order, so this is sound on a part-grown tree too.
    """
    waiting = [(0.0, 0)] if _children(questions[0]) else []
    for _ in range(max_leaves - 1):
        if not waiting:
            break
        for child in _children(questions[heapq.heappop(waiting)[1]]):
            if _children(questions[child]):
                heapq.heappush(waiting, (-_gain(questions[child]), child))
    dropped = [node for _, node in waiting]
    for node in dropped:
        dropped.extend(_children(questions[node]))
        questions[node] = NO_QUESTION


def drop_weak_splits(questions: list[Question], min_gain: float) -> None:
    """Undo splits that gain less than `min_gain`, from the leaves up: one with a split below it stays."""
    for node in reversed(range(len(questions))):
        question = questions[node]
        lowest = not any(_children(questions[child]) for child in _children(question))
        if lowest and _gain(question) < min_gain * (1 - TOLERANCE):
            questions[node] = NO_QUESTION


def drop_weak_levels(questions: list[Question], min_gain: float) -> None:
    """The same for a symmetric tree, whose levels stand or fall whole, by their total gain."""
    end = len(questions) // 2
    while end and sum(map(_gain, questions[end // 2 : end])) < min_gain * (1 - TOLERANCE):
        questions[end // 2 : end] = [NO_QUESTION] * (end - end // 2)
        end //= 2


def compact(questions: list[Question], before: list[Question]) -> tuple[list[int], list[int]]:
    """The nodes that pruning left, and for every node of `before` the index among them of its heir."""
    kept, heirs = [0], [0] * len(questions)
    for node, question in enumerate(before):
        for child in _children(question):
            heirs[child] = heirs[node]
            if kept[heirs[node]] == node and _children(questions[node]):
                heirs[child] = len(kept)
                kept.append(child)
    return kept, heirs
