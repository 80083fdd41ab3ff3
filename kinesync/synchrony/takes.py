"""Synchrony of two whole takes."""

import math
from collections.abc import Iterable
from typing import Literal

import numpy as np

from ..body import Motion
from ..body.joints import Array
from ..errors import KinesyncError
from .chance import p_by_fit, p_by_rank
from .correlation import Stretch, best_lag, phase_locking
from .limbs import LIMBS, RATE, SMOOTHING, Side, common_anchor, counterparts, own_view, resampled, smoothed
from .results import TakeSynchrony, WindowSynchrony
from .settings import SHORTEST_WINDOW, Settings
from .shifts import compare, mean_curves, peaks

WINDOW = 2.0
MAX_LAG = 1.5

_NEAR = 6
"""Frames on either side of a peak within which it is placed exactly."""
_SPARSEST = 100
"""Takes with fewer poses than one in this many frames have a wrong time in them."""


def measure(
    a: Motion,
    b: Motion,
    side: Side | Literal["auto"] = "auto",
    limbs: Iterable[str] = LIMBS,
    window: float = WINDOW,
    max_lag: float = MAX_LAG,
) -> TakeSynchrony:
    """Over the time that both takes cover, by their own times. `limbs` are A's."""
    settings = Settings.checked(side, limbs, window, max_lag)
    begin, duration = _overlap(a, b)
    frames = math.floor(duration * RATE + 1e-3) + 1 - SMOOTHING
    size, reach = min(settings.window, frames // 2), min(settings.reach, frames // 3)
    moments = begin + np.arange(-reach, frames + SMOOTHING + reach) / RATE
    first, second = (smoothed(resampled(take.times, own_view(take.positions), moments)) for take in (a, b))
    anchor = common_anchor(first, second)
    starts = np.linspace(0, frames - size, round(2 * frames / size) - 1).round().astype(int).tolist()

    pairings = [
        _Pairing(first[anchor], second[anchor], each, settings.limbs, starts, size, reach)
        for each in settings.sides
    ]
    if not (usable := [each for each in pairings if each.measured]):
        raise KinesyncError(pairings[0].obstacle())
    best = max(usable, key=lambda each: each.correlation)
    # Every surrogate gets the same choice of side as the real pair had.
    surrogates = np.fmax.reduce([each.surrogates for each in pairings])
    independent = int(np.isfinite(surrogates).sum()) // 2
    surrogates = _or_else(surrogates, best.correlation)
    windows = best.windows(begin + (SMOOTHING + size - 1) / 2 / RATE)
    return TakeSynchrony(
        correlation=best.correlation,
        lag=best.lag(),
        chance=float(surrogates.mean()),
        p=p_by_fit(best.correlation, surrogates, independent),
        phase_locking=float(np.mean([each.phase_locking for each in windows])),
        side=best.side,
        phase_locking_chance=best.phase_locking_by_chance(),
        surrogates=independent,
        duration=duration,
        window=size / RATE,
        max_lag=reach / RATE,
        windows=windows,
    )


def _overlap(a: Motion, b: Motion) -> tuple[float, float]:
    """Its beginning and its length."""
    if not (len(a) and len(b)):
        raise KinesyncError("a take has no frames.")
    begin = float(max(a.times[0], b.times[0]))
    duration, least = float(min(a.times[-1], b.times[-1])) - begin, 2 * SHORTEST_WINDOW
    if duration < least:
        raise KinesyncError(
            f"A runs from {a.times[0]:.2f} to {a.times[-1]:.2f} s and B from {b.times[0]:.2f} to "
            f"{b.times[-1]:.2f} s. Synchrony needs {least:g} s in common, and a test against chance about 10."
        )
    if duration * RATE > _SPARSEST * max(len(a), len(b)):
        raise KinesyncError(f"the takes span {duration:.0f} s, nearly all of it gaps. Check their times.")
    return begin, duration


def _or_else(surrogates: Array, correlation: float) -> Array:
    """Those that could be measured. Without any, nothing sets the correlation apart from chance."""
    measured: Array = surrogates[np.isfinite(surrogates)]
    return measured if len(measured) else np.array([correlation])


class _Pairing:
    """The two takes compared on one side. Each is slid along the other, so their order does not matter."""

    def __init__(
        self, a: Array, b: Array, side: Side, limbs: list[int], starts: list[int], window: int, reach: int
    ) -> None:
        self.side: Side = side
        self._a, self._b = a[limbs], counterparts(b, side)[limbs]
        self._starts, self._window, self._reach = starts, window, reach
        there = compare(self._a, self._b, starts, window, reach)
        back = compare(self._b, self._a, starts, window, reach)
        self._curves = np.stack((there.curves, back.curves[:, ::-1]), axis=1)
        self._window_surrogates = np.hstack((there.window_surrogates, back.window_surrogates))
        self._mean = _mean(self._curves.reshape(-1, 2 * reach + 1))
        self.surrogates = np.concatenate((there.surrogates, back.surrogates))
        self.correlation = float(peaks(self._mean))
        self.measured: list[int] = np.flatnonzero(np.isfinite(there.curves[:, reach])).tolist()
        """The windows in which both are seen to move."""

    def lag(self) -> float:
        return _lag(self._curves.reshape(-1, len(self._mean)))

    def windows(self, first_middle: float) -> tuple[WindowSynchrony, ...]:
        results = []
        for index in self.measured:
            correlation = float(peaks(_mean(self._curves[index])))
            surrogates = _or_else(self._window_surrogates[index], correlation)
            result = WindowSynchrony(
                correlation=correlation,
                lag=_lag(self._curves[index]),
                chance=float(surrogates.mean()),
                p=p_by_rank(correlation, surrogates),
                phase_locking=phase_locking(self._cut(self._a, index), self._cut(self._b, index)),
                side=self.side,
                time=first_middle + self._starts[index] / RATE,
            )
            results.append(result)
        return tuple(results)

    def phase_locking_by_chance(self) -> float:
        """Each window of A with B's window half the take away, or with its own run backwards."""
        half = len(self.measured) // 2
        step, values = 1 if half else -1, []
        for shift in {half, -half}:
            for own, other in zip(self.measured, np.roll(self.measured, shift).tolist(), strict=True):
                values.append(phase_locking(self._cut(self._a, own), self._cut(self._b, other)[..., ::step]))
        return float(np.mean(values))

    def obstacle(self) -> str:
        """Why no window could be measured."""
        span = f"{self._window / RATE:.2g} s"
        for name, paths in (("A", self._a), ("B", self._b)):
            cuts = [self._cut(paths, index) for index in range(len(self._starts))]
            if not any(np.isfinite(cut).all(axis=(1, 2)).any() for cut in cuts):
                cause = f"{name} never shows any of the limbs, with its hips or shoulders, for {span} on end."
                return f"{cause} Choose other limbs or a shorter window."
            if all(np.isnan(Stretch(cut, self._window).correlations(cut)[0]) for cut in cuts):
                return f"{name} keeps its limbs still, so there is no movement to compare."
        return "the two are never seen to move at the same time, with limbs that answer each other."

    def _cut(self, paths: Array, index: int) -> Array:
        return paths[..., self._reach + self._starts[index] :][..., : self._window]


def _mean(curves: Array) -> Array:
    return mean_curves(np.nansum(curves, axis=0), np.isfinite(curves).sum(axis=0))


def _lag(curves: Array) -> float:
    """Where their mean peaks. A curve that breaks off near the peak would put a step in it, and move it."""
    rough = best_lag(_mean(curves))
    near = abs(np.arange(curves.shape[1]) - curves.shape[1] // 2 - rough * RATE) <= _NEAR
    whole = np.isfinite(curves[:, near]).all(axis=1)
    return best_lag(np.where(near, curves[whole].mean(axis=0), np.nan)) if whole.any() else rough
