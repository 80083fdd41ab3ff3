"""Pictures from OpenCV, which every source goes through."""

import os

import cv2
import numpy as np
from cv2.typing import MatLike

from ..formats.images import jpeg_sides
from .network import Picture

LONGEST_SIDE = 4096
"""Pixels of a JPEG. A few bytes can claim a picture of gigabytes."""


def silence_opencv() -> None:
    """What goes wrong gets a message of ours. Whoever wants OpenCV's own sets these variables."""
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    if "OPENCV_LOG_LEVEL" not in os.environ:
        # OpenCV 4 has this at its top level.
        getattr(cv2.utils, "logging", cv2).setLogLevel(0)


def from_opencv(blue_first: MatLike) -> Picture:
    return np.asarray(cv2.cvtColor(blue_first, cv2.COLOR_BGR2RGB), np.uint8)


def flipped(picture: Picture) -> Picture:
    """As a mirror shows it."""
    return np.asarray(cv2.flip(picture, 1), np.uint8)


def decode_jpeg(jpeg: bytes) -> Picture | None:
    """None if it is damaged or too large."""
    if not 0 < max(jpeg_sides(jpeg) or (0, 0)) <= LONGEST_SIDE:
        return None
    decoded = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
    return None if decoded is None else from_opencv(decoded)
