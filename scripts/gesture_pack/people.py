"""Makes one performance look like many people's, seen by many sensors."""

import numpy as np
from numpy.random import Generator

from kinesync.body import Joint, Motion, mirror, quaternions
from kinesync.body.joints import Array

_ARMS = [Joint.LEFT_ELBOW, Joint.LEFT_HAND, Joint.RIGHT_ELBOW, Joint.RIGHT_HAND]
_ARM_ROOTS = [Joint.LEFT_SHOULDER] * 2 + [Joint.RIGHT_SHOULDER] * 2
_HIPS = [Joint.LEFT_HIP, Joint.RIGHT_HIP]
_FEET = [Joint.LEFT_FOOT, Joint.RIGHT_FOOT]


def mirrored(motion: Motion) -> Motion:
    return Motion(motion.times, mirror(motion.positions))


def hurried(motion: Motion, speed: float) -> Motion:
    return Motion(motion.times / speed, motion.positions)


def rebuilt(motion: Motion, rng: Generator) -> Motion:
    """The same joint angles on a body of other proportions. Trackers disagree most on head, neck and hips."""
    old, new = motion.positions, np.empty_like(motion.positions)
    pelvis = old[:, _HIPS].mean(axis=1)
    trunk, arms, legs = rng.uniform(0.85, 1.15), rng.uniform(0.9, 1.1), rng.uniform(0.92, 1.08)
    shoulders, hips = rng.uniform(0.8, 1.15), rng.uniform(0.7, 1.3)

    def attach(joint: int, parent: int, scale: float) -> None:
        new[:, joint] = new[:, parent] + scale * (old[:, joint] - old[:, parent])

    new[:, Joint.NECK] = pelvis + trunk * (old[:, Joint.NECK] - pelvis)
    new[:, Joint.TORSO] = (new[:, Joint.NECK] + pelvis) / 2
    attach(Joint.HEAD, Joint.NECK, rng.uniform(0.6, 1.6))
    for shoulder, hip in zip((Joint.LEFT_SHOULDER, Joint.RIGHT_SHOULDER), _HIPS, strict=True):
        attach(shoulder, Joint.NECK, shoulders)
        new[:, hip] = pelvis + hips * (old[:, hip] - pelvis)
        for down in (1, 2):
            attach(shoulder + down, shoulder + down - 1, arms)
            attach(hip + down, hip + down - 1, legs)
    return Motion(motion.times, new + (old - new)[:, _FEET].mean(axis=1, keepdims=True))


def sensed(motion: Motion, rng: Generator) -> Motion:
    """Through a sensor that is tilted, misplaces each joint a little, wanders and jitters."""
    positions, frames = motion.positions, len(motion)
    roughness = rng.uniform(0, 1) ** 2
    wander = rng.normal(size=(frames + 8, len(Joint), 3)).cumsum(axis=0)
    wander = (wander[8:] - wander[:-8]) / np.sqrt(8)
    errors = 0.012 * rng.normal(size=positions.shape[1:]) + roughness * (
        0.01 * wander + 0.005 * rng.normal(size=positions.shape)
    )
    tilt = quaternions.about(np.array([1.0, 0, 0]), np.radians(rng.normal(0, 4)))
    return Motion(motion.times, quaternions.rotate(tilt, positions + errors))


def with_any_arms(motion: Motion, rng: Generator) -> Motion:
    """With the arms held in some pose, since people do leg exercises with their arms any way they like."""
    lift, swing = (
        np.radians(rng.choice([rng.uniform(0, 40), rng.uniform(0, 170)])),
        np.radians(rng.uniform(-20, 95)),
    )
    upper = np.array([np.sin(lift) * np.cos(swing), -np.cos(lift), np.sin(lift) * np.sin(swing)])
    fore = upper + rng.uniform(0, 2) * np.array(
        [rng.uniform(-1, 0.2), rng.uniform(-0.3, 1), rng.uniform(0, 0.7)]
    )
    left = 0.28 * upper + np.array([[0], [0.25]]) * fore / np.linalg.norm(fore)
    held = np.concatenate((left, left * (-1, 1, 1))) + rng.normal(0, 0.02, (4, 3))
    positions = motion.positions.copy()
    positions[:, _ARMS] = positions[:, _ARM_ROOTS] + held @ _trunk_axes(positions)
    return Motion(motion.times, positions)


def _trunk_axes(positions: Array) -> Array:
    """(frames, 3, 3), with rows for left, up and forward."""
    up = positions[:, Joint.NECK] - positions[:, _HIPS].mean(axis=1)
    forward = np.cross(positions[:, Joint.LEFT_SHOULDER] - positions[:, Joint.RIGHT_SHOULDER], up)
    axes = np.stack((np.cross(up, forward), up, forward), axis=1)
    units: Array = axes / np.linalg.norm(axes, axis=2, keepdims=True)
    return units
