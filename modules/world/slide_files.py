"""Finds a talk's images, and checks them as far as can be done without decoding."""

import re
import struct
import zlib
from pathlib import Path

from kinesync import KinesyncError
from kinesync.formats.files import require_file

_IMAGES = (".jpg", ".jpeg", ".jfif", ".png", ".webp")
_PRESENTATIONS = (".pdf", ".ppt", ".pptx", ".pps", ".ppsx", ".odp", ".key")
_LARGEST = 6_000_000
"""Bytes, since a slide travels as one message."""
_LONGEST_SIDE = 8192
_EXPORT = (
    "Export the slides as PNG or JPEG images into a folder, and name that folder: with File > Export in "
    "PowerPoint or Keynote, or from a PDF with: pdftoppm -png -scale-to 1920 talk.pdf FOLDER/slide"
)
_SHRINK = "Export it 1920 pixels wide, or as a JPEG."
_JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}


def find_slides(folder: Path) -> list[Path]:
    """In the order that a person would put them: Slide2 before Slide10."""
    if folder.suffix.lower() in _PRESENTATIONS and folder.exists():
        raise KinesyncError(f"a presentation cannot be shown as it is. {_EXPORT}", folder)
    try:
        paths = [path for path in folder.iterdir() if _is_slide(path)]
    except OSError as error:
        raise KinesyncError(f"{error.strerror}. Name a folder of JPEG, PNG or WebP images.", folder) from None
    if not paths:
        raise KinesyncError(f"holds no JPEG, PNG or WebP image. {_EXPORT}", folder)
    return sorted(paths, key=lambda path: (_natural_order(path.stem), path.name))


def read_slide(path: Path) -> bytes:
    require_file(path)
    if (size := path.stat().st_size) > _LARGEST:
        raise KinesyncError(
            f"{size / 1e6:.1f} MB is over the limit of {_LARGEST / 1e6:.0f} MB. {_SHRINK}", path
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


def _is_slide(path: Path) -> bool:
    return path.suffix.lower() in _IMAGES and not path.name.startswith(".") and not path.is_dir()


def _natural_order(name: str) -> list[str | int]:
    return [
        int(part) if index % 2 else part for index, part in enumerate(re.split(r"(\d+)", name.casefold()))
    ]


def _sides(image: bytes) -> tuple[int, ...] | None:
    """In pixels. None if the file is of another kind or cut short."""
    if image.startswith(b"\x89PNG\r\n\x1a\n"):
        return _png_sides(image)
    if image.startswith(b"\xff\xd8"):
        return _jpeg_sides(image)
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


def _jpeg_sides(image: bytes) -> tuple[int, ...] | None:
    at = 2
    while image[at : at + 1] == b"\xff":
        marker, length, height, width = struct.unpack_from(">xBHxHH", image, at)
        if marker in _JPEG_FRAMES:
            return (width, height) if image.rfind(b"\xff\xd9") > at else None
        at += 1 if marker == 0xFF else 2 + length
    return None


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
