"""The default architecture."""

import numpy as np
import torch
from torch import Tensor, nn

from .channels import FRAMES, LATENT
from .kinematics import CHAINS, zeroed
from .network import ANGLES, Batch, Network, Recipe, perceptron, sampled
from .observing import FEATURES, LIMBS, TYPICAL_SIZE

_ELBOWS = [index for index, joint in enumerate(CHAINS) if joint.endswith("elbow")]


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
    """The first two are deviations, as shares of a feature's typical size."""
    _LOST = (0.2, 0.03, 0.03)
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
            nn.Linear(hidden, ANGLES),
        )
        self.encoder = perceptron(2 * ANGLES + 3 * len(CHAINS), manner, 2 * LATENT)
        self.decoder = perceptron(ANGLES + LATENT, manner, ANGLES)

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
        latent, divergence = sampled(self.encoder(missed))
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
            lost = (torch.rand(len(features), 1, 3) < torch.tensor(self._LOST)).float()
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
        error = distances.mean() + (levers * misturned.abs().sum(1)).mean() / self.answered.sum()
        return error, misplaced, misturned


def _spans(count: int) -> Tensor:
    """(count, 32): weights that average a window over overlapping spans, which are shortest at its end."""
    centres = (FRAMES - 1) * np.linspace(0, 1, count) ** 1.6
    weights = np.array([np.interp(np.arange(FRAMES)[::-1], centres, peak) for peak in np.eye(count)])
    return torch.tensor(weights / weights.sum(axis=1, keepdims=True), dtype=torch.float32)
