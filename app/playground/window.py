"""Which slice of the data is on screen: the axes, the values of the other features, and the rows drawn."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from boosting.arrays import Floats, Ints

from ..axis import Axis
from ..scene import per_study
from ..views.names import OwnColumn, category_of
from ..views.regions import Plane
from .study import PlayScene, PlayStudy

MOST_DRAWN = 2000


def source_of(name: str) -> str:
    return name.source if isinstance(name, OwnColumn) else name


@per_study
def drawable(study: PlayStudy) -> list[int]:
    """The features that can go on an axis, the most important first. Categories are a last resort."""
    data = study.data
    ranked = np.argsort(-study.run.importances(), kind="stable").tolist()
    filled = [j for j in ranked if not np.isnan(data.X[:, j]).all()] or ranked
    numbers = [j for j in filled if category_of(data.features[j]) is None]
    return numbers if len(numbers) >= min(2, len(filled)) else filled


@per_study
def _typical(study: PlayStudy) -> tuple[float, ...]:
    """Each number's median, and each text column's commonest category."""
    X, names = study.data.X, study.data.features
    values = [float(np.median(x[known])) if (known := ~np.isnan(x)).any() else 0.0 for x in X.T]
    counts = np.nansum(X, axis=0)
    for j, name in enumerate(names):
        if category_of(name) is not None:
            siblings = [k for k, other in enumerate(names) if source_of(other) == source_of(name)]
            values[j] = float(j == max(siblings, key=counts.item))
    return tuple(values)


@per_study
def _plane(study: PlayStudy, axes: tuple[int, ...]) -> Plane:
    columns = np.where(np.isnan(study.data.X[:, axes]), np.take(_typical(study), axes), study.data.X[:, axes])
    return replace(Plane.around(columns), axes=axes, rest=_typical(study))


def plane_of(scene: PlayScene) -> Plane:
    study, place = scene.study, scene.place
    count = study.data.X.shape[1]
    if study.settings.data == "drawn":
        frame = study.settings.drawing().frame
        return frame if count == 2 else Plane(frame.x, (0, 1), axes=(0,))
    if count <= 2:
        return _plane(study, tuple(range(count)))
    options = drawable(study)
    across = place.across - 1 if place.across - 1 in options else options[0]
    ups = [j for j in (place.up - 1, *options) if j in options and j != across]
    plane = _plane(study, (across, *ups[:1]))
    return plane if scene.point is None else replace(plane, rest=tuple(study.data.X[scene.point].tolist()))


def looks(study: PlayStudy) -> Ints:
    """The colour and shape of each class. A drawn class keeps its pen's when another is erased."""
    if study.settings.data == "drawn":
        return np.unique([label for *_, label in study.settings.drawing().points])
    return np.arange(len(study.run.classes))


def target_axis(study: PlayStudy, label: str = "") -> Axis:
    if study.settings.data == "drawn":
        return Axis(*study.settings.drawing().frame.y, label)
    return Axis.around(study.data.y, label)


@per_study
def _lottery(study: PlayStudy) -> Ints:
    return np.random.RandomState(0).permutation(len(study.data.y))


def rows_drawn(study: PlayStudy, plane: Plane, heft: Floats, also: int | None) -> tuple[Ints, int]:
    """The rows to draw, and how many have a place on the axes.

    Of too many, the heaviest half is drawn with a fixed sample of the rest.
    """
    placed = np.isnan(study.data.X[:, plane.axes]).sum(axis=1) == 0
    rows = _lottery(study)[placed[_lottery(study)]]
    if len(rows) > MOST_DRAWN:
        heft = np.where(rows == also, np.inf, heft[rows])
        least = np.partition(heft, -MOST_DRAWN // 2)[-MOST_DRAWN // 2]
        heavy = heft > least
        heavy[np.flatnonzero(heft == least)[: MOST_DRAWN // 2 - heavy.sum()]] = True
        rows = np.concatenate([rows[heavy], rows[~heavy][: MOST_DRAWN // 2]])
    return np.sort(rows), int(placed.sum())
