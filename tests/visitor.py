"""A visitor without a browser: the real store and frames, driven by the page's own messages."""

import base64
import html
import re

import numpy as np

from boosting.app import url
from boosting.app.visit import Visit


class Visitor:
    def __init__(self, link="", language="en"):
        self.visit = Visit(url.fields_of(link), language, wake=lambda: None)
        self.store = self.visit.store
        self.settle()

    @classmethod
    def at_preset(cls, lesson, preset):
        return cls(f"lesson={lesson}").do("preset", name=preset)

    def settle(self):
        if job := self.visit.intake.job:
            job.outcome.result(60)
            self.visit.intake.settle()
        self.store.wait()
        return self

    def do(self, action, **details):
        self.visit.handle({"do": action, **details})
        return self.settle()

    def set(self, **fields):
        return self.do("set", fields=url.query(**fields))

    def point_at(self, gesture, x=0.0, y=0.0, point=None, phase="down"):
        return self.do(gesture, pointer={"x": x, "y": y, "point": point, "phase": phase})

    def upload(self, content, name="table.csv"):
        content = content.encode() if isinstance(content, str) else content
        return self.set(drawer="upload").do("upload", name=name, content=base64.b64encode(content).decode())

    def download(self, name):
        self.do("download", name=name).visit.download.outcome.result(60)
        return self.visit.news()["file"]

    @property
    def frame(self):
        return self.visit.frame()

    @property
    def scene(self):
        return self.store.scene

    @property
    def study(self):
        return self.store.study

    @property
    def run(self):
        return self.study.run

    @property
    def html(self):
        return " ".join(value for key, value in self.frame.items() if key.startswith("html/"))

    @property
    def text(self):
        return " ".join(html.unescape(re.sub(r"<[^>]+>", "", self.html)).split())

    def marks(self, chart, layer):
        """The layer's marks, one dict each."""
        return [
            {name: column[i] if isinstance(column, list) else column for name, column in group.items()}
            for group in self.frame[f"chart/{chart}/{layer}"]
            for i in range(len(group.get("x", group.get("xs"))))
        ]

    def colours_at(self, chart, X):
        """The colour of the background under each row of X."""
        (heat,) = self.frame[f"chart/{chart}/heat"]
        cells = np.frombuffer(base64.b64decode(heat["cells"]), np.uint8).reshape(len(heat["y"]) - 1, -1)
        columns = np.searchsorted(heat["x"], X[:, 0]) - 1
        rows = np.searchsorted(heat["y"], X[:, 1]) - 1 if X.shape[1] > 1 else 0
        return [heat["palette"][cell][0] for cell in cells[rows, columns]]
