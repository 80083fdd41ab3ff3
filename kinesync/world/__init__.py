"""Scenes, and the ways through them."""

from .scene_file import load_scene

__all__ = ["load_scene"]
