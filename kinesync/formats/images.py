"""Users' images, checked as far as can be done without decoding them."""

import struct
import zlib
from pathlib import Path

from ..errors import KinesyncError
from .files import require_file

LARGEST_IMAGE = 6_000_000
"""Bytes, since an image travels in one message."""

_LONGEST_SIDE = 8192
_SHRINK = "Export it 1920 pixels wide, or as a JPEG."
_JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}


def read_image(path: Path) -> bytes:
    require_file(path)
    if (size := path.stat().st_size) > LARGEST_IMAGE:
        raise KinesyncError(
            f"{size / 1e6:.1f} MB is over the limit of {LARGEST_IMAGE / 1e6:.0f} MB. {_SHRINK}", path
        )
    image = path.read_bytes()
    try:
        sides = _sides(image)
    except struct.error:
        sides = None
    if not sides or not min(sides):
        raise KinesyncError("this is not a JPEG, PNG or WebP image, or it is damaged. Export it again.", path)
    if max(sides) > _LONGEST_SIDE:
        raise KinesyncError(
            f"a side of {max(sides)} pixels is over the limit of {_LONGEST_SIDE}. {_SHRINK}", path
        )
    return image


def jpeg_sides(jpeg: bytes) -> tuple[int, int] | None:
    """As its header states them."""
    at = 2 if jpeg.startswith(b"\xff\xd8") else len(jpeg)
    while at + 9 <= len(jpeg) and jpeg[at] == 0xFF:
        marker, length, height, width = struct.unpack_from(">xBHxHH", jpeg, at)
        if marker in _JPEG_FRAMES:
            return width, height
        if not 0xC4 <= marker < 0xFF or 0xD0 <= marker <= 0xDA:
            break  # These have no place before the header, and a decoder would step over them differently.
        at += 2 + length
    return None


def _sides(image: bytes) -> tuple[int, ...] | None:
    """In pixels. None if the file is of another kind or cut short."""
    if image.startswith(b"\x89PNG\r\n\x1a\n"):
        return _png_sides(image)
    if image.startswith(b"\xff\xd8"):
        return jpeg_sides(image) if b"\xff\xd9" in image[len(image) // 2 :] else None
    if image.startswith(b"RIFF") and image[8:12] == b"WEBP":
        return _webp_sides(image)
    return None


def _png_sides(image: bytes) -> tuple[int, ...] | None:
    at, kind = 8, b""
    while kind != b"IEND":
        length, kind = struct.unpack_from(">I4s", image, at)
        end = at + 8 + length
        if struct.unpack_from(">I", image, end) != (zlib.crc32(image[at + 4 : end]),):
            return None
        at = end + 4
    return struct.unpack_from(">II", image, 16)


def _webp_sides(image: bytes) -> tuple[int, ...] | None:
    length, kind = struct.unpack_from("<I4x4s", image, 4)
    if len(image) < 8 + length:
        return None
    match kind:
        case b"VP8 ":
            return tuple(side & 0x3FFF for side in struct.unpack_from("<HH", image, 26))
        case b"VP8L":
            (bits,) = struct.unpack_from("<I", image, 21)
            return 1 + (bits & 0x3FFF), 1 + (bits >> 14 & 0x3FFF)
        case b"VP8X":
            return tuple(1 + int.from_bytes(side, "little") for side in struct.unpack_from("3s3s", image, 24))
    return None
