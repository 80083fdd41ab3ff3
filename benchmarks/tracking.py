"""Body tracking on two videos of real people: accuracy, repetitions, speed and delay.

python -m benchmarks.tracking

Speed and delay go by CPU time on one core, so other work on the machine adds little to them.
"""

import argparse
import json
import time
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from itertools import islice
from typing import Any

import cv2
import numpy as np

from kinesync import Module
from kinesync.body import Joint, Motion, mirror
from kinesync.body.joints import Array
from kinesync.messages import Envelope, Image, Message, Skeleton
from kinesync.runtime.host import Host
from kinesync.scenarios import locate
from kinesync.vision.body import BodyTracker
from kinesync.vision.models import POSE_LANDMARKS, load_model
from kinesync.vision.network import Network, Picture, Region
from kinesync.vision.pictures import flipped
from kinesync.vision.pose import LANDMARKS
from kinesync.vision.reading import to_joints
from kinesync.vision.video import Frame, Video
from kinesync_modules.analysis.gestures.pack import BUILT_IN_PACK, load_pack
from kinesync_modules.analysis.repetitions.counter import count_repetitions
from kinesync_modules.capture.camera.browser import BrowserCapture

from .support import DATA

FRONT, BARBELL = DATA / "video/squats_front.mp4", DATA / "video/squats_barbell.mp4"
HIPS, FEET = [Joint.LEFT_HIP, Joint.RIGHT_HIP], [Joint.LEFT_FOOT, Joint.RIGHT_FOOT]


@cache
def tracker() -> BodyTracker:
    return BodyTracker()


def track(frames: Iterable[Frame], change: Callable[[Picture], Picture] = np.asarray) -> Motion:
    tracker().forget()
    times, poses = [], []
    for frame in frames:
        sighting = tracker().track(change(frame.picture), frame.time)
        times.append(frame.time)
        poses.append(sighting.positions if sighting else np.full((len(Joint), 3), np.nan))
    return Motion(np.array(times), np.array(poses))


def rolled(picture: Picture, degrees: float) -> Picture:
    height, width = picture.shape[:2]
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), degrees, 1)
    return np.asarray(cv2.warpAffine(picture, turn, (width, height), borderMode=cv2.BORDER_REPLICATE))


def reference() -> Array:
    landmarks = np.array(json.loads(FRONT.with_suffix(".reference3d.json").read_text()))
    return to_joints(landmarks.reshape(-1, LANDMARKS, 3))


def apart(poses: Array, others: Array) -> float:
    """Mean metres between like joints, with the hips laid over each other and nothing turned or scaled."""
    gaps = poses - others
    return float(np.nanmean(np.linalg.norm(gaps - gaps[:, HIPS].mean(axis=1, keepdims=True), axis=2)))


def hip_drop(motion: Motion) -> float:
    return float(np.ptp(motion.positions[:, HIPS, 1].mean(axis=1)))


def counted(motion: Motion) -> list[str]:
    return [each.gesture for each in count_repetitions(motion, load_pack(locate("built-in", BUILT_IN_PACK)))]


def as_image(picture: Picture, camera: str = "camera") -> Image:
    return Image(body=camera, jpeg=cv2.imencode(".jpg", picture[..., ::-1])[1].tobytes())


class Paced:
    """A module on a made clock, on which background work takes `seconds`, or else its own CPU time."""

    def __init__(self, module: type[Module], settings: dict[str, Any], seconds: float | None = None) -> None:
        self.now, self._seconds = 0.0, seconds
        self.sent: list[Message] = []
        self.host = Host(
            module,
            "partner",
            module.Settings.model_validate(settings),
            {},
            seed=0,
            clock=lambda: self.now,
            send=lambda message, payload: self.sent.append(type(message).FromString(payload)),
            offload=self._offload,
        )
        self.host.start()

    def advance(self, seconds: float) -> None:
        end = self.now + seconds
        while self.host.next_due <= end:
            self.now = max(self.now, self.host.next_due)
            self.host.run_next()
        self.now = end

    def show(self, images: Iterable[Image], rate: float) -> None:
        for image in images:
            image.envelope.CopyFrom(Envelope(time=self.now))
            self.host.handle("images", image)
            self.advance(1 / rate)

    def delays(self) -> Array:
        """Seconds from each tracked picture to its skeleton."""
        return np.array([m.envelope.sent - m.envelope.time for m in self.sent if isinstance(m, Skeleton)])

    def _offload(self, work: Callable[[], Any], then: Callable[[Any], None]) -> None:
        began = time.process_time()
        result = work()
        self.host.schedule(self.now + (self._seconds or time.process_time() - began), partial(then, result))


def _accuracy() -> None:
    front = track(Video(FRONT))
    upright = front.positions @ tracker().person.level.axes
    print(f"From the reference, as published: {100 * apart(front.positions, reference()):.1f} cm")
    print(f"From the reference, with the camera's tilt put back: {100 * apart(upright, reference()):.1f} cm")
    thigh = np.linalg.norm(front.positions[:, Joint.LEFT_HIP] - front.positions[:, Joint.LEFT_KNEE], axis=1)
    print(f"Thigh: {100 * thigh.mean():.1f} ± {100 * thigh.std():.1f} cm")

    mirrored = track(Video(FRONT), flipped)
    swapped, kept = (apart(mirrored.positions, each) for each in (mirror(front.positions), front.positions))
    unswapped = apart(mirrored.positions, front.positions * (-1, 1, 1))
    print(
        f"A mirrored copy is {100 * swapped:.1f} cm from the mirrored result, {100 * unswapped:.1f} cm "
        f"from it with the sides not swapped, and {100 * kept:.1f} cm from the plain result"
    )

    print(f"\n{'Video':32} Hips drop  Highest ankle  Counted")
    for name, motion in {
        "front": front,
        "front, mirrored": mirrored,
        "front, rolled 10°": track(Video(FRONT), partial(rolled, degrees=10)),
        "front, a quarter of the size": track(Video(FRONT), lambda picture: _shrunk(picture, 4)),
        "front, cut at the shins": track(Video(FRONT), lambda picture: picture[:860]),
        "barbell": track(Video(BARBELL)),
        "barbell, mirrored": track(Video(BARBELL), flipped),
        "barbell, half size, 10 a second": track(islice(Video(BARBELL), 0, None, 3), partial(_shrunk, by=2)),
    }.items():
        ankle, gestures = motion.positions[:, FEET, 1].max(), ", ".join(counted(motion)) or "none"
        print(f"{name:32} {100 * hip_drop(motion):6.1f} cm {100 * ankle:11.1f} cm  {gestures}")


def _shrunk(picture: Picture, by: int) -> Picture:
    return np.asarray(cv2.resize(picture, None, fx=1 / by, fy=1 / by, interpolation=cv2.INTER_AREA))


def _speed(frames: Sequence[Frame]) -> None:
    """By turns, so that both meet the same load."""
    bare, costs = Network(load_model(POSE_LANDMARKS)), []
    square = Region.around(frames[0].picture).cut(frames[0].picture, bare.size)
    tracker().forget()
    for frame in frames:
        began = time.process_time()
        tracker().track(frame.picture, frame.time)
        between = time.process_time()
        bare.run(square, Region.around(square), ())
        costs.append((between - began, time.process_time() - between))
    for name, cost in zip(("BodyTracker", "The landmark model alone"), np.mean(costs, axis=0), strict=True):
        print(f"{name}: {1000 * cost:.1f} ms a picture, {1 / cost:.1f} a second")


def _delay(frames: Sequence[Frame], rate: int = 120) -> None:
    paced, images = Paced(BrowserCapture, {}), [as_image(frame.picture) for frame in frames]
    paced.show(images[:1], rate=1)  # The models load.
    paced.show(3 * (images + images[::-1]), rate)
    delays = 1000 * paced.delays()
    first, *_, last = np.array_split(delays, 4)
    print(
        f"capture.browser with faces, given {rate} pictures a second: {len(delays) / (paced.now - 1):.1f} "
        f"tracked a second. Median delay {np.median(first):.0f} ms in the first quarter and "
        f"{np.median(last):.0f} ms in the last; {delays.max():.0f} ms at worst"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--speed", action="store_true", help="measure only speed and delay")
    cv2.setNumThreads(1)
    if not parser.parse_args().speed:
        _accuracy()
    print("\nAt 640 x 360:")
    frames = [Frame(frame.time, _shrunk(frame.picture, 2)) for frame in Video(BARBELL)]
    _speed(frames)
    _delay(frames)


if __name__ == "__main__":
    main()
