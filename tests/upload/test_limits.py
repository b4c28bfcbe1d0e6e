"""The stated limits, and bytes that are no table."""

import io
import random
import zipfile

import pytest

from tests.upload.tables import NAMES, ROWS, problem, reading, text, workbook
from tests.upload.test_forms import SAME

BOOK, SHEET = workbook(data=[NAMES, *ROWS]), "xl/worksheets/sheet1.xml"


def edited(change):
    """The workbook, with its sheet's XML changed."""
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(BOOK)) as old, zipfile.ZipFile(out, "w", 8, compresslevel=1) as new:
        for name in old.namelist():
            with new.open(name, "w") as member:
                member.writelines(change(old.read(name)) if name == SHEET else [old.read(name)])
    return out.getvalue()


def long(rows):
    return "x,y\n" + "".join(f"{i % 7},{i % 2}\n" for i in range(rows))


def wide(features):
    return text([[f"c{j}" for j in range(features + 1)], *([value] * (features + 1) for value in (0.5, 1.5))])


def categories(n):
    return text([["c", "y"], *([f"k{i % n}", i % 2] for i in range(3 * n))])


def classes(n):
    return text([["x", "y"], *([i / 3, f"k{i % n}"] for i in range(3 * n))])


@pytest.mark.parametrize(
    ("make", "limit", "key"),
    [
        (long, 100_000, "rows"),
        (wide, 200, "features"),
        (categories, 200, "one_hot"),
        (classes, 20, "classes"),
    ],
)
def test_a_limit_is_allowed_and_one_more_is_not(make, limit, key):
    assert reading(make(limit)).table
    over = reading(make(limit + 1))
    assert problem(over) == key
    assert over.preview


def test_what_is_far_too_large_is_refused():
    assert problem(reading(b"1" * (10 * 2**20 + 1))) == "bytes"
    assert problem(reading(wide(1000))) == "columns"
    assert problem(reading(wide(999) + "1,2\n" * 20_000, header=1)) == "cells"
    assert problem(reading("x,y\n" + "a" * 200_000)) == "long_cell"


def test_a_zip_bomb_is_refused_unopened():
    assert problem(reading(edited(lambda xml: [xml, *[b" " * 2**20] * 200]))) == "unpacked"


def test_one_far_off_cell_does_not_exhaust_memory():
    far = b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>'
    assert problem(reading(edited(lambda xml: [xml.replace(b"</sheetData>", far)]))) in (
        "workbook",
        "columns",
    )


def mutated(content, rng):
    pieces = [
        *(bytes([c]) for c in b',;\t "\n\r.-%#e0\0\xff'),
        b"",
        b"NA",
        b"1e999",
        b"Total",
        b"1/2/2024",
        b"\n\n",
    ]
    content = bytearray(content)
    for _ in range(rng.choice([1, 3, 10, 40])):
        at = rng.randrange(len(content) + 1)
        content[at : at + rng.choice([0, 0, 1, 5, 30])] = rng.choice(pieces)
    return bytes(content)


def fuzz(seed, texts, books):
    rng = random.Random(seed)
    forms = [it.encode() for it in SAME.values() if isinstance(it, str)]
    choices = [
        {},
        {},
        {},
        {"header": 0},
        {"header": 2},
        {"target": "1"},
        {"task": "numbers"},
        {"decimal": ","},
    ]
    choices += [{"features": ("1", "2")}, {"as_numbers": ("1", "3")}, {"as_categories": ("2",)}]
    for _ in range(texts):
        yield reading(mutated(rng.choice(forms), rng), **rng.choice(choices))
    for _ in range(books):
        yield reading(rng.choice([b"", b"PK\3\4", b"\xd0\xcf\x11\xe0", b"\xff\xfe"]) + rng.randbytes(300))
        yield reading(mutated(BOOK, rng))
        yield reading(edited(lambda xml: [mutated(xml, rng)]))


def test_any_bytes_give_a_table_or_a_problem():
    assert {None, "workbook", "stray", "quote"} <= set(map(problem, fuzz(0, texts=500, books=5)))
