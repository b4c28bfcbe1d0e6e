"""The data and the model, under the cuts of the tree being examined."""

from __future__ import annotations

import htpy as h

from ...chart import Chart
from ...gradient_lab import GradientScene
from ...scene import Card
from ..gradient.classes import pulled_board
from ..gradient.fitted import model_chart, model_keys
from ..gradient.surface import draw_cuts, outline, tree_boxes
from ..legend import cut_stroke, legend
from ..names import class_keys, data_title
from .studies import examined, tree_name


def cut_chart(scene: GradientScene, node: int | None = None, tap: str = "", small: bool = False) -> Chart:
    """With one `node` picked out."""
    study, numbers = scene.study, scene.study.run.classes is None
    if numbers:
        chart = model_chart(scene, scene.round, tap=tap)
    else:
        chart = pulled_board(scene, scale=0.65 if small else 1, tap=tap)[0].chart
    boxes = tree_boxes(study, examined(scene).round)
    if numbers or not scene.round:
        draw_cuts(chart, study, boxes)
    if node is not None:
        outline(chart, study, boxes.limits[node])
    return chart


def cut_card(scene: GradientScene, chart: Chart, *more: h.Node) -> Card:
    study, t = scene.study, scene.t
    if study.run.classes is None:
        keys = model_keys(scene, t("gradient.picture.fit"))
    else:
        keys = [*class_keys(study), t("gradient.classes.area", what=t("gradient.classes.log"))]
    hollow = any("card" in it["colour"] for it in chart.marks["points"][:1]) and study.run.classes is not None
    cut = cut_stroke(faint=study.data.X.shape[1] == 1)
    return Card(
        data_title(scene),
        charts=(chart,),
        foot=[legend(*keys), legend([cut, tree_name(scene)], *more), legend(hollow and t("legend.hollow"))],
    )
