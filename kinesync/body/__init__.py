"""Bodies as NumPy arrays."""

from .joints import JOINTS, Joint, mirror
from .motion import Motion
from .skeletons import joint_positions, to_skeleton

__all__ = ["JOINTS", "Joint", "Motion", "joint_positions", "mirror", "to_skeleton"]
