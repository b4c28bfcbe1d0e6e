"""The files that a visitor can take away."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from ..lesson import Desk, Progress
from ..scene import AnyScene
from .offline import offline_page


class File(NamedTuple):
    name: str
    text: str


def _lesson(scene: AnyScene, desk: Desk, progress: Progress) -> File:
    language = scene.t.language
    return File(f"{desk.lesson.name}.{language}.html", offline_page(desk, scene.study, language, progress))


DOWNLOADS: dict[str, Callable[[AnyScene, Desk, Progress], File]] = {"lesson": _lesson}
