"""How closely two bodies move together, and how much of that chance alone would give."""

from .limbs import LIMBS
from .live import LiveSynchrony
from .results import Synchrony, TakeSynchrony, WindowSynchrony
from .takes import measure

__all__ = ["LIMBS", "LiveSynchrony", "Synchrony", "TakeSynchrony", "WindowSynchrony", "measure"]
