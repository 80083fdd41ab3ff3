"""Adds a shown gesture to the packs that are at hand."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from kinesync import KinesyncError
from kinesync.animation import IDLE, Movement, parse_movement
from kinesync.body import Motion

from ..gestures.pack import OTHER, UNKNOWN, Pack, Take, load_pack
from ..gestures.takes import gather

_LONGEST_NAME = 40
_SIGNALS = ("bow", "refuse", "head_shake")


class Learnt(NamedTuple):
    pack: Pack
    movement: Movement
    look_alikes: list[str]


def gesture_name(typed: str) -> str:
    name = " ".join(typed.split())
    if not name or len(name) > _LONGEST_NAME or not name.isprintable():
        raise KinesyncError(f"Give the exercise a name of up to {_LONGEST_NAME} letters.")
    if name.casefold() in (IDLE, UNKNOWN, OTHER, *_SIGNALS):
        raise KinesyncError(f"'{name}' already means something to the agent. Choose another name.")
    return name


def learn(name: str, repetitions: Sequence[Motion], in_use: Path | None, target: Path) -> Learnt:
    """It takes seconds. Both packs' takes are learnt again, so that replacing `target` loses nothing."""
    from ..gestures import report, teaching  # Slow to import.

    packs = [in_use] if in_use and load_pack(in_use).takes else []
    material = gather([*packs, target] if target.exists() else packs)
    takes = [*material.takes, *(Take(name, motion) for motion in repetitions)]
    lesson = teaching.teach(takes, material.mirror, material.method)
    pairs = report.look_alikes(lesson.validation, lesson.pack.labels)
    alike = [other for pair in pairs if name in pair for other in pair if other != name]
    return Learnt(lesson.pack, parse_movement(name, lesson.pack.movements[name]), alike)
