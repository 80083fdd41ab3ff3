"""Plots over time that are as legible, and about as small, for an hour as for ten seconds."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.ticker import MultipleLocator
from numpy.typing import ArrayLike

from ..body.joints import Array

_BINS = 120
_MOST_POINTS = 1500
_MOST_SHAPES = 300
"""More than these are smaller as pixels."""
_GAP = 2.5
"""Usual steps between two samples, beyond which a line is broken."""
_TICKS = (0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21600, 86400)


def time_axis(axes: Axes, begin: float, end: float) -> None:
    end = max(end, begin + 1)
    step = next((step for step in _TICKS if (end - begin) / step <= 13), (end - begin) / 10)
    axes.set_xlim(begin, end)
    axes.xaxis.set_major_locator(MultipleLocator(step))
    axes.ticklabel_format(axis="x", useOffset=False)
    axes.set_xlabel("time (s)" if step < 60 else "time (min)")
    if step >= 60:
        axes.xaxis.set_major_formatter(lambda seconds, _: f"{seconds / 60:.0f}")


def trace(axes: Axes, times: ArrayLike, values: ArrayLike, colour: str, label: str = "") -> None:
    """A line, broken where nothing is known. A long one becomes its mean within a band of its extremes."""
    x, y = np.asarray(times, dtype=float), np.asarray(values, dtype=float)
    if len(x) > _MOST_POINTS:
        x, low, y, high = binned(x, y, _BINS)
        axes.fill_between(x, low, high, color=colour, alpha=0.15, linewidth=0.4)
    elif len(x) > 2:
        gaps = np.flatnonzero(np.diff(x) > _GAP * np.median(np.diff(x))) + 1
        x, y = np.insert(x, gaps, x[gaps]), np.insert(y, gaps, np.nan)
    known = np.pad(np.isfinite(y), 1)
    alone = known[1:-1] & ~known[:-2] & ~known[2:]
    axes.plot(x, y, color=colour, linewidth=1.4, label=label)
    axes.plot(x[alone], y[alone], ".", color=colour, markersize=3)


def binned(times: Array, values: Array, bins: int) -> tuple[Array, Array, Array, Array]:
    """The middle, least, mean and greatest of equal stretches of time. NaN where one holds nothing."""
    edges = np.linspace(times.min(), times.max(), bins + 1)
    known = np.isfinite(values)
    places = np.searchsorted(edges[1:-1], times[known], side="right")
    low, high = np.full((2, bins), np.nan)
    np.fmin.at(low, places, values[known])
    np.fmax.at(high, places, values[known])
    counts = np.bincount(places, minlength=bins)
    mean = np.bincount(places, values[known], bins) / np.where(counts, counts, np.nan)
    return (edges[:-1] + edges[1:]) / 2, low, mean, high


def lanes(axes: Axes, names: Sequence[str]) -> None:
    """Rows for `bars`, the first at the top."""
    axes.set_yticks(range(len(names)), names)
    axes.set_ylim(len(names) - 0.5, -0.5)
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)
    axes.grid(axis="y")


def bars(
    axes: Axes, lane: float, begins: ArrayLike, ends: ArrayLike, colour: str, height: float = 0.7
) -> None:
    """Stretches of time. Their outline keeps the briefest in sight."""
    x = np.column_stack([begins, begins, ends, ends])
    y = np.broadcast_to(lane + height * np.array([-0.5, 0.5, 0.5, -0.5]), x.shape)
    shapes = list(np.stack([x, y], axis=-1))
    axes.add_collection(
        PolyCollection(shapes, color=colour, linewidth=0.2, rasterized=len(shapes) > _MOST_SHAPES)
    )
