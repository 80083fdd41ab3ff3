"""Made people, for the tests of puppets and of control by the body."""

import numpy as np

from kinesync.animation.footwork import Footwork
from kinesync.animation.kinematics import solve
from kinesync.animation.posture import CHANNELS, FILE_UNITS, STANDING
from kinesync.body import Joint


def person(legs=True, **channels):
    """Joints for channels such as `hips__lean=15`, in metres and degrees."""
    posture = STANDING.copy()
    for name, value in channels.items():
        index = CHANNELS.index(name.replace("__", "."))
        posture[index] = value * FILE_UNITS[index]
    joints = np.array(solve(posture.tolist(), Footwork()).joints[: len(Joint)])
    if not legs:
        joints[Joint.LEFT_HIP :] = np.nan
    return joints


def elsewhere(joints, degrees=0.0, size=1.0, shift=(0, 0, 0)):
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return size * joints @ np.array([[cos, 0, -sin], [0, 1, 0], [sin, 0, cos]]) + shift
