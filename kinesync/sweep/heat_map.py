"""One outcome over two settings: its mean, and beside it its spread over the seeds."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import Normalize
from matplotlib.figure import Figure

from ..body.joints import Array
from ..pages.plots import label
from .grid import Axis

_MOST_TICKS = 12
_MOST_WRITTEN = (16, 9)
"""Rows and columns. Beyond them a cell has no room for its number."""
_NOTHING = "#e3e5e8"


@dataclass(frozen=True)
class Summary:
    """Of the runs that have a value. NaN where too few do."""

    mean: Array
    spread: Array
    count: Array

    @classmethod
    def of(cls, values: Array) -> Self:
        """Over the last dimension."""
        known = np.ma.masked_invalid(values)
        count = np.isfinite(values).sum(-1)
        mean = np.ma.filled(known.mean(-1), np.nan)
        squares = np.nansum((values - np.expand_dims(mean, -1)) ** 2, -1)
        spread = np.where(count > 1, np.sqrt(squares / np.maximum(count - 1, 1)), np.nan)
        return cls(mean, np.where(spread < 1e-12 * np.abs(mean), 0, spread), count.astype(float))


@dataclass(frozen=True)
class HeatMap:
    """Of `summary[panel]`. All panels share their colours."""

    rows: Axis | None
    columns: Axis
    summary: Summary
    panel: int = 0

    @property
    def height(self) -> float:
        return 1.3 + 0.42 * min(len(self.rows.values) if self.rows else 1, 10)

    def draw(self, figure: Figure) -> None:
        summary = self.summary
        count = summary.count[self.panel]
        maps = [("Mean", summary.mean, "viridis")]
        if np.isfinite(summary.spread).any():
            maps.append(("Standard deviation", summary.spread, "Purples"))
        for axes, (title, values, colours) in zip(
            figure.subplots(1, len(maps), squeeze=False)[0], maps, strict=True
        ):
            is_mean = values is summary.mean
            short = (count < summary.count.max()) & is_mean
            self._paint(axes, values, colours, np.where(short, count, np.nan), from_zero=not is_mean)
            axes.set_title(title)

    def _paint(self, axes: Axes, values: Array, colours: str, counts: Array, *, from_zero: bool) -> None:
        known = values[np.isfinite(values)]
        lowest, highest = 0 if from_zero else known.min(), known.max()
        scale = Normalize(lowest, highest if highest > lowest else lowest + (abs(lowest) or 1))
        palette = mpl.colormaps[colours].with_extremes(bad=_NOTHING)
        shown = values[self.panel]
        image = axes.imshow(shown, palette, scale, aspect="auto", origin="lower", interpolation="none")
        axes.figure.colorbar(image, ax=axes, aspect=20 if self.rows else 5)
        width = min(len(self.columns.values), _MOST_TICKS) * (max(map(len, self.columns.values)) + 1)
        _mark(axes.xaxis, self.columns, slanted=width > 45)
        _mark(axes.yaxis, self.rows, slanted=False)
        axes.spines[:].set_visible(False)
        axes.grid(False)
        if np.greater(shown.shape, _MOST_WRITTEN).any():
            return
        digits = _decimals(np.abs(known).max())
        for (row, column), value in np.ndenumerate(shown):
            text = f"{value:z.{digits}}" if np.isfinite(value) else "\N{EN DASH}"
            if counts[row, column] > 0:
                text += f"\nn = {counts[row, column]:.0f}"
            is_dark = np.isfinite(value) and np.dot(palette(scale(value))[:3], (0.3, 0.59, 0.11)) < 0.5
            axes.text(
                column, row, text, ha="center", va="center", size=8, color="white" if is_dark else "black"
            )


def _decimals(largest: float) -> str:
    """A format that is the same for all cells, and short."""
    if not 0.001 <= largest < 100_000:
        return "2g"
    return f"{int(np.clip(2 - np.floor(np.log10(largest)), 0, 2 if largest >= 0.1 else 4))}f"


def _mark(side: Any, axis: Axis | None, *, slanted: bool) -> None:
    values: Sequence[str] = axis.values if axis else ()
    places = range(0, len(values), -(-len(values) // _MOST_TICKS) or 1)
    slant = {"rotation": 35, "ha": "right", "rotation_mode": "anchor"} if slanted else {}
    side.set_ticks(places, [label(values[place], 18) for place in places], **slant)
    side.set_tick_params(length=0)
    side.set_label_text(label(axis.name, 36) if axis else "")
