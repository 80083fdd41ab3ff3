"""Smooth closed curves through keyframes."""

import numpy as np

from ..body.joints import Array


def closed_curve(keys: dict[float, float], phases: Array, *, from_rest: bool) -> Array:
    """A curve of period 1 through `keys` (phase: value, the first at 0), sampled at `phases`.

    It is a cubic spline whose slopes are cut back so that it never overshoots a key (Hyman's filter):
    a foot that is keyed to the floor twice stays there in between.
    """
    knots = np.array([*sorted(keys), 1.0])
    values = np.array([keys[knot % 1] for knot in knots])
    widths = np.diff(knots)
    slopes = _slopes(widths, np.diff(values) / widths)
    if from_rest:
        slopes[0] = 0

    piece = np.minimum(np.searchsorted(knots, phases, side="right"), len(widths)) - 1
    t = (phases - knots[piece]) / widths[piece]
    leaving, arriving = slopes[piece] * widths[piece], slopes[(piece + 1) % len(widths)] * widths[piece]
    rise = values[piece + 1] - values[piece]
    curve: Array = (
        values[piece] + rise * t * t * (3 - 2 * t) + t * (1 - t) * (leaving * (1 - t) - arriving * t)
    )
    return curve


def _slopes(widths: Array, secants: Array) -> Array:
    here = np.arange(len(widths))
    before, after = here - 1, (here + 1) % len(widths)
    # Acceleration is equal on both sides of each knot.
    system = np.diag(2 * (widths + widths[before]))
    system[here, before] += widths
    system[here, after] += widths[before]
    smooth = np.linalg.solve(system, 3 * (widths * secants[before] + widths[before] * secants))

    direction = np.sign(secants) * (secants * secants[before] > 0)
    steepest = 3 * np.minimum(np.abs(secants), np.abs(secants[before]))
    slopes: Array = direction * np.clip(direction * smooth, 0, steepest)
    return slopes
