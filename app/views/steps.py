"""The card that lists a round's steps under one sentence."""

from __future__ import annotations

from collections.abc import Sequence

import htpy as h

from ..scene import AnyScene, Card


def line(*parts: h.Node) -> h.Element:
    """A line of formulas, which shrinks rather than wraps."""
    return h.div(".formula")[h.div(".fit")[parts]]


def said(sentence: h.Node) -> h.Element:
    return h.p(".sentence")[h.span[sentence]]


def remark(*parts: h.Node) -> h.Element:
    return h.p(".remark")[parts]


def share_bar(share: float, left: h.Node, right: h.Node = None) -> h.Element:
    return h.div(".share")[
        h.div(".part", style=f"width:{100 * share:.1f}%"), h.div(".words.fit")[h.span[left], h.span[right]]
    ]


def steps_card(
    scene: AnyScene, sentence: h.Node, steps: Sequence[tuple[h.Node, h.Node]], remarks: Sequence[h.Node] = ()
) -> Card:
    """`steps` holds each step's name and working."""

    def standing(number: int) -> str | None:
        if scene.round == 0 or number < scene.step:
            return None
        return "now" if number == scene.step else "later"

    rows = [
        h.li(class_=standing(number))[h.span(".badge")[number], h.span(".name")[name], h.div[working]]
        for number, (name, working) in enumerate(steps, 1)
    ]
    return Card(body=[said(sentence), h.ol[rows], remarks], grow=0, style="steps")
