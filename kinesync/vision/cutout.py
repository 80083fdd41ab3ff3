"""Cuts a person out of their pictures, and tells how large the cut-out is in the room."""

import math

import cv2
import numpy as np
from numpy.typing import NDArray

from ..body.joints import Array, Joint
from ..messages import Cutout
from .filters import share
from .footing import FEET
from .network import Picture
from .placement import ANKLE_HEIGHT
from .pose import Mask
from .reading import Reading

_LONGEST_SIDE = 640
"""Pixels of the picture that is cut. A larger one is shrunk first."""
_QUALITY = 70
_CLEAR, _SOLID = 0.35, 0.85
"""The likelihoods between which an edge fades in. They lie high, so that little background clings."""
_OPACITIES = 15
"""WebP keeps opacity without loss, so every further step costs bytes."""
_EDGE_TIME = 0.1
_STEADY_TIMES = (1.0, 0.3, 0.3)
"""Seconds over which the scale, the floor's row and the body's column are averaged."""
_HIPS = [Joint.LEFT_HIP, Joint.RIGHT_HIP]


class Cutter:
    """For one person, before a camera that keeps still."""

    def __init__(self) -> None:
        self._time = -math.inf
        self._likelihood: NDArray[np.float32] | None = None
        self._gauge: Array | None = None

    def cut(
        self, picture: Picture, mask: Mask, reading: Reading, positions: Array, time: float
    ) -> Cutout | None:
        """`positions` are the person's joints in the room. None if the mask holds nobody."""
        elapsed, self._time = max(time - self._time, 0.0), time
        zoom = min(_LONGEST_SIDE / max(picture.shape), 1.0)
        size = max(round(picture.shape[1] * zoom), 1), max(round(picture.shape[0] * zoom), 1)
        likelihood = self._steadied(mask.region.paste(mask.likelihood, size, zoom), elapsed)
        opacity = _opacity(likelihood, reading.pixels[reading.in_picture] * zoom)
        left, top, width, height = cv2.boundingRect(opacity)
        if not width:
            return None
        crop = np.s_[top : top + height, left : left + width]
        colours = cv2.resize(picture, size, interpolation=cv2.INTER_AREA)[crop][..., ::-1]
        # No trace of the room may stay under the clear pixels.
        layers = np.dstack([colours * (opacity[crop] > 0)[..., None], opacity[crop]])
        image = cv2.imencode(".webp", layers, [cv2.IMWRITE_WEBP_QUALITY, _QUALITY])[1].tobytes()
        gauge = self._measured(reading, positions, (top + height) / zoom, elapsed)
        scale, floor, middle = zoom * gauge
        return Cutout(
            image=image,
            width=width / scale,
            height=height / scale,
            bottom=(floor - top - height) / scale,
            offset=(left + width / 2 - middle) / scale,
        )

    def _steadied(self, likelihood: NDArray[np.float32], elapsed: float) -> NDArray[np.float32]:
        """The last mask counts only where the model is unsure, so a moving limb leaves no trail."""
        if self._likelihood is not None:
            doubt = 4 * likelihood * (1 - likelihood) * np.float32(1 - share(elapsed, _EDGE_TIME))
            likelihood = likelihood + doubt * (self._likelihood - likelihood)
        self._likelihood = likelihood
        return likelihood

    def _measured(self, reading: Reading, positions: Array, lowest_row: float, elapsed: float) -> Array:
        """Pixels a metre, the row of the floor under the person, and the column of their middle."""
        scale = reading.scale if self._gauge is None else self._gauge[0]
        if reading.in_picture[FEET].all() and np.isfinite(positions[FEET]).all():
            floor = lowest_row + (np.nanmin(positions[:, 1]) - ANKLE_HEIGHT) * scale
            middle = reading.pixels[FEET, 0].mean()  # Or the feet would slide as the hips sway.
        else:
            floor = reading.pixels[Joint.NECK, 1] + positions[Joint.NECK, 1] * scale
            middle = reading.pixels[_HIPS, 0].mean()
        gauge = np.array([reading.scale, floor, middle])
        if self._gauge is not None:
            gauge = self._gauge + np.array([share(elapsed, each) for each in _STEADY_TIMES]) * (
                gauge - self._gauge
            )
        self._gauge = gauge
        return gauge


def _opacity(likelihood: NDArray[np.float32], joints: Array) -> NDArray[np.uint8]:
    """Only of the patches that hold a joint, since the others are furniture or other people."""
    fading = ((likelihood - _CLEAR) / (_SOLID - _CLEAR)).clip(0, 1)
    opacity = np.asarray(np.rint(fading * _OPACITIES) * (255 // _OPACITIES), np.uint8)
    count, patches = cv2.connectedComponents(opacity)
    rows, columns = np.minimum(joints[:, ::-1].astype(int), np.subtract(opacity.shape, 1)).T
    opacity[~np.isin(np.arange(count), patches[rows, columns]).take(np.asarray(patches, np.int32))] = 0
    return opacity
