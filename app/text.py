"""Words, in the visitor's language.

An entry is HTML with `$TeX$`, `{name}` slots in prose and `@name` slots in formulas. Where `count`
is 1, an entry named `<key>_one` is preferred. A page with no server prefers `<key>_offline`,
which must not invite what only the server can do.
"""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from markupsafe import Markup

from .maths import fill, mathml

LANGUAGES = ("en", "zh")
_APP = Path(__file__).parent


def preferred_language(accept_language: str) -> str:
    """The first of ours in a browser's Accept-Language header."""
    asked = (entry.strip()[:2].lower() for entry in accept_language.split(","))
    return next((language for language in asked if language in LANGUAGES), LANGUAGES[0])


def _flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


@cache
def catalogue(language: str) -> dict[str, str]:
    """The shared entries, and each lesson's under the lesson's name."""
    entries: dict[str, str] = {}
    for path in _APP.glob(f"*/*{language}.toml"):
        prefix = path.name.removesuffix(f"{language}.toml") if path.parent.name == "lessons" else ""
        entries.update(_flatten(tomllib.loads(path.read_text(encoding="utf-8")), prefix))
    return entries


@cache
def _offline_catalogue(language: str) -> dict[str, str]:
    entries = catalogue(language)
    return {key: entries.get(f"{key}_offline", entry) for key, entry in entries.items()}


@cache
def _template(entry: str) -> str:
    return re.sub(r"\$(.+?)\$", lambda formula: mathml(formula[1]), entry)


class Text:
    def __init__(self, language: str, offline: bool = False) -> None:
        self.language, self.offline = language, offline
        self.entries = _offline_catalogue(language) if offline else catalogue(language)

    def __call__(self, key: str, /, **values: object) -> Markup:
        singular = self.entries.get(f"{key}_one") if values.get("count") == 1 else None
        return fill(_template(singular or self.entries[key]), values)

    def plain(self, key: str, /, **values: object) -> str:
        """Without markup: for canvases, tooltips and attributes."""
        return self(key, **values).striptags()
