import re

import pytest

from boosting.app.lessons import LESSONS
from boosting.app.maths import mathml, tex
from boosting.app.text import LANGUAGES, Text, catalogue, preferred_language
from tests.visitor import Visitor


def slots(entry):
    return set(re.findall(r"@([A-Za-z]+)", entry) + re.findall(r"\{(\w+)\}", re.sub(r"\$.+?\$", "", entry)))


def test_the_languages_have_the_same_entries_and_slots():
    english, chinese = (
        {key: slots(entry) for key, entry in catalogue(it).items() if not key.endswith(("_one", ".notes"))}
        for it in ("en", "zh")
    )
    assert english == chinese


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_formula_converts(language):
    formulas = [it for entry in catalogue(language).values() for it in re.findall(r"\$([^$]+)\$", entry)]
    assert [it for it in formulas if "\\" in mathml(it)] == []


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("lesson", LESSONS)
def test_notes_are_typeset_and_show_the_real_loop(lesson, language):
    visitor = Visitor(f"lesson={lesson}&drawer=notes", language)
    prose = visitor.frame["html/drawer"].split('class="highlight"')[0]
    assert "<math" in prose
    assert not re.search(r"\*\*|\$|\\", prose)
    assert f"def {LESSONS[lesson].sources[0].__name__}(" in visitor.text


@pytest.mark.parametrize(
    ("header", "language"),
    [("zh-CN,zh;q=0.9,en;q=0.8", "zh"), ("de, en;q=0.8, zh;q=0.5", "en"), ("fr, zh-TW", "zh"), ("", "en")],
)
def test_the_browser_chooses_the_language(header, language):
    assert preferred_language(header) == language


def test_values_stay_text_in_prose_and_formulas():
    typed = r"<b>$\frac{a}$ {m} @m & co"
    for markup in (tex("x = @name", name=typed), Text("en")("problem.unknown", name=typed)):
        assert "<b>" not in markup
        assert typed in markup.striptags()


def test_one_is_singular():
    assert [Text("en").plain("control.more", count=n) for n in (1, 2)] == ["+1 round", "+2 rounds"]
