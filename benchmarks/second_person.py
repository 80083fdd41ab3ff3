"""Whether tracking stays with the first person, in scenes put together from two real people's videos.

python -m benchmarks.second_person
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice, product
from pathlib import Path

import cv2
import numpy as np

from kinesync.body import Joint
from kinesync.messages import Cutout
from kinesync.vision.network import Picture
from kinesync.vision.video import Video

from .tracking import BARBELL, FRONT, tracker

RATE = 10
_WIDTH, _HEIGHT, _HORIZON = 640, 480, 220
_SCALE, _EYE_HEIGHT = 190, 1.0
"""Pixels a metre where the first person stands, and metres from the floor up to the camera."""
_ON_THEM = 0.25
"""Metres from a person's middle within which the tracked trunk is theirs."""

Way = Sequence[tuple[float, float]]
"""Seconds, and metres across at that time."""


@dataclass(frozen=True)
class Encounter:
    second: Way
    size: float
    """Of the second person, who is in front if it is over 1."""
    first: Way = ((0, 0),)


ENCOUNTERS = {
    "steps in beside, nearer": Encounter(((0, 2), (1.2, 0.8), (2.5, 0.8)), 1.3),
    "comes shoulder to shoulder, and goes": Encounter(((0, -1.5), (1, -0.4), (2, -0.4), (3, -1.5)), 1.1),
    "passes behind": Encounter(((0, -1.5), (3, 1.5)), 0.85),
    "passes close in front": Encounter(((0, 1.5), (3, -1.5)), 1.1),
    "passes in front, nearer": Encounter(((0, -1.5), (3, 1.5)), 1.35),
    "stops in front for a second": Encounter(((0, 1.2), (1, 0), (2, 0), (3.3, -1.5)), 1.15),
    "stays, as the first leaves": Encounter(((0, 2), (1, 0.8), (5.5, 0.8)), 1.2, ((1, 0), (2.5, -2.3))),
}


@cache
def person(video: Path) -> list[Cutout]:
    """The start of a squat."""
    tracker().forget()
    frames = islice(Video(video), *((6,) if video == FRONT else (24, 54, 5)))
    sightings = [tracker().track(frame.picture, frame.time, cut_out=True) for frame in frames]
    cutouts = [each.cutout for each in sightings if each and each.cutout]
    return cutouts + cutouts[::-1]


def scenes(encounter: Encounter, first: Path, second: Path) -> Iterator[tuple[float, Picture, float, float]]:
    """Each time and picture, with the metres across at which the two people are."""
    for frame in range(round(encounter.second[-1][0] * RATE) + 1):
        time, picture = frame / RATE, np.full((_HEIGHT, _WIDTH, 3), 170, np.uint8)
        here, there = (
            float(np.interp(time, path[:, 0], path[:, 1]))
            for path in (np.array(encounter.first), np.array(encounter.second))
        )
        layers = [(1.0, here, first), (encounter.size, there, second)] if frame else [(1.0, here, first)]
        for size, across, video in sorted(layers):
            cutouts = person(video)
            picture = _pasted(picture, cutouts[frame // 2 % len(cutouts)], across, size)
        yield time, picture, here, there


def followed(encounter: Encounter, first: Path, second: Path) -> str:
    """For each picture: 1 or 2 for who is tracked, ? if they are too close to tell, and - for nobody."""
    made, story = list(scenes(encounter, first, second)), ""
    tracker().forget()
    for time, picture, here, there in made:
        if sighting := tracker().track(picture, time):
            across = (sighting.points[Joint.TORSO, 0] - 0.5) * _WIDTH / _SCALE
            nearer = "1" if abs(across - here) < abs(across - there) else "2"
            story += nearer if abs(here - there) > _ON_THEM else "?"
        else:
            story += "-"
    return story


def _pasted(picture: Picture, cutout: Cutout, across: float, size: float) -> Picture:
    layers = np.asarray(cv2.imdecode(np.frombuffer(cutout.image, np.uint8), cv2.IMREAD_UNCHANGED))
    scale = _SCALE * size
    zoom = cutout.height * scale / len(layers)
    left = _WIDTH / 2 + across * _SCALE + (cutout.offset - cutout.width / 2) * scale
    top = _HORIZON + (_EYE_HEIGHT - cutout.bottom - cutout.height) * scale
    placed = cv2.warpAffine(layers, np.array([[zoom, 0, left], [0, zoom, top]]), (_WIDTH, _HEIGHT))
    opacity = placed[..., 3:] / np.float32(255)
    return np.asarray(placed[..., 2::-1] * opacity + picture * (1 - opacity), np.uint8)


def main() -> None:
    cv2.setNumThreads(1)
    print(f"Who is tracked, {RATE} times a second. The second person ...")
    for (name, encounter), pair in product(ENCOUNTERS.items(), [(FRONT, BARBELL), (BARBELL, FRONT)]):
        print(f"{name:38} {pair[0].stem:15} {followed(encounter, *pair)}", flush=True)


if __name__ == "__main__":
    main()
