"""The plots of a study's report."""

from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ...body.joints import Array
from ...pages.html import Html
from ...pages.plots import COLOURS, label, plot
from .analysis import Analysis
from .statistics.intervals import Estimate, mean_of, share_of

_INK, _LINE = "#1c2330", "#aab1bd"
_WIDTH_FOR = 3.5
"""Fewer conditions than this keep their distance, and leave the rest of the width empty."""


def plot_of(analysis: Analysis, *, simulated: bool) -> Html:
    if analysis.is_choice:
        draw, caption = _draw_shares, "The share who chose each option, with its 95 % interval."
        height = 1 + 0.3 * len(analysis.column.options) * len(analysis.groups)
    else:
        joined = ", joined across conditions" * analysis.is_paired
        draw, height = _draw_boxes, 3.0
        caption = (
            f"A dot is a participant{joined}. A box holds the middle half and marks the median. "
            "The diamond is the mean, with its 95 % interval."
        )

    def framed(figure: Figure) -> None:
        axes = figure.subplots()
        draw(axes, analysis)
        axes.set_title(label(analysis.column.name, 60))
        if simulated:
            axes.set_title("SIMULATED DATA", loc="right", color=COLOURS[1], weight="bold")

    return plot(framed, "Simulated. " * simulated + caption, height=height)


def _draw_boxes(axes: Axes, analysis: Analysis) -> None:
    groups, places = analysis.groups, range(len(analysis.groups))
    across = [place + _offsets(values) for place, values in enumerate(groups.values())]
    if analysis.is_paired:
        axes.plot(
            np.array(across), np.array([*groups.values()]), color=_LINE, linewidth=0.6, alpha=0.7, zorder=1
        )
    for place, values in enumerate(groups.values()):
        if not len(values):
            continue
        colour = COLOURS[place % len(COLOURS)]
        outward = -1 if 2 * place < len(groups) - 1 else 1  # Clear of the lines, where that can be.
        line = {"color": colour, "linewidth": 1.2}
        axes.boxplot(
            values,
            positions=[place + 0.2 * outward],
            widths=0.14,
            showfliers=False,
            manage_ticks=False,
            patch_artist=True,
            boxprops={"edgecolor": colour, "facecolor": (colour, 0.15)},
            medianprops=line | {"linewidth": 2.2},
            whiskerprops=line,
            capprops=line,
        )
        axes.plot(across[place], values, "o", color=colour, markersize=4, alpha=0.65)
        mean = mean_of(values)
        axes.errorbar(place + 0.35 * outward, mean.value, _reach(mean), fmt="D", color=_INK, markersize=5)
    longest = max(6, 90 // len(groups))
    axes.set_xticks(places, [f"{label(name, longest)}\nn = {len(each)}" for name, each in groups.items()])
    margin = 0.55 + max(_WIDTH_FOR - len(groups), 0) / 4
    axes.set_xlim(-margin, len(groups) - 1 + margin)
    axes.set_ylabel(analysis.column.unit)
    axes.grid(axis="y")
    if analysis.column.items:
        points = len(analysis.column.items[0].options)
        axes.set_ylim(1 - points / 20, points * 1.05)
        axes.locator_params(axis="y", integer=True)


def _offsets(values: Array) -> Array:
    """Steps of the golden ratio keep equal and neighbouring values from hiding each other."""
    ranks: Array = values.argsort().argsort().astype(float)
    return 0.16 * ((0.618 * ranks + 0.5) % 1 - 0.5)


def _draw_shares(axes: Axes, analysis: Analysis) -> None:
    options, thickness = analysis.column.options, 0.7 / len(analysis.groups)
    for index, (name, values) in enumerate(analysis.groups.items()):
        shares = list(map(partial(share_of, total=len(values)), analysis.tally(name)))
        axes.barh(
            np.arange(len(options)) + (index + 0.5) * thickness - 0.35,
            [share.value for share in shares],
            thickness,
            xerr=np.hstack([_reach(share) for share in shares]),
            color=(COLOURS[index % len(COLOURS)], 0.55),
            error_kw={"ecolor": _INK, "linewidth": 1},
            label=label(name),
        )
    axes.set_yticks(range(len(options)), [label(option) for option in options])
    axes.set(xlim=(0, 1), ylim=(len(options) - 0.5, -0.5))
    axes.xaxis.set_major_formatter(lambda share, _: f"{100 * share:.0f} %")
    if len(analysis.groups) > 1:
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
    else:
        axes.axvline(1 / len(options), color=_LINE, linestyle="--", zorder=0)


def _reach(estimate: Estimate) -> list[list[float]]:
    return [[estimate.value - estimate.low], [estimate.high - estimate.value]]
