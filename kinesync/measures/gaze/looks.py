"""Who looks at whose head, tick by tick: 1 for yes, 0 for no, and NaN for unknown."""

import numpy as np

from ...body.joints import Array
from ..findings import Findings
from .geometry import Rays, reach
from .poses import Poses
from .ticks import RATE, binned, mean, starts_of

_SHORTEST = 0.1
"""Seconds. A briefer look, or look away, is a saccade passing through or a tracker's noise."""
_LONGEST_BLINK = 0.5
_WELL_KNOWN = 0.5


def looks_at(rays: Rays, poses: Poses | None, head_radius: float) -> Array:
    if not poses:
        return np.full(len(rays.times), np.nan)
    distances = reach(rays.origins, rays.directions, poses.centres(rays.times), head_radius)
    return np.where(np.isnan(distances), np.nan, np.isfinite(distances))


def exchange(partner: Array, agent: Array) -> dict[str, Array]:
    """Exactly one of the four states holds at each tick at which both gazes are `known`."""
    return {
        "known": np.isfinite(partner + agent).astype(float),
        "mutual": partner * agent,
        "partner_only": partner * (1 - agent),
        "agent_only": (1 - partner) * agent,
        "neither": (1 - partner) * (1 - agent),
        "partner_looks": partner,
        "agent_looks": agent,
    }


def look_findings(ticks: Array, partner: Array, agent: Array, about: dict[str, object]) -> Findings:
    """`about` says what the looks rest on, and stands beside the shares."""
    columns = exchange(partner, agent)
    shares = {name: mean(values) for name, values in columns.items()}
    outcomes = {f"{name.removesuffix('_looks')}_gaze": shares[name] for name in columns if name != "known"}
    findings = Findings(outcomes={"gaze_known": shares["known"], **outcomes})
    findings.add_table("gaze", [binned(ticks, columns, 1.0)])
    findings.add_rows("gaze_shares", [about | shares])
    if shares["known"] < _WELL_KNOWN and np.isfinite(partner).any():
        findings.remarks.append(
            f"Both gazes and both heads are known for only {100 * shares['known']:.0f} % of the time."
        )
    spells = []
    for who, looks in {"partner": partner, "agent": agent, "mutual": columns["mutual"]}.items():
        starts, durations = glances(looks, ticks)
        findings.outcomes[f"{who}_glance"] = mean(durations)
        spells.append({"time": starts, "who": who, "duration": durations})
    findings.add_table("glances", spells)
    return findings


def glances(looks: Array, ticks: Array) -> tuple[Array, Array]:
    """When each begins, and how long it lasts. A blink does not end one."""
    edges = np.flatnonzero(np.diff(looks == 1, prepend=False, append=False))
    starts, stops = edges[::2], edges[1::2]
    away = np.append(0, np.cumsum(looks == 0))
    parted = (starts[1:] - stops[:-1] > _LONGEST_BLINK * RATE) | (
        away[starts[1:]] - away[stops[:-1]] >= _SHORTEST * RATE
    )
    starts, stops = np.append(starts[:1], starts[1:][parted]), np.append(stops[:-1][parted], stops[-1:])
    counts = stops - starts >= _SHORTEST * RATE
    return starts_of(ticks[starts[counts]]), (stops - starts)[counts] / RATE
