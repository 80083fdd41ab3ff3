"""Made bodies whose hands and feet wander, known exactly at any time."""

import numpy as np

from kinesync.body import JOINTS, Motion, mirror
from kinesync.synchrony import LIMBS

_LEFT_HALF = {"shoulder": (0.2, 1.4), "elbow": (0.3, 1.2), "hand": (0.3, 1.0)}
_LEFT_HALF |= {"hip": (0.1, 0.9), "knee": (0.1, 0.5), "foot": (0.1, 0.1)}
_PLACES = {"head": (0, 1.65), "neck": (0, 1.45), "torso": (0, 1.2)}
_PLACES |= {f"left_{name}": (x, y) for name, (x, y) in _LEFT_HALF.items()}
_PLACES |= {f"right_{name}": (-x, y) for name, (x, y) in _LEFT_HALF.items()}
STANDING = np.array([(*_PLACES[name], 0.0) for name in JOINTS])


def dancer(seconds=20, seed=0, lag=0.0, rate=30, mirrored=False, moving=LIMBS):
    """`lag` may be a function of time."""
    times = np.arange(round(seconds * rate)) / rate
    own_times = times - (lag(times) if callable(lag) else lag)
    tempos, phases = np.random.default_rng(seed).uniform((0.1, 0), (1.2, 1), (len(JOINTS), 3, 8, 2)).T
    positions = np.tile(STANDING, (len(times), 1, 1))
    for joint in map(JOINTS.index, moving):
        turns = own_times[:, None, None] * tempos[..., joint] + phases[..., joint]
        positions[:, joint] += 0.03 * np.sin(2 * np.pi * turns).sum(axis=1)
    return Motion(times, mirror(positions) if mirrored else positions)


def without(motion, *parts):
    positions = motion.positions.copy()
    positions[:, [name.endswith(parts) for name in JOINTS]] = np.nan
    return Motion(motion.times, positions)


def shifted(motion, seconds):
    return Motion(motion.times + seconds, motion.positions)
