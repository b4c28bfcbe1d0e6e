"""The drawers: data and settings, the lesson's notes, and the keys."""

from __future__ import annotations

import inspect
from functools import cache

import htpy as h
from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from boosting import datasets

from . import url
from .lesson import Desk, Lesson
from .maths import mathml
from .settings import DATA_FIELDS
from .text import Text
from .views.thumbnails import data_thumbnail
from .widgets import button, control, pressed

READING = ("notes", "keys")  # the drawers that need no server

_markdown = MarkdownIt("commonmark").enable("table")
_markdown.use(
    dollarmath_plugin,
    renderer=lambda source, options: mathml(source, "block" if options["display_mode"] else "inline"),
)


def _settings(t: Text, desk: Desk) -> h.Node:
    settings = desk.settings
    declared, idle = settings.declared(), settings.idle()
    shown = [name for name, field in declared.items() if name != "data" and (field.precedence or 0) >= 0]
    unused = {*desk.lesson.screens[desk.place.view].unused, *(idle if settings.hides_idle else ())}
    shown = [name for name in shown if name not in unused]

    def row(name: str) -> h.Node:
        own = f"{desk.lesson.name}.setting.{name}"
        return control(t, settings, name, name in idle, own if f"{own}.label" in t.entries else "")

    picks = [
        button(
            [
                data_thumbnail(name) if name in datasets.NAMES else h.i(class_=f"glyph {name}"),
                t(f"data.{name}"),
            ],
            url.query(data=name),
            aria_pressed=pressed(name == settings.data),
        )
        for name in declared["data"].objects
    ]
    return [
        "data" not in unused
        and h.div(".picker", role="group", aria_label=t.plain("setting.data.label"))[picks],
        [row(name) for name in shown if name in DATA_FIELDS],
        h.hr,
        [row(name) for name in shown if name not in DATA_FIELDS],
    ]


@cache
def _notes(lesson: Lesson, language: str) -> Markup:
    t = Text(language)
    sources = [highlight(inspect.getsource(loop), PythonLexer(), HtmlFormatter()) for loop in lesson.sources]
    return Markup(
        h.article(".notes")[
            Markup(_markdown.render(t.entries[f"{lesson.name}.notes"])),
            h.h3[t("notes.source")],
            [h.div(".fit", lang="en")[Markup(source)] for source in sources],
        ]
    )


def _keys(t: Text) -> h.Node:
    keys = ("→ PgDn", "← PgUp", "Home End", "P", "Tab Enter", "Shift ←↑↓→", "Esc", "?")
    does = ("next", "back", "ends", "play", "tab", "pointer", "escape", "guide")
    rows = [
        [h.dt[[[h.kbd[key], " "] for key in names.split()]], h.dd[t(f"keys.{what}")]]
        for names, what in zip(keys, does, strict=True)
    ]
    return h.dl(".key-guide")[rows]


def drawer(t: Text, desk: Desk, contents: h.Node = None) -> h.Node:
    """The open drawer. One that depends on more than the desk is given its `contents`."""
    name = desk.place.drawer
    if name == "none":
        return None
    if name == "settings":
        contents = _settings(t, desk)
    elif name in READING:
        contents = _notes(desk.lesson, t.language) if name == "notes" else _keys(t)
    title = t(f"{desk.lesson.name}.title" if name == "notes" else f"drawer.{name}")
    return h.aside(class_=f"drawer {name}-drawer", aria_label=title.striptags())[
        h.header[h.h2[title], button(t("control.close"), url.query(drawer="none"), data_escape="")],
        h.div(".contents", tabindex="0")[contents],
    ]
