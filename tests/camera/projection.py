"""A made camera: what a perfect network would read of a known motion, with noise."""

import numpy as np

from kinesync.body import Joint, Motion, quaternions
from kinesync.vision.person import Person
from kinesync.vision.reading import Reading

SIZE, FOCAL_LENGTH = np.array([640.0, 480.0]), 560
HIPS = [Joint.LEFT_HIP, Joint.RIGHT_HIP]


def turn(axis, degrees):
    return quaternions.to_matrix(quaternions.about(np.eye(3)["xyz".index(axis)], np.radians(degrees)))


def project(motion, *, pitch=0, roll=0, noise=0.01, visibility=1.0):
    """The motion as tracked from 3.5 m in front of it, at the height of a desk."""
    rng, person, poses = np.random.default_rng(0), Person(), []
    for time, pose in zip(motion.times, motion.positions, strict=True):
        seen = (pose - (0, 1, 0)) @ turn("x", pitch) @ turn("z", roll)
        pixels = SIZE / 2 + FOCAL_LENGTH * seen[:, :2] * (1, -1) / (3.5 - seen[:, 2:])
        metres = seen - seen[HIPS].mean(axis=0) + rng.normal(0, noise, seen.shape)
        pixels += rng.normal(0, 100 * noise, pixels.shape)
        reading = Reading(metres, pixels, np.ones(len(Joint)) * visibility, SIZE)
        poses.append(person.push(reading, time)[0])
    return Motion(motion.times, np.array(poses))
