"""Legends: small marks, each followed by its meaning."""

from __future__ import annotations

import htpy as h

from ..text import Text

_OUTLINES = {
    "circle": "M1 6a5 5 0 1 0 10 0a5 5 0 1 0-10 0",
    "diamond": "M6 0l6 6-6 6-6-6z",
    "triangle": "M6 0l6.5 11h-13z",
    "square": "M1.5 1.5h9v9h-9z",
    "wedge": "M6 12l6.5-11h-13z",
}


def marker(colour: str, shape: str = "circle", *, ring: str | None = None, alpha: float = 1) -> h.Element:
    style = f"fill:var(--{colour});fill-opacity:{alpha}" + (
        f";stroke:var(--{ring});stroke-width:2" * bool(ring)
    )
    return h.svg(viewBox="0 0 12 12", aria_hidden="true")[h.path(d=_OUTLINES[shape], style=style)]


def stroke(colour: str, *, dashed: bool = False, on: str | None = None) -> h.Element:
    """A piece of line, perhaps `on` a wider one."""
    dashes = ";stroke-dasharray:6 3" if dashed else ""
    return h.svg(viewBox="0 0 24 12", aria_hidden="true")[
        on and h.path(d="M0 6h24", style=f"stroke:var(--{on});stroke-width:4.5"),
        h.path(d="M0 6h24", style=f"stroke:var(--{colour});stroke-width:2.8{dashes}"),
    ]


def legend(*items: h.Node, style: str = "") -> h.Element:
    """One line. It shrinks rather than wraps, so a chart beside it keeps its size from round to round."""
    return h.div(class_=["legend", style])[h.div(".fit")[[h.span[item] for item in items if item]]]


def readings(*items: h.Node) -> list[h.Element]:
    """A legend with values in it, on lines of its own under the title."""
    return [legend(*items[at : at + 3], style="readings") for at in range(0, len(items), 3)]


def cut_stroke(faint: bool = False) -> h.Element:
    """A tree's split. It is `faint` where the leaves' values are drawn too."""
    return stroke("muted", dashed=True) if faint else stroke("stump", dashed=True, on="night")


def learner_key(t: Text, learner: str) -> h.Node:
    return [cut_stroke(), t("legend.learner", learner=t(learner))]


def mistake_key(t: Text) -> h.Node:
    return [marker("card", ring="ink"), t("legend.mistake")]


def tied_key(t: Text) -> h.Node:
    return [marker("rule", "square", alpha=0.6), t("legend.tied")]
