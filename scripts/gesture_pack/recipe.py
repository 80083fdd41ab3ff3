"""Mixes animated and real takes, varies them, and fits the pack."""

from collections.abc import Collection
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np
from numpy.random import Generator

from kinesync.animation import MOVEMENTS, load_movements
from kinesync.body.joints import Array
from kinesync.scenarios import locate
from kinesync_modules.analysis.gestures.pack import OTHER, Pack, Take
from kinesync_modules.analysis.gestures.training import teach
from kinesync_modules.analysis.gestures.variations import hurried, mirrored

from . import people
from .animated import model_repetition, performances
from .recorded import CREDITS, cmu_takes, ui_prmd_takes

_PERFORMANCES = 60
_SIGNALS = ("bow", "refuse")
"""A head shake moves none of the 15 joints, so it cannot be seen."""
_ANY_ARMS = ("squat", "lunge", "side_lunge", "knee_raise", "leg_raise", "bow", "torso_twist", "side_bend")


def build_pack(data: Path, *, without: Collection[str] = ()) -> Pack:
    """`without` names people of UI-PRMD to leave out, for testing on them."""
    rng = np.random.default_rng(0)
    movements = load_movements(locate("built-in", MOVEMENTS))
    names = [name for name, each in movements.items() if each.kind == "exercise" or name in _SIGNALS]
    models = {name: model_repetition(movements, name) for name in names}
    animated = [take for name in names for take in islice(performances(movements, name, rng), _PERFORMANCES)]
    real = [take for take in ui_prmd_takes(data) if take.person not in without]
    real = real * 2 + list(cmu_takes(data)) * 6

    arm_poses = [take.motion.positions[0] for take in real] + [m.positions[0] for m in models.values()] * 30
    takes = [
        replace(_varied(take, arm_poses, rng), person=f"animation {number % 3}")
        for number, take in enumerate(animated)
    ]
    for take in real:
        takes.append(
            _varied(replace(take, motion=hurried(take.motion, rng.uniform(0.75, 1.5))), arm_poses, rng)
        )
    return replace(teach(takes, models), takes=(), credits=CREDITS)


def _varied(take: Take, arm_poses: list[Array], rng: Generator) -> Take:
    motion = take.motion
    if take.label in (*_ANY_ARMS, OTHER) and rng.random() < (0.15 if take.label == OTHER else 0.4):
        motion = people.with_arms_of(motion, arm_poses[rng.integers(len(arm_poses))])
    if rng.random() < 0.75:
        motion = people.sensed(people.rebuilt(motion, rng), rng)
    return replace(take, motion=mirrored(motion) if rng.random() < 0.5 else motion)
