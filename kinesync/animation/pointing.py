"""Pointing at something."""

POINT = "point"
"""Stands for a joint in targets, and names the point to point at."""
