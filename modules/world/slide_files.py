"""Finds a talk's images."""

import re
from pathlib import Path

from kinesync import KinesyncError

_IMAGES = (".jpg", ".jpeg", ".jfif", ".png", ".webp")
_PRESENTATIONS = (".pdf", ".ppt", ".pptx", ".pps", ".ppsx", ".odp", ".key")
_EXPORT = (
    "Export the slides as PNG or JPEG images into a folder, and name that folder: with File > Export in "
    "PowerPoint or Keynote, or from a PDF with: pdftoppm -png -scale-to 1920 talk.pdf FOLDER/slide"
)


def find_slides(folder: Path) -> list[Path]:
    """In the order that a person would put them: Slide2 before Slide10."""
    if folder.suffix.lower() in _PRESENTATIONS and folder.exists():
        raise KinesyncError(f"a presentation cannot be shown as it is. {_EXPORT}", folder)
    try:
        paths = [path for path in folder.iterdir() if _is_slide(path)]
    except OSError as error:
        raise KinesyncError(f"{error.strerror}. Name a folder of JPEG, PNG or WebP images.", folder) from None
    if not paths:
        within = next((path.parent for path in sorted(folder.glob("*/*")) if _is_slide(path)), None)
        mend = f"Did you mean '{within}'?" if within else _EXPORT
        raise KinesyncError(f"holds no JPEG, PNG or WebP image. {mend}", folder)
    return sorted(paths, key=lambda path: (_natural_order(path.stem), path.name))


def _is_slide(path: Path) -> bool:
    return path.suffix.lower() in _IMAGES and not path.name.startswith(".") and not path.is_dir()


def _natural_order(name: str) -> list[str | int]:
    return [
        int(part) if index % 2 else part for index, part in enumerate(re.split(r"(\d+)", name.casefold()))
    ]
