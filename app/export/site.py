"""Offline pages for the command line: one for a link, or all of them with an index."""

from __future__ import annotations

from pathlib import Path

import htpy as h
from markupsafe import Markup

from .. import url
from ..chrome import refusal_text
from ..lessons import LESSONS
from ..store import Store
from ..text import LANGUAGES, Text
from .offline import TooLargeError, offline_page

_INDEX_STYLE = """
body { max-width: 52rem; margin: 3rem auto; padding: 0 1.5rem; font: 1.15rem/1.9 system-ui, sans-serif; }
main { display: flex; flex-wrap: wrap; gap: 0 4rem; }
a { color: #0060a0; }
"""


class BadLinkError(ValueError):
    pass


def page_for(link: str, language: str) -> str:
    store = Store(url.fields_of(link), language, wake=lambda: None)
    store.wait()
    if store.refusals:
        t = Text(store.language)
        raise BadLinkError("\n".join(refusal_text(t, it).striptags() for it in store.refusals))
    try:
        return offline_page(store.desk, store.study, store.language, lambda _: None)
    except TooLargeError as error:
        raise BadLinkError(error) from error


def write_site(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    sections = []
    for language in LANGUAGES:
        t, links = Text(language), []
        for name in LESSONS:
            file = f"{name}.{language}.html"
            (folder / file).write_text(page_for(url.query(lesson=name), language), encoding="utf-8")
            links.append(h.li[h.a(href=file)[t(f"{name}.title")]])
        sections.append(h.section(lang=t.plain("language_tag"))[h.h2[t("language")], h.ol[links]])
    head = h.head[
        h.meta(charset="utf-8"),
        h.meta(name="viewport", content="width=device-width, initial-scale=1"),
        h.title["Boosting Lab"],
        h.style[Markup(_INDEX_STYLE)],
    ]
    index = h.html(lang="en")[head, h.body[h.h1["Boosting Lab"], h.main[sections]]]
    (folder / "index.html").write_text(str(index), encoding="utf-8")
