"""Heat maps of gaze: on the agent's body, and in the partner's field of view."""

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap, PowerNorm
from matplotlib.figure import Figure
from matplotlib.image import AxesImage
from matplotlib.patches import Circle
from pandas import DataFrame
from scipy.ndimage import gaussian_filter

from ..body.joints import Array
from ..measures.gaze.body_map import CELL
from ..measures.gaze.eyes import DIRECTION_CELL
from ..measures.gaze.figure import FIGURE, FIGURE_POSE, STRINGS
from ..pages.html import Html, percent
from ..pages.plots import plot
from .timeline import DARK, NEUTRAL, ROLE_COLOURS

_SKIN, _OUTLINE = "#e9ecf1", "#aab1bd"
_HEAD = 0.105
"""Metres: the radius with which it is drawn."""
_HALF_WIDTH, _HEIGHT = 0.6, 1.9
_FIELD = (40, 30)
"""Degrees to the side, and up or down, that are shown at least."""


def body_map(heat: DataFrame, parts: DataFrame, head_radius: float) -> Html:
    above = max(_HEIGHT, FIGURE[0, 1] + head_radius + CELL)
    bounds = (max(_HALF_WIDTH, head_radius + CELL), 0.0, above)
    grids = {side: _grid(heat[heat.side == side], CELL, *bounds) for side in ("front", "back")}
    hottest = max(grid.max() for grid, _ in grids.values())

    def draw(figure: Figure) -> None:
        *views, shares = figure.subplots(1, 3, width_ratios=(1, 1, 1.1))
        for axes, (side, (grid, extent)) in zip(views, grids.items(), strict=True):
            _draw_figure(axes, head_radius, has_face=side == "front")
            image = _draw_heat(axes, grid, extent, hottest)
            share = heat.seconds[heat.side == side].sum() / parts.seconds.sum()
            axes.set_title(f"From the {side}: {percent(share)}", loc="center", fontweight="bold")
            axes.xaxis.set_inverted(side == "back")
            axes.set_axis_off()
        figure.colorbar(image, ax=views, location="left", shrink=0.5, label="seconds in a square of 2 cm")
        _draw_shares(shares, parts)

    caption = (
        "Each look is drawn on the part of the body that it met first, wherever the agent stood and however "
        "it held that part. The dashed circle is the head's sphere. The map is blurred by 2 cm."
    )
    return plot(draw, caption, height=4.6)


def direction_map(heat: DataFrame) -> Html:
    wide, high = np.maximum(_FIELD, heat[["left", "up"]].abs().max() + 2 * DIRECTION_CELL)
    grid, extent = _grid(heat, DIRECTION_CELL, wide, -high, high)

    def draw(figure: Figure) -> None:
        axes = figure.subplots()
        image = _draw_heat(axes, grid, extent, grid.max())
        axes.axhline(0, color=_OUTLINE, linewidth=0.8)
        axes.axvline(0, color=_OUTLINE, linewidth=0.8)
        axes.xaxis.set_inverted(True)
        axes.set(xlabel="degrees to the left", ylabel="degrees up")
        axes.set_title("Where the eyes pointed", fontweight="bold")
        figure.colorbar(
            image, cax=axes.inset_axes((1.04, 0.15, 0.025, 0.7)), label="seconds in a square of 1°"
        )

    caption = "As the wearer saw it, and relative to their head, whose turns do not show. Blurred by 1°."
    return plot(draw, caption, height=4.2)


Extent = tuple[float, float, float, float]


def _grid(heat: DataFrame, cell: float, wide: float, low: float, high: float) -> tuple[Array, Extent]:
    """Blurred by one cell."""
    across, upwards = (
        cell * np.arange(np.floor(least / cell), np.ceil(most / cell) + 1)
        for least, most in ((-wide, wide), (low, high))
    )
    seconds, *_ = np.histogram2d(heat.up, heat.left, (upwards, across), weights=heat.seconds)
    return gaussian_filter(seconds, 1.0), (across[0], across[-1], upwards[0], upwards[-1])


def _draw_heat(axes: Axes, grid: Array, extent: Extent, hottest: float) -> AxesImage:
    """The square root keeps brief looks in sight, and the coolest fades out over what lies beneath."""
    colours = colormaps["YlOrRd"](np.linspace(0.15, 1, 256))
    colours[:, 3] = np.linspace(0, 6, 256).clip(0, 0.92)
    return axes.imshow(
        grid,
        ListedColormap(colours),
        PowerNorm(0.5, 0, hottest),
        origin="lower",
        extent=extent,
        interpolation="bicubic",
        interpolation_stage="data",
        zorder=3,
    )


def _draw_figure(axes: Axes, head_radius: float, *, has_face: bool) -> None:
    """The outline of the spheres that rays are held against."""
    left, up = np.meshgrid(np.arange(-_HALF_WIDTH, _HALF_WIDTH, 0.01), np.arange(-0.05, _HEIGHT, 0.01))
    x, y, _ = FIGURE[0]
    outside = np.hypot((left - x) * 1.2, up - y) - _HEAD
    for _, start, end, first, last, _ in STRINGS:
        for share in np.linspace(0, 1, 20):
            centre = (start + share * (end - start)) @ FIGURE_POSE
            radius = first + share * (last - first)
            outside = np.minimum(outside, np.hypot(left - centre[0], up - centre[1]) - radius)
    axes.contourf(left, up, outside, [-1, 0], colors=_SKIN)
    axes.contour(left, up, outside, [0], colors=_OUTLINE, linewidths=1)
    axes.add_patch(Circle((x, y), head_radius, fill=False, color=NEUTRAL, linestyle="--", linewidth=0.8))
    if has_face:
        axes.plot([x - 0.032, x + 0.032], [y, y], ".", color=DARK, markersize=3, zorder=4)
        axes.plot([x - 0.022, x + 0.022], [y - 0.055] * 2, color=DARK, linewidth=0.8, zorder=4)


def _draw_shares(axes: Axes, parts: DataFrame) -> None:
    colours = [NEUTRAL if part == "none" else ROLE_COLOURS["partner"] for part in parts.part]
    drawn = axes.barh(parts.part, parts.share, 0.6, color=colours)
    axes.bar_label(drawn, list(map(percent, parts.share)), padding=4)
    axes.set(xlim=(0, 1.2), xticks=[], box_aspect=1)
    axes.invert_yaxis()
    axes.spines["bottom"].set_visible(False)
    axes.tick_params(axis="y", length=0)
    axes.set_title("Share of the known time", fontweight="bold")
