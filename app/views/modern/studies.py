"""The lesson's settings, and the tree that its screens examine."""

from __future__ import annotations

from typing import Any

import numpy as np
import param

from boosting import GradientState, datasets
from boosting.arrays import Floats
from boosting.grow import GROWTHS

from ... import digits
from ...gradient_lab import Comparison, GradientScene, GradientSettings, variants
from ...lesson import Progress
from ...scene import AnyScene
from ...settings import choice
from ..gradient.diagram import parents

_ROUNDING = 1e-11


class ModernSettings(GradientSettings):
    data = choice("moons", "circles", "xor", "spiral", "sine", "surface", "rent")
    size = param.Integer(100)
    noise = param.Number(0.25)
    flips = param.Number(0.0, precedence=0)
    depth = param.Integer(3)
    rate = param.Number(0.3)
    newton = param.Boolean(True)
    l2 = param.Number(1.0, bounds=(0, 1000), softbounds=(0, 20), step=0.1)
    gain = param.Number(0.0, bounds=(0, 1e6), softbounds=(0, 10), step=0.05)
    child = param.Number(0.0, bounds=(0, 1000), softbounds=(0, 10), step=0.1)
    histogram = param.Boolean(True)
    bins = param.Integer(16, bounds=(2, 256), softbounds=(2, 64))
    growth = choice(*GROWTHS)
    leaves = param.Integer(8, bounds=(2, 64), softbounds=(2, 32))

    @property
    def learner(self) -> str:
        return "tree"

    def grown(self, growth: str) -> dict[str, Any]:
        """A leaf-wise tree is held to a number of leaves, and not to a depth."""
        depth, leaves = (None, self.leaves) if growth == "leafwise" else (self.depth, None)
        return {"growth": growth, "max_depth": depth, "max_leaves": leaves}

    def options(self) -> dict[str, Any]:
        return super().options() | {
            "loss": "log" if self.data in datasets.CLASSES else "squared",
            "newton": self.newton,
            "l2": self.l2,
            "min_gain": self.gain,
            "min_child_weight": self.child,
            "max_bins": self.bins if self.histogram else None,
            **self.grown(self.growth),
        }

    def idle(self) -> set[str]:
        return super().idle() | (set() if self.histogram else {"bins"})


def three_growths(settings: ModernSettings, progress: Progress) -> Comparison:
    options = {growth: settings.grown(growth) for growth in GROWTHS}
    return variants(settings, settings.dataset(), None, progress, options, settings.growth)


def examined(scene: GradientScene) -> GradientState:
    """This round or, before any, the first."""
    return scene.study.run.at(max(scene.round, 1))


def tree_name(scene: AnyScene) -> str:
    return scene.t("modern.tree", m=scene.round) if scene.round else scene.t("modern.first_tree")


def curvatures(state: GradientState) -> Floats:
    """Σh at each node, which a tree keeps only if it was split by second order."""
    tree = state.trees[0]
    sums = np.bincount(tree.apply(state.run.X), state.hessians_before, len(tree.feature)).astype(float)
    for node, parent in reversed(list(enumerate(parents(tree)))[1:]):
        sums[parent] += sums[node]
    return sums


def brief(value: float, places: int = 2) -> str:
    """For sums whose terms can cancel exactly."""
    return digits.fixed(0 if abs(value) < _ROUNDING else value, places if abs(value) < 1000 else 0)
