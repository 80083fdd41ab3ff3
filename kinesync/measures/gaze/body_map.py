"""Where on an agent's body the partner's gaze falls, however that body moves, turns and bends."""

import numpy as np
from pandas import DataFrame

from ...body import quaternions
from ...body.joints import Array, Joint
from ..findings import Findings
from .figure import FIGURE, PART_OF_SPHERE, PARTS, sphere_centres, sphere_radii
from .geometry import Rays, dot, reach, unit
from .poses import Poses
from .ticks import RATE, Indices

CELL = 0.02
"""Metres."""
_CHUNK = 2000
_BOUND = 1.5
"""Metres from the torso joint within which a whole body lies."""


class BodyMap:
    def __init__(self, rays: Rays, head_radius: float) -> None:
        self._rays, self._radii = rays, sphere_radii(head_radius)
        count = len(rays.times)
        self._distances = np.full(count, np.nan)
        """To the first sphere that each ray meets."""
        self._parts = np.full(count, len(PARTS))
        self._places = np.zeros((count, 2))
        self._from_behind = np.zeros(count, bool)

    def add(self, poses: Poses) -> None:
        """Of several bodies, the nearest takes each ray."""
        for start in range(0, len(self._distances), _CHUNK):
            self._cast(poses, np.arange(start, min(start + _CHUNK, len(self._distances))))

    def findings(self) -> Findings:
        is_known = ~np.isnan(self._distances)
        if not is_known.any():
            return Findings()
        counts = np.bincount(self._parts[is_known], minlength=len(PARTS) + 1)
        shares = counts / counts.sum()
        parts = DataFrame({"part": [*PARTS, "none"], "seconds": counts / RATE, "share": shares})
        hits = np.isfinite(self._distances)
        left, up = ((np.floor(self._places[hits] / CELL) + 0.5) * CELL).round(3).T
        cells = DataFrame({"side": self._from_behind[hits], "left": left, "up": up})
        heat = (cells.groupby(list(cells)).size() / RATE).reset_index(name="seconds")
        heat["side"] = np.where(heat["side"], "back", "front")
        names = [*(f"gaze_on_{part}" for part in PARTS), "gaze_off_body"]
        tables = {"gaze_body_parts": parts, "gaze_body_map": heat}
        return Findings(tables, dict(zip(names, shares.tolist(), strict=True)))

    def _cast(self, poses: Poses, ticks: Indices) -> None:
        times, origins, directions = (each[ticks] for each in self._rays)
        joints = poses.joints(times)
        is_known = np.isfinite(joints.sum(axis=(1, 2)) + dot(origins, directions))
        self._distances[ticks[is_known]] = np.fmin(self._distances[ticks[is_known]], np.inf)
        is_near = is_known & (reach(origins, directions, joints[:, Joint.TORSO], _BOUND) != np.inf)
        ticks, times, origins, directions, joints = (
            each[is_near] for each in (ticks, times, origins, directions, joints)
        )
        centres = sphere_centres(joints, poses.centres(times))
        each_sphere = np.fmin(reach(origins[:, None], directions[:, None], centres, self._radii), np.inf)
        spheres, distances = each_sphere.argmin(axis=1), each_sphere.min(axis=1)
        rows = np.flatnonzero(distances < self._distances[ticks])
        ticks, spheres, distances, directions = ticks[rows], spheres[rows], distances[rows], directions[rows]

        axes, heads = _trunk_axes(joints[rows]), quaternions.to_matrix(poses.heads(times[rows]))
        on_head = (spheres == 0) & np.isfinite(heads[:, 0, 0])
        axes[on_head] = heads[on_head].swapaxes(1, 2)
        offsets = origins[rows] + distances[:, None] * directions - centres[rows, spheres]
        self._distances[ticks], self._parts[ticks] = distances, PART_OF_SPHERE[spheres]
        self._places[ticks] = FIGURE[spheres, :2] + np.nan_to_num(dot(axes[:, :2], offsets[:, None]))
        self._from_behind[ticks] = dot(axes[:, 2], directions) > 0


def _trunk_axes(joints: Array) -> Array:
    """(poses, 3, 3): the body's own left, up and forward."""
    lefts = joints[:, [Joint.LEFT_SHOULDER, Joint.LEFT_HIP]]
    rights = joints[:, [Joint.RIGHT_SHOULDER, Joint.RIGHT_HIP]]
    up = unit(joints[:, Joint.NECK] - (lefts[:, 1] + rights[:, 1]) / 2)
    forward = unit(np.cross((lefts - rights).sum(axis=1), up))
    return np.stack([np.cross(up, forward), up, forward], axis=1)
