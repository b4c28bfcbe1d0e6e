import re
from dataclasses import replace

import pytest

from boosting.app import sharing
from boosting.app.cli import main
from boosting.app.export import offline, site
from boosting.app.frame import cards
from boosting.app.lessons import LESSONS
from boosting.app.text import Text
from tests.visitor import Visitor


def drawer_at(address):
    return Visitor("round=2&drawer=share").do("hello", address=address).frame["html/drawer"]


@pytest.mark.parametrize("host", ["localhost", "a.localhost", "127.0.0.1", "127.8.0.1", "[::1]", "0.0.0.0"])
def test_a_loopback_address_is_never_offered(host, monkeypatch):
    monkeypatch.setenv(sharing.CLASS_ADDRESS, f"http://{host}:5007/app")
    drawer = drawer_at(f"http://{host}:5006/app")
    assert host not in drawer
    assert "--classroom" in drawer


def test_a_hosted_page_offers_its_own_address():
    drawer = drawer_at("https://maths.example/boosting/app")
    assert 'value="https://maths.example/boosting/app?round=2"' in drawer
    assert 'class="qr"' in drawer


@pytest.mark.parametrize(
    ("link", "said"),
    [("mars", "lesson=mars"), ("http://localhost:5006/app?lang=zh&rate=23", "已忽略 rate=23")],
)
def test_export_refuses_a_bad_link_and_writes_nothing(tmp_path, link, said):
    with pytest.raises(SystemExit, match=said):
        main(["export", link, "--output", str(tmp_path / "lesson.html")])
    assert list(tmp_path.iterdir()) == []


def test_a_run_too_large_for_a_file_is_refused(monkeypatch):
    monkeypatch.setattr(offline, "LARGEST_JSON", 1000)
    visitor = Visitor().do("download", name="lesson")
    visitor.visit.download.outcome.exception(60)
    news = visitor.visit.news()
    assert "file" not in news
    assert "too large" in news["html/notices"]


def test_export_all_links_every_lesson_in_both_languages(tmp_path, monkeypatch):
    monkeypatch.setattr(site, "page_for", lambda link, language: f"{link} {language}")
    main(["export", "--all", "--output", str(tmp_path / "site")])
    index = (tmp_path / "site" / "index.html").read_text(encoding="utf-8")
    for name in LESSONS:
        for language in ("en", "zh"):
            assert f'href="{name}.{language}.html"' in index
            assert (tmp_path / "site" / f"{name}.{language}.html").read_text() == f"lesson={name} {language}"


@pytest.mark.parametrize("name", LESSONS)
def test_an_offline_screen_invites_no_gesture(name):
    for view in (view for view, screen in LESSONS[name].screens.items() if not screen.live):
        visitor = Visitor(f"lesson={name}&view={view}&round=2")
        scene = replace(visitor.scene, t=Text("en", offline=True))
        assert not re.findall(r"(?i)(?<![-\w])(?:click|drag)\b.{20}", str(cards(scene, visitor.store.desk)))
