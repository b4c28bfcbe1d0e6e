"""Native controls, made from the fields' declarations.

The page sends an input's `name=value`, a `data-set` query or a `data-do` move to the store.
"""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any

import htpy as h
import param

from . import url
from .settings import Fields
from .text import Text


def button(label: h.Node, sets: str, style: str = "", **attributes: Any) -> h.Element:
    """A button that sets fields."""
    return h.button(type="button", class_=style or None, data_set=sets, **attributes)[label]


def sender(label: h.Node, style: str = "", state: str | None = None, **message: Any) -> h.Element:
    """A button that sends a message of its own. `state` is whether it is pressed, if it can be."""
    return h.button(type="button", class_=style or None, aria_pressed=state, data_send=json.dumps(message))[
        label
    ]


def select(name: str, options: Mapping[int, str], chosen: int) -> h.Element:
    return h.select(name=name)[
        [h.option(value=it, selected=it == chosen)[label] for it, label in options.items()]
    ]


def pressed(on: bool) -> str:
    return "true" if on else "false"


def slider(name: str, value: object, low: float, high: float, step: float, label: str) -> h.VoidElement:
    return h.input(
        type="range",
        name=name,
        min=url.spell(low),
        max=url.spell(high),
        step=url.spell(step),
        value=url.spell(value),
        aria_label=label,
    )


def _number(name: str, field: Any, value: float, label: str) -> h.Node:
    low, high = field.get_soft_bounds()
    box = h.input(type="text", inputmode="decimal", name=name, value=url.spell(value), aria_label=label)
    return [slider(name, value, low, high, field.step or 1, label), box]


def segments(t: Text, name: str, options: list[str], value: str, words: str = "") -> h.Element:
    """One button an option, labelled by the entries `<words>.<option>`."""
    return h.span(".segments")[
        [
            button(
                t(f"{words or f'setting.{name}'}.{option}"),
                url.query(**{name: option}),
                aria_pressed=pressed(option == value),
            )
            for option in options
        ]
    ]


def control(t: Text, fields: Fields, name: str, idle: bool = False, words: str = "") -> h.Element:
    """A field with its label, which is the entry `<words>.label`; `words` defaults to `setting.<name>`."""
    words = words or f"setting.{name}"
    field, value, label = fields.declared()[name], getattr(fields, name), t.plain(f"{words}.label")
    widget: h.Node
    if isinstance(field, param.Boolean):
        flip = url.query(**{name: not value})
        widget = button(None, flip, "switch", role="switch", aria_checked=pressed(value), aria_label=label)
    elif isinstance(field, param.Selector):
        widget = segments(t, name, list(field.objects), value, words)
    else:
        widget = _number(name, field, value, label)
    return h.fieldset(".field", disabled=idle, aria_label=label)[h.span(".name")[t(f"{words}.label")], widget]
