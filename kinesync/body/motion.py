"""A body at one moment, and over time."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from .joints import JOINTS, Array
from .rig import Rig

_USUAL_STEP = 1 / 30


@dataclass(frozen=True, eq=False)
class Articulation:
    """Bone rotations, for one frame or with a leading axis of frames."""

    rig: Rig
    root: Array
    """(..., 3): where the hips bone is."""
    rotations: Array
    """(..., bones, 4): relative to the parent, identity in a T-pose facing +Z."""

    def __getitem__(self, frames: int | slice) -> "Articulation":
        return Articulation(self.rig, self.root[frames], self.rotations[frames])


@dataclass(frozen=True, eq=False)
class Pose:
    positions: Array
    """(15, 3), in metres. An unseen joint is NaN."""
    articulation: Articulation | None = None


@dataclass(frozen=True, eq=False)
class Motion:
    times: Array
    """(frames,), in seconds, rising."""
    positions: Array
    """(frames, 15, 3), in metres. An unseen joint is NaN."""
    articulation: Articulation | None = None

    def __post_init__(self) -> None:
        expected = (len(self.times), len(JOINTS), 3)
        if self.positions.shape != expected:
            raise ValueError(f"positions should have the shape {expected}, not {self.positions.shape}")

    @classmethod
    def from_poses(cls, times: Sequence[float] | Array, poses: Sequence[Pose]) -> "Motion":
        """Rotations are kept if every pose has them."""
        parts = [pose.articulation for pose in poses if pose.articulation]
        articulation = None
        if parts and len(parts) == len(poses):
            roots, rotations = [part.root for part in parts], [part.rotations for part in parts]
            articulation = Articulation(parts[0].rig, np.array(roots), np.array(rotations))
        return cls(np.asarray(times, dtype=float), np.array([pose.positions for pose in poses]), articulation)

    @classmethod
    def joined(cls, takes: Sequence["Motion"]) -> "Motion":
        """One after another from time 0, a frame apart. Rotations are kept if all are on the same rig."""
        times, start = [], 0.0
        for take in takes:
            times.append(take.times - take.times[0] + start)
            start = times[-1][-1] + (np.median(np.diff(take.times)) if len(take) > 1 else _USUAL_STEP)
        parts = [take.articulation for take in takes if take.articulation]
        articulation = None
        if len(parts) == len(takes) and all(_are_alike(part.rig, parts[0].rig) for part in parts):
            roots, rotations = [part.root for part in parts], [part.rotations for part in parts]
            articulation = Articulation(parts[0].rig, np.concatenate(roots), np.concatenate(rotations))
        return cls(np.concatenate(times), np.concatenate([take.positions for take in takes]), articulation)

    def __len__(self) -> int:
        return len(self.times)

    @property
    def duration(self) -> float:
        return float(self.times[-1] - self.times[0])

    def pose(self, frame: int) -> Pose:
        return Pose(self.positions[frame], self.articulation[frame] if self.articulation else None)


def _are_alike(a: Rig, b: Rig) -> bool:
    return (a.names, a.parents) == (b.names, b.parents) and np.allclose(a.offsets, b.offsets, atol=1e-4)
