"""Cuts a take into its repetitions, knowing nothing of the gesture but that it leaves rest and comes back."""

from itertools import pairwise

import numpy as np

from kinesync.body import Joint, Motion
from kinesync.body.joints import Array

from ..features.anatomy import lengths

_MARGIN = 0.3
"""Seconds of rest that are left on either side of a movement."""
_STILL = 0.15
"""Metres, over all joints together. Postures closer than this may differ by a tracker's noise alone."""
_LONGEST_BURST = 7.0
"""Seconds. Swings that are over sooner are one gesture, like a wave or applause, unless each is slow."""
_SLOW = 2.2
"""Seconds from rest to rest."""
_HOMES = (0.35, 0.5, 0.65)
"""Shares of the usual reach within which the body is back. The wider ones suit a guard or a ready stance."""
_OUT = 0.25
"""How much further than that a repetition goes."""
_BRIEFEST = 0.25
"""Seconds away from rest. Less is a glitch."""


def cut_repetitions(motion: Motion) -> list[Motion]:
    """Each repetition from rest to rest, without dead time. In doubt, the take stays in one piece."""
    times, postures = motion.times, _postures(motion)
    pieces = [_without_dead_time(times, postures, slice(0, len(motion)))]
    if (lasts := _duration(times[pieces[0]])) > 2 * _SLOW:
        cut = _between_rests(times, postures, fewest=2)
        if len(cut) > 1 and (lasts > _LONGEST_BURST or all(_duration(times[p]) > _SLOW for p in cut)):
            pieces = cut
    return [_excerpt(motion, piece) for piece in pieces]


def finished_repetitions(motion: Motion) -> list[Motion]:
    """Of a take that is known to hold separate repetitions, and may be under way: those that came back."""
    if motion.duration < 2 * _MARGIN:
        return []
    return [_excerpt(motion, piece) for piece in _between_rests(motion.times, _postures(motion), fewest=1)]


def _between_rests(times: Array, postures: Array, fewest: int) -> list[slice]:
    rests = _rests(times, lengths(postures - _rest_posture(times, postures)), fewest)
    return [_without_dead_time(times, postures, slice(a, b + 1)) for a, b in pairwise(rests)]


def _duration(times: Array) -> float:
    return float(times[-1] - times[0]) if len(times) else 0.0


def _excerpt(motion: Motion, frames: slice) -> Motion:
    times, articulation = motion.times[frames], motion.articulation
    return Motion(times - times[:1], motion.positions[frames], articulation and articulation[frames])


def _postures(motion: Motion) -> Array:
    """(frames, 45): the joints, wherever on the floor the body is. An unseen one stays where it was."""
    positions, frames = motion.positions, np.arange(len(motion))[:, None]
    seen = np.isfinite(positions).all(axis=2)
    if not seen.any():
        return np.zeros((len(motion), 1))
    latest = np.maximum.accumulate(np.where(seen, frames, seen.argmax(axis=0)))
    filled = positions[latest, np.arange(len(Joint))]
    known = np.flatnonzero(seen.any(axis=0))
    hips = [hip for hip in (Joint.LEFT_HIP, Joint.RIGHT_HIP) if hip in known]
    place = filled[:, hips or known].mean(axis=1, keepdims=True) * (1, 0, 1)
    postures = (filled[:, known] - place).reshape(len(motion), -1)
    # A running median removes the tracker's jumps, and leaves a movement's edges where they are.
    neighbours = np.clip(frames + np.arange(-2, 3), 0, len(motion) - 1)
    return np.sort(postures[neighbours], axis=1)[:, 2]


def _without_dead_time(times: Array, postures: Array, frames: slice) -> slice:
    times, postures = times[frames], postures[frames]
    from_first, from_last = lengths(postures - postures[:1]), lengths(postures - postures[-1:])
    if min(from_first.max(initial=0), from_last.max(initial=0)) < _STILL:
        return frames
    start = _onset(times, from_first)
    # A take that ends far from where it began ends in a hold, which is part of the gesture.
    comes_back = from_first[-1] < from_first.max() / 2
    end = -_onset(-times[::-1], from_last[::-1]) if comes_back else times[-1]
    kept = np.flatnonzero((times >= start - _MARGIN) & (times <= end + _MARGIN))
    return slice(frames.start + kept[0], frames.start + kept[-1] + 1)


def _onset(times: Array, away: Array) -> float:
    """When the body sets off: the foot of the first slope that leads a good way from where it was."""
    reach = away.max()
    under_way = int(np.argmax(away > min(0.2 * reach, 2 * _STILL)))
    gained = away - np.interp(times - _MARGIN, times, away)
    return float(times[np.flatnonzero(gained[: under_way + 1] < 0.01 * reach)[-1]])


def _rest_posture(times: Array, postures: Array) -> Array:
    """Of the postures near either end, the one that the take keeps coming back to."""
    moments = np.concatenate((times[0] + np.arange(3) * _MARGIN, times[-1] - np.arange(3) * _MARGIN))
    distances = np.array([lengths(postures - each) for each in postures[np.searchsorted(times, moments)]])
    near = np.quantile(distances, 0.2, axis=1)
    rest: Array = np.median(postures[distances[near.argmin()] <= near.min()], axis=0)
    return rest


def _rests(times: Array, away: Array, fewest: int) -> list[int]:
    """The frame nearest to rest before, between and after the excursions from it."""
    if not (moved := away[away > max(_STILL, 0.2 * away.max())]).size:
        return []
    nearest = np.quantile(away, 0.05)
    depth = (away - nearest) / max(np.quantile(moved, 0.8) - nearest, _STILL)
    for home in _HOMES:
        trips = _trips(times, depth, home)
        if len(trips) >= (fewest if home == _HOMES[0] else 3) and not _one_dominates(trips):
            between = np.concatenate(([1], np.ravel(trips), [len(away)])).reshape(-1, 2)
            rests = [max(a - 1, 0) + int(away[max(a - 1, 0) : b + 1].argmin()) for a, b in between]
            # A trip that the take's start or end cuts off has no rest on that side, and is left out.
            return [rest for rest in rests if depth[rest] < home + _OUT]
    return []


def _trips(times: Array, depth: Array, home: float) -> list[tuple[int, int]]:
    """The frames at which each excursion leaves home, and is back."""
    edges = np.flatnonzero(np.diff(depth > home, prepend=False, append=False)).reshape(-1, 2)
    return [(a, b) for a, b in edges if depth[a:b].max() > home + _OUT and _duration(times[a:b]) >= _BRIEFEST]


def _one_dominates(trips: list[tuple[int, int]]) -> bool:
    *others, longest = sorted(b - a for a, b in trips)
    return bool(others) and longest > 2 * sum(others)
