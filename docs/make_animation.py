"""Record the README's animation from the real app: `python -m docs.make_animation`."""

import io
import time
from pathlib import Path

from PIL import Image

from tests.browser.harness import Tab, chromium, serving

GLIDE_FRAMES, FRAME_MS, HOLD_MS = 6, 60, 1500


def record(tab: Tab) -> list[tuple[Image.Image, int]]:
    """Each frame with its duration. The page's clock is moved by hand, so no frame is missed."""

    def shot() -> Image.Image:
        return Image.open(io.BytesIO(tab.page.screenshot())).convert("RGB")

    tab.page.clock.install()
    tab.open()
    tab.page.clock.pause_at(time.time() + 1)
    frames = [(shot(), HOLD_MS)]
    for _ in range(tab.page.evaluate("lab.frame.page.rounds")):
        tab.page.keyboard.press("PageDown")
        while not tab.page.evaluate("lab.answered"):
            time.sleep(0.02)
        for _ in range(GLIDE_FRAMES):
            tab.page.clock.run_for(FRAME_MS)
            frames.append((shot(), FRAME_MS))
        tab.page.clock.run_for(FRAME_MS)
        frames.append((shot(), HOLD_MS))
    return frames


def main() -> None:
    with serving() as address, chromium() as browser:
        images, durations = zip(*record(Tab(browser, address, size=(1280, 720))), strict=True)
    # One palette for all frames keeps colours from flickering, and lets frames store only what changed.
    palette = images[-1].quantize(255, method=Image.Quantize.FASTOCTREE)
    first, *rest = (image.quantize(palette=palette, dither=Image.Dither.NONE) for image in images)
    first.save(
        Path(__file__).with_name("add-stump.gif"),
        save_all=True,
        append_images=rest,
        duration=durations,
        loop=0,
    )


if __name__ == "__main__":
    main()
