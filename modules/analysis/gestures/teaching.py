"""From takes as people record them to a pack that can recognise and demonstrate."""

import logging
import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

import numpy as np

from kinesync.animation import Animator, Movement, derive_movement, parse_movement
from kinesync.body import Motion
from kinesync.messages import Side

from ..features.anatomy import RATE
from ..repetitions.cutting import cut_repetitions
from .activity import STIRRING, vigour
from .examples import Sample
from .mirroring import on_the_left, one_sided
from .pack import OTHER, Pack, Take
from .training import AGENT, Validation, train
from .windows import Method

_BLEND = 0.8

_log = logging.getLogger("kinesync.teach")


class Lesson(NamedTuple):
    pack: Pack
    validation: Validation
    repetitions: dict[str, int]
    mirrored: dict[str, bool]


def teach(takes: Sequence[Take], mirror: Mapping[str, bool] | None = None, method: Method = "lda") -> Lesson:
    """`mirror` says whether a gesture's mirror image counts too. For those not in it, that is worked out."""
    by_label: dict[str, list[Sample]] = {}
    for take in takes:
        by_label.setdefault(take.label, []).extend(_cut(take))
    by_label = {label: own if label == OTHER else _without_blanks(own) for label, own in by_label.items()}
    gestures = {label: samples for label, samples in sorted(by_label.items()) if label != OTHER}
    lopsided = one_sided({name: [sample.features for sample in own] for name, own in gestures.items()})
    mirrored = {name: name not in lopsided for name in gestures} | dict(mirror or {})

    movements = {
        name: derive_movement([sample.take.motion for sample in own], mirrored=mirrored[name])
        for name, own in gestures.items()
    }
    samples, models = list(chain.from_iterable(by_label.values())), {}
    for name, text in movements.items():
        movement = parse_movement(name, text)
        samples.append(shown := Sample.of(Take(name, _performed(movement), AGENT)))  # It watches itself too.
        models[name] = shown if movement.sided else replace(shown, features=on_the_left(shown.features))
    pack, validation = train(samples, mirrored, models, method)
    pack = replace(pack, takes=tuple(takes), mirror=dict(mirror or {}), movements=movements)
    return Lesson(pack, validation, {label: len(own) for label, own in sorted(by_label.items())}, mirrored)


def _cut(take: Take) -> list[Sample]:
    pieces = [take.motion] if take.label == OTHER else cut_repetitions(take.motion)
    if len(pieces) > 1 and take.file:
        _log.info("%s holds %d repetitions.", take.file, len(pieces))
    return [Sample.of(replace(take, motion=piece)) for piece in pieces]


def _without_blanks(samples: list[Sample]) -> list[Sample]:
    """A take in which nothing happens is a mistake, unless its gesture is a held posture."""
    if np.mean([sample.is_held for sample in samples]) >= 0.5:
        return samples
    blanks = [sample for sample in samples if vigour(sample.features).max() < STIRRING]
    for blank in blanks:
        _log.warning(
            "Left out %s, in which nobody moves.", blank.take.file or f"a take of {blank.take.label}"
        )
    return [sample for sample in samples if sample not in blanks]


def _performed(movement: Movement) -> Motion:
    """One repetition on the agent's body, once it has blended in. A sided one is on the left."""
    animator = Animator({"taught": movement})
    animator.play("taught")
    repetitions = -_BLEND / movement.duration
    animator.follow(repetitions % 1, Side.SIDE_RIGHT if math.floor(repetitions) % 2 else Side.SIDE_LEFT)
    animator.step(_BLEND)
    frames = [animator.step(1 / RATE).positions for _ in range(round(movement.duration * RATE))]
    return Motion(np.arange(len(frames)) / RATE, np.array(frames))
