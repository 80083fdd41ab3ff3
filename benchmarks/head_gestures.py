"""How well nods and shakes are told from each other, from slow turns and from ordinary talk.

The gestures and the slow turns are made. The talk and the video are real, and unlabelled.
"""

import argparse
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from kinesync.body.joints import Array
from kinesync_modules.analysis.face.nodding import Gesture, HeadGestures

from .support import DATA

GESTURES: tuple[Gesture, ...] = ("nod", "shake")
SIZES = {"nod": (8.0, 25.0), "shake": (12.0, 40.0)}
"""Degrees from one extreme to the other, of a gesture that is meant to be seen."""
NEAR, FAR = 0.7, 1.4
"""Degrees of noise: about the tracker's on faces 85 and 28 pixels high."""
_LEAD_IN, _TAIL = 3.0, 0.7


class Course(NamedTuple):
    times: Array
    angles: Array
    """(times, 2): yaw and pitch."""

    def at(self, times: Array) -> Array:
        return np.column_stack([np.interp(times, self.times, angle) for angle in self.angles.T])


def detect(course: Course) -> list[tuple[float, Gesture]]:
    gestures = HeadGestures()
    rows = np.column_stack(course).tolist()
    return [(time, found) for time, yaw, pitch in rows if (found := gestures.push(time, yaw, pitch))]


def filmed(course: Course, rate: float, noise: float, rng: Generator) -> Course:
    """As a camera gives it: uneven in time, with one picture in twenty lost, and noisy."""
    times = np.arange(course.times[0], course.times[-1], 1 / rate)
    times = (times + rng.uniform(-0.25, 0.25, len(times)) / rate)[rng.random(len(times)) > 0.05]
    return Course(times, course.at(times) + rng.normal(0, noise, (len(times), 2)))


def made(gesture: Gesture, size: float, tempo: float, cycles: int, slant: float = 0.0) -> Course:
    """A gesture from time 0, each cycle a fifth smaller. A nod dips from rest; a shake goes both ways."""
    phase = np.linspace(0, cycles, 40 * cycles + 1)
    if gesture == "nod":
        wave, direction = -(np.sin(np.pi * phase) ** 2) * 0.8 ** np.floor(phase), (slant, 1.0)
    else:
        ease = np.minimum(1, 4 * np.minimum(phase, cycles - phase))
        wave, direction = np.sin(2 * np.pi * phase) * ease * 0.8**phase, (1.0, slant)
    return Course(phase / tempo, np.outer(size * wave / np.ptp(wave), direction))


def trial(gesture: Course, rate: float, noise: float, rng: Generator, talk: Course | None = None) -> Course:
    times = np.arange(-_LEAD_IN, gesture.times[-1] + _TAIL, 1 / 120)
    if talk:
        beneath = talk.at(times + rng.uniform(_LEAD_IN, talk.times[-1] - times[-1]))
    else:
        beneath = rng.uniform(-15, 15, 2) + np.outer(times, rng.uniform(-2, 2, 2))
    return filmed(Course(times, beneath + gesture.at(times)), rate, noise, rng)


def slow_turns(seconds: float, rng: Generator) -> Course:
    """Looking about: smooth turns of 0.7 to 2 s within 45° aside and 20° up or down, half with no pause."""
    times, angles = [np.zeros(1)], [np.zeros((1, 2))]
    progress = np.linspace(0, 1, 41)[1:]
    while times[-1][-1] < seconds:
        here = angles[-1][-1]
        axes = [(1, 0), (0, 1), (1, 1)][rng.integers(3)]
        way = (rng.uniform(-1, 1, 2) * (45, 20) - here) * axes
        pause = rng.integers(2) * rng.uniform(0, 1.5)
        times.append(times[-1][-1] + pause + progress * rng.uniform(0.7, 2))
        angles.append(here + np.outer(np.sin(progress * np.pi / 2) ** 2, way))
    return Course(np.concatenate(times), np.concatenate(angles))


def read_talk(data: Path) -> dict[str, Course]:
    paths = sorted((data / "dyads/conversation-head-eye/take01").glob("*.csv"))
    tables = {path.stem: np.loadtxt(path, delimiter=",", skiprows=1) for path in paths}
    return {name: Course(table[:, 0], table[:, [3, 2]]) for name, table in tables.items()}


def track_video(path: Path) -> Course:
    from kinesync.vision.face import FaceTracker
    from kinesync.vision.video import Video

    tracker = FaceTracker()
    sightings = [(frame.time, seen) for frame in Video(path) if (seen := tracker.track(frame.picture))]
    rows = np.array([(time, seen.yaw, seen.pitch) for time, seen in sightings])
    return Course(rows[:, 0], rows[:, 1:])


def outcomes(gesture: Gesture, trials: Iterable[Course]) -> Counter[str]:
    """What came first from the start of each gesture, and how often more followed."""
    counts: Counter[str] = Counter()
    for course in trials:
        found = [kind for time, kind in detect(course) if time >= 0]
        counts["missed" if not found else "found" if found[0] == gesture else "confused"] += 1
        counts["twice"] += len(found) > 1
    return counts


def varied(
    gesture: Gesture, count: int, rng: Generator, *, cycles: tuple[int, int] = (2, 4), scale: float = 1.0
) -> Iterator[Course]:
    for _ in range(count):
        size, tempo = scale * rng.uniform(*SIZES[gesture]), rng.uniform(1.2, 3.5)
        yield made(gesture, size, tempo, int(rng.integers(*cycles, endpoint=True)), rng.uniform(-0.3, 0.3))


def _report_gestures(count: int, talk: dict[str, Course], rng: Generator) -> None:
    def row(
        name: str,
        rate: float = 30,
        noise: float = NEAR,
        beneath: Course | None = None,
        cycles: tuple[int, int] = (2, 4),
        scale: float = 1.0,
    ) -> None:
        cells = []
        for gesture in GESTURES:
            gestures = varied(gesture, count, rng, cycles=cycles, scale=scale)
            counts = outcomes(gesture, (trial(each, rate, noise, rng, beneath) for each in gestures))
            cells += [f"{counts[outcome]:9}" for outcome in ("found", "confused", "twice")]
        print(f"{name:28}", *cells)

    print(f"{f'Of {count} made':28}", *(f"{c:>9}" for g in GESTURES for c in (f"{g}s", "confused", "twice")))
    for rate in (10, 15, 30, 60):
        row(f"{rate} fps", rate)
    for rate in (10, 30):
        row(f"{rate} fps, distant face", rate, FAR)
    row("half the size", scale=0.5)
    row("one cycle only", cycles=(1, 1))
    for name, course in talk.items():
        row(f"on top of {name}'s talk", beneath=course)


def _report_unasked(name: str, course: Course) -> None:
    counts, minutes = Counter(kind for _, kind in detect(course)), np.ptp(course.times) / 60
    cells = (f"{counts[gesture]:9} {counts[gesture] / minutes:9.2f}" for gesture in GESTURES)
    print(f"{name:28} {minutes:9.2f}", *cells)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=DATA)
    parser.add_argument("--trials", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    rng, talk = np.random.default_rng(options.seed), read_talk(options.data)
    _report_gestures(options.trials, talk, rng)

    print(f"\n{'Unasked':28}", *(f"{c:>9}" for c in ("minutes", "nods", "a minute", "shakes", "a minute")))
    still = Course(np.array([0.0, 300.0]), np.zeros((2, 2)))
    for rate, noise in ((30, NEAR), (10, FAR), (60, FAR)):
        _report_unasked(f"still, {rate} fps, noise {noise}", filmed(still, rate, noise, rng))
        _report_unasked(f"turns, {rate} fps, noise {noise}", filmed(slow_turns(300, rng), rate, noise, rng))
    for name, course in talk.items():
        _report_unasked(f"{name}'s talk, as recorded", course)
        # The source does not say which way is up, and a single nod is a dip.
        _report_unasked(f"{name}'s talk, upside down", Course(course.times, -course.angles))
        _report_unasked(f"{name}'s talk, 15 fps, noise {NEAR}", filmed(course, 15, NEAR, rng))
    turning = track_video(options.data / "video/head_turn.mp4")
    _report_unasked("head_turn.mp4", turning)
    yaw, pitch = turning.angles.T
    print(f"Its {len(yaw)} faces: yaw {yaw.min():.1f} to {yaw.max():.1f}, pitch within {np.ptp(pitch):.1f}.")


if __name__ == "__main__":
    main()
