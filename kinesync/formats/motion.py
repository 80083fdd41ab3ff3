"""Reading and writing a motion in whichever format a file has."""

import logging
import re
from pathlib import Path

from ..body import Motion
from ..errors import KinesyncError, suggest
from .bvh import read_bvh, write_bvh
from .files import LARGEST_DATA, replacing, require_file
from .gaze_log import is_gaze_log
from .motion_csv import read_motion_csv, write_motion_csv
from .options import ReadOptions
from .proportions import inhuman_size
from .text import encoding_of, read_head

VIDEO_SUFFIXES = (".mp4", ".mov", ".avi", ".mkv", ".webm", ".m4v")
MOTION_SUFFIXES = (".csv", ".bvh", ".mcap", *VIDEO_SUFFIXES)

_WRITERS = {".csv": write_motion_csv, ".bvh": write_bvh}

_VIDEO_SIGNATURE = rb"(?s)\0...ftyp|RIFF....AVI |\x1a\x45\xdf\xa3"
_OTHER_FORMATS = {
    rb"(?s).P.*\0": "a C3D file, which holds markers and no skeleton. Solve a skeleton and export it as BVH",
    rb"Kaydara FBX|; FBX": "an FBX file. Export it as BVH, as Blender can",
    rb"glTF": "a glTF file. Export its animation as BVH, as Blender can",
    rb"PK\x03\x04|\xd0\xcf\x11\xe0": "a workbook or an archive. Save the sheet as CSV, or unpack it",
    rb"\x1f\x8b": "a compressed file. Unpack it",
}

_log = logging.getLogger(__name__)


def read_motion(path: Path | str, options: ReadOptions | None = None, *, keep_clock: bool = False) -> Motion:
    """The motion in a motion CSV, a BVH file, a recording or a video: in metres, Y up, from time 0.

    With `keep_clock`, a table keeps its own times, and a recording's body has those that `export` gives it.
    """
    path, options = Path(path), options or ReadOptions()
    require_file(path, LARGEST_DATA)
    try:
        if (kind := _format_of(path)) != "video":
            _refuse(options, ("mirrored", "upper_body"), "anything but a video", path)
        match kind:
            case ".bvh":
                motion = read_bvh(path, options)
            case ".mcap":
                motion = _read_recording(path, options)
            case "video":
                motion = _read_video(path, options)
            case _ if is_gaze_log(path):
                cause = "this is a gaze log, which holds no body. Use a motion file here."
                raise KinesyncError(f"{cause} `kinesync convert` makes a gaze CSV of the log alone.", path)
            case _:
                motion = read_motion_csv(path, options)
    except OSError as error:
        raise KinesyncError(f"cannot be read: {error.strerror}.", path) from None
    if options.unit and (size := inhuman_size(motion.positions)):
        _log.warning(
            "%s: with this 'unit' the body is %.3g times an adult's size. Correct it, or leave it out.",
            path,
            size,
        )
    return motion if keep_clock else _starting_at(0.0, motion)


def write_motion(motion: Motion, path: Path | str, *, overwrite: bool = False) -> None:
    """Write motion CSV or BVH, as the suffix says."""
    path = Path(path)
    require_motion_suffix(path)
    with (
        replacing(path, overwrite=overwrite) as scratch,
        scratch.open("w", encoding="utf-8", newline="") as file,
    ):
        try:
            _WRITERS[path.suffix.lower()](motion, file)
        except KinesyncError as error:
            raise KinesyncError(error.cause, path) from None


def require_motion_suffix(path: Path) -> None:
    """Refuse an output path that names no format we write."""
    if path.suffix.lower() not in _WRITERS:
        raise KinesyncError(f"its ending names no format to write. {suggest(path.suffix, _WRITERS)}", path)


def _format_of(path: Path) -> str:
    """Content that is unmistakable outranks the suffix, since files get misnamed."""
    head, suffix = read_head(path), path.suffix.lower()
    if head.startswith(b"\x89MCAP") or suffix == ".mcap":
        return ".mcap"
    if re.match(_VIDEO_SIGNATURE, head):
        return "video"
    text = head.decode(encoding_of(head), errors="replace")
    if not text.strip():
        raise KinesyncError("this file is empty. Export it again.", path)
    if re.match(r"\s*HIERARCHY\s+ROOT\b", text, re.IGNORECASE):
        return ".bvh"
    if suffix in VIDEO_SUFFIXES:
        return "video"
    if "\0" in text or text.startswith("; FBX"):
        known = (what for signature, what in _OTHER_FORMATS.items() if re.match(signature, head))
        what = next(known, "not a motion file. Use motion CSV, BVH, a recording (.mcap) or a video")
        raise KinesyncError(f"this is {what}.", path)
    return suffix


def _starting_at(time: float, motion: Motion) -> Motion:
    return Motion(motion.times - motion.times[0] + time, motion.positions, motion.articulation)


def _read_recording(path: Path, options: ReadOptions) -> Motion:
    from .recording import read_body  # Only a recording needs MCAP and protobuf.

    _refuse(options, ("unit", "up", "floor", "joints"), "a recording", path)
    return read_body(path, options.body)


def _read_video(path: Path, options: ReadOptions) -> Motion:
    from .video import read_video  # Only a video needs a progress bar.

    _refuse(options, ("unit", "up", "floor", "joints", "body"), "a video", path)
    return read_video(path, options)


def _refuse(options: ReadOptions, names: tuple[str, ...], kind: str, path: Path) -> None:
    for name in names:
        if getattr(options, name) != ReadOptions.model_fields[name].default:
            raise KinesyncError(f"'{name}' does not apply to {kind}. Leave it out.", path)
