"""A recording that was interrupted goes on in parts: run.mcap, run.2.mcap, run.3.mcap."""

import re
from pathlib import Path


def part_path(first: Path, number: int) -> Path:
    return first if number == 1 else first.with_name(f"{first.stem}.{number}{first.suffix}")


def namesakes(path: Path) -> list[Path]:
    """The files beside this one that are named like parts of the same recording, in order."""
    stem = re.sub(r"\.\d+$", "", path.stem)
    pattern = re.compile(rf"{re.escape(stem)}(?:\.\d+)*(?:{re.escape(path.suffix)})?")
    try:
        found = [each for each in path.parent.iterdir() if pattern.fullmatch(each.name) and each != path]
    except OSError:
        return []
    return sorted(found, key=lambda each: (len(each.name), each.name))
