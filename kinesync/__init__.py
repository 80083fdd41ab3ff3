"""Kinesync: virtual agents that move with people."""

from .errors import KinesyncError
from .module import Module, every, on

__all__ = ["KinesyncError", "Module", "every", "on"]
__version__ = "0.1.0"
