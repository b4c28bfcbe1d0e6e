"""Following a point, in any lesson."""

from __future__ import annotations

from collections.abc import Mapping

from ..lesson import Pointer
from ..scene import AnyScene


def follow(scene: AnyScene, pointer: Pointer) -> Mapping[str, object]:
    """Clicking a point follows it. Clicking it again, or the background, lets it go."""
    return {"point": 0 if pointer.point in (None, scene.point) else (pointer.point or 0) + 1}
