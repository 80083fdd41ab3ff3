"""How late messages were, and how many were dropped."""

from collections.abc import Iterator
from functools import partial

from matplotlib.axes import Axes
from pandas import DataFrame

from ..formats.losses import COUNTS
from ..measures.findings import Findings
from ..pages.html import Content, Html, aside, decimals, paragraph
from ..pages.page import Section
from .timeline import DARK, ROLE_COLOURS, Panel, timeline
from .words import counted, long_table, milliseconds

_COUNTS = list(COUNTS)
_NEGLIGIBLE = 1e-4
"""Seconds."""


def delay_section(findings: Findings, *, is_live: bool) -> Section:
    heading = "Delay and drops"
    if (delays := findings.tables.get("delays")) is None:
        return Section(heading, [aside("No module sent anything.")])
    sentences = [*_delays_in_words(findings, is_live), *_drops_in_words(findings, is_live)]
    content: list[Content] = [paragraph(" ".join(sentences))]
    panels = list(_delay_panels(findings))
    captions = ["A dot is the median of its moment, and its stroke reaches the 95th percentile."] * bool(
        panels
    )
    if (drops := findings.tables.get("drops_over_time")) is not None:
        panels.append(Panel("Messages dropped", partial(_draw_drops, drops=drops), 0.8))
        captions.append("Drops stand where they were counted, a little after they happened.")
    if panels:
        content.append(timeline(findings, " ".join(captions), *panels))
    if drops is not None:
        content += _links(findings.tables["drops"])
    return Section(heading, [*content, _channels(delays)])


def _links(links: DataFrame) -> list[Html]:
    rows = links.loc[links[_COUNTS].any(axis=1), ["module", "source", *_COUNTS]].itertuples(index=False)
    return [
        long_table("Each link", ["Reader", "From", *map(str.capitalize, _COUNTS)], rows),
        aside("A slow reader skips poses to stay fresh, and a few do no harm. Lost events never arrived."),
    ]


def _channels(delays: DataFrame) -> Html:
    lateness = delays[["delay_median", "delay_p95", "delay_max"]].map(lambda late: decimals(1000 * late, 1))
    rows = delays[["source", "message", "count", "missing"]].join(lateness).itertuples(index=False)
    header = ["Module", "Message", "Recorded", "Missing", "Median (ms)", "95 % (ms)", "Longest (ms)"]
    return long_table("Each module's delay since the reading behind its message", header, rows, opened=0)


def _delay_panels(findings: Findings) -> Iterator[Panel]:
    for role, outcome, measure, title in (
        ("partner", "tracking_delay", "age", "From a reading of the partner to their pose (ms)"),
        ("agent", "delay", "delay", "From a reading to the agent's answer (ms)"),
    ):
        if outcome in findings.outcomes:
            tracks, steps = findings.tables["tracking"], findings.tables["delays_over_time"]
            own = steps[steps.source.isin(tracks.source[tracks.role == role]) & (steps.message == "Skeleton")]
            if own[f"{measure}_p95"].max() > _NEGLIGIBLE:
                yield Panel(title, partial(_draw_delay, steps=own, measure=measure, role=role), 1.1)


def _draw_delay(axes: Axes, steps: DataFrame, measure: str, role: str) -> None:
    middles = steps.time + (steps.time.diff().min() / 2 if len(steps) > 1 else 0)
    median, slow = (1000 * steps[f"{measure}_{level}"] for level in ("median", "p95"))
    axes.vlines(middles, median, slow, color=ROLE_COLOURS[role], alpha=0.4, linewidth=1.2)
    axes.plot(middles, median, ".", color=ROLE_COLOURS[role], markersize=6 if len(steps) < 100 else 3)
    axes.set_ylim(min(0, median.min()), 1.15 * slow.max())


def _draw_drops(axes: Axes, drops: DataFrame) -> None:
    totals = drops.groupby("time")[_COUNTS].sum().sum(axis=1)
    axes.vlines(totals.index, 0, totals, color=DARK, linewidth=1.5)
    axes.set_ylim(bottom=0)
    axes.locator_params(axis="y", integer=True, nbins=3)


def _delays_in_words(findings: Findings, is_live: bool) -> Iterator[str]:
    if (delay := findings.outcomes.get("delay")) is not None:
        yield f"The agent typically answered {milliseconds(delay)} after the reading behind a decision."
        yield "What people feel also includes the sensor, the screen and the time to recognise a movement."
    if not is_live:
        yield "On a simulated clock work takes no time, so a live run will be later."
    elif (tracking := findings.outcomes.get("tracking_delay")) is not None:
        yield f"The partner's poses were typically {milliseconds(tracking)} old when they were sent."


def _drops_in_words(findings: Findings, is_live: bool) -> Iterator[str]:
    if (links := findings.tables.get("drops")) is None:
        yield "Drops were not counted." if is_live else "A simulation drops nothing."
    elif dropped := int(links[_COUNTS].to_numpy().sum()):
        yield f"Modules dropped {counted(dropped, 'message')}."
    else:
        yield "No module dropped a message."
    if missing := int(findings.tables["delays"].missing.sum()):
        yield f"The recording lacks {counted(missing, 'message')}."
