"""Bones for a body that has only positions, one frame at a time."""

import math

import numpy as np

from kinesync.body import JOINTS, quaternions
from kinesync.body.joints import Array
from kinesync.body.rig import JOINT_BONES
from kinesync.formats.bvh.fitting import COLLARS, bone_origins, shrugged, world_rotations
from kinesync.formats.bvh.geometry import Y, swing, unit, unrotate
from kinesync.formats.proportions import ANKLE_HEIGHT

from .filling import CHAINS, Filler

_TWIST_MEMORY = 0.02
"""Seconds by which a bent limb's twist lags. A straight one, whose twist is mostly noise, lags far more."""
_COLLAR_MEMORY = 10.0
_RELAXED = 1.0
"""Seconds after which an unseen bone is left out. Receivers then hold it, by now at ease."""
_PLANTED, _LIFTED = ANKLE_HEIGHT + 0.07, ANKLE_HEIGHT + 0.25


class Fitter:
    def __init__(self) -> None:
        self._filler = Filler()
        self._before: dict[str, Array] | None = None
        self._collars = dict.fromkeys(COLLARS, np.zeros(3))
        """Each one's usual offset to its arm, which counts as no shrug."""
        self._age = 0.0
        self._unseen_for = np.full(len(JOINTS), math.inf)

    def bones(self, positions: Array, step: float) -> dict[str, tuple[Array, Array]]:
        """Origins and rotations in the room, for a pose of which some joint is seen. `step` is in seconds."""
        self._age += step
        self._unseen_for = np.where(np.isfinite(positions).all(axis=1), 0, self._unseen_for + step)
        origins = bone_origins(self._filler.fill(positions, step))
        turns = self._before = world_rotations(origins, self._before, _TWIST_MEMORY / step)
        for collar, arm in COLLARS.items():
            to_arm, usual = origins[arm] - origins[collar], self._collars[collar]
            share = min(1, step / min(self._age, _COLLAR_MEMORY))
            usual = self._collars[collar] = usual + share * (unrotate(turns[collar], to_arm) - usual)
            turns[collar] = shrugged(turns[collar], usual, to_arm)
        for foot in ("leftFoot", "rightFoot"):
            turns[foot] = _planted(turns[foot], origins[foot][1])
        left_out = self._left_out()
        return {bone: (origin, turns[bone]) for bone, origin in origins.items() if bone not in left_out}

    def _left_out(self) -> set[str]:
        """The lower bones of limbs that are long unseen. The upper ones go on, so that arms hang."""
        return {
            JOINT_BONES[chain[link]]
            for chain in CHAINS
            for link in (1, 2)
            if self._unseen_for[list(chain[link:])].min() > _RELAXED
        }


def _planted(foot: Array, height: float) -> Array:
    """Near the floor a sole stays level, however the shin slants, unless the body is lying down."""
    up = quaternions.rotate(foot, Y)
    share = np.clip((_LIFTED - height) / (_LIFTED - _PLANTED), 0, 1) * np.clip(3 * up[1], 0, 1)
    return quaternions.multiply(swing(up, unit(up + share * (Y - up))), foot)
