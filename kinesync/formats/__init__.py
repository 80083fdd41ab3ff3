"""File formats."""

from .motion import read_motion, write_motion
from .options import ReadOptions

__all__ = ["ReadOptions", "read_motion", "write_motion"]
