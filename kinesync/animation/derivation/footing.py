"""Finds where the feet stand and step. Tracked feet wander, float and shuffle, and the agent's cannot."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...body.joints import Array
from ..measures import ANKLE_HEIGHT
from .physique import ANKLES, HIPS, STAND
from .series import length, smooth

_OFF_THE_FLOOR = 0.06
_LEAST_LIFT, _LEAST_STEP = 0.11, 0.14
"""Metres. A foot that neither rises nor travels this far stays planted."""
_LEAST_RISE = 0.05
"""Metres. An ankle that rises less keeps its heel down."""
_CLEARANCE = 0.08
"""Metres of lift at which the animator lets a foot travel freely."""
_CREEP = 0.15
"""Metres a second at which a foot may still be standing."""
_LIFT_OFF, _LONGEST_JUMP = 0.13, 0.7
"""Seconds."""
_FLOOR = np.array([1.0, 0.0, 1.0])


class Footing(NamedTuple):
    places: Array
    """(frames, 2, 3): each foot's place over the floor, and its lift."""
    heels: Array
    """(frames, 2): metres that a planted foot's ankle is raised."""
    shift: Array
    """(frames, 3): what moves the body onto these feet."""


def footing(poses: Array, duration: float) -> Footing:
    ankles = poses[:, ANKLES] - (0, ANKLE_HEIGHT, 0)
    dt = duration / len(poses)
    lowest = ankles[..., 1].min(axis=1)
    aloft = _aloft(lowest, poses[:, HIPS, 1].mean(axis=1) - STAND[HIPS[0], 1], dt)

    feet = ankles - _drift(ankles, aloft, dt)[:, None]
    feet[..., 1] += (aloft - lowest)[:, None]
    # A foot that never comes quite down is on a floor that the sensor sees askew.
    low = feet[..., 1].min(axis=0)
    feet[..., 1] -= low * (low < _LEAST_LIFT)
    speeds = _speeds(feet, dt)
    bears = (np.argmin(feet[..., 1] + 0.2 * speeds, axis=1) == np.c_[:2]) & (aloft < _OFF_THE_FLOOR)

    places = np.stack([_steps(feet[:, side], speeds[:, side], bears[side]) for side in (0, 1)], axis=1)
    planted = places[..., 1] == 0
    # A foot that carries the body alone cannot step to its place, so its place is where it already stands.
    places -= np.average(places[0] - STAND[ANKLES], axis=0, weights=planted[0] + 1e-6) * _FLOOR
    heels = feet[..., 1] * planted
    heels *= heels.max(axis=0) > _LEAST_RISE

    errors = places - ankles
    errors[..., 1] += heels
    shift = np.average(errors, axis=1, weights=np.dstack([planted + 1e-3] * 3))
    places[..., 1] = _eased(places[..., 1], dt)
    return Footing(places, smooth(heels, 1.0), smooth(shift, 1.5))


def _aloft(lowest: Array, rise: Array, dt: float) -> Array:
    """The lower ankle's height where the hips rise too, in a jump or on tiptoe. Elsewhere it is an error."""
    aloft = np.zeros_like(lowest)
    for frames in _runs(np.minimum(lowest, rise) > 0):
        is_possible = (
            lowest[frames].max() < _LEAST_LIFT or (lowest[frames] > _LEAST_LIFT).sum() * dt < _LONGEST_JUMP
        )
        if is_possible and np.minimum(lowest, rise)[frames].max() > _LEAST_RISE:
            aloft[frames] = np.minimum(lowest, 2 * rise)[frames]
    return aloft


def _eased(lifts: Array, dt: float) -> Array:
    """Lifts that begin before the foot travels and end after, gently enough for a straight knee to give."""
    drop = _CLEARANCE * min(dt / _LIFT_OFF, 0.5)
    low = np.minimum(lifts, _CLEARANCE)
    reach = min(int(_CLEARANCE / drop), len(lifts) // 2)
    slopes = [np.roll(low, frames, axis=0) - drop * abs(frames) for frames in range(-reach, reach + 1)]
    eased: Array = np.maximum(lifts, np.max(slopes, axis=0))
    return eased


def _speeds(feet: Array, dt: float) -> Array:
    return length(np.roll(feet, -1, axis=0) - np.roll(feet, 1, axis=0)) / (2 * dt)


def _drift(ankles: Array, aloft: Array, dt: float) -> Array:
    """(frames, 3): how far the tracker has let the supporting foot slide."""
    support = np.argmin(ankles[..., 1] + 0.2 * _speeds(ankles, dt), axis=1)
    slides = (ankles - np.roll(ankles, 1, axis=0))[np.arange(len(ankles)), support] * _FLOOR
    slides[aloft > _OFF_THE_FLOOR] = 0
    drift: Array = np.cumsum(slides - slides.mean(axis=0), axis=0)
    return drift


def _steps(path: Array, speeds: Array, bears: NDArray[np.bool_]) -> Array:
    """One foot's path, fixed during each contact and clear of the floor in between."""
    moving = (path[:, 1] > _OFF_THE_FLOOR) | (speeds > max(_CREEP, 0.25 * speeds.max()))
    flying = moving & ~bears
    for flight in _runs(flying):
        travel = length((path[flight] - path[flight[0] - 1]) * _FLOOR).max()
        flying[flight] = travel > _LEAST_STEP or path[flight, 1].max() > _LEAST_LIFT

    steps = path.copy()
    steps[:, 1] = np.maximum(path[:, 1], _CLEARANCE)
    for contact in _runs(~flying):
        steps[contact] = np.median(path[contact], axis=0) * _FLOOR
    for flight in _runs(flying) if not flying.all() else ():
        # It leaves and lands straight up and down.
        ends, contacts = flight[[0, -1]], [flight[0] - 1, (flight[-1] + 1) % len(path)]
        leaving, landing = (steps[contacts] - steps[ends]) * _FLOOR
        steps[flight] += np.linspace(leaving, landing, len(flight))
    return steps


def _runs(flags: NDArray[np.bool_]) -> list[NDArray[np.intp]]:
    """The frames of each unbroken stretch of a loop where a flag is set."""
    order = np.roll(np.arange(len(flags)), -int(np.argmin(flags)))
    stretches = np.split(order, np.flatnonzero(np.diff(flags[order])) + 1)
    return [frames for frames in stretches if flags[frames[0]]]
