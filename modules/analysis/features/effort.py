"""Features of how joints and parts move: speed, smoothness, and the Laban efforts."""

import numpy as np

from kinesync.body import JOINTS
from kinesync.body.joints import Array

from ..trail import Trail
from .anatomy import MASS, PARTS, RATE, TEMPO_WINDOW, WINDOW, lengths, point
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
_TRAPEZOID = np.array([0.5, *[1] * (WINDOW - 2), 0.5]) / RATE


def kinetic_energy(frames: Frames) -> Array:
    """(frames, parts)."""
    energy: Array = np.vecdot(frames.velocity, frames.velocity) @ _PART_MASS / 2
    return energy


class Effort:
    def __init__(self) -> None:
        self._paths, self._speeds, self._energies, self._strains = (Trail(WINDOW) for _ in range(4))

    def measure(self, frames: Frames, energy: Array) -> list[Array]:
        """The per-joint features, then the per-part ones up to Laban flow."""
        count = len(energy)
        speed, acceleration, jerk = (
            lengths(frames.velocity),
            lengths(frames.acceleration),
            lengths(frames.jerk),
        )
        along = np.vecdot(frames.velocity, frames.acceleration)
        across = np.sqrt(np.abs((speed * acceleration) ** 2 - along**2))
        curvature = np.log1p(across / (speed * speed * speed + STILL**3))

        paths = self._paths.extend(frames.world.reshape(count, -1))
        spread = paths - (MEAN @ paths)[:, None]
        variance = (MEAN @ (spread * spread)).reshape(count, -1, 3).sum(axis=2)
        amplitude = np.sqrt(8 * variance) / frames.length
        chord = lengths((paths[:, -1] - paths[:, 0]).reshape(count, -1, 3)) / frames.length

        speeds = self._speeds.extend(speed)
        strains = MEAN @ self._strains.extend(np.concatenate((acceleration, jerk, jerk * jerk), axis=1))
        mean_acceleration, mean_jerk, mean_square_jerk = strains.reshape(count, 3, -1).swapaxes(0, 1)
        fluidity = -np.log1p(mean_square_jerk / (speeds.max(axis=1) ** 2 + STILL**2))  # The window is 1 s.

        density = lengths(_FROM_CENTROID @ frames.position) @ _PART_MEAN
        weight = self._energies.extend(energy).max(axis=1)
        space = np.minimum((chord @ _PART_SHARE + 0.01) / (_TRAPEZOID @ speeds @ _PART_SHARE + 0.01), 1)
        return [
            *(speed, acceleration, jerk, curvature, amplitude, fluidity),
            *(energy, density, weight, mean_acceleration @ _PART_SHARE, space, mean_jerk @ _PART_SHARE),
        ]


_STEP = 0.05
_FREQUENCIES = np.arange(5, 81) * _STEP


def _spectrum_filters() -> Array:
    """Cosines above sines, with the Hann window and the removal of the mean folded in."""
    turns = 2 * np.pi * np.outer(_FREQUENCIES, np.arange(TEMPO_WINDOW) / RATE)
    hann = np.hanning(TEMPO_WINDOW)
    filters: Array = np.concatenate((np.cos(turns), np.sin(turns))) * hann / hann.sum()
    filters -= filters.mean(axis=1, keepdims=True)
    return filters


class Tempo:
    """The strongest frequency of each part's velocity from 0.25 to 4 Hz, and how much it stands out."""

    # Single precision, because this is the costliest product of a frame.
    _FILTERS = _spectrum_filters().astype(np.float32)
    _TO_PARTS = np.repeat(_PART_MASS, 3, axis=0).astype(np.float32)
    _NEAR = np.abs(_FREQUENCIES[:, None] - _FREQUENCIES) < 0.25 + _STEP / 2
    _NEIGHBOURS = np.clip(np.arange(len(_FREQUENCIES))[:, None] + [-1, 0, 1], 0, len(_FREQUENCIES) - 1)
    _SILENCE = 1e-8

    def __init__(self) -> None:
        self._velocities = Trail(TEMPO_WINDOW)

    def measure(self, frames: Frames) -> list[Array]:
        count, bins = len(frames.velocity), len(_FREQUENCIES)
        spectra = self._FILTERS @ self._velocities.extend(
            frames.velocity.reshape(count, -1).astype(np.float32)
        )
        spectra *= spectra
        by_part = spectra @ self._TO_PARTS
        power = (by_part[:, :bins] + by_part[:, bins:]).swapaxes(1, 2).reshape(-1, bins).astype(float)

        peak, total = power.argmax(axis=1), power.sum(axis=1)
        below, top, above = power[np.arange(len(power))[:, None], self._NEIGHBOURS[peak]].T
        parabola_top = (above - below) / (4 * top - 2 * (above + below) + 1e-30)
        tempo = np.clip(_FREQUENCIES[peak] + _STEP * parabola_top, _FREQUENCIES[0], _FREQUENCIES[-1])
        periodicity = np.vecdot(power, self._NEAR[peak]) / (total + self._SILENCE)
        return [(tempo * (total > self._SILENCE)).reshape(count, -1), periodicity.reshape(count, -1)]
