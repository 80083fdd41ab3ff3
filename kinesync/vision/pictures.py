"""Pictures from OpenCV, which every source goes through."""

import os
import struct

import cv2
import numpy as np
from cv2.typing import MatLike

from .network import Picture

LONGEST_SIDE = 4096
"""Pixels of a JPEG. A few bytes can claim a picture of gigabytes."""

_FRAME_HEADERS = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}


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
    if not 0 < _longest_side(jpeg) <= LONGEST_SIDE:
        return None
    decoded = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
    return None if decoded is None else from_opencv(decoded)


def _longest_side(jpeg: bytes) -> int:
    """As its header states it, or 0 if it has none."""
    at = 2 if jpeg.startswith(b"\xff\xd8") else len(jpeg)
    while at + 9 <= len(jpeg) and jpeg[at] == 0xFF:
        marker, length, height, width = struct.unpack_from(">xBHxHH", jpeg, at)
        if marker in _FRAME_HEADERS:
            return int(max(height, width))
        if not 0xC4 <= marker < 0xFF or 0xD0 <= marker <= 0xDA:
            break  # These have no place before the header, and a decoder would step over them differently.
        at += 2 + length
    return 0
