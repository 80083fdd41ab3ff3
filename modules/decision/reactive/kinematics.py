"""Forward kinematics in PyTorch: for the loss, and for the first layers of the exported graph."""

import torch
from torch import Tensor, nn

from .channels import AXES, CHANNELS, PARTS

CHAINS = {
    "head": (0, 2),
    "neck": (0,),
    "left_shoulder": (0, 3),
    "left_elbow": (0, 3, 5),
    "left_hand": (0, 3, 5, 7),
    "right_shoulder": (0, 4),
    "right_elbow": (0, 4, 6),
    "right_hand": (0, 4, 6, 8),
}
"""The `PARTS` that lead from the hips to each joint."""

_PLACING = PARTS.index("left_hand")
"""The parts before this one place a joint."""
_BONES = (0.52, 0.0, 0.09, 0.15, 0.15, 0.28, 0.28, 0.25, 0.25)
"""Their lengths on a typical body, in metres."""
_OPTIONAL = ("pelvis", "thorax", "head_yaw", "clavicle_pitch", "forearm_pitch", "forearm_roll")
"""Where these are unknown they count as 0, so that the bones beyond them are still known."""


class Kinematics(nn.Module):
    """From channels (..., 35) to the bones of the upper body (..., 9, 3), as seen from its hips."""

    shares: Tensor
    optional: Tensor
    rodrigues: Tensor
    bones: Tensor
    tree: Tensor

    def __init__(self) -> None:
        super().__init__()
        axes, eye = torch.tensor(AXES[:_PLACING], dtype=torch.float32), torch.eye(3)
        shares = torch.stack([1 - axes.abs(), axes.abs()])  # Of each angle in the swing, and in the twist.
        shares[1, 0] = 0  # The pelvis's twist is the heading.
        optional = [any(word in name for word in _OPTIONAL) for name in CHANNELS[: 3 * _PLACING]]
        cross = torch.linalg.cross(eye[:, None], eye[None]).transpose(1, 2).reshape(3, 9)
        tree = torch.tensor([[float(part in chain) for chain in CHAINS.values()] for part in range(_PLACING)])
        constants = {
            "shares": shares,
            "optional": torch.tensor(optional).reshape(-1, 3),
            # Rodrigues' formula is linear in cos, sin times the axis, and 1 - cos times the axis squared.
            "rodrigues": torch.cat([eye.reshape(1, 9), cross, torch.eye(9)]),
            "bones": axes * torch.tensor(_BONES)[:, None],
            "tree": torch.kron(tree, eye),
        }
        for name, value in constants.items():
            self.register_buffer(name, value, persistent=False)

    def forward(self, channels: Tensor) -> Tensor:
        """A bone is NaN if it is unseen."""
        angles = torch.unflatten(channels[..., : 3 * _PLACING], -1, (1, _PLACING, 3))
        vectors = torch.where(angles.isnan() & self.optional, 0.0, angles) * self.shares
        # Clamped, since the exporter would take a tiny addend for 0 and drop it.
        sizes = (vectors * vectors).sum(-1, keepdim=True).clamp(min=1e-8).sqrt()
        axes, cos = vectors / sizes, sizes.cos()
        squares = (((1 - cos) * axes)[..., None] * axes[..., None, :]).flatten(-2)
        turns = torch.cat([cos, sizes.sin() * axes, squares], dim=-1) @ self.rodrigues
        swings, twists = torch.unflatten(turns, -1, (3, 3)).unbind(-4)
        pelvis, thorax, upper, forearms = torch.split(swings @ twists, [1, 1, 5, 2], dim=-3)
        thorax = pelvis @ thorax
        upper = thorax @ upper
        turns = torch.cat([pelvis, thorax, upper, upper[..., 3:, :, :] @ forearms], dim=-3)
        return (turns * self.bones[:, None]).sum(-1)

    def joints(self, bones: Tensor) -> Tensor:
        """(..., 8, 3), from bones that are all known."""
        return torch.unflatten(bones.flatten(-2) @ self.tree, -1, (-1, 3))

    def seen_joints(self, channels: Tensor) -> Tensor:
        """(..., 8, 3), with NaN for each joint that an unseen bone leads to."""
        bones = self(channels)
        return torch.where(self.joints(bones.isnan().float()) > 0, torch.nan, self.joints(zeroed(bones)))


def zeroed(values: Tensor) -> Tensor:
    return torch.where(values.isnan(), 0.0, values)
