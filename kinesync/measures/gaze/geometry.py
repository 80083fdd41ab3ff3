"""Rays and spheres, on whole arrays. What is unknown is NaN, and stays so."""

from typing import NamedTuple

import numpy as np

from ...body.joints import Array


class Rays(NamedTuple):
    """One for each tick."""

    times: Array
    """When each was sampled, which is when it is held against a moving body."""
    origins: Array
    directions: Array
    """Unit vectors."""


def dot(a: Array, b: Array) -> Array:
    product: Array = np.einsum("...i,...i->...", a, b)
    return product


def unit(vectors: Array) -> Array:
    lengths = np.sqrt(dot(vectors, vectors))
    return vectors / np.where(lengths > 1e-9, lengths, np.nan)[..., None]


def reach(origins: Array, directions: Array, centres: Array, radii: Array | float) -> Array:
    """How far each ray goes before it enters its sphere: infinitely if it misses, NaN if it starts inside."""
    towards = centres - origins
    along, outside = dot(towards, directions), dot(towards, towards) - np.square(radii)
    half_chord_squared = along**2 - outside
    meets = (along > 0) & (half_chord_squared >= 0)
    distances = np.where(meets, along - np.sqrt(abs(half_chord_squared)), np.inf)
    return np.where((outside > 0) & np.isfinite(along), distances, np.nan)
