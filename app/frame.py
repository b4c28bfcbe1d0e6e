"""A frame: all that is on screen, as plain data.

Its keys are `html/<slot>`, `chart/<number>/axes`, `chart/<number>/<layer>` and `page`. The browser
keeps the last value of each key, so only those that changed need be sent.
"""

from __future__ import annotations

from itertools import count
from typing import Any

import htpy as h

from .chart import Chart
from .lesson import Desk
from .scene import AnyScene, Card
from .text import Text

Frame = dict[str, Any]


def html(node: h.Node) -> str:
    return str(h.fragment[node])


def _chart_box(chart: Chart, number: int) -> h.Element:
    gestures = {"data-tap": chart.tap or None, "data-drag": chart.drag or None}
    return h.div(
        ".chart",
        gestures,
        data_chart=number,
        tabindex="0" if chart.tap or chart.drag else None,
        role="img",
        aria_label=chart.summary,
    )


def _card(t: Text, card: Card, boxes: list[h.Element]) -> h.Element:
    label = t.plain("download.picture")
    save = h.button(".save", type="button", data_picture="png", aria_label=label, title=label)
    return h.section(class_=["card", card.style], style=f"flex:{card.grow} 1 0" if card.grow else None)[
        (card.title is not None or card.legend is not None)
        and h.header[card.title is not None and h.h2[card.title], card.legend],
        card.body is not None and h.div(".body")[card.body],
        bool(boxes) and h.div(".charts")[boxes, save],
        card.foot is not None and h.div(".foot")[card.foot],
    ]


def cards(scene: AnyScene, desk: Desk) -> Frame:
    """The lesson's screen at this scene."""
    screen = desk.lesson.detour(scene) or desk.lesson.screens[scene.place.view]
    frame: Frame = {}
    card_numbers, chart_numbers = count(), count()

    def slot(card: Card) -> h.Element:
        boxes = []
        for chart in card.charts:
            number = next(chart_numbers)
            frame[f"chart/{number}/axes"] = chart.axes()
            frame.update({f"chart/{number}/{layer}": marks for layer, marks in chart.marks.items()})
            boxes.append(_chart_box(chart, number))
        name = f"card-{next(card_numbers)}"
        frame[f"html/{name}"] = html(_card(scene.t, card, boxes))
        return h.div(data_slot=name)

    columns = [
        h.div(".column", style=f"flex:{width} 1 0")[[slot(view(scene)) for view in views]]
        for views, width in zip(screen.columns, screen.widths, strict=True)
    ]
    strip = screen.strip and slot(screen.strip(scene))
    frame["html/stage"] = html(
        [
            h.div(".columns", style=f"--side:{100 - 100 * screen.widths[0] / sum(screen.widths):.0f}%")[
                columns, h.div(data_slot="drawer")
            ],
            strip,
        ]
    )
    return frame


def page_facts(scene: AnyScene, desk: Desk) -> dict[str, object]:
    t = scene.t
    return {
        "title": t.plain(f"{desk.lesson.name}.title") + " · Boosting Lab",
        "language": t.plain("language_tag"),
        "at_start": scene.round == 0,
        "at_end": scene.at_end,
        "rounds": scene.study.rounds,
        # Marks glide only while this stays the same.
        "picture": f"{id(scene.study)} {scene.place.view}",
    }
