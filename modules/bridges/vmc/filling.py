"""Places the joints that a tracker does not see, as those of someone at ease."""

import math

import numpy as np
from numpy.typing import NDArray

from kinesync.body import Joint
from kinesync.body.joints import Array
from kinesync.formats.bvh.geometry import X, Y, Z, unit
from kinesync.formats.proportions import STANDARD_POSE

CHAINS = (
    (Joint.LEFT_SHOULDER, Joint.LEFT_ELBOW, Joint.LEFT_HAND),
    (Joint.RIGHT_SHOULDER, Joint.RIGHT_ELBOW, Joint.RIGHT_HAND),
    (Joint.LEFT_HIP, Joint.LEFT_KNEE, Joint.LEFT_FOOT),
    (Joint.RIGHT_HIP, Joint.RIGHT_KNEE, Joint.RIGHT_FOOT),
)
_TRUNK = [Joint.NECK, Joint.TORSO, *(chain[0] for chain in CHAINS)]
_RELAXING = 0.25
"""The time constant, in seconds, with which a joint goes from where it was last seen to its ease."""
_UPRIGHT, _STEADY = 0.05, 0.002
"""The say of standing upright, and of the last heading, in square metres. A whole trunk has about 0.3."""


class Filler:
    def __init__(self) -> None:
        self._last: Array | None = None
        self._left = X
        self._strays: dict[Joint, Array] = {}
        """How far each unseen joint still is from its ease."""

    def fill(self, positions: Array, step: float) -> Array:
        """A pose (15, 3) of which some joint is seen, with none left NaN. `step` is in seconds."""
        pose, is_seen = positions.copy(), np.isfinite(positions.sum(axis=1))
        fading = math.exp(-step / _RELAXING)
        self._strays = {joint: stray * fading for joint, stray in self._strays.items() if not is_seen[joint]}
        if not is_seen.all():
            self._fill(pose, is_seen)
        self._last, self._left = pose, unit((pose[Joint.LEFT_HIP] - pose[Joint.RIGHT_HIP]) * (1, 0, 1), X)
        return pose

    def _fill(self, pose: Array, is_seen: NDArray[np.bool_]) -> None:
        standard = self._standard_pose_on(pose, is_seen)
        for joint in _TRUNK:
            if not is_seen[joint]:
                self._place(pose, joint, standard[joint])
        if not is_seen[Joint.HEAD]:
            self._place(pose, Joint.HEAD, pose[Joint.NECK] + standard[Joint.HEAD] - standard[Joint.NECK])
        for upper, middle, end in CHAINS:
            is_arm, reach = end in (Joint.LEFT_HAND, Joint.RIGHT_HAND), pose[end] - pose[upper]
            length = float(np.linalg.norm(STANDARD_POSE[middle] - STANDARD_POSE[upper]))
            hanging = unit(0.15 * is_arm * np.sign(STANDARD_POSE[upper, 0]) * self._left - Y)
            if is_seen[end] and not is_seen[middle]:
                forward = np.cross(self._left, Y)
                bend = unit(np.cross(reach, np.cross(-forward - Y if is_arm else forward, reach)), Z)
                slack = math.sqrt(max(0, length**2 - reach @ reach / 4))
                self._place(pose, middle, pose[upper] + reach / 2 + slack * bend)
            elif not is_seen[middle]:
                self._place(pose, middle, pose[upper] + length * hanging)
            if not is_seen[end]:
                onward = unit(pose[middle] - pose[upper]) if is_arm else hanging
                self._place(pose, end, pose[middle] + 0.92 * length * onward)

    def _standard_pose_on(self, pose: Array, is_seen: NDArray[np.bool_]) -> Array:
        """Turned and moved to fit what is seen of the trunk, by Kabsch's method."""
        anchors = [joint for joint in _TRUNK if is_seen[joint]]
        if not anchors:  # The head, or else a hand or a foot, says only where the body is.
            anchors = [Joint(int(is_seen.argmax()))]
        seen, standard = pose[anchors].mean(axis=0), STANDARD_POSE[anchors].mean(axis=0)
        agreement = (pose[anchors] - seen).T @ (STANDARD_POSE[anchors] - standard)
        u, _, v = np.linalg.svd(agreement + _UPRIGHT * np.outer(Y, Y) + _STEADY * np.outer(self._left, X))
        u[:, 2] *= np.sign(np.linalg.det(u @ v))
        placed: Array = (STANDARD_POSE - standard) @ (u @ v).T + seen
        return placed

    def _place(self, pose: Array, joint: Joint, at_ease: Array) -> None:
        if joint not in self._strays:
            self._strays[joint] = np.zeros(3) if self._last is None else self._last[joint] - at_ease
        pose[joint] = at_ease + self._strays[joint]
