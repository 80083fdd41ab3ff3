"""Who looked at whom, where on the agent, and what the eye tracker saw."""

import math
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from pandas import DataFrame

from ..measures.findings import Findings
from ..measures.gaze.sight import BASES
from ..pages.html import Content, aside, number, paragraph, percent, table, tiles
from ..pages.page import Section
from ..pages.plots import COLOURS
from ..pages.series import bars, lanes, trace
from .gaze_maps import body_map, direction_map
from .timeline import DARK, ROLE_COLOURS, Panel, timeline
from .words import long_table

_STATES = {
    "mutual": ("Mutual", "both look", COLOURS[2]),
    "partner_only": ("Partner only", "looks at the agent", ROLE_COLOURS["partner"]),
    "agent_only": ("Agent only", "looks at the partner", ROLE_COLOURS["agent"]),
    "neither": ("Neither", "both look elsewhere", "#c9ced8"),
}
_GLANCES = {
    "partner": ("partner at agent", ROLE_COLOURS["partner"]),
    "agent": ("agent at partner", ROLE_COLOURS["agent"]),
    "mutual": ("mutual", COLOURS[2]),
}
_EVERYONE = {
    "partner_gaze_anyone": ("Partner looks", "at somebody's head"),
    "mutual_gaze_anyone": ("Mutual", "with somebody"),
    "others_gaze": ("Of the others", "look at the partner, on average"),
}
_EYES = {
    "stability": ("gaze_stability", "Stability", "", "the tracker's own, 0-1"),
    "steadiness": ("gaze_steadiness", "Steadiness", "", "from gaze travel, 0-1"),
    "pupil_diameter": ("pupil_diameter", "Pupil diameter", " mm", "mean of both eyes"),
    "pupil_size": ("pupil_size", "Pupil size", "", "the tracker's own scale, not mm"),
}
"""For each column of the table `eyes`: its outcome, title, unit and a few words."""
_MOST_BARS = 120


def gaze_sections(findings: Findings) -> list[Section]:
    """None where there is no gaze."""
    makers = {
        "gaze_shares": _looks_section,
        "gaze_by_body": _everyone_section,
        "gaze_body_parts": _body_section,
        "eyes": _eyes_section,
    }
    return [make(findings) for needed, make in makers.items() if needed in findings.tables]


def _looks_section(findings: Findings) -> Section:
    shares = findings.tables["gaze_shares"].iloc[0]
    content: list[Content] = []
    if "gaze_by_body" in findings.tables:
        content.append(
            paragraph(f"Here the agent is '{findings.agent}' alone. The next section has everyone.")
        )
    panels, caption = [], "A glance lasts at least 0.1 s, and a blink does not end it."
    if shares.known:
        content.append(
            tiles((title, percent(shares[name]), words) for name, (title, words, _) in _STATES.items())
        )
        known = (
            f"These are shares of the {percent(shares.known)} of the time in which both gazes and both heads "
            "are known. A blink or a lost head is unknown, and not a look away."
        )
        content.append(paragraph(known))
        key = {title.lower(): colour for title, _, colour in _STATES.values()}
        panels.append(Panel("Share of the time", partial(_draw_states, findings.tables["gaze"]), key=key))
        caption = f"What is left white above the shares is unknown. {caption}"
    else:
        content.append(paragraph("The two gazes were never known together, so there is no mutual share."))
    looking = {"partner": shares.partner_looks, "agent": shares.agent_looks, "mutual": shares.mutual}
    looking = {who: share for who, share in looking.items() if not math.isnan(share)}
    glances = findings.tables.get("glances", DataFrame({"time": [], "who": [], "duration": []}))
    spells = {who: glances[glances.who == who] for who in looking}
    if spells:
        panels.append(Panel("Glances", partial(_draw_glances, spells), 0.28 * len(spells)))
        rows = (
            [
                _GLANCES[who][0].capitalize(),
                percent(looking[who]),
                len(own),
                *own.duration.agg(["mean", "median", "max"]),
            ]
            for who, own in spells.items()
        )
        header = ["Looks", "Share", "Glances", "Mean (s)", "Median (s)", "Longest (s)"]
        content += [timeline(findings, caption, *panels), table(header, rows)]
    method = _method(shares.head_radius, partner=shares.partner_basis, agent=shares.agent_basis)
    return Section("Who looked at whom", [*content, aside(method)])


def _method(head_radius: float, **bases: str) -> str:
    look = f"A look is a ray that meets a sphere of radius {100 * head_radius:g} cm round a head."
    return " ".join([look, *(_origin(role, basis) for role, basis in bases.items())])


def _origin(role: str, basis: str) -> str:
    return f"The {role}'s ray {'is unknown' if basis == 'none' else f'comes from {BASES[basis]}'}."


def _draw_states(each_second: DataFrame, axes: Axes) -> None:
    times = each_second[list(_STATES)].fillna(0).mul(each_second.known, axis=0)
    step = math.ceil(len(times) / _MOST_BARS)
    means = times.groupby(np.arange(len(times)) // step).mean()
    edges = each_second.time.iloc[0] + step * np.arange(len(means) + 1)
    floor = np.zeros(len(means))
    for name, (*_, colour) in _STATES.items():
        top = floor + means[name].to_numpy()
        axes.stairs(top, edges, baseline=floor, fill=True, color=colour, linewidth=0)
        floor = top
    axes.set_ylim(0, 1)
    axes.set_yticks([0, 0.5, 1], map(percent, [0, 0.5, 1]))


def _draw_glances(spells: dict[str, DataFrame], axes: Axes) -> None:
    lanes(axes, [_GLANCES[who][0] for who in spells])
    for lane, (who, own) in enumerate(spells.items()):
        bars(axes, lane, own.time, own.time + own.duration, _GLANCES[who][1])


def _everyone_section(findings: Findings) -> Section:
    bodies, outcomes = findings.tables["gaze_by_body"], findings.outcomes
    figures = (
        (title, percent(outcomes[name]), words)
        for name, (title, words) in _EVERYONE.items()
        if name in outcomes
    )
    shares = ("partner_looks", "agent_looks", "mutual", "known")
    rows = (
        [row["body"], *(percent(row[name]) for name in shares), row["agent_basis"].replace("_", " ")]
        for row in bodies.sort_values("partner_looks", ascending=False, kind="stable").to_dict("records")
    )
    header = [
        "Body",
        "Partner looks at them",
        "They look at partner",
        "Mutual",
        "Both known",
        "Their ray from",
    ]
    method = _method(bodies.head_radius[0], partner=bodies.partner_basis[0])
    note = aside(f"{method} Nothing hides a head: a ray counts for each one in its line.")
    return Section("Gaze with everyone", [tiles(figures), long_table("Each body", header, rows), note])


def _body_section(findings: Findings) -> Section:
    shares, parts = findings.tables["gaze_shares"].iloc[0], findings.tables["gaze_body_parts"]
    heat = findings.tables.get("gaze_body_map")
    drawn = (
        paragraph("The partner's gaze never met the agent's body.")
        if heat is None
        else body_map(heat, parts, shares.head_radius)
    )
    return Section("Gaze on the agent's body", [drawn, aside(_origin("partner", shares.partner_basis))])


def _eyes_section(findings: Findings) -> Section:
    eyes, outcomes = findings.tables["eyes"], findings.outcomes
    given = {column: words for column, words in _EYES.items() if column in eyes}
    figures = [
        (title, number(outcomes[outcome]) + unit, words) for outcome, title, unit, words in given.values()
    ]
    panels = [Panel("Eyes seen", partial(_draw_column, eyes, "tracked"), 0.4)]
    panels += [
        Panel(f"{title} ({unit.strip() or words})", partial(_draw_column, eyes, column), 0.9)
        for column, (_, title, unit, words) in given.items()
    ]
    caption = "Lines break where the eyes were not seen."
    if "steadiness" in given:
        caption += (
            " Steadiness is 1 while the eyes stay still in the head, and falls evenly to 0 as their travel "
            "in the last half second reaches 20°. It is not on the scale of any tracker's stability."
        )
    content: list[Content] = [
        tiles([("Eyes seen", percent(outcomes["eyes_tracked"]), "of the time"), *figures]),
        timeline(findings, caption, *panels),
    ]
    if "gaze_directions" in findings.tables:
        content.append(direction_map(findings.tables["gaze_directions"]))
    return Section("Eyes and pupils", content)


def _draw_column(eyes: DataFrame, column: str, axes: Axes) -> None:
    trace(axes, eyes.time, eyes[column], DARK)
    if not column.startswith("pupil"):
        axes.set(ylim=(-0.06, 1.06), yticks=[0, 1])
