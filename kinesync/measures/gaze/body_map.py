"""Where on an agent's body the partner's gaze falls, however that body moves, turns and bends."""

from typing import NamedTuple

import numpy as np

from ...body import quaternions
from ...body.joints import Array, Joint
from ..findings import Findings
from .figure import FIGURE, PART_OF_SPHERE, PARTS, sphere_centres, sphere_radii
from .geometry import Rays, dot, reach, unit
from .poses import Poses
from .ticks import RATE, Flags, Indices, heat

CELL = 0.02
"""Metres."""
_CHUNK = 2000


class Landings(NamedTuple):
    """Of the rays that are known."""

    parts: Indices
    """Places in `PARTS`, and one more for a miss."""
    places: Array
    """(hits, 2): left and up on the figure."""
    from_behind: Flags
    """(hits,)."""


def body_findings(rays: Rays, agent: Poses, head_radius: float) -> Findings:
    chunks = (Rays(*(each[at : at + _CHUNK] for each in rays)) for at in range(0, len(rays.times), _CHUNK))
    landings = (_land(chunk, agent, sphere_radii(head_radius)) for chunk in chunks)
    parts, places, from_behind = map(np.concatenate, zip(*landings, strict=True))
    if not len(parts):
        return Findings()
    counts = np.bincount(parts, minlength=len(PARTS) + 1)
    shares = counts / len(parts)
    names = [*(f"gaze_on_{part}" for part in PARTS), "gaze_off_body"]
    findings = Findings(outcomes=dict(zip(names, shares.tolist(), strict=True)))
    findings.add_table(
        "gaze_body_parts", [{"part": [*PARTS, "none"], "seconds": counts / RATE, "share": shares}]
    )
    sides = {"front": places[~from_behind], "back": places[from_behind]}
    findings.add_table("gaze_body_map", ({"side": side, **heat(own, CELL)} for side, own in sides.items()))
    return findings


def _land(rays: Rays, agent: Poses, radii: Array) -> Landings:
    """A ray lands on the figure where it entered the same sphere of the body."""
    joints = agent.joints(rays.times)
    centres = sphere_centres(joints, agent.centres(rays.times))
    distances = reach(rays.origins[:, None], rays.directions[:, None], centres, radii)
    spheres, nearest = distances.argmin(axis=1), distances.min(axis=1)
    hits = np.isfinite(nearest)
    parts = np.where(hits, PART_OF_SPHERE[spheres], len(PARTS))[~np.isnan(nearest)]

    times, origins, directions = (each[hits] for each in rays)
    spheres, axes = spheres[hits], _trunk_axes(joints[hits])
    heads = quaternions.to_matrix(agent.heads(times)).swapaxes(1, 2)
    on_head = (spheres == 0) & np.isfinite(heads[:, 0, 0])
    axes[on_head] = heads[on_head]
    offsets = origins + nearest[hits, None] * directions - centres[hits, spheres]
    places = FIGURE[spheres, :2] + np.nan_to_num(dot(axes[:, :2], offsets[:, None]))
    return Landings(parts, places, dot(axes[:, 2], directions) > 0)


def _trunk_axes(joints: Array) -> Array:
    """(poses, 3, 3): the body's own left, up and forward."""
    lefts = joints[:, [Joint.LEFT_SHOULDER, Joint.LEFT_HIP]]
    rights = joints[:, [Joint.RIGHT_SHOULDER, Joint.RIGHT_HIP]]
    up = unit(joints[:, Joint.NECK] - (lefts[:, 1] + rights[:, 1]) / 2)
    forward = unit(np.cross((lefts - rights).sum(axis=1), up))
    return np.stack([np.cross(up, forward), up, forward], axis=1)
