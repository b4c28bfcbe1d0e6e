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
    mark, m = problem.mark(given), int(str(problem.values["m"]))
    return h.div(class_=["feedback", "right" if mark == "right" else "wrong"])[
        h.p[h.b[t("question.right" if mark == "right" else "question.wrong")]],
        mark not in ("right", "wrong") and h.p[t(f"question.{name}.{mark}", **problem.values)],
        h.p[t(f"question.{name}.why", **problem.values)],
        button(t("question.show", m=m), url.query(**to_round(m))),
    ]


def questions(scene: AnyScene, asked: Mapping[str, Question]) -> h.Node:
    """Those that suit the next round."""
    t = scene.t
    if scene.reached(4) >= scene.study.rounds:
        restart = scene.round > 0 and button(t("question.restart"), url.query(**to_round(0)), "primary")
        return [h.p[t("question.finished")], h.div[restart]]
    problems = {number: (name, it) for number, name in enumerate(asked, 1) if (it := asked[name](scene))}
    if not problems:
        return h.p[t("question.unsuited")]
    name, problem = problems.get(scene.place.question) or problems[min(problems)]
    tabs = [
        button(t(f"question.{it}.label"), url.query(question=number), aria_pressed=pressed(it == name))
        for number, (it, _) in problems.items()
    ]
    return [
        h.div(".fit")[h.span(".segments")[tabs]],
        h.p(".ask")[t(f"question.{name}.ask", **problem.values)],
        _answer_box(scene, problem),
        h.div(role="status")[_feedback(scene, name, problem)],
        h.p(".muted")[t("question.fresh")],
    ]
