"""Rotations from directions. Each function takes any leading axes, and survives vectors of no length."""

import numpy as np

from ...body import quaternions
from ...body.joints import Array
from ...body.rig import Rig

X, Y, Z = np.eye(3)

_TINY = 1e-9


def unit(vectors: Array, otherwise: Array = Y) -> Array:
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.where(lengths > _TINY, vectors / np.maximum(lengths, _TINY), otherwise)


def dot(a: Array, b: Array) -> Array:
    products: Array = (a * b).sum(axis=-1, keepdims=True)
    return products


def unrotate(rotations: Array, vectors: Array) -> Array:
    return quaternions.rotate(quaternions.inverse(rotations), vectors)


def swing(start: Array, end: Array) -> Array:
    """The shortest turn from one direction to another. None, if `end` has no length."""
    start = unit(start)
    halfway = unit(start + unit(end, start), _across(start))
    return np.concatenate([np.cross(start, halfway), dot(start, halfway)], axis=-1)


def align(first: Array, second: Array, first_goal: Array, second_goal: Array) -> Array:
    """The rotation that points `first` at its goal, and `second` as near to its own as that allows."""
    return quaternions.from_matrix(_basis(first_goal, second_goal) @ _basis(first, second).swapaxes(-1, -2))


def _basis(first: Array, second: Array) -> Array:
    first = unit(first)
    third = unit(np.cross(first, second), _across(first))
    return np.stack(np.broadcast_arrays(first, np.cross(third, first), third), axis=-1)


def _across(direction: Array) -> Array:
    """Some direction at right angles to a unit vector."""
    return unit(np.cross(direction, np.where(abs(direction[..., :1]) < 0.9, X, Y)))


def to_local(rig: Rig, world: Array) -> Array:
    """World rotations (frames, bones, 4), made relative to each bone's parent."""
    local = world.copy()
    for bone, parent in enumerate(rig.parents[1:], start=1):
        local[:, bone] = quaternions.multiply(quaternions.inverse(world[:, parent]), world[:, bone])
    return local
