"""What a stand-in for a tracker is, and the bones that it is given to send."""

import time
from abc import ABC, abstractmethod
from argparse import ArgumentParser, Namespace
from typing import ClassVar

import numpy as np

from kinesync.body import Motion, quaternions
from kinesync.body.rig import JOINT_BONES, STANDARD_RIG
from kinesync.errors import KinesyncError
from kinesync.formats.bvh.fitting import fit_articulation

from .bones import Bones


class Take:
    """Any motion as bones: at least the standard rig's and `upperChest`, each joint just where it was."""

    def __init__(self, motion: Motion) -> None:
        self.motion = motion
        self._is_whole = np.isfinite(motion.positions.sum(axis=(1, 2)))
        if not self._is_whole.any():
            raise KinesyncError("no frame shows the whole body, which a tracker would send.")
        self._rows = np.cumsum(self._is_whole) - 1
        self._articulation = motion.articulation or fit_articulation(motion.positions[self._is_whole])

    @property
    def first_bones(self) -> Bones:
        """For describing the body's sizes."""
        bones = self.bones(int(self._is_whole.argmax()))
        assert bones
        return bones

    def bones(self, frame: int) -> Bones | None:
        """None while a joint is unseen."""
        if not self._is_whole[frame]:
            return None
        posed = self._articulation[frame if self.motion.articulation else int(self._rows[frame])]
        origins, turns = posed.rig.forward(posed.root, posed.rotations)
        origins[[posed.rig.index(bone) for bone in JOINT_BONES]] = self.motion.positions[frame]
        bones = dict(zip(posed.rig.names, zip(origins, turns, strict=True), strict=True))

        def between(first: str, second: str, share: float) -> tuple[np.ndarray, np.ndarray]:
            return bones[first][0] + share * (bones[second][0] - bones[first][0]), bones[first][1]

        bones.setdefault("spine", between("hips", "chest", 0.5))
        bones.setdefault("upperChest", between("chest", "neck", 0.5))
        for side in ("left", "right"):
            bones.setdefault(f"{side}Shoulder", between("upperChest", f"{side}UpperArm", 0.4))
            ankle, turn = bones[f"{side}Foot"]
            toes = quaternions.rotate(turn, STANDARD_RIG.offsets[STANDARD_RIG.index(f"{side}Toes")])
            bones.setdefault(f"{side}Toes", (ankle + toes, turn))
        return bones


class StandIn(ABC):
    """The first line of a subclass's docstring is its help."""

    port: ClassVar[int | None] = None
    """The default of `--port`. None for a protocol that has none."""
    failure = ""
    """Why the last frame could not be sent, if it could not."""

    @classmethod  # noqa: B027
    def add_arguments(cls, parser: ArgumentParser) -> None:
        """Beyond `--host` and `--port`."""

    @abstractmethod
    def __init__(self, take: Take, options: Namespace) -> None:
        self.description = ""
        """What it does, such as 'Sending to 127.0.0.1:9763'."""

    @abstractmethod
    def send(self, frame: int, seconds: float) -> None:
        """`seconds` counts from the start, and goes on rising when the take loops."""

    def wait(self, seconds: float) -> None:
        """A stand-in that is asked things answers them here."""
        time.sleep(seconds)

    @abstractmethod
    def close(self) -> None: ...
