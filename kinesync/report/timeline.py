"""Plots over the time of a run. All have the same margins, so a moment lies on one line down the page."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from pandas import DataFrame

from ..measures.findings import Findings
from ..pages.html import Html
from ..pages.plots import COLOURS, label, plot
from ..pages.series import bars, lanes, time_axis

ROLE_COLOURS = {"partner": COLOURS[0], "agent": COLOURS[1]}
NEUTRAL = "#8b94a3"
DARK = "#2f3a4d"

_LEFT, _RIGHT, _ABOVE, _BELOW = 1.5, 0.2, 0.42, 0.5
"""Inches."""
_LONGEST_NAME = 18


class Panel(NamedTuple):
    title: str
    draw: Callable[[Axes], object]
    height: float = 1.3
    """Inches."""
    key: Mapping[str, str] = {}
    """What each colour stands for."""


def timeline(findings: Findings, caption: str, *panels: Panel) -> Html:
    height = sum(_ABOVE + panel.height for panel in panels) + _BELOW

    def draw(figure: Figure) -> None:
        figure.set_layout_engine("none")
        width, floor = figure.get_figwidth(), height
        for place, panel in enumerate(panels, 1):
            floor -= _ABOVE + panel.height
            axes = figure.add_axes(
                (_LEFT / width, floor / height, 1 - (_LEFT + _RIGHT) / width, panel.height / height)
            )
            axes.grid(axis="y")
            panel.draw(axes)
            _head(axes, panel)
            time_axis(axes, findings.begin, findings.end)
            if place < len(panels):
                axes.set_xlabel("")
                axes.tick_params(labelbottom=False)

    return plot(draw, caption, height=height)


def lane_name(name: object) -> str:
    return label(name, _LONGEST_NAME)


def lane_panel(title: str, rows: Mapping[str, DataFrame], *, role: str = "role") -> Panel:
    """A lane for each table of stretches, which are coloured by their column `role`."""

    def draw(axes: Axes) -> None:
        lanes(axes, [*map(lane_name, rows)])
        for lane, stretches in enumerate(rows.values()):
            for name, own in stretches.groupby(role):
                bars(axes, lane, own.time, own.time + own.duration, ROLE_COLOURS.get(str(name), NEUTRAL))

    shown = {name for stretches in rows.values() for name in stretches[role]}
    return Panel(title, draw, 0.28 * len(rows), key_of(shown))


def key_of(roles: set[str]) -> dict[str, str]:
    return {role: colour for role, colour in ROLE_COLOURS.items() if role in roles}


def _head(axes: Axes, panel: Panel) -> None:
    axes.set_title(panel.title, fontweight="bold")
    if panel.key:
        axes.legend(
            [Patch(color=colour) for colour in panel.key.values()],
            list(panel.key),
            loc="lower right",
            bbox_to_anchor=(1, 1),
            ncols=len(panel.key),
            borderaxespad=0,
            borderpad=0.3,
            handlelength=0.7,
            handletextpad=0.5,
            columnspacing=1.2,
        )
