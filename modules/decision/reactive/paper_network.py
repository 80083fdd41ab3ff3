"""The architecture of the paper."""

import torch
from torch import Tensor, nn

from .channels import FRAMES, HEADING, LATENT
from .kinematics import zeroed
from .network import ANGLES, Batch, Network, Recipe, perceptron, sampled


class PaperNetwork(Network):
    """That of Gunawardhana et al.: two blocks of convolution and batch norm over the angles, and the ELBO.

    The paper leaves kernels, strides and the decoder open. Both terms of the loss are summed, since
    a mean error beside a summed divergence leaves the latent unused.
    """

    recipe = Recipe(epochs=50, rate=1e-3, weight_decay=5e-4)
    headings: Tensor

    _HIDDEN = 128
    _DEVIATION = 0.05
    """Radians: that of the likelihood."""
    _DROPOUT = 0.5
    """Our addition. Without it a few minutes of data are learned by heart, and the latent goes unused."""

    def __init__(self, frames: Tensor) -> None:
        super().__init__(frames)
        hidden = self._HIDDEN
        self.register_buffer("headings", torch.arange(ANGLES) == HEADING, persistent=False)
        self.condition = nn.Sequential(
            *(nn.Conv1d(ANGLES, hidden, 4, stride=2, padding=1), nn.BatchNorm1d(hidden), nn.ReLU()),
            *(nn.Conv1d(hidden, hidden, 4, stride=2, padding=1), nn.BatchNorm1d(hidden), nn.ReLU()),
            *(nn.Flatten(), nn.Dropout(self._DROPOUT), nn.Linear(hidden * FRAMES // 4, hidden), nn.ReLU()),
        )
        self.encoder = perceptron(hidden + ANGLES, hidden, 2 * LATENT)
        self.decoder = perceptron(hidden + LATENT, hidden, ANGLES)

    def poses(self, frames: Tensor) -> Tensor:
        return (self.observer.masked(frames) - self.observer.typical)[..., :ANGLES]

    def answer(self, windows: Tensor, latent: Tensor) -> Tensor:
        return self._decoded(self._condition(windows), latent)

    def loss(self, batch: Batch) -> Tensor:
        condition = self._condition(batch.windows)
        real = zeroed(batch.channels - self.observer.typical[:ANGLES]) * self.answered
        latent, divergence = sampled(self.encoder(torch.cat([condition, real], dim=1)))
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
