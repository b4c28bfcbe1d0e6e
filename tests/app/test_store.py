import threading

import pytest

from boosting.app import jobs, store
from boosting.app.lesson import Lesson
from boosting.app.lessons import LESSONS
from tests.visitor import Visitor


def position(visitor):
    return visitor.scene.round, visitor.scene.step


def test_steps_stay_within_the_run():
    visitor = Visitor().do("back")
    assert position(visitor) == (0, 4)
    for _ in range(11):
        visitor.do("next")
    assert position(visitor) == (8, 4)
    assert position(visitor.do("back")) == (7, 4)
    assert position(visitor.do("reset")) == (0, 4)


def test_step_by_step_goes_back_the_way_it_came():
    visitor = Visitor("stepwise=1")
    there = [position(visitor.do("next")) for _ in range(6)]
    assert there == [(1, 1), (1, 2), (1, 3), (1, 4), (2, 1), (2, 2)]
    assert [position(visitor.do("back")) for _ in range(6)] == [*there[-2::-1], (0, 4)]


@pytest.mark.parametrize("link", ["", "sampling=resample"])
def test_more_rounds_carry_on_the_same_run(link):
    visitor = Visitor(link).do("last")
    alphas = visitor.run.alphas.tolist()
    visitor.do("more").do("next")
    assert "Round 9 / 16" in visitor.text
    assert visitor.run.alphas[:8].tolist() == alphas


def test_a_setting_keeps_the_round_even_through_a_shorter_run():
    visitor = Visitor("round=5").set(data="corners")
    assert visitor.store.link == "data=corners"
    assert position(visitor.set(data="circles")) == (5, 4)


def test_the_language_switches_in_place():
    visitor = Visitor("round=3&point=2").set(lang="zh")
    assert "轮次 3 / 8" in visitor.text
    assert visitor.store.link == "lang=zh&round=3&point=2"


def test_new_data_lets_go_of_the_followed_point():
    assert Visitor("point=3").set(rate=0.5).scene.point == 2
    assert Visitor("point=3").set(seed=1).scene.point is None


def test_visitors_share_fits_but_not_places():
    first, second = Visitor("seed=5"), Visitor("seed=5")
    first.do("next")
    assert first.study is second.study
    assert position(second) == (0, 4)


@pytest.fixture
def gate(monkeypatch):
    """Holds every fit of seed 1 at its first report, until set. Fits of seed 2 fail."""
    gate, real = threading.Event(), LESSONS["adaboost"]

    def fit(settings, progress):
        if settings.seed == 1:
            progress(0.25)
            assert gate.wait(10)
        if settings.seed == 2:
            raise MemoryError
        return real.fit(settings, progress)

    monkeypatch.setattr(jobs, "PATIENCE", -1)
    monkeypatch.setitem(store.LESSONS, "adaboost", Lesson(**vars(real) | {"fit": fit}))
    yield gate
    gate.set()


def start_slow_fit():
    visitor, reported = Visitor("round=2"), threading.Event()
    visitor.store._wake = reported.set
    visitor.store.handle({"do": "set", "fields": "seed=1"})
    assert reported.wait(10)
    return visitor


def test_a_slow_fit_shows_progress_and_loses_no_press(gate):
    visitor = start_slow_fit()
    for _ in range(3):
        visitor.store.handle({"do": "next"})
    assert '<progress value="0.25"' in visitor.html
    assert position(Visitor().do("next")) == (1, 4)
    gate.set()
    assert visitor.settle().store.link == "seed=1&round=5"


@pytest.mark.parametrize(
    ("message", "link"),
    [({"do": "cancel"}, "round=2"), ({"do": "set", "fields": "seed=3"}, "seed=3&round=2")],
)
def test_a_slow_fit_can_be_cancelled_and_yields_to_a_newer_setting(gate, message, link):
    visitor = start_slow_fit()
    abandoned = visitor.store.fit
    visitor.store.handle(message)
    assert visitor.settle().store.link == link
    gate.set()
    assert type(abandoned.outcome.exception(10)).__name__ == "CancelledError"


def test_a_failed_fit_leaves_the_work_as_it_was(gate):
    visitor = Visitor("round=2").set(seed=2)
    assert visitor.store.link == "round=2"
    assert "could not be fitted" in visitor.text
