"""A lesson as one HTML file, which replays the live page's frames with no server.

Every screen, round and step is rendered here, and so is where each control leads from it. The
file's script only looks these up.
"""

from __future__ import annotations

import base64
import gzip
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from bokeh.resources import Resources
from markupsafe import Markup

from .. import chrome, url
from ..assets import SCRIPTS, SKELETON, STATIC, STYLESHEETS
from ..drawers import READING, drawer
from ..frame import Frame, cards, html, page_facts
from ..lesson import Desk, Progress
from ..moves import MOVES
from ..plot import plot_item
from ..scene import AnyScene, Scene, Study
from ..settings import STEPS
from ..text import Text

POSITION = ("view", "round", "step", "stepwise")
MOST_STEPPED_ROUNDS = 10  # later rounds are whole even under "Step by step"
LARGEST_JSON = 200_000_000


class TooLargeError(ValueError):
    pass


def _key(position: dict[str, Any]) -> str:
    return " ".join(url.spell(position[name]) for name in POSITION)


def _studies(desk: Desk, study: Study[Any], progress: Progress) -> dict[str, Study[Any]]:
    """By screen, since some have their own fit."""
    fitted, studies = {desk.fit_key: study}, {}
    for view in desk.lesson.screens:
        here, _ = desk.changed(desk.staging(view))
        if here.fit_key not in fitted:
            fitted[here.fit_key] = here.fit(here.settings, lambda _: progress(0))
        studies[view] = fitted[here.fit_key]
    return studies


def _positions(desk: Desk, studies: dict[str, Study[Any]]) -> Iterator[dict[str, Any]]:
    for view, study in studies.items():
        for m in range(study.rounds + 1):
            stepped = 0 < m <= MOST_STEPPED_ROUNDS and view not in desk.place.whole_rounds
            steps = range(1, STEPS + 1) if stepped else [STEPS]
            yield {"view": view, "round": m, "step": STEPS, "stepwise": False}
            yield from ({"view": view, "round": m, "step": step, "stepwise": True} for step in steps)


def _desk_at(desk: Desk, position: dict[str, Any]) -> Desk:
    """What belongs to one round, such as a dragged α, stays behind."""
    place = {name: value for name, value in desk.place.values().items() if name not in desk.place.of_round}
    return Desk(desk.lesson, desk.settings, desk.lesson.place(**place | position | {"drawer": "none"}))


def _exits(scene: AnyScene, position: dict[str, Any]) -> dict[str, str]:
    def reached(move: str) -> str:
        there: dict[str, Any] = position | MOVES[move](scene)
        if there["round"] > MOST_STEPPED_ROUNDS and there["step"] != STEPS:
            there |= {"round": there["round"] - (move == "back"), "step": STEPS}
        return _key(there)

    return {move: reached(move) for move in ("next", "back", "reset", "last")}


def recording(desk: Desk, study: Study[Any], t: Text, progress: Progress) -> dict[str, Any]:
    """Each position's frame, as indices into one list of distinct values for each key of a frame."""
    values: dict[str, dict[str, int]] = defaultdict(dict)
    studies = _studies(desk, study, progress)
    positions, recorded, size = list(_positions(desk, studies)), {}, 0
    stage: Frame = {}
    for done, position in enumerate(positions):
        progress(done / len(positions))
        here = _desk_at(desk, position)
        scene = Scene(studies[position["view"]], here.place, t)
        # A whole round looks the same under "Step by step", and comes just after itself.
        if not done or positions[done - 1] | {"stepwise": True} != position:
            stage = cards(scene, here)
        frame = stage | {
            "html/bar": html(chrome.lesson_bar(t, here)),
            "html/controls": html(chrome.controls(scene, here)),
            "page": page_facts(scene, here) | {"picture": position["view"]},
        }
        indices = {}
        for key, value in frame.items():
            text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
            size += len(text) * (text not in values[key])
            indices[key] = values[key].setdefault(text, len(values[key]))
        if size > LARGEST_JSON:
            raise TooLargeError(t.plain("problem.too_large"))
        recorded[_key(position)] = {"frame": indices, "exits": _exits(scene, position)}

    start = {
        "view": desk.place.view,
        "round": min(desk.place.round, study.rounds),
        "step": STEPS,
        "stepwise": False,
    }
    opened = {name: desk.changed({"drawer": name})[0] for name in ("none", *READING)}
    return {
        "fields": POSITION,
        "start": _key(start),
        "positions": recorded,
        "values": {key: list(texts) for key, texts in values.items()},
        "drawers": {
            name: {
                "html/top": html(chrome.top_bar(t, it)),
                "html/drawer": html(drawer(t, it)),
                "html/notices": "",
            }
            for name, it in opened.items()
        },
        "plot": plot_item(),
    }


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()


def _packed(text: str) -> str:
    return _base64(gzip.compress(text.encode(), compresslevel=6, mtime=0))


@cache
def _shared_parts() -> dict[str, str]:
    def inline(font: re.Match[str]) -> str:
        return f"url(data:font/woff2;base64,{_base64((STATIC / font[1]).read_bytes())})"

    def joined(names: tuple[str, ...]) -> str:
        return "\n".join((STATIC / name).read_text(encoding="utf-8") for name in names)

    licences = "\n".join(path.read_text(encoding="utf-8") for path in sorted(STATIC.glob("fonts/*.txt")))
    return {
        "style": re.sub(r"url\((fonts/.+?)\)", inline, joined(STYLESHEETS)),
        "script": joined((*SCRIPTS, "offline.js")),
        "bokeh": _packed("\n".join(Resources(mode="inline", components=["bokeh"]).js_raw)),
        "licences": licences.replace("--", ""),
        "skeleton": SKELETON,
    }


def offline_page(desk: Desk, study: Study[Any], language: str, progress: Progress) -> str:
    t = Text(language, offline=True)
    screens = {name: it for name, it in desk.lesson.screens.items() if not it.live}
    if desk.place.view not in screens:
        desk, _ = desk.changed({"view": next(iter(screens))})
    desk = replace(desk, lesson=replace(desk.lesson, screens=screens))
    parts = _shared_parts() | {
        "language": t.plain("language_tag"),
        "title": Markup.escape(t.plain(f"{desk.lesson.name}.title")),
        "recording": _packed(json.dumps(recording(desk, study, t, progress), ensure_ascii=False)),
    }
    return (Path(__file__).parent / "offline.html").read_text(encoding="utf-8").format_map(parts)
