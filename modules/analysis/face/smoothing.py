"""Smoothing that means the same at any frame rate."""

import math


def share(elapsed: float, memory: float) -> float:
    """How far an average with a time constant of `memory` seconds moves towards a new value."""
    return -math.expm1(-elapsed / memory)
