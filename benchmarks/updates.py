"""What a page's update costs in a world of 60 bodies, when each has a new pose and a face."""

import time

import numpy as np

from kinesync.animation.details import rig_with
from kinesync.animation.eyes import EYES
from kinesync.animation.fingers import FINGERS
from kinesync.messages import Envelope, Face, Presence, Scene, Skeleton, Whereabouts
from kinesync_modules.stage import scene, wire
from kinesync_modules.stage.console import Console
from kinesync_modules.stage.traces import Traces
from kinesync_modules.stage.viewer import Programme, Viewer

BODIES = 60
UPDATES = 100


def measure(bones: tuple[str, ...]) -> tuple[str, float, float]:
    """The last update, and the median CPU seconds of making one for a first page and for a second."""
    rng, shown = np.random.default_rng(0), scene.Scene(lambda: 0.0)
    programme = Programme(shown, Traces(lambda: 0.0), Console(lambda: 0.0))
    viewers, costs = (Viewer(programme), Viewer(programme)), []
    shown.add(Scene())
    for _ in range(UPDATES):
        for body in (f"listener-{number}" for number in range(BODIES)):
            turns = rng.normal(size=(len(bones), 4))
            turns /= np.linalg.norm(turns, axis=1, keepdims=True)
            positions, (x, z) = rng.uniform(-5, 5, 45), rng.uniform(-5, 5, 2)
            shown.add(Presence(body=body, kind=Presence.KIND_AGENT, anonymous=True))
            shown.add(Whereabouts(body=body, x=x, z=z, facing=180))
            shown.add(Face(body=body, smile=rng.random(), left_eye_open=1, right_eye_open=1))
            shown.add(
                Skeleton(
                    envelope=Envelope(time=rng.uniform(0, 600)),
                    body=body,
                    positions=positions,
                    confidences=[1] * 15,
                    bones=bones,
                    rotations=turns.ravel(),
                )
            )
        for viewer in viewers:
            began = time.process_time()
            text = wire.encode(viewer.update())
            costs.append(time.process_time() - began)
    return text, float(np.median(costs[::2])), float(np.median(costs[1::2]))


def main() -> None:
    for bones in (rig_with(EYES).names, rig_with(EYES + FINGERS).names):
        text, first, second = measure(bones)
        costs = f"{1000 * first:.1f} ms, and {1000 * second:.1f} ms for a further page"
        print(f"{len(bones)} bones: {len(text) / 1000:.0f} kB, {costs}")


if __name__ == "__main__":
    main()
