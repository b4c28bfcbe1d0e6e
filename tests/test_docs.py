"""The manual's links lead somewhere, and its examples run."""

import doctest
import re
from pathlib import Path

import pytest

from tests.visitor import Visitor

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def text_of(page):
    return page.read_text(encoding="utf-8")


def app_links():
    return sorted(
        {link for page in PAGES for link in re.findall(r"localhost:5006/app\?([^\s)\"]+)", text_of(page))}
    )


def anchors(page):
    headings = re.findall(r"^#+ (.+)", text_of(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("link", app_links())
def test_links_into_the_app_open_with_nothing_refused(link):
    visitor = Visitor(link)
    assert visitor.store.refusals == []
    assert visitor.frame["html/stage"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_between_pages_resolve(page):
    for target in re.findall(r"\]\((?!http)([^)]+)\)", text_of(page)):
        name, _, anchor = target.partition("#")
        path = page.parent / name if name else page
        assert path.exists(), target
        assert not anchor or anchor in anchors(path), target


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", ROOT / "docs" / "README.zh.md"], ids=lambda page: page.name
)
def test_the_readmes_example_runs(page):
    failed, attempted = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert attempted
    assert not failed
