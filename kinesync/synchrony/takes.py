"""Synchrony of two whole takes."""

from collections.abc import Iterable
from typing import Literal

import numpy as np

from ..body import Motion
from ..errors import KinesyncError
from .correlation import Stretch, best_lag, fisher, phase_locking
from .limbs import LIMBS, RATE, Side, common_anchor, counterparts, own_view, resampled, smoothed
from .results import Synchrony
from .settings import Settings


def measure(
    a: Motion,
    b: Motion,
    side: Side | Literal["auto"] = "auto",
    limbs: Iterable[str] = LIMBS,
    window: float = 3.0,
    max_lag: float = 1.0,
) -> Synchrony:
    """Over the time that both takes cover. `limbs` are A's."""
    settings = Settings.checked(side, limbs, window, max_lag)
    moments = np.arange(max(a.times[0], b.times[0]), min(a.times[-1], b.times[-1]), 1 / RATE)
    first, second = (smoothed(resampled(take.times, own_view(take.positions), moments)) for take in (a, b))
    anchor, size, reach = common_anchor(first, second), settings.window, settings.reach
    paths, frames = first[anchor, settings.limbs], first.shape[-1]
    width, results = 2 * reach + 1, []
    for each in settings.sides:
        answer = counterparts(second[anchor], each)[settings.limbs]
        stretch = Stretch(np.concatenate((answer, answer[..., : size - 1]), axis=-1), size)
        rows = [
            np.roll(stretch.correlations(paths[..., start : start + size]), reach - start)
            for start in range(reach, frames - size - reach, size)
        ]
        if not (rows := [row for row in rows if np.isfinite(row[reach])]):
            raise KinesyncError("the two never move at the same time.")
        curve = np.tanh(np.nan_to_num(fisher(np.array(rows))).mean(axis=0))
        real, *others = curve[: frames // width * width].reshape(-1, width).max(axis=1).tolist()
        p = (1 + sum(other >= real for other in others)) / (1 + len(others))
        locking = phase_locking(paths, answer)
        results.append(Synchrony(real, best_lag(curve[:width]), float(np.mean(others)), p, locking, each))
    return max(results, key=lambda result: result.correlation)
