"""Links are stored by users, so what one shows must never change."""

import json
import random
from pathlib import Path
from urllib.parse import urlencode

import numpy as np
import param
import pytest

from boosting.app import url
from boosting.app.lessons import LESSONS
from boosting.app.text import LANGUAGES
from tests.visitor import Visitor

RELEASED = json.loads((Path(__file__).parent / "released_links.json").read_text(encoding="utf-8"))


def defaults(name):
    return url.fields_of(url.query(**{key: it.default for key, it in fields(name).items()}))


def fingerprint(link):
    visitor = Visitor(link)
    assert visitor.store.refusals == []
    scores = visitor.run.at(visitor.scene.round).scores
    return [float(np.nansum(abs(it))) for it in (visitor.study.data.X, scores)]


@pytest.mark.parametrize("lesson", LESSONS)
def test_released_defaults_stand(lesson):
    assert defaults(lesson).items() >= url.fields_of(RELEASED["defaults"][lesson]).items()


@pytest.mark.parametrize("link", RELEASED["pictures"])
def test_released_links_show_the_same_run(link):
    assert fingerprint(link) == pytest.approx(RELEASED["pictures"][link], rel=1e-7)


def test_a_link_holds_only_what_differs():
    assert Visitor("lesson=adaboost&rounds=8&rate=1.0&round=0").store.link == ""
    assert Visitor().set(rate=0.25).do("next").store.link == "rate=0.25&round=1"


@pytest.mark.parametrize(
    "bad",
    [
        *("rate=23", "rate=nan", "rate=", "rounds=1001", "rounds=2.5", "depth=two", "data=mars", "size=-1"),
        *("stepwise=maybe", "lang=fr", "lesson=nope", "view=nope", "point=41", "name=x", "colour=red"),
    ],
)
def test_a_bad_field_is_named_and_the_good_ones_apply(bad):
    visitor = Visitor(f"noise=0.3&{bad}&round=2")
    assert visitor.store.link == "noise=0.3&round=2"
    assert f"<code>{bad.split('=')[0]}" in visitor.frame["html/notices"]


def test_a_round_past_the_end_shows_the_last():
    visitor = Visitor("round=99", "zh")
    assert "round=99 超出" in visitor.text
    assert visitor.store.link == "round=8"


def test_a_link_stays_text():
    notice = Visitor("data=<img src=x>&<script>=1").frame["html/notices"]
    assert "&lt;img src=x&gt;" in notice
    assert "<img" not in notice
    assert "<script" not in notice


def trial_values(field):
    if isinstance(field, param.Selector):
        return list(field.objects)
    if isinstance(field, param.Boolean):
        return [False, True]
    if isinstance(field, param.Number):
        low, high = field.get_soft_bounds()
        return [
            it for it in (field.bounds[0], low, min(high, max(2 * (field.default or 0), 6))) if it is not None
        ]
    return []


def fields(lesson):
    return LESSONS[lesson].settings.declared() | LESSONS[lesson].place.declared()


def assert_sound(visitor):
    assert not any(it.kind == "fit" for it in visitor.store.refusals), visitor.store.link
    frame = visitor.frame
    json.dumps(frame, allow_nan=False)
    again = Visitor(visitor.store.link, visitor.store.language).frame
    for key in frame.keys() - {"page", "html/notices"}:
        assert again[key] == frame[key], (visitor.store.link, key)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("lesson", LESSONS)
def test_every_value_of_every_field_is_drawn_and_kept_in_the_link(lesson, language):
    for name, field in fields(lesson).items():
        for value in trial_values(field):
            visitor = Visitor(f"lesson={lesson}&rounds=4&round=2&drawer=settings", language)
            assert_sound(visitor.set(**{name: value}))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("lesson", LESSONS)
def test_random_sessions_stay_sound(lesson, seed):
    dice = random.Random(seed)
    visitor = Visitor(f"lesson={lesson}&rounds=5", dice.choice(LANGUAGES))
    choices = {name: values for name, field in fields(lesson).items() if (values := trial_values(field))}
    for _ in range(60):
        name = dice.choice([*choices, *["view", "data"] * 3])
        visitor.set(**{name: dice.choice(choices[name])})
        visitor.do(dice.choice(["next", "next", "next", "back", "last", "reset"]))
        for gesture in LESSONS[lesson].gestures:
            if dice.random() < 0.3:
                point = dice.choice([None, 0, 3])
                for phase in ("down", "move", "up"):
                    visitor.point_at(gesture, dice.gauss(0, 3), dice.gauss(0, 3), point, phase)
        assert_sound(visitor)


@pytest.mark.parametrize("lesson", LESSONS)
def test_random_bytes_in_a_link_are_named_or_ignored(lesson):
    dice, names = random.Random(lesson), [*fields(lesson), "lang", "lesson", "name", ""]
    odd = ["", "-1", "0", "1", "3", "1e400", "0.5", "nan", "９", "9" * 5000, "1_0", " 2", "None", "a\nb"]
    for _ in range(40):
        values = (dice.choice([*odd, dice.randbytes(6)]) for _ in range(5))
        link = urlencode({dice.choice(names): value for value in values})
        visitor = Visitor(f"lesson={lesson}&rounds=3&{link}")
        assert not any(it.kind == "fit" for it in visitor.store.refusals), link
        assert json.dumps(visitor.frame, allow_nan=False, ensure_ascii=False).encode()
