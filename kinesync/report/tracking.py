"""How well each body was tracked."""

from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from pandas import DataFrame

from ..measures.findings import Findings
from ..pages.html import Content, aside, decimals, percent
from ..pages.page import Section
from ..pages.series import binned, lanes, trace
from .timeline import ROLE_COLOURS, Panel, key_of, lane_name, timeline
from .words import long_table

_SEEN = {"none seen": "#e4e7ec", "half": "#e69f00", "all": "#00785a"}
_MOST_LANES = 64
_MOST_CELLS = 360


def tracking_section(findings: Findings) -> Section:
    heading = "Tracking quality"
    if (tracks := findings.tables.get("tracking")) is None:
        return Section(heading, [aside("No body was tracked.")])
    seconds, drawn = findings.tables["tracking_over_time"], tracks[:_MOST_LANES]
    height = len(drawn) * (0.28 if len(drawn) < 12 else 0.15)
    panels = [Panel("Joints seen", partial(_draw_seen, tracks=drawn, seconds=seconds), height, _SEEN)]
    if len(own := seconds[seconds.role != ""]):
        panels.append(Panel("Frames a second", partial(_draw_rates, seconds=own), 1.0, key_of(set(own.role))))
    caption = "How much of each body was seen, second by second."
    caption += " A stripe shows the worst of its seconds." * (seconds.time.nunique() > _MOST_CELLS)
    caption += f" The first {_MOST_LANES} bodies are drawn." * (len(tracks) > len(drawn))
    header = [
        "Body",
        "From",
        "Tracked",
        "Rate (Hz)",
        "Joints seen",
        "Gaps",
        "Longest gap (s)",
        "Missed frames",
    ]
    rows = (
        [
            *(row["body"], row["source"], percent(row["tracked"]), decimals(row["rate"], 1)),
            *(percent(row["seen"]), row["gaps"], decimals(row["longest_gap"], 1), row["missed_frames"]),
        ]
        for row in tracks.to_dict("records")
    )
    content: list[Content] = [timeline(findings, caption, *panels), long_table("Each body", header, rows)]
    joints = findings.tables["joints"]
    if len(joints := joints[(joints.role == "partner") & (joints.seen < 1)]):
        worst = joints.sort_values("seen", kind="stable")
        listed = zip(worst.joint.str.replace("_", " "), map(percent, worst.seen), strict=True)
        content.append(long_table("Unseen joints", ["Partner's joint", "Seen"], listed, opened=6))
    return Section(heading, content)


def _draw_seen(axes: Axes, tracks: DataFrame, seconds: DataFrame) -> None:
    is_shared = tracks.body.duplicated(keep=False)
    lanes(axes, [*map(lane_name, tracks.body.where(~is_shared, tracks.source + ": " + tracks.body))])
    axes.tick_params(axis="y", labelsize=10 if len(tracks) < 12 else 8)
    by_track = seconds.groupby(["source", "body"])
    cells = []
    for track in zip(tracks.source, tracks.body, strict=True):
        own = by_track.get_group(track)
        cells.append(binned(own.time.to_numpy(), own.seen.to_numpy(), min(len(own), _MOST_CELLS))[1])
    shades = LinearSegmentedColormap.from_list("seen", list(_SEEN.values()))
    extent = (seconds.time.min(), seconds.time.max() + 1, len(cells) - 0.5, -0.5)
    axes.imshow(cells, cmap=shades, vmin=0, vmax=1, extent=extent, aspect="auto", interpolation="none")
    axes.hlines(
        np.arange(len(cells) + 1) - 0.5, *extent[:2], color="white", linewidth=5 if len(cells) < 12 else 2
    )
    axes.grid(visible=False)


def _draw_rates(axes: Axes, seconds: DataFrame) -> None:
    for role, own in seconds.groupby("role"):
        trace(axes, own.time + 0.5, own.frames, ROLE_COLOURS[str(role)])
    axes.set_ylim(0, 1.1 * max(1, seconds.frames.max()))
