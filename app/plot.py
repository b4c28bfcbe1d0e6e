"""The Bokeh plot behind every chart: one layer for each kind of mark.

It is built once a process and the browser embeds a copy for each chart on screen, so a visitor
costs the server no plot models. Lengths are pixels on a 1920 x 1080 screen; the page scales them.
"""

from __future__ import annotations

import json
from functools import cache
from typing import Any

from bokeh import models
from bokeh.core.property.vectorization import field, value
from bokeh.embed import json_item

FONT = "Inter, 'STIX Two Math', 'Noto Sans CJK SC', 'PingFang SC', 'Microsoft YaHei', sans-serif"


def _fields(**columns: str) -> dict[str, Any]:
    return {attribute: field(column) for attribute, column in columns.items()}


def _layers() -> dict[str, tuple[Any, dict[str, Any]]]:
    """From back to front: each layer's glyph, and the column behind each of its attributes."""
    stroke = _fields(line_color="colour", line_width="width", line_alpha="alpha", line_dash="dash")
    fill = _fields(fill_color="colour", fill_alpha="alpha")
    place, path = _fields(x="x", y="y"), _fields(xs="xs", ys="ys")
    ring = _fields(line_color="ring", line_width="width")
    return {
        "heat": (models.ImageRGBA, place | _fields(image="image", dw="dw", dh="dh")),
        "areas": (models.Patches, path | fill | {"line_color": None}),
        "sticks": (models.Segment, _fields(x0="x", y0="y", x1="x1", y1="y1") | stroke),
        "lines": (models.MultiLine, path | stroke | {"line_join": "round"}),
        "points": (
            models.Scatter,
            place | fill | ring | _fields(size="size", marker="marker", angle="angle"),
        ),
        "labels": (
            models.Text,
            place
            | _fields(text="text", text_color="colour", text_font_size="font", text_align="align")
            | _fields(x_offset="dx", y_offset="dy", text_baseline="baseline")
            | _fields(background_fill_color="ground", background_fill_alpha="cover")
            | {"text_font": value(FONT), "padding": (2, 0), "border_radius": 3},
        ),
    }


def _axis(name: str) -> Any:
    ticker: Any = models.FixedTicker(ticks=[])
    return models.LinearAxis(
        name=name,
        ticker=ticker,
        major_tick_in=0,
        major_label_text_font=FONT,
        axis_label_text_font=FONT,
        axis_label_text_font_style="normal",
    )


@cache
def plot_item() -> str:
    """As JSON text: Bokeh needs its keys kept in order."""
    plot = models.Plot(
        x_range=models.Range1d(start=0, end=1),
        y_range=models.Range1d(start=0, end=1),
        sizing_mode="stretch_both",
        toolbar_location=None,
        outline_line_color=None,
        background_fill_color=None,
        border_fill_color=None,
    )
    y_axis = _axis("y")
    plot.add_layout(_axis("x"), "below")
    plot.add_layout(y_axis, "left")
    plot.add_layout(models.Grid(name="grid", dimension=1, axis=y_axis))
    for name, (glyph, attributes) in _layers().items():
        columns: dict[str, Any] = {spec.field: [] for spec in attributes.values() if hasattr(spec, "field")}
        plot.add_glyph(models.ColumnDataSource(columns, name=name), glyph(**attributes))
    return json.dumps(json_item(plot))
