"""Sitting behaviours: a few base ones, each varied by a personality."""

from .behaviours import BEHAVIOURS, behaviour_name, sitting_behaviour

__all__ = ["BEHAVIOURS", "behaviour_name", "sitting_behaviour"]
