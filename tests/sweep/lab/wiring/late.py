"""Imported, and its file read, only once a run is under way."""

from pathlib import Path

FACTOR = float(Path(__file__).with_name("late.txt").read_text())
