"""How soon, and how closely, a student agent joins real people's squats.

Everything is measured from the height of the hips in the exported skeletons.
"""

import argparse
import tempfile
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kinesync.body import Joint, Motion
from kinesync.body.joints import Array
from kinesync.formats import read_motion, write_motion
from scripts.gesture_pack.people import hurried

from .support import DATA, Exported, resampled

VARIANTS = ("as recorded", "30 % faster", "15 Hz", "120 Hz")
_STARTED = 0.1
"""Metres that the agent's hips must have dropped."""
_LAST = 4
"""The periods that are compared, counted from the end."""


class Following(NamedTuple):
    start: float
    """Seconds from the person's first frame until the agent is visibly squatting."""
    period_error: float
    offset: float
    """How far apart their lowest moments are, in repetitions."""


def squats(person: Path, variant: str) -> Motion:
    motion = Motion.joined([read_motion(path) for path in sorted((person / "deep_squat").glob("*.csv"))])
    if variant.endswith("Hz"):
        return resampled(motion, np.arange(0, motion.duration, 1 / int(variant.split()[0])))
    return hurried(motion, 1.3) if variant == "30 % faster" else motion


def follow(motion: Motion, folder: Path, *command: object) -> Following:
    path = folder / "squats.csv"
    write_motion(motion, path)
    return measure(Exported(folder, *command, "--set", "decision.role=student", "--partner", path))


def measure(run: Exported) -> Following:
    person, agent = run.body("partner"), run.body("agent")
    theirs, ours = _bottoms(person), _bottoms(agent)
    ours = ours[ours < theirs[-1] + np.diff(theirs)[-1] / 2]
    period = np.diff(theirs)[-_LAST:].mean()
    if len(ours) <= _LAST or theirs[-1] - ours[-1] > period:
        return Following(np.inf, np.inf, np.inf)
    drop = _hips(agent)[0] - _hips(agent)
    return Following(
        start=agent.times[np.argmax(drop > _STARTED)] - person.times[0],
        period_error=abs(np.diff(ours)[-_LAST:].mean() / period - 1),
        offset=np.abs(ours[:, None] - theirs[-_LAST:]).min(axis=0).mean() / period,
    )


def _hips(motion: Motion) -> Array:
    heights: Array = motion.positions[:, [Joint.LEFT_HIP, Joint.RIGHT_HIP], 1].mean(axis=1)
    return heights


def _bottoms(motion: Motion) -> Array:
    """The middle of each spell that the hips spend low."""
    height = _hips(motion)
    edges = np.diff((height < height.max() - 0.5 * np.ptp(height)).astype(int))
    down, up = motion.times[:-1][edges > 0], motion.times[:-1][edges < 0]
    return np.array(
        [(a + b) / 2 for a, b in zip(down, up[up > down[0]], strict=False) if b - a > 0.2]
        if len(down)
        else []
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--live", action="store_true", help="use `run`, with real processes, not `simulate`")
    parser.add_argument("--seeds", type=int, default=1)
    options = parser.parse_args()
    people = sorted((DATA / "gestures/ui-prmd").glob("s*"))
    print(f"{len(people)} people, {options.seeds} seeds each; median (worst)")
    print(f"{'':12} {'starts after':>16} {'period error':>18} {'out of step by':>18}")
    for variant in VARIANTS:
        results = []
        for number, person in enumerate(people * options.seeds):
            motion = squats(person, variant)
            how = (
                ("run", "--no-browser", "--duration", motion.duration + 1) if options.live else ("simulate",)
            )
            with tempfile.TemporaryDirectory() as folder:
                results.append(follow(motion, Path(folder), *how, "fitness", "--seed", number))
        (start, error, offset), worst = np.median(results, axis=0), Following(*np.max(results, axis=0))
        print(
            f"{variant:12} {start:8.1f} s ({worst.start:.1f}) {error:10.1%} ({worst.period_error:.1%})"
            f" {offset:8.2f} ({worst.offset:.2f}) repetitions",
            flush=True,
        )


if __name__ == "__main__":
    main()
