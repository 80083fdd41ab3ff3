"""Mixes animated and real takes, varies them, and fits the pack."""

from collections.abc import Collection
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np
from numpy.random import Generator

from kinesync.animation import MOVEMENTS, load_movements
from kinesync.scenarios import locate
from kinesync_modules.analysis.gestures.examples import Sample
from kinesync_modules.analysis.gestures.pack import OTHER, Pack, Take
from kinesync_modules.analysis.gestures.training import train

from . import people
from .animated import model_repetition, performances
from .recorded import CREDITS, cmu_takes, ui_prmd_takes

_PERFORMANCES = 54
_LENIENCE = 2.0
"""Real people, through any sensor, stray further than the variations made here."""
_SIGNALS = ("bow", "refuse")
"""A head shake moves none of the 15 joints, so it cannot be seen."""
_ANY_ARMS = ("squat", "lunge", "side_lunge", "knee_raise", "leg_raise", "bow", "torso_twist", "side_bend")


class Recipe:
    """Holds the varied takes, which are the slow part, so that several packs can be fitted to them."""

    def __init__(self, data: Path) -> None:
        rng = np.random.default_rng(0)
        movements = load_movements(locate("built-in", MOVEMENTS))
        names = [name for name, each in movements.items() if each.kind == "exercise" or name in _SIGNALS]
        self._models = {name: Sample.of(Take(name, model_repetition(movements, name))) for name in names}
        animated = (
            take for name in names for take in islice(performances(movements, name, rng), _PERFORMANCES)
        )
        takes = [replace(take, person=f"animation {number % 3}") for number, take in enumerate(animated)]
        for take in [*ui_prmd_takes(data)] * 2 + [*cmu_takes(data)] * 6:
            takes.append(replace(take, motion=people.hurried(take.motion, rng.uniform(0.7, 1.5))))
        self._samples = [Sample.of(_varied(take, rng)) for take in takes]

    def pack(self, without: Collection[str] = ()) -> Pack:
        """`without` names people of UI-PRMD to leave out, for testing on them."""
        samples = [sample for sample in self._samples if sample.take.person not in without]
        already_mirrored = dict.fromkeys([*self._models, OTHER], False)
        pack, _ = train(samples, already_mirrored, self._models)
        profiles = {name: replace(own, reach=own.reach * _LENIENCE) for name, own in pack.profiles.items()}
        return replace(pack, profiles=profiles, credits=CREDITS)


def _varied(take: Take, rng: Generator) -> Take:
    motion = take.motion
    if take.label in (*_ANY_ARMS, OTHER) and rng.random() < (0.15 if take.label == OTHER else 0.4):
        motion = people.with_any_arms(motion, rng)
    if rng.random() < 0.75:
        motion = people.sensed(people.rebuilt(motion, rng), rng)
    return replace(take, motion=people.mirrored(motion) if rng.random() < 0.5 else motion)
