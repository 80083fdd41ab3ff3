"""Whether two agents really interact: `fitness-duo` against its coach facing a replay of another seed."""

import argparse
import tempfile
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kinesync.body import Motion, mirror
from kinesync.body.joints import Array

from .support import Exported, resampled

_RATE = 30
_WINDOW = 3 * _RATE
_SAME_MOVEMENT = 0.8
_IN_PHASE = 0.7
_STILL = 0.02
"""Metres from their mean that joints must stray, as a root mean square. Breathing is less."""
_QUIET = ("--set", "partner_analysis.features=[]", "--set", "agent_analysis.features=[]")


class Togetherness(NamedTuple):
    """Shares of all 3 s windows, judged from the skeletons alone."""

    same_movement: float
    """Both move, and some shift of up to 3 s, mirrored or not, makes their joints' paths alike."""
    in_phase: float
    """Their joints' velocities are alike with no shift and no mirror."""


def togetherness(a: Motion, b: Motion) -> Togetherness:
    times = np.arange(max(a.times[0], b.times[0]), min(a.times[-1], b.times[-1]), 1 / _RATE)
    ours, theirs = resampled(a, times).positions, resampled(b, times).positions
    starts = np.arange(_WINDOW, len(times) - 2 * _WINDOW, _RATE)
    paths, images = _windows(ours, starts, _STILL), (theirs, mirror(theirs))
    shifted = (
        _windows(image, starts + shift, _STILL) for image in images for shift in range(-_WINDOW, _WINDOW, 2)
    )
    same = np.max([np.vecdot(paths, other) for other in shifted], axis=0) > _SAME_MOVEMENT
    steps = (_windows(np.gradient(positions, axis=0), starts) for positions in (ours, theirs))
    return Togetherness(same.mean(), (same & (np.vecdot(*steps) > _IN_PHASE)).mean())


def _windows(positions: Array, starts: np.ndarray, still: float = 0) -> Array:
    """Each window as one centred vector: of length 1, or 0 if the body hardly moves."""
    windows = positions[starts[:, None] + np.arange(0, _WINDOW, 2)]
    windows = (windows - windows.mean(axis=1, keepdims=True)).reshape(len(starts), -1)
    size = np.linalg.norm(windows, axis=1, keepdims=True)
    return np.where(size > still * np.sqrt(windows.shape[1] / 3), windows / (size + 1e-12), 0)


class Duo(NamedTuple):
    live: Togetherness
    replay: Togetherness
    modes: set[str]
    workouts: int
    """How many ended with a bow from both, and were followed by another."""


def play(folder: Path, seed: int, seconds: float, *more: object) -> Exported:
    return Exported(folder, "simulate", "fitness-duo", "--seed", seed, "--duration", seconds, *_QUIET, *more)


def compare(duo: Exported, other: Exported, folder: Path, seed: int, seconds: float, *more: object) -> Duo:
    """The control keeps the coach and its seed, but its student is the one recorded in `other`."""
    control = play(folder, seed, seconds, "--partner", other.recording, *more)
    return Duo(
        live=togetherness(duo.body("agent"), duo.body("partner")),
        replay=togetherness(control.body("agent"), control.body("partner")),
        modes={row["mode"] for row in duo.rows("decision.Coupling")},
        workouts=_workouts(duo),
    )


def _workouts(duo: Exported) -> int:
    coach, student = (_spells(duo, module) for module in ("decision", "partner_decision"))
    student_bows = [time for time, gesture in student if gesture == "bow"]
    return sum(
        any(abs(time - other) < 6 for other in student_bows)
        and any(later not in ("idle", "bow") for _, later in coach[index:])
        for index, (time, gesture) in enumerate(coach)
        if gesture == "bow"
    )


def _spells(duo: Exported, module: str) -> list[tuple[float, str]]:
    by_gesture = groupby(duo.rows(f"{module}.Decision"), lambda row: row["gesture"])
    return [(float(next(rows)["time"]), gesture) for gesture, rows in by_gesture]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--seconds", type=float, default=600)
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    seeds, seconds = range(options.seeds), options.seconds
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(options.jobs) as pool:
        duos = list(pool.map(lambda seed: play(Path(scratch, f"duo{seed}"), seed, seconds), seeds))
        results = list(
            pool.map(lambda s: compare(duos[s], duos[s - 1], Path(scratch, f"replay{s}"), s, seconds), seeds)
        )
    print(f"{len(seeds)} seeds of {seconds:g} s; mean (lowest to highest)")
    for measure in Togetherness._fields:
        live, replay = (np.array([getattr(r[kind], measure) for r in results]) for kind in (0, 1))
        print(
            f"{measure:14} duo {live.mean():.1%} ({live.min():.1%} to {live.max():.1%}),"
            f" replay {replay.mean():.1%} ({replay.min():.1%} to {replay.max():.1%}),"
            f" ratio {live.mean() / replay.mean():.1f}"
        )
    print(f"all three modes in {sum(len(r.modes) == 3 for r in results)} of {len(seeds)} seeds")
    workouts = [r.workouts for r in results]
    print(f"workouts that ended in two bows, with another after: {min(workouts)} to {max(workouts)} a seed")


if __name__ == "__main__":
    main()
