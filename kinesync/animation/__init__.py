"""Plays movements on the standard body, with planted feet and smooth changes."""

from .animator import Animator
from .derivation import derive_movement
from .eyes import GAZE
from .movement import IDLE, Movement
from .movement_file import MOVEMENTS, load_movements, parse_movement
from .pointing import POINT
from .reaching import KEY_JOINTS
from .repertoire import load_repertoire, social_movements

__all__ = [
    "GAZE",
    "IDLE",
    "KEY_JOINTS",
    "MOVEMENTS",
    "POINT",
    "Animator",
    "Movement",
    "derive_movement",
    "load_movements",
    "load_repertoire",
    "parse_movement",
    "social_movements",
]
