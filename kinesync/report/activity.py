"""What the bodies did: movements, speech and rallies; and the numbers that modules published."""

from collections.abc import Iterator
from functools import partial

from matplotlib.axes import Axes
from pandas import DataFrame

from ..measures.findings import Findings
from ..pages.html import Content, aside, decimals, table
from ..pages.page import Section
from ..pages.plots import label
from ..pages.series import bars, lanes, trace
from .timeline import DARK, NEUTRAL, ROLE_COLOURS, Panel, key_of, lane_name, lane_panel, timeline
from .words import long_table

_NO_MOVEMENT = ["idle", "unknown", ""]
_MOST_LANES = 14
_MOST_NUMBERS = 6
_MOST_MARKS = 400
"""More repetitions than these would hide the bars."""
_OFFSETS = {"partner": -0.19, "agent": 0.19}


def movement_section(findings: Findings) -> Section:
    found = findings.tables
    movements = found.get("movements", DataFrame(columns=["time", "duration", "role", "body", "gesture"]))
    movements = movements[~movements.gesture.isin(_NO_MOVEMENT)]
    repetitions = found.get("repetitions", DataFrame(columns=[*movements, "range", "smoothness"]))
    panels, captions = [], []
    if len(own := movements[movements.role != ""]):
        times = own.groupby("gesture").duration.sum().nlargest(_MOST_LANES)
        marks = repetitions if len(repetitions) <= _MOST_MARKS else repetitions[:0]
        draw = partial(_draw_movements, gestures=list(times.index), movements=own, repetitions=marks)
        panels.append(Panel("Movement recognised", draw, 0.4 * len(times), key_of(set(own.role))))
        captions += ["A dark stroke ends each repetition."] * bool(len(marks))
        captions += [f"Only the {_MOST_LANES} commonest are drawn."] * (own.gesture.nunique() > _MOST_LANES)
    if (speed := found.get("speed")) is not None:
        draw_speed = partial(_draw_speed, speed=speed)
        panels.append(Panel("Speed of the hands (m/s)", draw_speed, key=key_of(set(speed.role))))
        captions.append("Speed is the mean of each second.")

    content: list[Content] = [timeline(findings, " ".join(captions), *panels)] if panels else []
    if rows := list(_movement_rows(movements, repetitions)):
        header = ["Movement", "Who", "Time (s)", "Repetitions", "Each (s)", "Range", "Smoothness"]
        note = "Medians of repetitions. A range of 1 is as taught. Smoothness is SPARC: nearer 0 is smoother."
        content += [long_table("Each movement", header, rows), aside(note)]
    else:
        has_looked = "movements" in found
        content.append(
            aside("No movement was recognised." if has_looked else "No module recognised movements.")
        )
    return Section("Movements and repetitions", content)


def occasional_sections(findings: Findings) -> list[Section]:
    """Those that few wirings have, and so are not missed."""
    makers = {"speech": _speech, "rallies": _rallies, "numbers": _numbers}
    return [make(findings, findings.tables[name]) for name, make in makers.items() if name in findings.tables]


def _draw_movements(axes: Axes, gestures: list[str], movements: DataFrame, repetitions: DataFrame) -> None:
    lanes(axes, [*map(lane_name, gestures)])
    for lane, gesture in enumerate(gestures):
        for role, offset in _OFFSETS.items():
            own, ends = (
                each[(each.gesture == gesture) & (each.role == role)] for each in (movements, repetitions)
            )
            bars(axes, lane + offset, own.time, own.time + own.duration, ROLE_COLOURS[role], 0.32)
            axes.plot(ends.time, [lane + offset] * len(ends), "|", color="black", markersize=9)


def _draw_speed(axes: Axes, speed: DataFrame) -> None:
    for role, own in speed.groupby("role"):
        trace(axes, own.time + 0.5, own.speed, ROLE_COLOURS[str(role)])
    axes.set_ylim(0, max(0.1, 1.05 * speed.speed.max()))


def _movement_rows(movements: DataFrame, repetitions: DataFrame) -> Iterator[list[object]]:
    keys = ["role", "body", "gesture"]
    times = movements.groupby(keys).duration.sum().rename("time")
    grouped = repetitions.groupby(keys)
    both = grouped[["duration", "range", "smoothness"]].median().assign(repetitions=grouped.size())
    both = both.join(times, how="outer").reset_index().assign(is_other=lambda rows: rows.role == "")
    for row in both.sort_values(["is_other", "gesture", "role"], ascending=[True, True, False]).to_dict(
        "records"
    ):
        count = int(row["repetitions"]) if row["repetitions"] > 0 else 0
        medians = (decimals(row[name], 2) for name in ("duration", "range", "smoothness"))
        yield [row["gesture"], row["role"] or row["body"], decimals(row["time"], 1), count, *medians]


def _speech(findings: Findings, speech: DataFrame) -> Section:
    speakers = speech.groupby(speech.role.where(speech.role != "", speech.body), sort=False)
    by_name = {str(name): own for name, own in speakers}
    drawn = sorted(by_name, key=lambda name: (name not in ROLE_COLOURS, -len(by_name[name])))[:_MOST_LANES]
    panel = lane_panel("Speaking", {name: by_name[name] for name in drawn})._replace(key={})
    rows = (
        [name, len(own), decimals(own.duration.sum(), 1), int(own.interrupted.sum())]
        for name, own in by_name.items()
    )
    return Section(
        "Speech",
        [
            timeline(findings, "Who spoke when. What was said is not in this page.", panel),
            long_table("Each speaker", ["Who", "Utterances", "Time (s)", "Interrupted"], rows),
        ],
    )


def _rallies(findings: Findings, rallies: DataFrame) -> Section:
    key = {"partner's": ROLE_COLOURS["partner"], "others'": NEUTRAL}

    def draw(axes: Axes) -> None:
        for touches, colour in ((rallies.touches, NEUTRAL), (rallies.partner_touches, key["partner's"])):
            axes.bar(
                rallies.time,
                touches,
                rallies.duration.clip(lower=findings.duration / 400),
                align="edge",
                color=colour,
            )
        axes.locator_params(axis="y", integer=True, nbins=4)

    totals = {
        "Rallies": len(rallies),
        "Finished": int(rallies.whole.sum()),
        "Touches": int(rallies.touches.sum()),
        "Most in a rally": int(rallies.touches.max()),
    }
    if findings.partner:
        totals["Partner's touches"] = int(rallies.partner_touches.sum())
    return Section(
        "Rallies",
        [
            timeline(
                findings,
                "Each bar is a rally, from its first touch to its last.",
                Panel("Touches", draw, key=key if findings.partner else {}),
            ),
            table([*totals], [totals.values()]),
        ],
    )


def _numbers(findings: Findings, numbers: DataFrame) -> Section:
    series = {str(name): own for name, own in numbers.groupby("name")}
    panels = [
        Panel(label(name, 60), partial(trace, times=own.time + 0.5, values=own.value, colour=DARK), 0.8)
        for name, own in list(series.items())[:_MOST_NUMBERS]
    ]
    caption = "The mean of each second." + f" The first {_MOST_NUMBERS} are drawn." * (
        len(series) > len(panels)
    )
    rows = ([name, findings.outcomes[name], own.value.min(), own.value.max()] for name, own in series.items())
    return Section(
        "Numbers from modules",
        [
            timeline(findings, caption, *panels),
            long_table("Each number", ["Name", "Mean", "Lowest second", "Highest second"], rows),
        ],
    )
