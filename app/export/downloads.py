"""The files that a visitor can take away."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from ..lesson import Desk, Progress
from ..scene import AnyScene
from ..views.names import column_name
from .offline import offline_page
from .points import points_table
from .script import script
from .sheets import csv_text, rounds_table


class File(NamedTuple):
    name: str
    text: str


def _lesson(scene: AnyScene, desk: Desk, progress: Progress) -> File:
    language = scene.t.language
    return File(f"{desk.lesson.name}.{language}.html", offline_page(desk, scene.study, language, progress))


def _rounds(scene: AnyScene, desk: Desk, _: Progress) -> File:
    study = scene.study
    names = [column_name(scene.t, name) for name in study.data.features]
    table = rounds_table(study.run, names, scene.t.language)
    return File(f"{desk.lesson.name}-rounds.csv", csv_text(*table, bom=True))


def _points(scene: AnyScene, desk: Desk, progress: Progress) -> File:
    table = points_table(scene.study, scene.t, scene.round, progress)
    return File(f"{desk.lesson.name}-points.csv", csv_text(*table, bom=True))


def _script(scene: AnyScene, desk: Desk, _: Progress) -> File:
    return File(f"run_{desk.lesson.name}.py", script(scene.study, scene.round))


DOWNLOADS: dict[str, Callable[[AnyScene, Desk, Progress], File]] = {
    "lesson": _lesson,
    "rounds": _rounds,
    "points": _points,
    "script": _script,
}
