"""Made people: one who moves, and one who answers by a known rule."""

from functools import cache

import numpy as np
import pytest

from kinesync.body import Motion
from kinesync.extras import has_extra
from kinesync.formats import write_motion
from kinesync.scenarios import locate
from kinesync_modules.decision.reactive.channels import AT_EASE, CHANNELS
from kinesync_modules.decision.reactive.figure import posed, proportions
from kinesync_modules.decision.reactive.model import BUILT_IN, Model

needs_training = pytest.mark.skipif(not has_extra("train"), reason="needs the 'train' extra")

SHIPPED = locate("built-in", BUILT_IN)
_MOVED = [CHANNELS.index(name) for name in CHANNELS if name.endswith(("upper_arm_roll", "upper_arm_yaw"))]


@cache
def shipped():
    return Model(SHIPPED)


def waving(seed, seconds=4.0, rate=30, late=0.0):
    """Arms that swing smoothly and unpredictably."""
    times = np.arange(round(seconds * rate)) / rate
    rng = np.random.default_rng(seed)
    speeds, phases = rng.uniform(1, 4, (3, 4, 1)), rng.uniform(0, 7, (3, 4, 1))
    channels = np.tile(AT_EASE, (len(times), 1))
    channels[:, _MOVED] += 0.35 * np.sin(speeds * (times - late) + phases).sum(axis=0).T
    return Motion(times, posed(channels, proportions(np.full((len(times), 15, 3), np.nan))))


def write_takes(folder, count=3, seconds=12):
    """In each, b does as a did a moment before. So either can be told from the other."""
    for seed in range(count):
        write_motion(waving(seed, seconds), folder / f"take{seed}/a.csv")
        write_motion(waving(seed, seconds, late=0.1), folder / f"take{seed}/b.csv")
    return folder


def apart(a, b):
    """The mean distance of the nine upper-body joints, in metres."""
    return np.linalg.norm(a[:, :9] - b[:, :9], axis=-1).mean()
