"""The base of both architectures: a conditional variational autoencoder, whose encoder only trains it."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

import torch
from torch import Tensor, nn

from .channels import CHANNELS, HEADING
from .observing import Observer

ANGLES = len(CHANNELS)
_LEEWAY = 0.1
"""Radians."""


@dataclass(frozen=True)
class Recipe:
    """How an architecture is trained."""

    epochs: int
    rate: float
    weight_decay: float
    batch: int = 128
    augmented: bool = False
    """Whether windows come at other tempos, mirrored, and as a tracker without rotations gives them."""
    annealed: bool = False


@dataclass(frozen=True)
class Batch:
    windows: Tensor
    """(n, 32, features) of the partner, as `Network.poses` gives them."""
    channels: Tensor
    """(n, 35) of the one who answered, at the window's last frame."""
    joints: Tensor
    """(n, 8, 3), likewise."""


class Network(nn.Module, ABC):
    recipe: ClassVar[Recipe]
    answered: Tensor
    limits: Tensor

    def __init__(self, frames: Tensor) -> None:
        super().__init__()
        self.observer = Observer(frames)
        self.register_buffer("answered", self.observer.known[:ANGLES].float())
        self.answered[HEADING] = 0
        answered = frames[:, :ANGLES].isfinite() & self.answered.bool()
        angles = torch.where(answered, frames[:, :ANGLES], self.observer.typical[:ANGLES])
        self.register_buffer("limits", torch.stack([angles.amin(0) - _LEEWAY, angles.amax(0) + _LEEWAY]))

    def forward(self, partner: Tensor, latent: Tensor, stance: Tensor) -> Tensor:
        """What is exported. However strange the partner, it keeps to about the angles that it has seen."""
        windows = self.poses(torch.cat([partner, stance], dim=1).transpose(1, 2))
        return self.answer(windows, latent).clamp(self.limits[0], self.limits[1])

    @abstractmethod
    def poses(self, frames: Tensor) -> Tensor:
        """The part of the work that takes each frame by itself and learns nothing. Training does it once."""

    @abstractmethod
    def answer(self, windows: Tensor, latent: Tensor) -> Tensor: ...

    @abstractmethod
    def loss(self, batch: Batch) -> Tensor: ...

    @abstractmethod
    def optimiser(self) -> torch.optim.Optimizer: ...

    def _channels(self, departures: Tensor) -> Tensor:
        return self.observer.typical[:ANGLES] + departures * self.answered


def perceptron(inputs: int, hidden: int, outputs: int) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs, hidden), nn.GELU(), nn.Linear(hidden, outputs))


def sampled(posterior: Tensor) -> tuple[Tensor, Tensor]:
    """A latent drawn from the encoder's output, and that output's divergence from the prior, in nats."""
    mean, log_variance = posterior.chunk(2, dim=1)
    divergence = (mean.square() + log_variance.exp() - 1 - log_variance).sum(1).mean() / 2
    return mean + (log_variance / 2).exp() * torch.randn_like(mean), divergence
