"""From takes as people record them to a pack that can recognise and demonstrate."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

import numpy as np

from kinesync import KinesyncError
from kinesync.animation import Animator, derive_movement, parse_movement
from kinesync.body import Motion
from kinesync.errors import suggest
from kinesync.messages import Side

from ..features.anatomy import RATE
from ..repetitions.cutting import cut_repetitions
from .examples import Sample
from .mirroring import one_sided
from .pack import OTHER, Pack, Take
from .training import AGENT, Validation, train
from .windows import Method

_BLEND = 0.8


class Lesson(NamedTuple):
    pack: Pack
    validation: Validation
    repetitions: dict[str, int]
    mirrored: dict[str, bool]


def teach(takes: Sequence[Take], mirror: Mapping[str, bool] | None = None, method: Method = "lda") -> Lesson:
    """`mirror` says whether a gesture's mirror image counts too. For those not in it, that is worked out."""
    by_label: dict[str, list[Sample]] = {}
    for take in takes:
        pieces = [take.motion] if take.label == OTHER else cut_repetitions(take.motion)
        by_label.setdefault(take.label, []).extend(Sample.of(replace(take, motion=piece)) for piece in pieces)
    gestures = {label: samples for label, samples in sorted(by_label.items()) if label != OTHER}
    for name in mirror or ():
        if name not in gestures:
            raise KinesyncError(f"there is no gesture '{name}'. {suggest(name, gestures)}")
    lopsided = one_sided({name: [sample.features for sample in own] for name, own in gestures.items()})
    mirrored = {name: name not in lopsided for name in gestures} | dict(mirror or {})

    movements = {
        name: derive_movement([sample.take.motion for sample in own], mirrored=mirrored[name])
        for name, own in gestures.items()
    }
    models = {name: Sample.of(Take(name, _performed(name, text), AGENT)) for name, text in movements.items()}
    # The agent watches itself through this pack too.
    samples = [*chain.from_iterable(by_label.values()), *models.values()]
    pack, validation = train(samples, mirrored, models, method)
    pack = replace(pack, takes=tuple(takes), mirror=dict(mirror or {}), movements=movements)
    return Lesson(pack, validation, {label: len(own) for label, own in sorted(by_label.items())}, mirrored)


def _performed(name: str, text: str) -> Motion:
    """One repetition of a movement on the agent's body, on the left, once it has blended in from standing."""
    movement = parse_movement(name, text)
    animator = Animator({"taught": movement})
    animator.play("taught")
    repetitions = -_BLEND / movement.duration
    animator.follow(repetitions % 1, Side.SIDE_RIGHT if math.floor(repetitions) % 2 else Side.SIDE_LEFT)
    animator.step(_BLEND)
    frames = [animator.step(1 / RATE).positions for _ in range(round(movement.duration * RATE))]
    return Motion(np.arange(len(frames)) / RATE, np.array(frames))
