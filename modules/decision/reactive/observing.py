"""The fixed first layers of a network: kinematics and masks, in PyTorch, so that they end up in the graph."""

import torch
from torch import Tensor, nn

from .channels import AT_EASE, AXES, CHANNELS, COLUMNS, HEADING, PARTS, STANCE

_PLACING = PARTS.index("left_hand")
"""The parts before this one place a joint."""
_BONES = (0.52, 0.0, 0.09, 0.15, 0.15, 0.28, 0.28, 0.25, 0.25)
"""Their lengths on a typical body, in metres."""
_CHAINS = ((0, 2), (0,), (0, 3), (0, 3, 5), (0, 3, 5, 7), (0, 4), (0, 4, 6), (0, 4, 6, 8))
"""The parts that lead from the hips to the head, the neck, and each shoulder, elbow and wrist."""
_HIDDEN = ("head_", "hand_", "forearm_pitch", "eye_")
_SCALES = {"hips_slope": 0.3, "thigh": 0.45, "shin": 0.55, "head_": 0.1, "eye_": 0.3, "hand_": 0.03}
_DIRECT = [
    index
    for index, name in enumerate(COLUMNS)
    if any(part in name for part in (*_HIDDEN, "hips_slope", "thigh", "shin"))
]
"""The columns that a network takes as they are, since the joints of the upper body do not show them."""
_HIPS = [COLUMNS.index(name) for name in STANCE[:3]]


class Kinematics(nn.Module):
    """From channels (..., 35) to the bones of the upper body (..., 9, 3), as seen from its hips."""

    axes: Tensor
    tree: Tensor
    crosses: Tensor
    optional: Tensor
    eye: Tensor

    def __init__(self) -> None:
        super().__init__()
        axes, eye = torch.tensor(AXES[:_PLACING], dtype=torch.float32), torch.eye(3)
        twists = axes.abs()
        shares = torch.stack([1 - twists, twists])
        shares[1, 0] = 0  # The heading.
        cross = torch.linalg.cross(eye[:, None], eye[None]).transpose(1, 2).reshape(3, 9)
        optional = twists > 0
        optional[:2] = optional[-2:, 2] = True
        optional[5:7, 0] = False
        tree = torch.tensor([[part in chain for part in range(_PLACING)] for chain in _CHAINS])
        self.shares: Tensor
        for name, value in {
            "axes": axes[..., None] * torch.tensor(_BONES)[:, None, None],
            "shares": shares,
            "crosses": cross,
            "optional": optional,
            "tree": tree.float(),
            "eye": eye,
        }.items():
            self.register_buffer(name, value, persistent=False)

    def forward(self, channels: Tensor) -> Tensor:
        """A bone is NaN if it is unseen. An unknown twist or trunk counts as straight."""
        angles = channels[..., : 3 * _PLACING].unflatten(-1, (1, _PLACING, 3))
        vectors = torch.where(angles.isnan() & self.optional, 0.0, angles) * self.shares
        sizes = ((vectors * vectors).sum(-1, keepdim=True) + 1e-8).sqrt()
        cross = ((vectors / sizes) @ self.crosses).unflatten(-1, (3, 3))
        sizes = sizes[..., None]
        swings, twists = (self.eye + sizes.sin() * cross + (1 - sizes.cos()) * (cross @ cross)).unbind(-4)
        pelvis, thorax, upper, forearms = (swings @ twists).split([1, 1, 5, 2], dim=-3)
        thorax = pelvis @ thorax
        upper = thorax @ upper
        turns = torch.cat([pelvis, thorax, upper, upper[..., 3:, :, :] @ forearms], dim=-3)
        bones: Tensor = (turns @ self.axes).squeeze(-1)
        return bones

    def joints(self, bones: Tensor) -> Tensor:
        """(..., 8, 3)."""
        return self.tree @ bones


class Observer(nn.Module):
    """Turns frames into features on the scale of metres, which are 0 for what is typical or unseen."""

    known: Tensor
    typical: Tensor
    typical_bones: Tensor
    scales: Tensor

    def __init__(self, frames: Tensor) -> None:
        """`frames` (n, columns) are what it will be trained on."""
        super().__init__()
        self.kinematics = Kinematics()
        seen = frames.isfinite()
        at_ease = torch.cat([torch.tensor(AT_EASE, dtype=torch.float32), torch.zeros(len(STANCE))])
        scales = [next((v for k, v in _SCALES.items() if k in COLUMNS[index]), 0.03) for index in _DIRECT]
        self.register_buffer("known", seen.float().mean(0) > 0.02)
        self.register_buffer("typical", torch.where(self.known, frames.nanmean(0), at_ease))
        self.register_buffer("typical_bones", self.kinematics(frames).nanmean(0))
        self.register_buffer("scales", torch.tensor(scales))
        self.typical[HEADING] = 0

    @property
    def channels(self) -> list[str]:
        return [name for name, known in zip(CHANNELS, self.known, strict=False) if known]

    def masked(self, frames: Tensor) -> Tensor:
        """Without the columns that the data lacked, whose weights have learned nothing."""
        return torch.where(self.known, frames, torch.nan)

    def poses(self, frames: Tensor) -> Tensor:
        """(..., features), of each frame by itself. The last four are the heading and the hips' place."""
        frames = self.masked(frames)
        bones = zeroed(self.kinematics(frames) - self.typical_bones)
        direct = zeroed((frames - self.typical)[..., _DIRECT] * self.scales)
        return torch.cat(
            [self.kinematics.joints(bones).flatten(-2), direct, frames[..., [HEADING, *_HIPS]]], -1
        )

    @staticmethod
    def in_hindsight(poses: Tensor) -> Tensor:
        """A window of `poses` (n, 32, features), with its turning and travel as seen from its last frame."""
        pose, path = poses[..., :-4], poses[..., -4:]
        turn, x, y, z = (path - path[:, -1:]).split(1, dim=-1)
        cos, sin = path[:, -1:, :1].cos(), path[:, -1:, :1].sin()
        seen = [0.4 * turn.sin(), 0.4 * (turn.cos() - 1), cos * x - sin * z, 4 * y, sin * x + cos * z]
        return torch.cat([pose, 0.7 * zeroed(torch.cat(seen, dim=-1)).clamp(-1.5, 1.5)], dim=-1)

    def groups(self) -> Tensor:
        """(3, features): what a tracker may lose at once. The legs, the left arm and the right arm."""
        joints = (
            "head",
            "neck",
            *(f"{side}_{j}" for side in ("left", "right") for j in ("top", "arm", "arm")),
        )
        names = [*(name for name in joints for _ in "xyz"), *(COLUMNS[index] for index in _DIRECT)]
        names += ["turn", "turn", *STANCE[:3]]
        arms = [(f"{side}_arm", f"{side}_hand", f"{side}_forearm") for side in ("left", "right")]
        words = [("hips", "thigh", "shin"), *arms]
        return torch.tensor(
            [[any(word in name for word in group) for name in names] for group in words]
        ).float()


def zeroed(values: Tensor) -> Tensor:
    return torch.where(values.isnan(), 0.0, values)
