"""A game in a browser's tab."""

import base64
import io
import json
import time
from typing import Any, Self

from PIL import Image
from playwright.sync_api import Page

from starter import HERE

# Only a test that fails waits this long.
PATIENCE_SECONDS = 60
TICKS_A_FRAME = 15
IS_SETTLED = "document.querySelector('#cover').hidden || !document.querySelector('button').hidden"


class Tab:
    def __init__(self, page: Page, before: str, holds_clock: bool) -> None:
        """`before` is a script that runs before the page's own."""
        self.page = page
        self.complaints: list[str] = []
        self.devtools = page.context.new_cdp_session(page)
        page.set_default_timeout(PATIENCE_SECONDS * 1000)
        page.on("pageerror", lambda error: self.complaints.append(str(error)))
        page.on("console", lambda line: self.complaints.extend(complaint(line.type, line.text)))
        hold = "probe.holdClock();" if holds_clock else ""
        page.add_init_script((HERE / "probe.js").read_text() + hold + before)

    def js(self, expression: str) -> Any:  # noqa: ANN401
        """Playwright's own `evaluate` counts as a click, after which a browser allows anything."""
        call = {"expression": expression, "awaitPromise": True, "returnByValue": True}
        answer = self.devtools.send("Runtime.evaluate", call)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def wait_for(self, condition: str) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not self.js(f"Boolean({condition})"):
            assert time.monotonic() < deadline, (condition, self.complaints)
            time.sleep(0.03)

    def message(self) -> str:
        """What the player is told in place of the game, once loading is over."""
        self.wait_for(IS_SETTLED)
        return self.js("cover.hidden ? '' : cover.innerText")

    def play(self, url: str) -> Self:
        self.page.goto(url)
        assert self.message() == ""
        return self

    def step(self, ticks: int = 3) -> None:
        """Three ticks are a whole number of milliseconds."""
        for done in range(0, ticks, TICKS_A_FRAME):
            self.js(f"probe.frame({min(ticks - done, TICKS_A_FRAME) * 1000 / 60})")

    def order(self, order: str) -> None:
        self.js(f"probe.orders.push({json.dumps(order)})")
        self.step()

    def __getitem__(self, name: str) -> Any:  # noqa: ANN401
        """What probe.rs reported in the latest frame."""
        return self.js("probe.state").get(name, 0)

    def back_end(self) -> str:
        """A canvas gives only the kind of context that it already has."""
        return self.js(
            "['2d', 'webgpu', 'webgl2'].find((it) => document.querySelector('canvas').getContext(it))"
        )

    def picture(self) -> Image.Image:
        shot = self.devtools.send("Page.captureScreenshot")
        return Image.open(io.BytesIO(base64.b64decode(shot["data"]))).convert("RGB")


def complaint(kind: str, text: str) -> list[str]:
    # What Chromium says of its own software renderer, and of having no WebGPU.
    is_chromiums = "GPU stall due to ReadPixels" in text or "No available adapters" in text
    return [text] if kind in ("warning", "error") and not is_chromiums else []
