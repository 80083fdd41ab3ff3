"""Puts trunk and limbs together."""

import numpy as np

from kinesync.animation.easing import clamp
from kinesync.body import JOINTS, quaternions
from kinesync.body.joints import Array
from kinesync.body.motion import Articulation, Pose
from kinesync.body.rig import JOINT_BONES

from .calibration import Calibration, as_worn
from .limbs import Arm, Leg
from .parts import OUTWARD, Parts
from .size import SizeGuess
from .trunk import Trunk

MEASURED = 1.0
SOLVED = 0.5
GUESSED = 0.1
"""As for a joint that a camera only guesses. At 0, analysis and the stage would leave the joint out."""

_LONGEST_STEP = 0.2


class ThreePointBody:
    """For one person, frame after frame."""

    def __init__(self, calibration: Calibration | None = None) -> None:
        self.calibration = calibration
        """It may be replaced at any time. Without one, the size is guessed from the height of the eyes."""
        self._guess, self._trunk = SizeGuess(), Trunk()
        self._limbs = [(Arm(side), Leg(side)) for side in OUTWARD]
        self._time: float | None = None

    def solve(self, parts: Parts, time: float) -> tuple[Pose, Array]:
        """The pose and its 15 confidences. Tracked joints are where they were measured, even out of reach."""
        elapsed = _LONGEST_STEP if self._time is None else clamp(time - self._time, 0, _LONGEST_STEP)
        self._time = time
        known = self.calibration or Calibration(self._guess.push(parts["head"].position[1], elapsed))
        parts, size = as_worn(parts, known.mounts), known.size

        bones = self._trunk.solve(parts, size, elapsed)
        for arm, leg in self._limbs:
            bones |= arm.solve(parts, bones["chest"], size, elapsed)
            bones |= leg.solve(parts, bones["hips"], bones["chest"], size, elapsed)

        rig = size.rig
        rotations = np.array([bones[name].rotation for name in rig.names])
        rotations[1:] = quaternions.multiply(
            quaternions.inverse(rotations[list(rig.parents[1:])]), rotations[1:]
        )
        positions = np.array([bones[name].origin for name in JOINT_BONES])
        articulation = Articulation(rig, np.array(bones["hips"].origin), rotations)
        return Pose(positions, articulation), np.array([_confidence(joint, parts) for joint in JOINTS])


def _confidence(joint: str, parts: Parts) -> float:
    side, _, part = joint.rpartition("_")
    if joint in parts:
        return MEASURED
    if part == "hip":
        if "waist" not in parts:
            return GUESSED
        return MEASURED if parts["waist"].rotation else SOLVED
    if part in ("elbow", "knee"):
        return SOLVED if f"{side}_{'hand' if part == 'elbow' else 'foot'}" in parts else GUESSED
    return GUESSED if part in ("hand", "foot") else SOLVED
