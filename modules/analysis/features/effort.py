"""Features of how joints and parts move: speed, smoothness, and the Laban efforts."""

import numpy as np

from kinesync.body import JOINTS
from kinesync.body.joints import Array

from ..trail import Stride, Trail
from .anatomy import MASS, PARTS, RATE, TEMPO_STRIDE, TEMPO_WINDOW, WINDOW, lengths, point
from .frames import Frames

STILL = 0.05
"""L/s. Added to speeds in denominators, so that a ratio stays finite at rest."""
MEAN = np.full(WINDOW, 1 / WINDOW)
"""`MEAN @ windows` averages them."""

_MEMBERS = np.array([[joint in joints for joints in PARTS.values()] for joint in JOINTS])
_PART_MASS = MASS[:, None] * _MEMBERS
_PART_SHARE = _PART_MASS / _PART_MASS.sum(axis=0)
_FROM_CENTROID = np.array([point(joint) - point(*joints) for joints in PARTS.values() for joint in joints])
_PART_MEAN = np.repeat(np.diag([1 / len(joints) for joints in PARTS.values()]), _MEMBERS.sum(axis=0), axis=0)
_PER_JOINT = np.repeat(np.eye(len(JOINTS)), 3, axis=0)
"""Sums each joint's three axes."""
_TRAPEZOID = np.array([0.5, *[1] * (WINDOW - 2), 0.5]) / RATE


class Effort:
    _ENERGY = _PART_MASS / 2
    _PEAK_TO_PEAK = 8 * _PER_JOINT
    _MEAN_AND_INTEGRAL = np.array([MEAN, _TRAPEZOID])
    # The history's columns: one of each for every joint.
    _SPEED, _ACCELERATION, _JERK, _SQUARE_JERK = (
        slice(n * len(JOINTS), (n + 1) * len(JOINTS)) for n in range(4)
    )

    def __init__(self) -> None:
        self._paths, self._history, self._peaks = Trail(WINDOW), Trail(WINDOW), Trail(WINDOW)

    def measure(self, frames: Frames) -> tuple[list[Array], Array]:
        """The per-joint features and the per-part ones up to Laban flow; and apart, the kinetic energies."""
        count = len(frames.rates)
        squares = np.vecdot(frames.rates, frames.rates)
        square_speed, sizes = squares[:, 0], np.sqrt(squares).reshape(count, -1)
        along = np.vecdot(frames.rates[:, 0], frames.rates[:, 1])
        across = np.sqrt(np.abs(square_speed * squares[:, 1] - along * along))
        curvature = np.log1p(across / (square_speed * sizes[:, self._SPEED] + STILL**3))
        energy = square_speed.dot(self._ENERGY)
        density = lengths(_FROM_CENTROID @ frames.position.reshape(count, -1, 3)).dot(_PART_MEAN)

        amplitude, chord = self._sweep(frames)
        history = self._history.extend(np.concatenate((sizes, squares[:, 2]), axis=1))
        totals = self._MEAN_AND_INTEGRAL @ history
        means, path = totals[:, 0], totals[:, 1, self._SPEED]
        peaks = self._peaks.extend(np.concatenate((square_speed, energy), axis=1)).max(axis=1)
        top_square_speed, weight = peaks[:, : len(JOINTS)], peaks[:, len(JOINTS) :]
        # The window is 1 s, so no power of it appears.
        fluidity = -np.log1p(means[:, self._SQUARE_JERK] / (top_square_speed + STILL**2))
        time, flow = means[:, self._ACCELERATION].dot(_PART_SHARE), means[:, self._JERK].dot(_PART_SHARE)
        space = np.minimum((chord.dot(_PART_SHARE) + 0.01) / (path.dot(_PART_SHARE) + 0.01), 1.0)
        return [sizes, curvature, amplitude, fluidity, energy, density, weight, time, space, flow], energy

    def _sweep(self, frames: Frames) -> tuple[Array, Array]:
        """Each joint's amplitude over the window, and the straight line from its start to its end."""
        paths = self._paths.extend(frames.world)
        spread, chord = paths - (MEAN @ paths)[:, None], frames.world - paths[:, 0]
        spread *= spread
        amplitude = np.sqrt((MEAN @ spread).dot(self._PEAK_TO_PEAK))
        return amplitude / frames.length, lengths(chord.reshape(len(chord), -1, 3)) / frames.length


_STEP = 0.05
_FREQUENCIES = np.arange(5, 81) * _STEP


def _spectrum_filters() -> Array:
    """Cosines above sines, with the Hann window and the removal of the mean folded in."""
    turns = 2 * np.pi * np.outer(_FREQUENCIES, np.arange(TEMPO_WINDOW) / RATE)
    hann = np.hanning(TEMPO_WINDOW)
    filters: Array = np.concatenate((np.cos(turns), np.sin(turns))) * hann / hann.sum()
    filters -= filters.mean(axis=1, keepdims=True)
    return filters


def _peak_filters() -> Array:
    """(peak, 4, bins): weights for a parabola's slope and bend there, the power near it, and all power."""
    here = np.eye(len(_FREQUENCIES))
    above, below = np.roll(here, 1, axis=1), np.roll(here, -1, axis=1)
    slope, bend = _STEP * (above - below) / 2, 2 * here - above - below
    slope[[0, -1]] = 0  # A peak at the band's edge stays there.
    near = np.abs(_FREQUENCIES[:, None] - _FREQUENCIES) < 0.25 + _STEP / 2
    return np.stack((slope, bend, near, np.ones_like(here)), axis=1)


class Tempo:
    """The strongest frequency of each part's velocity from 0.25 to 4 Hz, and how much it stands out."""

    # Single precision, because this is the costliest product of a frame.
    _FILTERS = _spectrum_filters().astype(np.float32)
    _TO_PARTS = (_PER_JOINT @ _PART_MASS).astype(np.float32)
    _AT_PEAK = _peak_filters()
    _SILENCE = 1e-8

    def __init__(self) -> None:
        self._velocities, self._stride = Trail(TEMPO_WINDOW), Stride(TEMPO_STRIDE)

    def measure(self, frames: Frames) -> Array:
        windows = self._velocities.extend(frames.velocity.astype(np.float32))
        return self._stride.apply(lambda due: self._of_windows(windows[due]), len(windows))

    def _of_windows(self, windows: Array) -> Array:
        count, bins = len(windows), len(_FREQUENCIES)
        spectra = self._FILTERS @ windows
        spectra *= spectra
        by_part = spectra @ self._TO_PARTS
        power = (by_part[:, :bins] + by_part[:, bins:]).mT.astype(float, order="C").reshape(-1, 1, bins)

        peak = power.argmax(axis=2).ravel()
        slope, bend, near, total = np.vecdot(self._AT_PEAK.take(peak, axis=0), power).T
        tempo = _FREQUENCIES[peak] + slope / (bend + 1e-30)
        tempo[total <= self._SILENCE] = 0
        return np.hstack((tempo.reshape(count, -1), (near / (total + self._SILENCE)).reshape(count, -1)))
