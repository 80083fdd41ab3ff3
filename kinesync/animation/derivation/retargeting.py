"""From a loop of joint positions to the posture channels that play it."""

import numpy as np

from ...body import Joint
from ...body.joints import Array
from .. import measures
from ..posture import ARMS, CHEST, FEET, HIPS, NECK, OUTWARD, STANDING, per_channel
from . import physique
from .footing import footing
from .series import length, no_steeper, smooth, unit

_HIGHEST_ARM = np.radians(168)
_FURTHEST_NOD = np.radians(40)
_EASY_TWIST, _TWIST_PER_OUT = np.radians(-15), 0.55
"""An arm turns outward as it is raised sideways."""
_HABIT = 0.15
"""The sine of the bend below which a limb's twist comes from habit more than from what was seen."""
_TOES_OUT = np.radians(-10), np.radians(40)
_FASTEST = per_channel({"arm": 7, "foot.out": 2.2, "foot.forward": 2.2, "foot.up": 3.5}, default=4.0)
"""Radians or metres a second."""
_SOFTENING = 0.05
"""Seconds."""


def retarget(poses: Array, duration: float) -> Array:
    """(frames, channels) from poses (frames, 15, 3) that have the agent's proportions."""
    postures = np.tile(STANDING, (len(poses), 1))
    pelvis = poses[:, physique.HIPS].mean(axis=1)
    hips = _pelvis_axes(poses[:, Joint.TORSO] - pelvis, _across(poses, physique.HIPS))
    root = pelvis - hips[..., 1] * measures.HIPS_TO_LEG[1]
    spine = poses[:, Joint.NECK] - root - hips @ measures.HIPS_TO_CHEST
    chest = _axes(spine, _across(poses, physique.SHOULDERS))

    postures[:, HIPS][:, 4:] = _angles(hips)
    postures[:, CHEST] = _angles(hips.swapaxes(1, 2) @ chest)
    x, y, z = _seen_from(chest, poses[:, Joint.HEAD] - poses[:, Joint.NECK]).T
    nod = np.c_[np.arctan2(z, y), np.arctan2(x, np.hypot(y, z))]
    postures[:, NECK][:, :2] = np.clip(nod, -_FURTHEST_NOD, _FURTHEST_NOD)
    for arm, shoulder, outward in zip(ARMS, physique.SHOULDERS, OUTWARD, strict=True):
        bones = np.diff(poses[:, shoulder : shoulder + 3], axis=1).swapaxes(0, 1)
        upper, lower = (_seen_from(chest, bone) * (outward, 1, 1) for bone in bones)
        postures[:, arm][:, :4] = _arm(upper, lower)

    places, heels, shift = footing(poses, duration)
    jump = places[..., 1].min(axis=1)
    left, height, forward = (root + shift).T
    postures[:, HIPS][:, :4] = np.c_[left, measures.HIPS_HEIGHT + jump - height, forward, jump]
    for side, (foot, outward) in enumerate(zip(FEET, OUTWARD, strict=True)):
        x, lift, z = places[:, side].T
        postures[:, foot][:, :3] = np.c_[outward * x - measures.STANCE, z, lift - jump]
        postures[:, foot][:, 4] = np.arcsin(np.clip(heels[:, side] / measures.ANKLE_TO_TOES[2], 0, 0.75))
        postures[:, foot][:, 5] = _toes_out(poses[:, physique.HIPS[side] :][:, :3] * (outward, 1, 1))
    return _calmed(postures, duration / len(poses))


def _calmed(postures: Array, dt: float) -> Array:
    """Slows what is left of a tracker's leaps, which are too sudden for the animator's speed limit."""
    steps = np.abs(postures - np.roll(postures, 1, axis=0)).max(axis=0)
    for channel in np.flatnonzero(steps > _FASTEST * dt):
        slowed = no_steeper(postures[:, channel], _FASTEST[channel] * dt)
        postures[:, channel] = smooth(slowed, max(_SOFTENING / dt, 0.7))
    return postures


def _across(poses: Array, pair: list[Joint]) -> Array:
    return unit(poses[:, pair[0]] - poses[:, pair[1]])


def _axes(up: Array, across: Array) -> Array:
    """(frames, 3, 3): rotations whose Y is `up`, and whose X is as near to `across` as it can be."""
    y = unit(up)
    z = unit(np.cross(across, y))
    return np.stack([np.cross(y, z), y, z], axis=-1)


def _pelvis_axes(spine: Array, across: Array) -> Array:
    """It tilts half way from the line of the hips to the spine, as neither alone is tracked well."""
    return _axes(spine - 0.5 * across * (spine * across).sum(axis=1, keepdims=True), across)


def _angles(axes: Array) -> Array:
    """Lean, tilt and turn, as `from_angles` takes them."""
    # Bent double, tilt and turn are one axis and their split is noise. Drawing both to 0 keeps them calm.
    calm = 0.3 * np.abs(axes[:, 1, 2]) ** 8
    lean = np.arctan2(-axes[:, 1, 2], np.maximum(axes[:, 1, 1], length(axes[:, 1, :2]) * (axes[:, 1, 1] > 0)))
    tilt = -np.arctan2(axes[:, 1, 0], np.abs(axes[:, 1, 1]) + calm)
    turn = np.arctan2(axes[:, 0, 2], np.abs(axes[:, 2, 2]) + calm)
    return np.stack([lean, tilt, turn], axis=-1)


def _seen_from(axes: Array, bones: Array) -> Array:
    return unit(np.einsum("fij,fi->fj", axes, bones))


def _arm(upper: Array, lower: Array) -> Array:
    """`out`, `forward`, `twist` and `elbow` from the directions of a left arm's bones."""
    height = np.minimum(np.arccos(np.clip(-upper[:, 1], -1, 1)), _HIGHEST_ARM)
    # Overhead, the way that the arm went up says more than the side it happens to be on.
    level = upper * (1, 0, 1)
    overhead = np.maximum(upper[:, 1:2], 0) ** 4
    bearing = unit(level + 2 * overhead * smooth(level, len(upper) / 12))
    out, _, forward = height * bearing.T

    # The forearm as it would be if the upper arm were swung back down.
    axis = np.cross(bearing, (0, -1, 0))
    cos, sin = np.cos(height)[:, None], np.sin(height)[:, None]
    along = axis * (axis * lower).sum(axis=1, keepdims=True)
    x, y, z = (along + (lower - along) * cos + np.cross(axis, lower) * sin).T

    easy = _EASY_TWIST + _TWIST_PER_OUT * out
    bend = (z + 1j * x) * np.exp(-1j * easy)
    # An elbow that seems to bend backward is a straight one, badly tracked.
    wanted = smooth(np.maximum(bend.real, -0.5 * np.abs(bend.imag)) + 1j * bend.imag, 1.0)
    twist = np.angle(wanted + _HABIT)
    elbow = np.arctan2(np.maximum((bend * np.exp(-1j * twist)).real, 0), -y)
    return np.stack([out, forward, easy + twist, smooth(elbow, 0.6)], axis=-1)


def _toes_out(leg: Array) -> float:
    """The way that a left leg's knee points when it is bent, since the agent's knees follow its toes."""
    thigh, shin = unit(np.diff(leg, axis=1)).swapaxes(0, 1)
    hinges = np.cross(thigh, shin)
    x, _, z = (hinges * length(hinges)[:, None]).mean(axis=0)
    easy = STANDING[FEET[0]][-1]
    return float(np.clip(np.arctan2(_HABIT * np.sin(easy) - z, _HABIT * np.cos(easy) + x), *_TOES_OUT))
