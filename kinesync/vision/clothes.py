"""Tells a person from a passer-by, by the colours of their trunk."""

from itertools import product

import numpy as np

from ..body.joints import Array
from .filters import share
from .network import Picture

_TRUNK = [11, 12, 23, 24]
"""BlazePose's shoulders and hips."""
_SAMPLES = np.array(
    [
        np.outer((1 - down, down), (1 - across, across)).ravel()
        for down, across in product(np.linspace(0.1, 0.9, 12), np.linspace(0.15, 0.85, 6))
    ]
)
_FEWEST_SAMPLES = 12
_NOISE = 20
"""Of 255. Added to each colour, so that a dark one has no hue to speak of."""
_STEPS = np.array([0.25, 0.25, 0.7])
"""The palette's spacing in the logarithms of red to green, blue to green, and brightness to the picture's."""
_SHADES = np.arange(-6, 7)
_MEMORY = 3.0
"""Seconds."""
_ALIKE = 0.35
"""The share of their colours that two sights of one person have in common, at least."""


class Clothes:
    def __init__(self) -> None:
        self._known: Array | None = None

    def match(self, picture: Picture, pixels: Array) -> bool:
        """`pixels` are the landmarks. Too little of a trunk gets the benefit of the doubt."""
        seen = _colours(picture, pixels)
        return seen is None or self._known is None or np.minimum(seen, self._known).sum() > _ALIKE

    def learn(self, picture: Picture, pixels: Array, elapsed: float) -> None:
        if (seen := _colours(picture, pixels)) is not None:
            known = seen if self._known is None else self._known
            self._known = known + share(elapsed, _MEMORY) * (seen - known)


def _colours(picture: Picture, pixels: Array) -> Array | None:
    """The share of the trunk that has each colour of the palette."""
    points = _SAMPLES @ pixels[_TRUNK]
    columns, rows = points[((points >= 0) & (points < picture.shape[1::-1])).all(axis=1)].astype(int).T
    if len(rows) < _FEWEST_SAMPLES:
        return None
    logarithms = np.log(picture[rows, columns] + float(_NOISE))
    (red, green, blue), light = logarithms.T, np.log(picture[::16, ::16].mean() + _NOISE)
    colours = np.column_stack([red - green, blue - green, logarithms.mean(axis=1) - light]) / _STEPS
    nearness = np.exp(-np.square(colours.T[..., None] - _SHADES))
    reds, blues, lights = nearness / nearness.sum(axis=2, keepdims=True)
    shares: Array = (reds[:, :, None] * blues[:, None]).reshape(len(rows), -1).T @ lights / len(rows)
    return shares
