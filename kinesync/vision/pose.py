"""Finds one person's landmarks in picture after picture, with Google's BlazePose."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ..body.joints import Array
from .models import POSE_DETECTOR, POSE_LANDMARKS, load_model
from .network import Detection, Detector, Network, Picture, Region
from .pruning import pruned

LANDMARKS = 33

_GRIDS = ((28, 2), (14, 2), (7, 6))
_OUTPUTS = (0, 1, 4)
"""Points, presence and metres. The mask and the heat map, left out, would take a quarter of the time."""
_MASK = 2
_MARGIN = 2.5
"""The side that the network was trained on, in distances from the hips to the point above the head."""
_STALE = 0.12
"""The share of its side by which a square may miss the body before a second look pays."""
_REACH, _SPEED = 0.2, 0.6
"""How far the same person may be from where they were: in sides of their square, and more each second."""
_GROWTH = 1.6
"""The factor by which their size may differ."""


@dataclass(frozen=True, eq=False)
class Mask:
    likelihood: NDArray[np.float32]
    """That each pixel of the square is the person's."""
    region: Region


@dataclass(frozen=True, eq=False)
class Landmarks:
    """BlazePose's 33 points, along the picture's right, its down, and away from the camera."""

    pixels: Array
    """(33, 2)."""
    metres: Array
    """(33, 3), from between the hips."""
    visibility: Array
    """(33,), from 0 to 1."""
    region: Region
    """The square in which to look for this person next."""
    mask: Mask | None = None


class PoseFinder:
    """Looks only where its person last was, so that a second person elsewhere changes nothing."""

    def __init__(self, models: Path | None = None) -> None:
        self._detector = Detector(load_model(POSE_DETECTOR, models), _GRIDS)
        self._model = load_model(POSE_LANDMARKS, models)
        self._network = Network(pruned(self._model, _OUTPUTS))
        self.masks = False
        """Whether to give each person's mask too, which takes longer."""

    @cached_property
    def _masking_network(self) -> Network:
        return Network(pruned(self._model, (*_OUTPUTS, _MASK)))

    def find(self, picture: Picture) -> Landmarks | None:
        """The most prominent person."""
        regions = sorted(map(_region_of, self._detector.find(picture)), key=lambda each: -each.side)
        return next(filter(None, (self._look(picture, region) for region in regions[:2])), None)

    def follow(self, picture: Picture, last: Region, elapsed: float) -> Iterator[Landmarks]:
        """Those who could be the person who was in `last`, `elapsed` seconds ago. Each costs a look."""
        if (found := self._look(picture, last)) and _could_be(found.region, last, elapsed):
            yield found
        regions = [
            each for each in map(_region_of, self._detector.find(picture)) if _could_be(each, last, elapsed)
        ]
        regions.sort(key=lambda each: _apart(each, last))
        yield from filter(None, (self._look(picture, region) for region in regions[:2]))

    def _look(self, picture: Picture, region: Region) -> Landmarks | None:
        found = self._measure(picture, region)
        if (
            found
            and _apart(found.region, region) + abs(math.log(found.region.side / region.side)) / 2 > _STALE
        ):
            return self._measure(picture, found.region)
        return found

    def _measure(self, picture: Picture, region: Region) -> Landmarks | None:
        network = self._masking_network if self.masks else self._network
        points, presence, metres, *logits = network.run(picture, region, range(len(_OUTPUTS) + self.masks))
        if presence[0] < 0.5:
            return None
        points, metres = points.reshape(-1, 5), metres.reshape(-1, 3)[:LANDMARKS]
        pixels = region.to_picture(points[:, :2] / self._network.size)
        metres[:, :2] = metres[:, :2] @ region.axes
        visibility, square = _logistic(points[:LANDMARKS, 3]), _square(*pixels[LANDMARKS : LANDMARKS + 2])
        mask = (
            Mask(_logistic(logits[0]).astype(np.float32).reshape(network.size, -1), region)
            if logits
            else None
        )
        return Landmarks(pixels[:LANDMARKS], metres, visibility, square, mask)


def _logistic(logits: Array) -> Array:
    """Written so that it cannot overflow."""
    likelihoods: Array = (1 + np.tanh(logits / 2)) / 2
    return likelihoods


def _region_of(detection: Detection) -> Region:
    return _square(*detection.points[:2])


def _square(hips: Array, above: Array) -> Region:
    right, down = (above - hips).tolist()
    side = max(_MARGIN * math.hypot(right, down), 1.0)
    return Region(float(hips[0]), float(hips[1]), side, math.atan2(right, -down))


def _apart(region: Region, other: Region) -> float:
    return math.hypot(region.x - other.x, region.y - other.y) / other.side


def _could_be(region: Region, last: Region, elapsed: float) -> bool:
    return (
        _apart(region, last) < _REACH + _SPEED * elapsed and 1 / _GROWTH < region.side / last.side < _GROWTH
    )
