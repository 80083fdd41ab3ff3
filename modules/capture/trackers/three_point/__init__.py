"""A whole body from a head and two hands, whichever headset tracks them."""

from .body import ThreePointBody
from .calibration import Calibration, Calibrator
from .parts import PARTS, Parts, Tracked
from .size import Size

__all__ = ["PARTS", "Calibration", "Calibrator", "Parts", "Size", "ThreePointBody", "Tracked"]
