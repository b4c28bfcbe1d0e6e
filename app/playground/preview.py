"""The drawer in which a table is chosen, checked and read in other ways."""

from __future__ import annotations

import json

import htpy as h

from ..text import Text
from ..upload import Message, Reading
from ..upload.limits import MAX_BYTES, MB
from ..widgets import pressed, sender
from .intake import Intake

_CHOICES = ("target", "task", "header", "decimal", "separator", "encoding", "sheet")
_MOST_COLUMNS_SHOWN = 40
# These choices rename or renumber the columns, so choices of columns start afresh with them.
_RESHAPING = ("header", "separator", "encoding", "sheet")
_OF_COLUMNS = ("target", "features", "task", "leave_out", "as_categories", "as_numbers")


def _say(t: Text, message: Message) -> h.Node:
    return t(message.key, **message.details)


def _sources(t: Text) -> h.Node:
    too_large = t.plain("upload.problem.bytes", limit=MAX_BYTES // MB)
    paste = t.plain("playground.file.paste")
    return h.div(".sources", data_limit=MAX_BYTES, data_too_large=too_large)[
        h.label(".choose")[t("playground.file.choose"), h.input(type="file", data_upload="")],
        h.textarea(rows=1, placeholder=paste, aria_label=paste, data_paste=t.plain("playground.file.pasted")),
        h.p(".too-large", role="alert"),
    ]


def _option_name(t: Text, choice: str, value: object) -> str:
    if choice == "header":
        return t.plain("playground.file.line", line=value) if value else t.plain("playground.file.no_header")
    words = {"task": "playground.file.task_", "separator": "upload.separator."}
    marks = {".": "1234.5", ",": "1234,5"} if choice == "decimal" else {}
    return t.plain(f"{words[choice]}{value}") if choice in words else marks.get(str(value), str(value))


def _chooser(t: Text, reading: Reading, choice: str) -> h.Node:
    used, values = getattr(reading.choices, choice), getattr(reading.options, choice)
    stale = _OF_COLUMNS if choice in _RESHAPING else ("task", "features") if choice == "target" else ()
    options = [
        h.option(value=json.dumps(dict.fromkeys(stale) | {choice: value}), selected=value == used)[
            _option_name(t, choice, value)
        ]
        for value in values
    ]
    undecided = used not in values and h.option(value="{}", selected=True)["?"]
    return (
        bool(values)
        and h.label[h.span[t(f"playground.file.{choice}")], h.select(data_choose="")[undecided, options]]
    )


def _features(t: Text, reading: Reading) -> h.Node:
    used = reading.choices.features or ()
    chips = [
        sender(
            name,
            "chip",
            pressed(name in used),
            do="choose",
            changes={"features": sorted({*used} ^ {name}), "leave_out": None},
        )
        for name in reading.options.features
    ]
    return bool(reading.columns) and h.div(".features")[h.span[t("playground.file.features")], chips]


def _rows(t: Text, reading: Reading) -> h.Node:
    columns = reading.columns[:_MOST_COLUMNS_SHOWN]
    head = [
        h.th(class_=it.role, scope="col")[
            it.name, h.small[t(f"playground.file.{it.role}"), " · ", t(f"upload.kind.{it.kind}")]
        ]
        for it in columns
    ]
    roles = [it.role for it in columns] + [""] * _MOST_COLUMNS_SHOWN
    body = [
        h.tr(class_={"left_out": row.line in reading.left_out})[
            h.th(scope="row")[row.line],
            [
                h.td(class_=role or None)[cell]
                for cell, role in zip(row.cells[:_MOST_COLUMNS_SHOWN], roles, strict=False)
            ],
        ]
        for row in reading.preview
        if not (columns and row.line == reading.choices.header)
    ]
    line = h.th(scope="col")[t("playground.file.line", line="")]
    return bool(body) and h.div(".scrolls", tabindex="0")[h.table[h.thead[h.tr[line, head]], h.tbody[body]]]


def _verdict(t: Text, reading: Reading) -> h.Node:
    if table := reading.table:
        sizes = {"rows": len(table.y), "count": len({it.name for it in table.features})}
        said = t("playground.file.ready", name=reading.name, target=table.target, **sizes)
        return h.div(".feedback.right")[h.p[said], sender(t("playground.file.use"), "primary", do="use")]
    ways = [sender(_say(t, it.label), do="choose", changes=it.changes) for it in reading.remedies]
    problem = reading.problem and _say(t, reading.problem)
    return h.div(".feedback.wrong")[h.p[h.b[reading.name], ": ", problem], h.div(".actions")[ways]]


def preview(t: Text, intake: Intake) -> h.Node:
    reading = intake.reading
    if intake.job and not reading:
        return [_sources(t), h.p(role="status")[t("fitting")]]
    if not reading:
        return [_sources(t), h.p[t("playground.file.intro")], h.p(".muted")[t("playground.file.privacy")]]
    return [
        _sources(t),
        h.div(role="status")[t("fitting") if intake.job else _verdict(t, reading)],
        h.div(".choosers")[[_chooser(t, reading, choice) for choice in _CHOICES]],
        _features(t, reading),
        h.ul[[h.li[_say(t, notice)] for notice in reading.notices]],
        _rows(t, reading),
    ]
