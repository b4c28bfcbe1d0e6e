"""Drawing: the pointer's edits, the tools, and the picture while there is nothing to learn from."""

from __future__ import annotations

from collections.abc import Mapping

import htpy as h
import numpy as np

from boosting import datasets

from .. import url
from ..axis import Axis
from ..chart import Chart
from ..lesson import Pointer
from ..scene import Card
from ..views.legend import marker
from ..views.names import class_colour, class_shape, column_name
from ..views.regions import Plane
from ..widgets import button, control, pressed, sender
from .drawing import BLANKS, MOST_CLASSES, MOST_POINTS, Drawing, heat_label
from .picture import picture, title
from .study import PlayScene
from .window import plane_of, target_axis


def editable(scene: PlayScene) -> Drawing | None:
    """The points on screen as a drawing, if they can be one."""
    study = scene.study
    if study.settings.data == "drawn":
        return study.settings.drawing()
    if study.settings.data in ("penguins", "file") or study.blank or len(study.data.y) > MOST_POINTS:
        return None
    plane, up = plane_of(scene), target_axis(study) if study.settings.numeric else None
    frame = Plane(plane.x, (up.start, up.end) if up and len(plane.axes) == 1 else plane.y)
    return Drawing.of(study.data, study.settings.numeric, frame)


def _pen(scene: PlayScene, drawing: Drawing) -> int:
    if drawing.kind == "heat":
        return heat_label(scene.place.heat)
    return 0 if drawing.numeric else min(scene.place.pen, _pens(drawing) - 1)


def _pens(drawing: Drawing) -> int:
    """A third class is offered once there are two."""
    return MOST_CLASSES if len(labels := {it[2] for it in drawing.points}) > 1 or 2 in labels else 2


def draw(scene: PlayScene, pointer: Pointer) -> Mapping[str, object]:
    """Adding also drags, a new point or an old one. Relabelling and erasing sweep."""
    drawing, place = editable(scene), scene.place
    if drawing is None or pointer.phase == "up":
        return {"held": 0}
    count, pen, held = len(drawing.points), _pen(scene, drawing), 0
    under = pointer.point if pointer.point in range(count) else None
    if place.tool != "add":
        if under is None:
            return {}
        drawing = drawing.with_point(
            under, (*drawing.points[under][:2], pen) if place.tool == "relabel" else None
        )
    elif pointer.phase == "down" and under is not None:
        return {"held": under + 1}
    elif pointer.phase == "down" and count < MOST_POINTS:
        drawing, held = drawing.with_point(count, drawing.at(pointer.x, pointer.y, pen)), count + 1
    elif pointer.phase == "move" and 0 < (held := place.held) <= count:
        drawing = drawing.with_point(held - 1, drawing.at(pointer.x, pointer.y, drawing.points[held - 1][2]))
    else:
        return {}
    # Drawing at round 0 would show no model, so the first edit goes to the last round.
    shown = {} if place.round else {"round": scene.study.settings.rounds}
    return {"data": "drawn", "points": drawing.text(), "held": held, "point": 0, **shown}


def _unfitted(scene: PlayScene, drawing: Drawing) -> Card:
    t, places = scene.t, drawing.coordinates()
    names = ("x", "y") if drawing.kind in ("curve", "line") else ("x1", "x2")
    across, up = (
        Axis(*span, column_name(t, name))
        for span, name in zip((drawing.frame.x, drawing.frame.y), names, strict=True)
    )
    chart = Chart(across, up, t.plain("playground.draw.summary"), grid=False, drag="draw")
    chart.heat(drawing.frame.x, drawing.frame.y, np.zeros((1, 1)), [("paper", 1)])
    label, rows = drawing.points[0][2] if drawing.points else 0, np.arange(len(places))
    colour, shape = ("ink", "circle") if drawing.numeric else (class_colour(label), class_shape(label))
    tips = [t.plain("playground.draw.tip", number=row + 1) for row in rows]
    chart.points(places[:, 0], places[:, 1], colour, size=30, shape=shape, alpha=0.85, tip=tips, id=rows)
    if not drawing.points:
        chart.hint(t.plain("playground.draw.empty"))
    return Card(
        title(scene),
        charts=(chart,),
        foot=t(f"playground.draw.needs_{'two' if drawing.numeric else 'classes'}"),
    )


def canvas(scene: PlayScene) -> Card:
    if scene.study.blank:
        return _unfitted(scene, scene.study.settings.drawing())
    return picture(scene, drag="draw" if editable(scene) else "")


def _pen_picker(scene: PlayScene, drawing: Drawing) -> h.Node:
    t = scene.t
    if drawing.numeric:
        return drawing.kind == "heat" and control(t, scene.place, "heat", words="playground.setting.heat")
    three = any(label == 2 for *_, label in drawing.points)
    names = ("A", "B", "C") if three else ("−1", "+1", t("playground.draw.third"))
    pens = [
        button(
            [marker(class_colour(k), class_shape(k)), names[k]], url.query(pen=k), aria_pressed=pressed(on)
        )
        for k in range(_pens(drawing))
        for on in [k == _pen(scene, drawing)]
    ]
    return h.div(".field")[h.span(".name")[t("playground.draw.pen")], h.span(".segments")[pens]]


def tools(scene: PlayScene) -> Card:
    t, drawing = scene.t, editable(scene)
    blanks = [
        button(t(f"playground.draw.blank_{kind}"), url.query(data="drawn", points=blank.text(), tool="add"))
        for kind, blank in BLANKS.items()
    ]
    actions = h.div(".actions")[sender(t("playground.draw.undo"), do="undo"), blanks]
    if drawing is None:
        why = "too_many" if scene.study.settings.data in (*datasets.CLASSES, *datasets.CURVES) else "table"
        body: h.Node = [h.p[t(f"playground.draw.{why}", most=MOST_POINTS)], actions]
    else:
        full = len(drawing.points) >= MOST_POINTS and scene.place.tool == "add"
        body = [
            control(t, scene.place, "tool", words="playground.setting.tool"),
            _pen_picker(scene, drawing),
            h.p(".muted")[
                t("playground.draw.full" if full else f"playground.draw.{scene.place.tool}", most=MOST_POINTS)
            ],
            actions,
        ]
    return Card(t("playground.draw.title"), body=body, grow=0, style="trial")


def missing_file(scene: PlayScene) -> Card:
    t, name = scene.t, scene.study.settings.file
    said = t("playground.file.again", name=name) if name else t("playground.file.none")
    choose = button(t("playground.file.choose"), url.query(drawer="upload"), "primary")
    return Card(body=[h.p(".sentence")[h.span[said]], choose], style="waiting")
