"""Runs a model on a square cut from a picture."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

import cv2
import numpy as np
from ai_edge_litert.interpreter import Interpreter
from numpy.typing import NDArray

from ..body.joints import Array
from .chatter import without_lines

Picture: TypeAlias = NDArray[np.uint8]
"""(height, width, 3), RGB."""


@dataclass(frozen=True)
class Region:
    """A turned square of a picture, in pixels with y down."""

    x: float
    y: float
    side: float
    angle: float = 0.0
    """Radians clockwise from the picture's up to the square's."""

    @classmethod
    def around(cls, picture: Picture) -> "Region":
        height, width = picture.shape[:2]
        return cls(width / 2, height / 2, max(width, height))

    @property
    def axes(self) -> Array:
        """Rows for the square's right and down, as unit vectors in the picture."""
        cosine, sine = math.cos(self.angle), math.sin(self.angle)
        return np.array([[cosine, sine], [-sine, cosine]])

    def to_picture(self, points: Array) -> Array:
        """From (..., 2), 0 to 1 across the square, to pixels."""
        pixels: Array = (points - 0.5) * self.side @ self.axes + (self.x, self.y)
        return pixels

    def cut(self, picture: Picture, size: int) -> Picture:
        """Black where it lies beyond the picture."""
        # Linear sampling skips pixels once it shrinks by over half, and the result would flicker.
        shrink = 1
        while self.side / shrink > 2 * size and min(picture.shape[:2]) > 1:
            picture, shrink = np.asarray(cv2.pyrDown(picture), np.uint8), 2 * shrink
        first_pixel = self.to_picture(np.full(2, 0.5 / size)) - 0.5
        to_source = np.column_stack((self.axes.T * self.side / size, first_pixel)) / shrink
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return np.asarray(cv2.warpAffine(picture, to_source, (size, size), flags=flags), np.uint8)

    def paste(self, square: NDArray[np.float32], size: tuple[int, int], zoom: float) -> NDArray[np.float32]:
        """Undoes `cut`, onto a blank of `size` (width, height), which is `zoom` times the picture's."""
        first_pixel = self.to_picture(np.full(2, 0.5 / len(square))) * zoom - 0.5
        to_picture = np.column_stack((self.axes.T * self.side * zoom / len(square), first_pixel))
        return np.asarray(cv2.warpAffine(square, to_picture, size), np.float32)


class Network:
    def __init__(self, model: bytes, *, darkest: float = 0.0) -> None:
        """The model takes colours from `darkest` to 1."""
        with without_lines(b"INFO: "):  # LiteRT has no switch for these.
            self._interpreter = Interpreter(model_content=model, num_threads=1)
            self._interpreter.allocate_tensors()
        [about] = self._interpreter.get_input_details()
        self._input, self._darkest = about["index"], darkest
        self._outputs = [each["index"] for each in self._interpreter.get_output_details()]
        self.size = int(about["shape"][1])

    def run(self, picture: Picture, region: Region, outputs: Sequence[int]) -> list[Array]:
        """The chosen outputs, each flat."""
        colours = region.cut(picture, self.size)[None] * np.float32((1 - self._darkest) / 255)
        self._interpreter.set_tensor(self._input, colours + np.float32(self._darkest))
        self._interpreter.invoke()
        return [self._interpreter.get_tensor(self._outputs[n]).ravel().astype(float) for n in outputs]


@dataclass(frozen=True, eq=False)
class Detection:
    logit: float
    centre: Array
    size: float
    points: Array
    """(key points, 2). Like the box's centre and size, in pixels of the picture."""


class Detector:
    """A BlazeFace-style detector. `grids` gives each grid's cells a side, and its anchors a cell."""

    def __init__(self, model: bytes, grids: Sequence[tuple[int, int]]) -> None:
        self._network = Network(model, darkest=-1.0)
        self._anchors = np.concatenate(
            [(np.indices((n, n))[::-1].reshape(2, -1).T.repeat(each, axis=0) + 0.5) / n for n, each in grids]
        )

    def find(self, picture: Picture, region: Region | None = None) -> list[Detection]:
        """What is likelier there than not, the likeliest first."""
        region = region or Region.around(picture)
        offsets, logits = self._network.run(picture, region, (0, 1))
        likely = np.flatnonzero(logits > 0)
        found: list[Detection] = []
        for anchor in likely[np.argsort(-logits[likely])]:
            centre, size, *points = offsets.reshape(len(logits), -1, 2)[anchor] / self._network.size
            pixels = region.to_picture(np.array([centre, *points]) + self._anchors[anchor])
            if all(math.dist(pixels[0], other.centre) > other.size / 2 for other in found):
                found.append(Detection(logits[anchor], pixels[0], size.max() * region.side, pixels[1:]))
        return found
