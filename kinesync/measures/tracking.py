"""How well each body was tracked, and how fast its hands went."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from ..body.joints import JOINTS, Array, Joint
from .cast import Cast
from .findings import Findings
from .stretches import LONGEST_GAP, lifetimes, means_by
from .tracks import Track
from .wired import Wired

_SPEED_STEP = 0.1
"""Seconds over which a hand's place is averaged, so that a sensor's rate and noise matter little."""


def report_tracking(tracks: Sequence[Track], cast: Cast, wired: Wired, findings: Findings) -> None:
    roles = {role.track: name for name, role in cast.roles}
    named = {
        track: {"role": roles.get(track, ""), "body": track.body, "source": track.source}
        for track in sorted(
            tracks, key=lambda t: (roles.get(t) != "partner", t not in roles, t.body, t.source)
        )
    }
    rows: dict[Track, dict[str, Any]] = {
        track: names | {"simulated": wired.is_made_up(track.source)} | _summary(track, findings)
        for track, names in named.items()
    }
    findings.add_rows("tracking", list(rows.values()))
    findings.add_table("joints", (names | _joints(track) for track, names in named.items()))
    findings.add_table("tracking_over_time", (_by_second(t, names, findings) for t, names in named.items()))
    if cast.partner and not cast.partner.is_avatar and (track := cast.partner.track):
        findings.outcomes["partner_tracked"] = rows[track]["tracked"]
        findings.outcomes["tracking_delay"] = float(np.median(track.sent - track.times))
    elif cast.lacks_partner:
        findings.outcomes["partner_tracked"] = 0.0
    is_among_agents = cast.is_in_world and not cast.partner
    if cast.agent and not is_among_agents and (track := cast.agent.track):
        # A reading stays the cause of every pose until the next, so only its first pose tells the delay.
        first = np.unique(track.causes, return_index=True)[1]
        if len(first := first[(first > 0) & (track.causes[first] < track.times[first])]):
            findings.outcomes["delay"] = float(np.median(track.sent[first] - track.causes[first]))


def report_speed(cast: Cast, findings: Findings) -> None:
    parts = []
    for name, role in cast.roles:
        if role.track:
            times, speeds = _hand_speeds(role.track)
            if len(speeds):
                findings.outcomes[f"{name}_speed"] = float(speeds.mean())
                seconds, second = np.unique(np.floor(times), return_inverse=True)
                parts.append({"time": seconds, "role": name, "speed": means_by(second, speeds, len(seconds))})
    findings.add_table("speed", parts)


def _summary(track: Track, findings: Findings) -> dict[str, Any]:
    steps, tracked = np.diff(track.times), float(lifetimes(track.times).sum())
    short = steps[steps <= LONGEST_GAP]
    silences = np.diff([findings.begin, *track.times, findings.end])
    gaps = silences[silences > LONGEST_GAP]
    return {
        "frames": len(track.times),
        "tracked": min(1.0, tracked / findings.duration) if findings.duration else math.nan,
        "rate": len(track.times) / tracked if tracked else math.nan,
        "seen": float((track.confidences > 0).mean()),
        "confidence": float(track.confidences[track.confidences > 0].mean(dtype=float)),
        "gaps": len(gaps),
        "longest_gap": float(gaps.max(initial=0)),
        "missed_frames": _missed(short) if len(short) else 0,
    }


def _missed(steps: Array) -> int:
    """A frame that merely came late is made up for by the next, so it does not count."""
    usual = np.median(steps)
    long = np.maximum(np.round(steps / usual) - 1, 0).sum()
    return int(max(0, long - (steps < usual / 2).sum()))


def _joints(track: Track) -> dict[str, Any]:
    seen = (track.confidences > 0).sum(axis=0)
    confidence = track.confidences.sum(axis=0, dtype=float) / np.where(seen, seen, np.nan)
    return {"joint": JOINTS, "seen": seen / len(track.times), "confidence": confidence}


def _by_second(track: Track, names: dict[str, str], findings: Findings) -> dict[str, Any]:
    first = math.floor(findings.begin)
    second = np.floor(track.times + 1e-6).astype(int) - first
    count = max(1, math.floor(findings.end) - first)
    seen = (track.confidences > 0).sum(axis=1)
    frames = np.bincount(second, minlength=count)[:count]
    return {
        "time": np.arange(first, first + count, dtype=float),
        **names,
        "frames": frames,
        "seen": np.nan_to_num(means_by(second, seen / len(JOINTS), count)[:count]),
        "confidence": means_by(second, track.confidences.sum(axis=1) / seen, count)[:count],
    }


def _hand_speeds(track: Track) -> tuple[Array, Array]:
    """Times, and speeds in metres a second. Neither hand's is taken across a gap."""
    times, speeds = [], []
    for hand in (Joint.LEFT_HAND, Joint.RIGHT_HAND):
        is_seen = track.confidences[:, hand] > 0
        path = np.column_stack((track.times, track.positions[:, hand]))[is_seen]
        steps, step = np.unique(np.floor(path[:, 0] / _SPEED_STEP + 1e-4), return_inverse=True)
        means = np.column_stack([means_by(step, column, len(steps)) for column in path.T])
        moves = np.diff(means, axis=0)
        is_short = moves[:, 0] <= LONGEST_GAP
        times.append(means[:-1, 0][is_short])
        speeds.append((np.linalg.norm(moves[:, 1:], axis=1) / moves[:, 0])[is_short])
    return np.concatenate(times), np.concatenate(speeds)
