"""The Questions drawer."""

from __future__ import annotations

from collections.abc import Mapping

import htpy as h

from .. import url
from ..moves import to_round
from ..scene import AnyScene
from ..widgets import button, pressed
from .problem import Problem, Question, number_in


def _answer_box(scene: AnyScene, problem: Problem) -> h.Node:
    t, given = scene.t, scene.place.answer
    if problem.options:
        return h.div(".options")[
            [
                button(option, url.query(answer=number), aria_pressed=pressed(given == str(number)))
                for number, option in enumerate(problem.options, 1)
            ]
        ]
    box = h.input(
        type="text", name="answer", value=given, autocomplete="off", aria_label=t.plain("question.answer")
    )
    # Leaving the box sends it, so the button has nothing to add.
    return h.div(".field")[t("question.answer"), box, button(t("question.check"), "", "primary")]


def _feedback(scene: AnyScene, name: str, problem: Problem) -> h.Node:
    t, given = scene.t, number_in(scene.place.answer)
    if given is None:
        return bool(scene.place.answer) and h.p(".feedback")[t("question.unreadable")]
    mark, m = problem.mark(given), scene.reached(4) + 1
    return h.div(class_=["feedback", "right" if mark == "right" else "wrong"])[
        h.p[h.b[t("question.right" if mark == "right" else "question.wrong")]],
        mark not in ("right", "wrong") and h.p[t(f"question.{name}.{mark}", **problem.values)],
        h.p[t(f"question.{name}.why", **problem.values)],
        button(t("question.show", m=m), url.query(**to_round(m))),
    ]


def questions(scene: AnyScene, asked: Mapping[str, Question]) -> h.Node:
    t, names = scene.t, list(asked)
    name = names[min(scene.place.question, len(names)) - 1]
    tabs = [
        button(t(f"question.{it}.label"), url.query(question=number), aria_pressed=pressed(it == name))
        for number, it in enumerate(names, 1)
    ]
    finished = scene.reached(4) >= scene.study.rounds
    problem = None if finished else asked[name](scene)
    working: h.Node = h.p[t("question.finished" if finished else "question.unsuited")]
    if problem:
        ask = h.p(".ask")[t(f"question.{name}.ask", **problem.values)]
        working = [ask, _answer_box(scene, problem), h.div(role="status")[_feedback(scene, name, problem)]]
    return [h.div(".fit")[h.span(".segments")[tabs]], working, h.p(".muted")[t("question.fresh")]]
