"""What surrounds the cards: the lesson tabs, the presets, the controls and the notices."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

import htpy as h
from markupsafe import Markup

from . import url
from .lesson import Desk, Lesson
from .lessons import LESSONS
from .moves import extra_rounds
from .scene import AnyScene
from .settings import STEPS
from .text import LANGUAGES, Text
from .widgets import button, pressed, segments, slider

_LONGEST_ECHO = 40
_MOST_REFUSALS = 5


def _drawer_button(t: Text, desk: Desk, name: str) -> h.Element:
    is_open = desk.place.drawer == name
    sets = url.query(drawer="none" if is_open else name)
    return button(t(f"drawer.{name}"), sets, aria_expanded=pressed(is_open))


def _named(label: str) -> dict[str, Any]:
    return {"aria_label": label, "title": label}


def top_bar(t: Text, desk: Desk) -> h.Element:
    tabs = [
        button(
            [h.span(".number")[lesson.number], " ", t(f"{name}.tab")],
            url.query(lesson=name),
            aria_current="page" if name == desk.lesson.name else None,
        )
        for name, lesson in LESSONS.items()
    ]
    languages = [
        button(Text(language)("language"), url.query(lang=language), lang=language)
        for language in LANGUAGES
        if language != t.language
    ]
    lessons = h.nav(".fit", aria_label=t.plain("lessons"))[tabs]
    keys = url.query(drawer="none" if desk.place.drawer == "keys" else "keys")
    return h.header(".top")[
        h.h1["Boosting Lab"],
        h.span(".lesson")[t(f"{desk.lesson.name}.title")] if t.offline else lessons,
        _drawer_button(t, desk, "notes"),
        not t.offline and [[_drawer_button(t, desk, name) for name in ("questions", "share")], languages],
        h.button(".theme", type="button", data_theme="switch", **_named(t.plain("control.theme"))),
        button("?", keys, "keys", **_named(t.plain("drawer.keys"))),
    ]


@lru_cache(maxsize=64)
def _conditions(lesson: Lesson, preset: str) -> dict[str, Any]:
    """A preset's claim stands, in any round, for as long as its settings and its screen do."""
    desk, given = lesson.preset(preset, lesson.settings()), url.fields_of(lesson.presets[preset])
    spare = {*desk.settings.undoable} - {"data", *given}
    place = {name: getattr(desk.place, name) for name in {"view", *url.changes(desk.place)}}
    ignored = spare | {"round", "step", "stepwise"}
    return {name: it for name, it in (desk.settings.values() | place).items() if name not in ignored}


def lesson_bar(t: Text, desk: Desk) -> h.Element:
    """The lesson's screens and presets."""
    lesson = desk.lesson
    now = (desk.settings.values() | desk.place.values()).items()
    active = next((name for name in lesson.presets if _conditions(lesson, name).items() <= now), None)
    chips = [
        h.button(".chip", type="button", data_preset=name, aria_pressed=pressed(name == active))[
            t(f"{lesson.name}.preset.{name}.label")
        ]
        for name in lesson.presets
    ]
    return h.section(".bar", aria_label=t.plain(f"{lesson.name}.title"))[
        h.div(".choices.fit")[
            segments(t, "view", list(lesson.screens), desk.place.view, f"{lesson.name}.view"),
            not t.offline and h.span(".presets")[h.span(".muted")[t("presets")], chips],
        ],
        active and h.p(".claim")[t(f"{lesson.name}.preset.{active}.claim")],
    ]


def _move(name: str, label: h.Node, style: str = "", disabled: bool = False) -> h.Element:
    # Not `disabled`: a quick press may arrive before the frame that would enable it.
    return h.button(type="button", class_=style or None, data_do=name, aria_disabled=pressed(disabled))[label]


def controls(scene: AnyScene, desk: Desk) -> h.Element:
    t, lesson, place, last = scene.t, desk.lesson, scene.place, scene.study.rounds
    forward = "control.next_step" if scene.step < STEPS else f"control.add_{scene.study.settings.learner}"
    more = extra_rounds(scene) if scene.at_end and not t.offline else 0
    stepwise = url.query(stepwise=not place.stepwise, step=STEPS)
    return h.footer(".controls")[
        _move("reset", t("control.reset"), disabled=scene.round == 0),
        _move("back", t("control.back"), "back", disabled=scene.round == 0),
        _move("next", t(forward), "primary", disabled=scene.at_end),
        _move("play", [h.span(".play")[t("control.play")], h.span(".pause")[t("control.pause")]]),
        h.span(".counter", style=f"--digits:{len(str(last))}")[
            t("control.counter", m=scene.round, last=last)
        ],
        h.span(".scrub")[
            slider("round", scene.round, 0, last, 1, t.plain("round")),
            _move("more", t("control.more", count=more), "more") if more else None,
        ],
        place.has_steps and button(t("control.stepwise"), stepwise, aria_pressed=pressed(place.stepwise)),
        [extra(scene) for extra in lesson.buttons],
        not t.offline and _drawer_button(t, desk, "settings"),
    ]


def _echo(text: str) -> str:
    return text if len(text) <= _LONGEST_ECHO else text[:_LONGEST_ECHO] + "…"


def refusal_text(t: Text, refusal: url.Refusal) -> Markup:
    name, value = _echo(refusal.name), _echo(refusal.value)
    return t(f"problem.{refusal.kind}", name=name, value=value, allowed=refusal.allowed)


def _turns(t: Text, desk: Desk) -> Iterator[h.Element]:
    """The course's screens before and after this one, which the clicker offers at the ends of a run."""
    course = [(name, view) for name, lesson in LESSONS.items() for view in lesson.screens]
    here = course.index((desk.lesson.name, desk.place.view))
    for direction, there in (("back", here - 1), ("next", here + 1)):
        if 0 <= there < len(course):
            name, view = course[there]
            if name == desk.lesson.name:
                title, sets = t(f"{name}.view.{view}"), url.query(**desk.staging(view))
            else:
                title, sets = t(f"{name}.title"), url.query(lesson=name, view=view)
            yield h.div(".notice", data_turn=direction, data_set=sets)[t(f"turn.{direction}", title=title)]


def notices(t: Text, refusals: Sequence[url.Refusal], fitted: float | None, desk: Desk) -> h.Node:
    lines = [h.p[refusal_text(t, it)] for it in refusals[:_MOST_REFUSALS]]
    if len(refusals) > _MOST_REFUSALS:
        lines.append(h.p[t("problem.more", count=len(refusals) - _MOST_REFUSALS)])
    return [
        h.div(".notice.problem.when-lost", role="alert")[t("lost")],
        list(_turns(t, desk)),
        fitted is not None
        and h.div(".notice", role="status")[
            t("fitting"),
            h.progress(value=f"{fitted:.2f}", aria_label=t.plain("fitting")),
            _move("cancel", t("control.cancel")),
        ],
        bool(lines) and h.div(".notice.problem", role="alert")[h.div[lines], button(t("control.close"), "")],
    ]
