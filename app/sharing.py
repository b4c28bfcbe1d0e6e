"""The Share drawer: the link to this very state, its QR code, and the files to take away."""

from __future__ import annotations

import ipaddress
import os
from functools import lru_cache
from urllib.parse import urlsplit

import htpy as h
import segno
from markupsafe import Markup

from . import url
from .export.downloads import DOWNLOADS
from .text import Text

# `boosting serve --classroom` tells the projector's process where the students' server is.
CLASS_ADDRESS = "BOOSTING_CLASS_ADDRESS"


def only_this_computer(address: str) -> bool:
    host = urlsplit(address).hostname or "localhost"
    try:
        number = ipaddress.ip_address(host)
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"
    return number.is_loopback or number.is_unspecified


def address_for_students(page_address: str) -> str | None:
    candidates = (page_address, os.environ.get(CLASS_ADDRESS, ""))
    return next((address for address in candidates if not only_this_computer(address)), None)


@lru_cache(maxsize=1)
def _qr_code(link: str) -> Markup | None:
    try:
        code = segno.make(link, error="l", micro=False)
    except segno.DataOverflowError:
        return None
    return Markup(code.svg_inline(omitsize=True, light="#fff", border=3))


def share(t: Text, page_address: str, fields: str, has_run: bool) -> h.Node:
    address = address_for_students(page_address)
    # Whoever follows the link wants the lesson, not this drawer.
    fields = url.query(**{name: value for name, value in url.fields_of(fields).items() if name != "drawer"})
    link = f"{address}?{fields}".removesuffix("?")
    copyable = h.div(".field")[
        h.input(".link", type="text", readonly=True, value=link, aria_label=t.plain("share_drawer.link")),
        h.button(type="button", data_copy=t.plain("share_drawer.copied"))[t("share_drawer.copy")],
    ]
    if address is None:
        joining: h.Node = h.div(".no-class")[
            h.p[t("share_drawer.no_class")],
            h.pre["python -m app.start --classroom"],
            h.p(".muted")[t("share_drawer.installed")],
        ]
    elif code := _qr_code(link):
        joining = [h.div(".qr", role="img", aria_label=t.plain("share_drawer.qr"))[code], copyable]
    else:
        joining = [h.p[t("share_drawer.too_long")], copyable]
    if not has_run:
        return joining
    files = [h.button(type="button", data_download=name)[t(f"download.{name}")] for name in DOWNLOADS]
    return [
        joining,
        h.h3[t("download.title")],
        h.div(".actions")[files],
        h.p(".muted")[t("download.picture_hint")],
    ]
