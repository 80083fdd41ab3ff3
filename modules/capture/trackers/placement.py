"""From a tracker's room onto the stage."""

import math

import numpy as np

from kinesync.body import Joint, quaternions
from kinesync.body.joints import Array
from kinesync.body.motion import Articulation, Pose
from kinesync.messages import Face, Gaze, Headset, Position, Rotation

_UP = np.array([0.0, 1.0, 0.0])


class Placement:
    def __init__(self, origin: tuple[float, float, float] | Array, facing: float) -> None:
        """`origin` becomes the stage's centre, and the heading `facing`, in degrees, its +Z."""
        self._origin = np.array(origin, dtype=float)
        self._facing = facing
        self._turn = quaternions.about(_UP, -np.radians(facing))
        self._matrix = quaternions.to_matrix(self._turn)

    def points(self, points: Array) -> Array:
        placed: Array = (points - self._origin) @ self._matrix.T
        return placed

    def pose(self, pose: Pose) -> Pose:
        if articulation := pose.articulation:
            rotations = articulation.rotations.copy()
            rotations[0] = quaternions.multiply(self._turn, rotations[0])
            articulation = Articulation(articulation.rig, self.points(articulation.root), rotations)
        return Pose(self.points(pose.positions), articulation)

    def move(self, message: Face | Gaze | Headset) -> None:
        if isinstance(message, Gaze) and message.HasField("direction"):
            _set(message.origin, self.points(_get(message.origin)))
            _set(message.direction, self._matrix @ _get(message.direction))
        elif isinstance(message, Face) and message.HasField("head"):
            message.head.yaw = math.remainder(message.head.yaw - self._facing, 360)
        elif isinstance(message, Headset):
            for part in ("head", "left_controller", "right_controller"):
                if message.HasField(part):
                    placed = getattr(message, part)
                    _set(placed.position, self.points(_get(placed.position)))
                    _set(placed.rotation, quaternions.multiply(self._turn, _get(placed.rotation)))


def standing_place(positions: Array) -> Array:
    """The point on the floor under a person, of whom at least one joint is seen."""
    hips = positions[[Joint.LEFT_HIP, Joint.RIGHT_HIP]]
    place: Array = np.nanmean(hips if np.isfinite(hips).all() else positions, axis=0) * (1, 0, 1)
    return place


def heading(positions: Array) -> float | None:
    """Degrees from +Z towards +X that the hips face, or failing those the shoulders, feet or hands."""
    for part in ("HIP", "SHOULDER", "FOOT", "HAND"):
        left, right = Joint[f"LEFT_{part}"], Joint[f"RIGHT_{part}"]
        if np.isfinite(leftward := positions[left] - positions[right]).all():
            return float(np.degrees(np.arctan2(-leftward[2], leftward[0])))
    return None


def _get(field: Position | Rotation) -> Array:
    return np.array([getattr(field, part.name) for part in field.DESCRIPTOR.fields])


def _set(field: Position | Rotation, values: Array) -> None:
    for part, value in zip(field.DESCRIPTOR.fields_by_name, values.tolist(), strict=True):
        setattr(field, part, value)
