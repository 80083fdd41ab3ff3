"""A gesture's cycle: how far into a repetition a posture is, and on which side."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from kinesync.body.joints import Array

from ..features.catalogue import FEATURE_NAMES, FEATURES, mirror_image, select

_STATIC = select(["posture", "angles", "distances", "com_offset_*", "com_height"])
_NAMES = [FEATURE_NAMES[index] for index in _STATIC]
_RADIAN = 0.25
"""Body lengths that a joint travels when its limb turns by a radian, roughly."""
_LOPSIDED = 0.22
"""The share of a stroke that a mirror must reverse, for the gesture to have a side."""


def _halves() -> Array:
    """Takes static features to what a mirror keeps, beside what it reverses."""
    mirroring = np.zeros((len(_NAMES), len(_NAMES)))
    for index, name in enumerate(_NAMES):
        image, sign = mirror_image(name)
        mirroring[index, _NAMES.index(image)] = sign
    scale = np.array([[_RADIAN if FEATURES[index].unit == "rad" else 1] for index in _STATIC])
    same = np.eye(len(_NAMES))
    halves: Array = np.hstack((same + mirroring, same - mirroring)) * scale / 2
    return halves


_HALVES = _halves()
STANCE_SIZE = 2 * len(_NAMES)


def stances(features: Array) -> Array:
    """(frames, STANCE_SIZE): each posture's symmetric half, then its lopsided half."""
    static = features[:, _STATIC]
    unseen = np.isnan(static)
    if not unseen.any():
        return static @ _HALVES
    return np.where(unseen @ (_HALVES != 0), 0, np.nan_to_num(static) @ _HALVES)


def _sideless(stance: Array) -> Array:
    return np.concatenate((stance[..., : len(_NAMES)], np.abs(_lopsided(stance))), axis=-1)


def _lopsided(stance: Array) -> Array:
    return stance[..., len(_NAMES) :]


@dataclass(frozen=True, eq=False)
class Cycle:
    depth_axis: Array
    """Along it, a repetition of the taught size goes out by 1 and comes back, on either side."""
    side_axis: Array
    """Positive on the left. All zero for a gesture that has no side."""

    @property
    def sided(self) -> bool:
        return bool(self.side_axis.any())

    def depth(self, stance: Array) -> Array:
        return _sideless(stance) @ self.depth_axis

    def leftness(self, stance: Array) -> Array:
        return _lopsided(stance) @ self.side_axis


def fit_cycle(takes: Sequence[Array], model: Array) -> Cycle:
    """Learn from takes' features. The `model`, one repetition on the left, sets what size 1 and left mean."""
    reference = stances(model)
    outward = _unit(_stroke(reference))
    directions, strays = zip(*(_main_direction(_sideless(stances(t)), outward) for t in takes), strict=True)
    # What changes alike in every take counts, and not what people do as they please, like a squat's arms.
    doubt = np.var(directions, axis=0) + np.mean(strays, axis=0)
    axis = np.mean(directions, axis=0) / (doubt + 0.3 / STANCE_SIZE)

    depths = _sideless(reference) @ axis
    sided = np.linalg.norm(_lopsided(outward)) > _LOPSIDED
    return Cycle(axis / max(np.ptp(depths), 1e-6), sided * _unit(_lopsided(reference[depths.argmax()])))


def _stroke(stance: Array) -> Array:
    """From a take's first posture to the one furthest from it."""
    moved = _sideless(stance) - _sideless(stance[0])
    furthest: Array = moved[np.linalg.norm(moved, axis=1).argmax()]
    return furthest


def _main_direction(postures: Array, outward: Array) -> tuple[Array, Array]:
    """The line along which a take mostly moves, and how far each measure strays from it."""
    centred = postures - postures.mean(axis=0)
    direction = np.linalg.svd(centred, full_matrices=False)[2][0]
    along = centred @ direction
    stray = np.var(centred - np.outer(along, direction), axis=0) / (np.var(along) + 1e-12)
    return direction if direction @ outward >= 0 else -direction, stray


def _unit(rows: Array) -> Array:
    unit: Array = rows / (np.linalg.norm(rows, axis=-1, keepdims=True) + 1e-9)
    return unit
