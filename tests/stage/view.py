"""Poses one body on the real page, and reads its bones and pixels back."""

import base64
from functools import cache
from pathlib import Path

import numpy as np

from kinesync.animation import Animator
from kinesync.body import to_skeleton
from kinesync_modules.stage.console import Console
from kinesync_modules.stage.scene import Scene
from kinesync_modules.stage.server import StageServer
from kinesync_modules.stage.traces import Traces
from kinesync_modules.stage.viewer import Programme
from tests.stage.avatar_files import Glb
from tests.support import built_in_movements

BODY = "agent"
PROBE = Path(__file__).with_name("probe.js")


@cache
def cycle(movement, poses=6):
    """Poses spread over one repetition, once the body has got into it."""
    animator = Animator(built_in_movements())
    animator.play(movement, 1, 1)
    step = built_in_movements()[movement].duration / (5 * poses)
    return [animator.step(step) for _ in range(15 * poses)][-5 * poses :: 5]


class View:
    """One body on the real page, seen through `probe.js`."""

    def __init__(self, page):
        self.page = page
        self.scene = self.server = self._names = None

    def open(self, avatar=None):
        self.scene = Scene(lambda: 0.0, avatars={BODY: "avatars/0"} if avatar else None)
        self.server = StageServer(
            Programme(self.scene, Traces(lambda: 0.0), Console(lambda: 0.0)),
            0,
            files={"avatars/0": avatar or b""},
        )
        self.scene.add(to_skeleton(cycle("idle")[0].positions, BODY))
        self.page.goto(self.server.url)

    def wear(self, avatar):
        self.open(avatar)
        self._names = Glb(avatar).bone_names()
        self.wait_for_avatar()

    def wait_for_avatar(self, worn=True):
        self.page.wait_for_function(
            "([body, worn]) => probe.wearsAvatar(body) === worn", arg=[BODY, worn], polling=50, timeout=60_000
        )
        self.show()

    def choose(self, file):
        chosen = {"name": "avatar.glb", "mimeType": "model/gltf-binary", "buffer": file}
        self.page.locator(".avatar input").set_input_files(chosen)

    def show(self, *messages):
        for message in messages:
            self.scene.add(message)
        self.ask("settle")

    def ask(self, question, about=BODY):
        return self.page.evaluate(f"(about) => probe.{question}(about)", about)

    def bones(self, names):
        """Their positions and rotations."""
        bones = self.ask("bones")
        return np.split(np.array([bones[self._names[name]] for name in names]), [3], axis=1)

    def photograph(self, level, height):
        """(rows, columns, RGB) from the front."""
        shot = {"eye": [0, level, 4], "target": [0, level, 0], "height": height}
        width, data = self.ask("photograph", shot)
        return np.frombuffer(base64.b64decode(data), np.uint8).reshape(-1, width, 4)[..., :3].astype(int)
