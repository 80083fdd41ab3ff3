"""Solves the joints that lie between those that a tracker sees, such as five worn bodies."""

import numpy as np

from kinesync.animation.spatial import Quaternion, Vector, about_y, place
from kinesync.body import JOINTS, Joint
from kinesync.body.joints import Array
from kinesync.body.motion import Pose
from kinesync.formats.proportions import STANDARD_POSE
from kinesync.vision.filters import share

from .frames import Person
from .three_point import Calibration, ThreePointBody, Tracked
from .three_point.fabrik import reach
from .three_point.size import SizeGuess

SOLVED = 0.3
"""The confidence of such a joint."""

_LIMBS = (
    (Joint.LEFT_SHOULDER, Joint.LEFT_ELBOW, Joint.LEFT_HAND),
    (Joint.RIGHT_SHOULDER, Joint.RIGHT_ELBOW, Joint.RIGHT_HAND),
    (Joint.LEFT_HIP, Joint.LEFT_KNEE, Joint.LEFT_FOOT),
    (Joint.RIGHT_HIP, Joint.RIGHT_KNEE, Joint.RIGHT_FOOT),
)
_BEYOND = {
    Joint.NECK: [*Joint][Joint.TORSO :],
    Joint.TORSO: [*Joint][Joint.LEFT_HIP :],
    **{limb[place]: list(limb[place + 1 :]) for limb in _LIMBS for place in (0, 1)},
}
"""For each inner joint, those further from the head."""
_LEFT = [*_LIMBS[0], *_LIMBS[2]]
_RIGHT = [*_LIMBS[1], *_LIMBS[3]]
_SAY_IN_HEADING = np.array([[10.0], [2.0], [1.0], [10.0], [2.0], [1.0]])
"""Of each pair of joints, for each metre between them. Hands and feet may cross, but shoulders cannot."""
_SHOULDERS, _HIPS = [Joint.LEFT_SHOULDER, Joint.RIGHT_SHOULDER], [Joint.LEFT_HIP, Joint.RIGHT_HIP]
_TURNING_TIME = 0.1
_LONGEST_STEP = 0.2


class Completer:
    """For one person on the stage. Seen joints stay where they are, and an unseen hand or foot unseen."""

    def __init__(self) -> None:
        self._body, self._guess = ThreePointBody(), SizeGuess()
        self._leftward = np.zeros(3)
        self._last: Array | None = None
        self._time = -np.inf

    def complete(self, person: Person, time: float) -> Person:
        seen = person.pose.positions
        is_seen = np.isfinite(seen.sum(axis=1))
        wanted = [] if is_seen.all() else [j for j in _BEYOND if not is_seen[j] and is_seen[_BEYOND[j]].any()]
        if not wanted or (head := self._head(seen)) is None:
            self._last = None
            return person
        solved = self._last = self._solve(seen, head, time)
        positions = seen.copy()
        confidences = np.ones(len(JOINTS)) if person.confidences is None else person.confidences.copy()
        positions[wanted], confidences[wanted] = solved[wanted], SOLVED
        return Person(person.id, Pose(positions), person.name, confidences, person.extras)

    def _head(self, seen: Array) -> Array | None:
        """An unseen head is above the shoulders, or else has moved along with the rest."""
        head: Array = seen[Joint.HEAD]
        if np.isnan(head).any():
            head = (seen[_SHOULDERS] - STANDARD_POSE[_SHOULDERS]).mean(axis=0) + STANDARD_POSE[Joint.HEAD]
        if np.isnan(head).any() and self._last is not None:
            head = self._last[Joint.HEAD] + np.nanmean(seen - self._last, axis=0)
        return None if np.isnan(head).any() else head

    def _solve(self, seen: Array, head: Array, time: float) -> Array:
        elapsed, self._time = min(max(time - self._time, 0), _LONGEST_STEP), time
        facing = self._turn(seen, elapsed)
        size = self._guess.push(head[1] + self._guess.size.offsets["eyes"][1], elapsed)
        parts = {"head": Tracked(place(_vector(head), facing, size.offsets["eyes"]), facing)}
        for joint in (joint for limb in _LIMBS for joint in limb[1:]):
            if np.isfinite(seen[joint]).all():
                parts[JOINTS[joint]] = Tracked(_vector(seen[joint]))
        if np.isfinite(hips := seen[_HIPS].mean(axis=0)).all():
            parts["waist"] = Tracked(_vector(hips - (0, size.offsets["leftUpperLeg"][1], 0)))
        self._body.calibration = Calibration(size)
        guessed = self._body.solve(parts, time)[0].positions
        solved = np.where(np.isnan(seen), guessed, seen)
        for upper, middle, end in _LIMBS:
            if np.isnan(seen[middle]).any() and np.isfinite(seen[end]).all():
                rest = np.linalg.norm(np.diff(STANDARD_POSE[[upper, middle, end]], axis=0), axis=1)
                # A limb that is too short stretches evenly, rather than at its lower bone alone.
                scale = max(size.scale, float(np.linalg.norm(solved[end] - solved[upper]) / rest.sum()))
                chain = [_vector(solved[joint]) for joint in (upper, middle, end)]
                solved[middle] = reach(chain, (scale * rest).tolist())[1]
        return solved

    def _turn(self, seen: Array, elapsed: float) -> Quaternion:
        leftward = np.nansum(_SAY_IN_HEADING * (seen[_LEFT] - seen[_RIGHT]), axis=0)
        self._leftward += share(elapsed, _TURNING_TIME) * (leftward - self._leftward)
        return about_y(float(np.arctan2(-self._leftward[2], self._leftward[0])))


def _vector(point: Array) -> Vector:
    x, y, z = point.tolist()
    return x, y, z
