"""A gesture's cycle: how far into a repetition a posture is, and on which side."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from kinesync.body.joints import Array

from ..features.catalogue import FEATURE_NAMES, FEATURES, mirror_image, select

_STATIC = select(["posture", "angles", "distances", "com_offset_*", "com_height"])
_NAMES = [FEATURE_NAMES[index] for index in _STATIC]
_LEFT_SPEEDS, _RIGHT_SPEEDS = select(["left_*_speed"]), select(["right_*_speed"])
_RADIAN = 0.25
"""Body lengths that a joint travels when its limb turns by a radian, roughly."""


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
    duty: Array
    """(): the share of a repetition that is spent more than halfway out."""

    @property
    def sided(self) -> bool:
        return bool(self.side_axis.any())

    def depth(self, stance: Array) -> Array:
        return _sideless(stance) @ self.depth_axis

    def leftness(self, stance: Array) -> Array:
        return _lopsided(stance) @ self.side_axis


def fit_cycle(takes: Sequence[Array], model: Array | None = None) -> Cycle:
    """Learn from takes' features. A `model`, one repetition on the left, sets what size 1 and left mean."""
    taken = [stances(features) for features in takes]
    furthest = [_furthest(stance) for stance in taken]
    strokes = _unit(
        np.array([_sideless(s[far]) - _sideless(s[0]) for s, far in zip(taken, furthest, strict=True)])
    )
    # What changes alike in every take counts, and not what people do as they please, like a squat's arms.
    axis = strokes.mean(axis=0) / (strokes.var(axis=0) + 0.1 / STANCE_SIZE)

    depths = [_sideless(stance) @ axis for stance in (taken if model is None else [stances(model)])]
    size = max(float(np.median([np.ptp(depth) for depth in depths])), 1e-6)
    duty = np.median([np.mean(depth > (depth.min() + depth.max()) / 2) for depth in depths])
    extremes = np.array([_lopsided(stance[far]) for stance, far in zip(taken, furthest, strict=True)])
    sided = np.median(np.linalg.norm(_lopsided(strokes), axis=1)) > 0.35
    side_axis = _side_axis(extremes, takes, model) * sided
    return Cycle(axis / size, side_axis, np.array(np.clip(duty, 0.25, 0.75)))


def _furthest(stance: Array) -> int:
    return int(np.linalg.norm(stance - stance[0], axis=1).argmax())


def _unit(rows: Array) -> Array:
    unit: Array = rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-9)
    return unit


def _side_axis(extremes: Array, takes: Sequence[Array], model: Array | None) -> Array:
    axis: Array = np.linalg.svd(_unit(extremes), full_matrices=False)[2][0]
    if model is None:  # Left is the side that moves more.
        left_busier = [np.nansum(take[:, _LEFT_SPEEDS] - take[:, _RIGHT_SPEEDS]) for take in takes]
        agreement = extremes @ axis @ np.sign(left_busier)
    else:
        stance = stances(model)
        agreement = _lopsided(stance[_furthest(stance)]) @ axis
    return axis if agreement >= 0 else -axis
