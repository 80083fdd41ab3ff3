"""What analysis costs: a live frame beside PyEyesWeb, and an hour's file.

It needs Linux and the `benchmark` extra. Times are CPU time, which a busy machine disturbs least.
"""

import argparse
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import numpy as np
from pyeyesweb import low_level
from pyeyesweb.data_models.sliding_window import SlidingWindow
from threadpoolctl import threadpool_limits

from kinesync.body import JOINTS, Joint, Motion
from kinesync.body.joints import Array, opposite
from kinesync.formats import read_motion, write_motion
from kinesync.scenarios import locate
from kinesync_modules.analysis.features.anatomy import MASS, RATE, WINDOW
from kinesync_modules.analysis.features.extractor import FeatureExtractor
from kinesync_modules.analysis.gestures.pack import BUILT_IN_PACK, load_pack
from kinesync_modules.analysis.gestures.recogniser import Recogniser

from .support import DATA, resampled

_Frame = TypeVar("_Frame")
_Result = TypeVar("_Result")

_ROUND = RATE
"""Frames that each contender gets in its turn."""
_WARM_UP = 4
"""Rounds that fill the longest window, and are not counted."""
_MEASURED_COMMAND = """
import pathlib, sys, time
from kinesync.cli import main
status = main()
print(time.process_time(), pathlib.Path("/proc/self/status").read_text())
sys.exit(status)
"""
"""It reports on itself, since the peak memory that `wait4` gives for a child can be its parent's."""


class Peer:
    """PyEyesWeb's nearest measures. It is handed velocities for free, and works on windows of a second."""

    def __init__(self) -> None:
        pairs = [(at, JOINTS.index(opposite(name))) for at, name in enumerate(JOINTS) if "left" in name]
        self._energy = low_level.KineticEnergy(weights=MASS)
        self._of_a_pose = (
            low_level.BoundingBoxFilledArea(),
            low_level.EllipsoidSphericity(),
            low_level.PointsDensity(),
            low_level.Equilibrium(Joint.LEFT_FOOT, Joint.RIGHT_FOOT, Joint.TORSO, margin_mm=0.1, axes=(0, 2)),
            low_level.GeometricSymmetry(pairs),
        )
        self._direction = low_level.DirectionChange()
        self._smoothness = low_level.Smoothness(rate_hz=RATE, use_filter=False, metrics=["sparc", "jerk_rms"])
        self._paths, self._speeds = SlidingWindow(WINDOW, len(JOINTS), 3), SlidingWindow(WINDOW, len(JOINTS))

    def push(self, frame: tuple[Array, Array]) -> list[object]:
        pose, velocity = frame
        self._paths.append(pose)
        self._speeds.append(np.linalg.norm(velocity, axis=1))
        (paths, _), (speeds, _) = self._paths.to_tensor(), self._speeds.to_tensor()
        return [
            self._energy.compute(velocity),
            *(measure.compute(pose) for measure in self._of_a_pose),
            *(self._direction.compute(paths[:, joint : joint + 1]) for joint in Joint),
            *(self._smoothness.compute(speeds[:, joint]) for joint in Joint),
        ]


def workout() -> Motion:
    """One person's real takes of every exercise, one after another, at the features' own rate."""
    takes = Motion.joined([read_motion(path) for path in sorted(DATA.glob("gestures/ui-prmd/s01/*/*.csv"))])
    return resampled(takes, np.arange(int(takes.duration * RATE)) / RATE)


def live(motion: Motion, rounds: int) -> None:
    """In turns on the same frames, so that all three meet the same disturbances."""
    extractor, peer = FeatureExtractor(), Peer()
    recogniser = Recogniser(load_pack(locate("built-in", BUILT_IN_PACK)))
    velocities = np.gradient(motion.positions, motion.times, axis=0)
    costs = []
    for start in range(0, len(motion) - _ROUND, _ROUND)[: _WARM_UP + rounds]:
        frames = range(start, start + _ROUND)
        samples = [(motion.times[at : at + 1], motion.positions[at : at + 1]) for at in frames]
        features, pushed = _timed(lambda sample: extractor.push(*sample), samples)
        recognition, _ = _timed(lambda blocks: [list(recogniser.push(block)) for block in blocks], pushed)
        theirs, _ = _timed(peer.push, [(motion.positions[at], velocities[at]) for at in frames])
        costs.append((features, recognition, theirs))

    features, recognition, theirs = np.array(costs[_WARM_UP:]).T * 1e6
    print(f"Live, over {len(theirs)} rounds of {_ROUND} frames; median (quartiles)")
    for name, values, layout in (
        ("233 features, µs a frame", features, ".0f"),
        ("recognition, µs a frame", recognition, ".0f"),
        ("PyEyesWeb, µs a frame", theirs, ".0f"),
        ("PyEyesWeb / features", theirs / features, ".1f"),
        ("PyEyesWeb / both", theirs / (features + recognition), ".1f"),
        ("recognition / features", recognition / features, ".2f"),
    ):
        low, median, high = (format(value, layout) for value in np.percentile(values, (25, 50, 75)))
        print(f"  {name:26} {median:>6} ({low} to {high})", flush=True)


def _timed(push: Callable[[_Frame], _Result], frames: list[_Frame]) -> tuple[float, list[_Result]]:
    """The seconds that a frame takes, and the results."""
    began = time.process_time()
    results = [push(frame) for frame in frames]
    return (time.process_time() - began) / len(frames), results


def hour(motion: Motion) -> None:
    """The whole command as a user runs it, from starting Python to the last row of CSV."""
    frames = np.arange(3600 * RATE)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "hour.csv")
        write_motion(Motion(frames / RATE, motion.positions[frames % len(motion)]), path)
        began = time.perf_counter()
        arguments = ("features", path, "-o", path.with_name("features.csv"))
        report = subprocess.check_output([sys.executable, "-c", _MEASURED_COMMAND, *arguments], text=True)
        elapsed = time.perf_counter() - began
    [(seconds, kibibytes)] = re.findall(r"([\d.]+) Name:.*VmHWM:\s*(\d+)", report, re.DOTALL)
    print(
        f"An hour through `kinesync features`: {float(seconds):.1f} s of CPU, "
        f"{elapsed:.1f} s on the clock, {int(kibibytes) * 1024 / 1e6:.0f} MB at the peak"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=("live", "hour"))
    parser.add_argument("--rounds", type=int, default=120, help="seconds of motion to time live")
    options = parser.parse_args()
    motion = workout()
    if options.only != "hour":
        with threadpool_limits(1):
            live(motion, options.rounds)
    if options.only != "live":
        hour(motion)


if __name__ == "__main__":
    main()
