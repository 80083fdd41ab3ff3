"""The two architectures. Each is a conditional variational autoencoder, whose encoder only trains it."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
import torch
from torch import Tensor, nn

from .channels import CHANNELS, FRAMES, HEADING, LATENT
from .kinematics import CHAINS, zeroed
from .observing import FEATURES, LIMBS, TYPICAL_SIZE, Observer

_ANGLES = len(CHANNELS)
_ELBOWS = [index for index, joint in enumerate(CHAINS) if joint.endswith("elbow")]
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
        self.register_buffer("answered", self.observer.known[:_ANGLES].float())
        self.answered[HEADING] = 0
        angles = torch.where(frames.isnan(), self.observer.typical, frames)[:, :_ANGLES]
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
        return self.observer.typical[:_ANGLES] + departures * self.answered


class KinematicNetwork(Network):
    """Ours. It sees joints and not angles, and is judged by where its own joints end up.

    The likeliest answer and the latent's departure from it have a decoder each. So the latent 0 gives the
    best guess, and the latent holds just what the partner leaves open.
    """

    recipe = Recipe(epochs=30, rate=3e-3, weight_decay=0.1, augmented=True, annealed=True)
    spans: Tensor
    limbs: Tensor

    _HIDDEN, _MANNER, _SPANS = 256, 96, 4
    _NOISE, _JITTER, _DROPOUT = 0.1, 0.3, 0.2
    _LOSSES = (0.2, 0.03, 0.03)
    """How often the legs and each arm are hidden."""
    _DIVERGENCE = 0.002
    """Metres of error that a nat in the latent must save."""

    def __init__(self, frames: Tensor) -> None:
        super().__init__(frames)
        limbs = [[float(any(word in name for word in limb)) for name in FEATURES] for limb in LIMBS]
        self.register_buffer("limbs", torch.tensor(limbs), persistent=False)
        self.register_buffer("spans", _spans(self._SPANS) / TYPICAL_SIZE, persistent=False)
        hidden, manner = self._HIDDEN, self._MANNER
        self.trunk = nn.Sequential(
            *(nn.Linear(self._SPANS * len(FEATURES), hidden), nn.GELU(), nn.Dropout(self._DROPOUT)),
            *(nn.Linear(hidden, hidden), nn.GELU(), nn.Dropout(self._DROPOUT)),
            nn.Linear(hidden, _ANGLES),
        )
        self.encoder = _perceptron(2 * _ANGLES + 3 * len(CHAINS), manner, 2 * LATENT)
        self.decoder = _perceptron(_ANGLES + LATENT, manner, _ANGLES)

    def poses(self, frames: Tensor) -> Tensor:
        return self.observer.poses(frames)

    def answer(self, windows: Tensor, latent: Tensor) -> Tensor:
        likeliest = self._likeliest(windows)
        return self._channels(likeliest + self._departure(likeliest, latent))

    def loss(self, batch: Batch) -> Tensor:
        likeliest = self._likeliest(batch.windows)
        error, misplaced, misturned = self._error(likeliest, batch)
        given = likeliest.detach()
        missed = torch.cat([given, misturned.detach(), misplaced.detach().flatten(1) / TYPICAL_SIZE], dim=1)
        latent, divergence = _sampled(self.encoder(missed))
        recalled, _, _ = self._error(given + self._departure(given, latent), batch)
        return error + recalled + self._DIVERGENCE * divergence

    def optimiser(self) -> torch.optim.Optimizer:
        recipe = self.recipe
        return torch.optim.AdamW(self.parameters(), recipe.rate, weight_decay=recipe.weight_decay, fused=True)

    def _likeliest(self, windows: Tensor) -> Tensor:
        features = self.spans @ self.observer.features(windows)
        if self.training:
            # The same offset throughout a window, as another body or another habit would give.
            features = features + self._NOISE * torch.randn_like(features[:, :1])
            features = features + self._JITTER * torch.randn_like(features)
            lost = (torch.rand(len(features), 1, 3) < torch.tensor(self._LOSSES)).float()
            features = features * (1 - lost @ self.limbs)
        departures: Tensor = 0.5 * self.trunk(features.flatten(1))
        return departures

    def _departure(self, likeliest: Tensor, latent: Tensor) -> Tensor:
        both = torch.stack([torch.cat([likeliest, each], dim=1) for each in (latent, 0 * latent)])
        moved, unmoved = self.decoder(both).unbind()
        departure: Tensor = moved - unmoved
        return departure

    def _error(self, departures: Tensor, batch: Batch) -> tuple[Tensor, Tensor, Tensor]:
        """In metres, and what each joint and channel is off by. What the data lacks counts for nothing."""
        kinematics, channels = self.observer.kinematics, self._channels(departures)
        misplaced = zeroed(kinematics.joints(kinematics(channels)) - batch.joints)
        misturned = zeroed(channels - batch.channels) * self.answered
        distances = (misplaced.square().sum(-1) + 1e-6).sqrt()
        # Angles count for little beside joints, and for all where there are no arms.
        levers = torch.where(batch.joints[:, _ELBOWS, 0].isnan().all(1), 1.5, 0.06)
        return (
            distances.mean() + (levers * misturned.abs().sum(1)).mean() / self.answered.sum(),
            misplaced,
            misturned,
        )


class PaperNetwork(Network):
    """That of Gunawardhana et al.: two blocks of convolution and batch norm over the angles, and the ELBO.

    The paper leaves kernels, strides and the decoder open. Both terms of the loss are summed, since
    a mean error beside a summed divergence leaves the latent unused.
    """

    recipe = Recipe(epochs=50, rate=1e-3, weight_decay=5e-4)
    headings: Tensor

    _HIDDEN = 128
    _DEVIATION = 0.1
    """Radians: that of the likelihood."""

    def __init__(self, frames: Tensor) -> None:
        super().__init__(frames)
        hidden = self._HIDDEN
        self.register_buffer("headings", torch.arange(_ANGLES) == HEADING, persistent=False)
        self.condition = nn.Sequential(
            *(nn.Conv1d(_ANGLES, hidden, 4, stride=2, padding=1), nn.BatchNorm1d(hidden), nn.ReLU()),
            *(nn.Conv1d(hidden, hidden, 4, stride=2, padding=1), nn.BatchNorm1d(hidden), nn.ReLU()),
            *(nn.Flatten(), nn.Linear(hidden * FRAMES // 4, hidden), nn.ReLU()),
        )
        self.encoder = _perceptron(hidden + _ANGLES, hidden, 2 * LATENT)
        self.decoder = _perceptron(hidden + LATENT, hidden, _ANGLES)

    def poses(self, frames: Tensor) -> Tensor:
        return (self.observer.masked(frames) - self.observer.typical)[..., :_ANGLES]

    def answer(self, windows: Tensor, latent: Tensor) -> Tensor:
        return self._decoded(self._condition(windows), latent)

    def loss(self, batch: Batch) -> Tensor:
        condition = self._condition(batch.windows)
        real = zeroed(batch.channels - self.observer.typical[:_ANGLES]) * self.answered
        latent, divergence = _sampled(self.encoder(torch.cat([condition, real], dim=1)))
        misturned = zeroed(self._decoded(condition, latent) - batch.channels) * self.answered
        return (misturned / self._DEVIATION).square().sum(1).mean() / 2 + divergence

    def optimiser(self) -> torch.optim.Optimizer:
        recipe = self.recipe
        return torch.optim.Adam(self.parameters(), recipe.rate, weight_decay=recipe.weight_decay, fused=True)

    def _condition(self, windows: Tensor) -> Tensor:
        turns = (windows - windows[:, -1:]).sin()
        condition: Tensor = self.condition(zeroed(torch.where(self.headings, turns, windows)).transpose(1, 2))
        return condition

    def _decoded(self, condition: Tensor, latent: Tensor) -> Tensor:
        return self._channels(self.decoder(torch.cat([condition, latent], dim=1)))


ARCHITECTURES: dict[str, type[Network]] = {"kinematic": KinematicNetwork, "paper": PaperNetwork}


def _perceptron(inputs: int, hidden: int, outputs: int) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs, hidden), nn.GELU(), nn.Linear(hidden, outputs))


def _sampled(posterior: Tensor) -> tuple[Tensor, Tensor]:
    """A latent drawn from the encoder's output, and that output's divergence from the prior, in nats."""
    mean, log_variance = posterior.chunk(2, dim=1)
    divergence = (mean.square() + log_variance.exp() - 1 - log_variance).sum(1).mean() / 2
    return mean + (log_variance / 2).exp() * torch.randn_like(mean), divergence


def _spans(count: int) -> Tensor:
    """(count, 32): weights that average a window over overlapping spans, which are shortest at its end."""
    centres = (FRAMES - 1) * np.linspace(0, 1, count) ** 1.6
    weights = np.array([np.interp(np.arange(FRAMES)[::-1], centres, peak) for peak in np.eye(count)])
    return torch.tensor(weights / weights.sum(axis=1, keepdims=True), dtype=torch.float32)
