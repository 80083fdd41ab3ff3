"""An emulated Quest for a page in Chromium."""

import math
from pathlib import Path

import pytest

from kinesync.animation.spatial import about_y, from_angles, inverse, multiply, place, seen_from

IWER = Path(__file__).parents[2] / "web/node_modules/iwer/build/iwer.min.js"
ABOUT_TURN = about_y(math.pi)
"""WebXR's things point along their -Z."""


class EmulatedHeadset:
    """Make it before `page.goto`. Points are in the world. The page draws nothing, but for a `screenshot`."""

    def __init__(self, page):
        if not IWER.exists():
            pytest.skip("needs iwer: run 'npm ci --prefix web'")
        self.page = page
        page.add_init_script(f"{IWER.read_text()}\n{Path(__file__).with_suffix('.js').read_text()}")

    def enter(self):
        """Joins too. It returns once the page sends poses, which is when the world has its avatar."""
        self.page.evaluate("emulated.sent = null")
        self.page.get_by_role("button", name="Enter VR").click()
        self._wait("emulated.sent")

    def leave(self):
        """As by the headset's own menu."""
        self.page.evaluate("emulated.device.activeSession.end()")

    @property
    def poses(self):
        """As the page last sent them: `head`, `left`, `right` and `triggers`."""
        return self.page.evaluate("emulated.sent")

    def look_at(self, point):
        self._put("device", self.poses["head"][:3], point)

    def move_head(self, point):
        """As by real steps. The hands stay behind."""
        self._put("device", point)

    def move_hand(self, side, point, towards=None):
        """`point` is where its ray begins, a few centimetres from the fist."""
        self._put(f"device.controllers.{side}", point, towards)

    def hold(self, side, button, value=1):
        """`trigger`, or `a-button` and `b-button` on the right, `x-button` and `y-button` on the left."""
        self.do(f"device.controllers.{side}.updateButtonValue('{button}', {value})")

    def press(self, side, button):
        self.hold(side, button)
        self.hold(side, button, 0)

    def push_stick(self, side, left=0, forward=0):
        self.do(f"device.controllers.{side}.updateAxes('thumbstick', {-left}, {-forward})")

    def do(self, script):
        """Runs it with iwer's `device` at hand, and waits for the page to have had two frames."""
        frames = self.page.evaluate(
            f"() => {{ const {{ device, frames }} = emulated; {script}; return frames }}"
        )
        self._wait(f"emulated.frames > {frames + 1}")

    def screenshot(self, path):
        self.do("emulated.draws = true")
        self.page.screenshot(path=path)
        self.do("emulated.draws = false")

    def _put(self, thing, point, towards=None):
        sent = self.poses
        head, in_room = sent["head"], sent["inRoom"]
        to_room = multiply(multiply(in_room[3:], ABOUT_TURN), inverse(head[3:]))
        script = (
            f"{thing}.position.set{place(in_room[:3], to_room, seen_from(head[:3], (0, 0, 0, 1), point))}"
        )
        if towards:
            x, y, z = seen_from(point, (0, 0, 0, 1), towards)
            aim = from_angles(-math.atan2(y, math.hypot(x, z)), 0, math.atan2(x, z))
            script += f"; {thing}.quaternion.set{multiply(multiply(to_room, aim), ABOUT_TURN)}"
        self.do(script)

    def _wait(self, condition):
        self.page.wait_for_function(f"() => {condition}", polling=20)
