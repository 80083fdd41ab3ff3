"""The first layers of a network, which learn nothing: masks, and features in metres."""

import torch
from torch import Tensor, nn

from .channels import AT_EASE, CHANNELS, COLUMNS, HEADING, SIDES, STANCE
from .kinematics import CHAINS, Kinematics, zeroed

TYPICAL_SIZE = 0.12
"""Metres: the deviation of a feature that matters, such as an elbow's place."""

_SAY = {"thigh": 0.9, "shin": 0.9, "eye": 0.5, "slope": 0.2, "head": 0.2, "hand": 0.1, "forearm_pitch": 0.1}
"""The columns that the upper body's joints do not show, each with its share of that deviation."""
_DIRECT = {index: say for index, name in enumerate(COLUMNS) for word, say in _SAY.items() if word in name}
_PATH = [HEADING, *(COLUMNS.index(name) for name in STANCE[:3])]
_RARELY = 0.02
"""A column that is seen in a smaller share of the frames counts as lacking."""

FEATURES = (
    *(f"{joint}_{axis}" for joint in CHAINS for axis in "xyz"),
    *(COLUMNS[index] for index in _DIRECT),
    *("turn_sin", "turn_cos", *STANCE[:3]),
)
LIMBS = (("hips", "thigh", "shin"), *((f"{side}_elbow", f"{side}_forearm", f"{side}_hand") for side in SIDES))
"""What a tracker may lose at once, by words in the names of its features."""


class Observer(nn.Module):
    """A feature is 0 for what is typical, and for what is unseen."""

    known: Tensor
    typical: Tensor
    typical_bones: Tensor
    scales: Tensor

    def __init__(self, frames: Tensor) -> None:
        """`frames` (n, columns) are what it will be trained on."""
        super().__init__()
        self.kinematics = Kinematics()
        known = frames.isfinite().float().mean(0) > _RARELY
        at_ease = torch.tensor([*AT_EASE.tolist(), *len(STANCE) * [0.0]])
        typical = torch.where(known, frames.nanmean(0), at_ease)
        typical[HEADING] = 0
        deviations = zeroed((frames - typical).square().nanmean(0).sqrt())[list(_DIRECT)].clamp(min=0.1)
        has_arms = any(known[COLUMNS.index(f"{side}_upper_arm_roll")] for side in SIDES)
        says = torch.tensor(list(_DIRECT.values())) if has_arms else 1.0
        self.register_buffer("known", known)
        self.register_buffer("typical", typical)
        self.register_buffer("typical_bones", self.kinematics(frames).nanmean(0))
        self.register_buffer("scales", says * TYPICAL_SIZE / deviations)

    @property
    def channels(self) -> list[str]:
        return [name for name, known in zip(CHANNELS, self.known, strict=False) if known]

    def masked(self, frames: Tensor) -> Tensor:
        """Without the columns that the data lacked, whose weights have learned nothing."""
        return torch.where(self.known, frames, torch.nan)

    def poses(self, frames: Tensor) -> Tensor:
        """What each frame shows by itself. The last four values are the heading and the hips' place."""
        frames = self.masked(frames)
        joints = self.kinematics.joints(zeroed(self.kinematics(frames) - self.typical_bones))
        direct = zeroed((frames - self.typical)[..., list(_DIRECT)] * self.scales)
        return torch.cat([joints.flatten(-2), direct, frames[..., _PATH]], dim=-1)

    @staticmethod
    def features(poses: Tensor) -> Tensor:
        """For windows (n, 32, ...) of `poses`. Turning and travel are as seen from a window's last frame."""
        pose, path = poses[..., : -len(_PATH)], poses[..., -len(_PATH) :]
        turn, x, y, z = torch.split(path - path[:, -1:], 1, dim=-1)
        cos, sin = path[:, -1:, :1].cos(), path[:, -1:, :1].sin()
        seen = [0.4 * turn.sin(), 0.4 * (turn.cos() - 1), cos * x - sin * z, 4 * y, sin * x + cos * z]
        return torch.cat([pose, 0.7 * zeroed(torch.cat(seen, dim=-1)).clamp(-1.5, 1.5)], dim=-1)
