"""The link: a field's value to text and back."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl, urlencode

import param

from .settings import Fields


@dataclass(frozen=True)
class Refusal:
    """A field that was left alone, and what it takes: a `problem.<kind>` entry with its `allowed`."""

    name: str
    value: str
    kind: str
    allowed: str = ""


def spell(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(int(value))
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def query(**fields: object) -> str:
    return urlencode({name: spell(value) for name, value in fields.items()}, safe=":,")


def fields_of(query_string: str) -> dict[str, str]:
    return dict(parse_qsl(query_string, keep_blank_values=True))


def changes(fields: Fields) -> dict[str, Any]:
    """What differs from the defaults, which is all that a link holds."""
    values = fields.values()
    return {name: values[name] for name, field in fields.declared().items() if values[name] != field.default}


def _parse(field: Any, text: str) -> object:
    if isinstance(field, param.Boolean):
        return {"0": False, "false": False, "1": True, "true": True}[text.lower()]
    if isinstance(field, param.Integer):
        return int(text)
    if isinstance(field, param.Number):
        if not text:
            return None
        if not math.isfinite(number := float(text)):
            raise ValueError(text)
        return number + 0.0
    return text


def _refusal(name: str, text: str, field: Any) -> Refusal:
    if isinstance(field, param.Selector):
        return Refusal(name, text, "choice", ", ".join(field.objects))
    if isinstance(field, param.Boolean):
        return Refusal(name, text, "choice", "0, 1")
    if isinstance(field, param.Number) and field.bounds:
        kind = "integer" if isinstance(field, param.Integer) else "number"
        return Refusal(name, text, kind, " … ".join(map(spell, field.bounds)))
    return Refusal(name, text, "form")


def read(kind: type[Fields], texts: Mapping[str, str]) -> tuple[dict[str, object], list[Refusal]]:
    """The good values among the `texts` that `kind` declares, and a refusal for each bad one."""
    values, refusals = {}, []
    for name, field in kind.declared().items():
        if name in texts:
            try:
                value = _parse(field, texts[name])
                kind(**{name: value})
            except (KeyError, ValueError):
                refusals.append(_refusal(name, texts[name], field))
            else:
                values[name] = value
    return values, refusals
