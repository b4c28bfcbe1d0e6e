"""The controls that every lesson shares. Each answers a scene with the fields to change."""

from __future__ import annotations

from collections.abc import Callable

from .scene import AnyScene
from .settings import MAX_ROUNDS, STEPS


def to_round(m: int) -> dict[str, object]:
    return {"round": m, "step": STEPS}


def forward(scene: AnyScene) -> dict[str, object]:
    if scene.at_end:
        return {}
    if scene.step < STEPS:
        return {"step": scene.step + 1}
    return {"round": scene.round + 1, "step": 1 if scene.place.stepping else STEPS}


def back(scene: AnyScene) -> dict[str, object]:
    if scene.place.stepping and scene.round > 0 and scene.step > 1:
        return {"round": scene.round, "step": scene.step - 1}
    return to_round(max(scene.round - 1, 0))


def extra_rounds(scene: AnyScene) -> int:
    """How many rounds the lecturer can add at the end: none to a run that stopped by itself."""
    rounds = scene.study.settings.rounds
    return 0 if scene.study.rounds < rounds or scene.study.run.stop else min(rounds, MAX_ROUNDS - rounds)


MOVES: dict[str, Callable[[AnyScene], dict[str, object]]] = {
    "next": forward,
    "back": back,
    "reset": lambda _: to_round(0),
    "last": lambda scene: to_round(scene.study.rounds),
    "more": lambda scene: {"rounds": scene.study.settings.rounds + extra_rounds(scene)},
}
