"""What a person should do to be seen better."""

from __future__ import annotations

import numpy as np

from ..body.joints import Joint
from ..messages import CameraStatus
from .network import Picture
from .reading import Reading

_DARK = 45
"""Of 255: what the brightest tenth of a picture must reach."""
_EDGE = 0.15
"""Of the picture's width."""
_SMALLEST = 0.35
"""Of the picture's height, from head to foot along the body."""
_SEEN = 0.5

_SIDES = [
    [Joint.HEAD, Joint.NECK, Joint.LEFT_HIP, Joint.LEFT_KNEE, Joint.LEFT_FOOT],
    [Joint.HEAD, Joint.NECK, Joint.RIGHT_HIP, Joint.RIGHT_KNEE, Joint.RIGHT_FOOT],
]


def advise(picture: Picture, reading: Reading | None, *, wants_legs: bool) -> CameraStatus.Advice:
    """The most pressing advice. `reading` is None if nobody was found."""
    dark = np.percentile(picture[::16, ::16].max(axis=2), 90) < _DARK
    if reading is None:
        return CameraStatus.ADVICE_MORE_LIGHT if dark else CameraStatus.ADVICE_STEP_IN
    (width, height), pixels, feet = reading.size, reading.pixels, [Joint.LEFT_FOOT, Joint.RIGHT_FOOT]
    crown = pixels[Joint.HEAD] + (pixels[Joint.HEAD] - pixels[Joint.NECK]) / 2
    length = np.linalg.norm(np.diff(pixels[_SIDES], axis=1), axis=2).sum(axis=1).max()
    if not _EDGE < pixels[Joint.TORSO, 0] / width < 1 - _EDGE:
        return CameraStatus.ADVICE_MOVE_TO_MIDDLE
    if wants_legs and not (reading.in_picture[feet].all() and reading.visibility[feet].max() > _SEEN):
        return CameraStatus.ADVICE_SHOW_FEET
    if crown[1] < 0:
        return CameraStatus.ADVICE_SHOW_HEAD
    if length < _SMALLEST * height:
        return CameraStatus.ADVICE_COME_CLOSER
    return CameraStatus.ADVICE_MORE_LIGHT if dark else CameraStatus.ADVICE_UNSPECIFIED
