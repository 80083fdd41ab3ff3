"""Synchrony of two bodies as they move."""

import math
from collections import deque
from collections.abc import Iterable
from typing import Literal

import numpy as np

from ..body.joints import Array
from .chance import p_by_rank
from .correlation import Stretch, best_lag, phase_locking
from .limbs import LIMBS, LONGEST_GAP, RATE, Side, common_anchor, counterparts, own_view, resampled, smoothed
from .results import Synchrony
from .settings import Settings

_PAST = 22 * RATE
"""Frames before the newest window and its lags, from which the surrogates come."""
_LATEST = RATE
"""Frames by which one body may be behind the other before it counts as missing."""
_FEWEST_SURROGATES = 4
_FASTEST = 500
"""Poses a second for which there is room while nobody measures."""


class LiveSynchrony:
    """Give it both bodies' poses as they come, and ask now and then. `limbs` are A's."""

    def __init__(
        self,
        side: Side | Literal["auto"] = "mirror",
        limbs: Iterable[str] = LIMBS,
        window: float = 3.0,
        max_lag: float = 0.75,
    ) -> None:
        self._settings = settings = Settings.checked(side, limbs, window, max_lag)
        self._frames = settings.window + settings.reach + max(_PAST, 20 * settings.reach)
        self._a, self._b = _Trail(self._frames + _LATEST), _Trail(self._frames + _LATEST)

    def see_a(self, time: float, positions: Array) -> None:
        """A pose (15, 3) with the time of its capture. One that is older than the last is left out."""
        self._a.see(time, positions)

    def see_b(self, time: float, positions: Array) -> None:
        self._b.see(time, positions)

    def measure(self) -> Synchrony | None:
        """On the newest window that both bodies cover. None while either is still or missing."""
        settings, window, reach = self._settings, self._settings.window, self._settings.reach
        ends = self._a.catch_up(), self._b.catch_up()
        if max(ends) - min(ends) > _LATEST:
            return None
        a, b = (trail.until(min(ends), self._frames) for trail in (self._a, self._b))
        anchor = common_anchor(a[..., -window:], b[..., -window:])
        a, b = smoothed(a[anchor, settings.limbs]), smoothed(b[anchor])
        answers = [counterparts(b, side)[settings.limbs] for side in settings.sides]

        curves = _curves(a, answers, window)
        middle = curves.shape[1] // 2
        real = curves[:, middle - reach : middle + reach + 1]
        if np.isnan(real[:, reach]).all():
            return None
        best = int(np.nanargmax(real)) // real.shape[1]
        correlation = float(np.nanmax(real))

        away = curves[:, middle + reach + 1 :], curves[:, : middle - reach][:, ::-1]
        surrogates = np.concatenate([_peaks(each, reach) for each in away])
        if len(surrogates) < _FEWEST_SURROGATES:  # There is no past yet, but the present can run backwards.
            backwards = _curves(a, answers, window, step=-1)[:, middle - reach : middle + reach + 1]
            surrogates = np.append(surrogates, np.nanmax(backwards))
        return Synchrony(
            correlation=correlation,
            lag=best_lag(real[best]),
            chance=float(surrogates.mean()),
            p=p_by_rank(correlation, surrogates),
            phase_locking=phase_locking(a[..., -window:], answers[best][..., -window:]),
            side=settings.sides[best],
        )


def _curves(a: Array, answers: list[Array], window: int, step: int = 1) -> Array:
    """(sides, lags), lag 0 in the middle: the follower's newest window against the leader's whole past."""
    past_of_a, curves = Stretch(a, window), []
    for b in answers:
        b_leads = Stretch(b, window).correlations(a[..., -window:][..., ::step])
        a_leads = past_of_a.correlations(b[..., -window:][..., ::step])
        curves.append(np.concatenate((b_leads, a_leads[-2::-1])))
    return np.array(curves)


def _peaks(curves: Array, reach: int) -> Array:
    """The peak of each range of lags that is as wide as the real one, and has movement in its middle."""
    width = 2 * reach + 1
    ranges = curves[:, : curves.shape[1] // width * width].reshape(len(curves), -1, width)
    result: Array = np.fmax.reduce(ranges, axis=(0, 2))[np.isfinite(ranges[..., reach]).any(axis=0)]
    return result


class _Trail:
    """One body's last frames on the even clock. Poses wait, to be converted many at a time."""

    def __init__(self, frames: int) -> None:
        self._views = np.full((2, len(LIMBS), 3, frames), np.nan)
        self._end = 0
        """The number of the frame after the last, counted from time 0."""
        self._poses: deque[tuple[float, Array]] = deque(maxlen=frames * _FASTEST // RATE)
        self._newest = -math.inf

    def see(self, time: float, positions: Array) -> None:
        if self._newest < time < math.inf:
            self._newest = time
            self._poses.append((time, positions.copy()))

    def catch_up(self) -> int:
        """Returns the number of the frame after the last."""
        if self._poses and (end := math.floor(self._newest * RATE + 1e-3) + 1) != self._end:
            room = self._views.shape[-1]
            # A gap at the old end may have closed since, so those frames are worked out again.
            fresh = min(room, end - self._end + math.ceil(LONGEST_GAP * RATE)) if end > self._end else room
            times, poses = map(np.array, zip(*self._poses, strict=True))
            views = resampled(times, own_view(poses), np.arange(end - fresh, end) / RATE)
            kept = self._views[..., end - self._end :][..., : room - fresh]
            self._views, self._end = np.concatenate((kept, views), axis=-1), end
            while self._poses[0][0] < self._newest - 2 * LONGEST_GAP - 2 / RATE:
                self._poses.popleft()
        return self._end

    def until(self, end: int, frames: int) -> Array:
        stop = self._views.shape[-1] - (self._end - end)
        return self._views[..., stop - frames : stop]
