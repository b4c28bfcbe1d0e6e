"""The files in `static/`, which the live page links to and an offline page carries."""

from pathlib import Path

STATIC = Path(__file__).parent.parent / "static"
STYLESHEETS = ("page.css", "cards.css", "trees.css", "playground.css", "phone.css")
SCRIPTS = ("theme.js", "morph.js", "marks.js", "chart.js", "lab.js", "input.js", "pointer.js", "picture.js")
SKELETON = (Path(__file__).parent / "skeleton.html").read_text(encoding="utf-8")
