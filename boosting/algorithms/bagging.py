"""Bagging (Breiman 1996)."""

from boosting.bagging_parts import Crowd, TreeLearner


def bag(f: Crowd, learner: TreeLearner, M: int) -> None:
    """Bagging: M trees, none of which depends on another."""
    for m in range(1, M + 1):
        # (1) Draw N rows with replacement. About 37% of the rows are left out.
        counts = learner.draw(m)

        # (2) Fit a tree T to the draw.
        T = learner.fit(m, counts)

        # (3) Give it an equal say: f is the trees' vote, or their average.
        f.add(T)

        # (4) Test it on the rows that it never saw, for the out-of-bag error.
        f.test_out_of_bag(T, unseen=counts == 0)
