import html
import re

import pytest

from boosting import Stump
from tests.visitor import Visitor


def button(visitor, label):
    (tag,) = re.findall(rf"<button([^>]*)>{label}</button>", visitor.html)
    return tag


def press(visitor, label):
    tag = button(visitor, label)
    assert " disabled" not in tag
    return visitor.do("set", fields=html.unescape(re.search(r'data-set="([^"]*)"', tag)[1]))


def trying(link):
    return press(Visitor(link), "You try")


@pytest.mark.parametrize("lesson", ["adaboost", "bound", "stagewise"])
def test_a_kept_stump_joins_the_run_and_the_link(lesson):
    visitor = trying(f"lesson={lesson}&data=lihang").point_at("cut", x=1.5)
    assert "Yours0.40000.2034The best0.30000.4243" in visitor.text
    again = Visitor(press(visitor, "Keep mine").store.link)
    assert again.run.at(again.scene.round).stump == Stump(0, 1.5, 1, -1)
    assert again.run.bounds[1] == pytest.approx(2 * (0.4 * 0.6) ** 0.5)
    assert (again.run.training_errors <= again.run.bounds).all()
    assert "chosen" not in press(again, "Undo the choice").store.link


def test_a_stump_worse_than_chance_is_offered_its_flip():
    visitor = trying("data=lihang").set(cut=2.5, left=0, right=1)
    assert "its error becomes 0.3000" in visitor.text
    assert " disabled" in button(visitor, "Keep mine")
    assert "No stump has a smaller" in press(visitor, "Flip sides").text


@pytest.mark.parametrize("link", ["data=lihang&round=1", "round=5", "data=circles&round=3"])
def test_the_last_stump_scores_exactly_half(link):
    visitor = press(trying(link), "Last stump again")
    assert "Yours0.50000" in visitor.text
    assert "repeats the last stump" in visitor.text
    assert " disabled" in button(visitor, "Keep mine")


def test_under_shrinkage_the_last_stump_is_still_useful():
    visitor = press(trying("data=lihang&rate=0.5&round=1"), "Last stump again")
    assert " disabled" not in button(visitor, "Keep mine")


@pytest.mark.parametrize("link", ["round=2", "round=2&sampling=resample", "round=8", "data=three&round=2"])
def test_taking_the_best_adds_the_stump_that_was_shown(link):
    visitor = trying(link)
    m, shown = visitor.scene.round + 1, re.search(r"The best(0\.\d{4})", visitor.text)[1]
    assert press(visitor, "Take the best").scene.round == m
    assert f"{visitor.run.at(m).error:.4f}" == shown


def test_a_new_choice_drops_the_later_ones_and_new_data_drops_all():
    visitor = trying("data=lihang&chosen=1:0:1.5:1:0,3:0:5.5:0:1&round=1").set(cut=8.5)
    assert press(visitor, "Keep mine").study.settings.chosen == "1:0:1.5:1:0,2:0:8.5:1:0"
    assert visitor.set(data="moons").study.settings.chosen == ""


def test_a_useless_choice_in_a_link_does_not_end_the_run():
    visitor = Visitor("data=lihang&chosen=1:0:2.5:0:1&round=1")
    assert visitor.run.rounds == 8
    assert "one was fitted instead" in visitor.text


@pytest.mark.parametrize("chosen", ["1:5:0:0:1", "1:0:0:0:2", "0:0:0:0:1", "1:0:nan:0:1", "x", "1:0:0:0:1,"])
def test_a_bad_choice_is_named(chosen):
    visitor = Visitor(f"chosen={chosen}&round=2")
    assert visitor.store.link == "round=2"
    assert "Ignored chosen=" in visitor.text


@pytest.mark.parametrize("link", ["depth=2", "data=blobs&noise=0&size=10&round=1"])
def test_it_is_off_where_no_stump_can_come_next(link):
    assert " disabled" in button(Visitor(link), "You try")
