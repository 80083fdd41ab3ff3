"""`kinesync convert`."""

import argparse
from pathlib import Path

from pydantic import ValidationError

from ..body import Motion
from ..errors import KinesyncError
from ..formats import ReadOptions, read_motion, write_motion
from ..formats.files import require_not_input, require_writable
from ..formats.gaze import write_gaze_csv
from ..formats.gaze_log import is_gaze_log, read_gaze_log
from ..formats.motion import require_motion_suffix
from ..schema import explain
from . import Action, add_force


def convert(parser: argparse.ArgumentParser) -> Action:
    """Convert a motion file or a video to motion CSV or BVH, or join several one after another.

    A BVH file's joints, unit, up axis and floor are worked out, unless an option gives them.
    A Varjo gaze log becomes a gaze CSV.
    """
    parser.add_argument(
        "inputs",
        metavar="IN",
        type=Path,
        nargs="+",
        help="motion CSV, BVH, a recording (.mcap), a video or a gaze log",
    )
    parser.add_argument("output", metavar="OUT", type=Path, help="a .csv or .bvh file")
    add_file_options(parser)
    add_tracking_options(parser)
    add_force(parser)
    return _convert


def add_file_options(parser: argparse.ArgumentParser) -> None:
    """The flags that `read_options` reads, for a command that takes a motion file."""
    parser.add_argument("--unit", help="the file's unit of length: m, cm, mm, inch, or a number of metres")
    parser.add_argument(
        "--up", metavar="AXIS", help="the file's axis that points up: x, y, z, or as in --up=-y"
    )
    parser.add_argument("--floor", metavar="HEIGHT", help="the height of the file's floor, in its own unit")
    parser.add_argument(
        "--joint",
        metavar="JOINT=NAME",
        action="append",
        default=[],
        help="the file's name for a joint, as in left_hand=Wrist_L; repeatable",
    )
    parser.add_argument("--body", help="which body to take from a recording")


def add_tracking_options(parser: argparse.ArgumentParser) -> None:
    """The flags for `TrackingOptions`, for a command that reads videos."""
    group = parser.add_argument_group("for videos")
    group.add_argument("--models", type=Path, metavar="DIR", help="the pose models; default: fetched once")
    group.add_argument("--mirrored", action="store_true", help="the pictures are already mirrored")
    group.add_argument("--upper-body", action="store_true", help="leave out the legs even when they show")


def tracking_options(arguments: argparse.Namespace) -> ReadOptions:
    return ReadOptions(models=arguments.models, mirrored=arguments.mirrored, upper_body=arguments.upper_body)


def _convert(arguments: argparse.Namespace) -> None:
    options = read_options(arguments)
    require_motion_suffix(arguments.output)
    require_not_input(arguments.output, arguments.inputs)
    require_writable(arguments.output, overwrite=arguments.force)
    if log := next(filter(is_gaze_log, arguments.inputs), None):
        if len(arguments.inputs) > 1:
            raise KinesyncError("gaze logs cannot be joined. Give the log alone, one at a time.", log)
        _convert_gaze(log, arguments.output, options, arguments.force)
        return
    takes = [read_motion(path, options) for path in arguments.inputs]
    motion = takes[0] if len(takes) == 1 else Motion.joined(takes)
    write_motion(motion, arguments.output, overwrite=arguments.force)
    print(f"Wrote {motion.duration:.2f} s of motion to {arguments.output}")


def _convert_gaze(log: Path, output: Path, options: ReadOptions, overwrite: bool) -> None:
    if output.suffix.lower() != ".csv":
        raise KinesyncError(
            "this is a gaze log, which holds no body for BVH. Convert it to a .csv file.", log
        )
    for name in options.model_dump(exclude_defaults=True):
        raise KinesyncError(f"'{name}' does not apply to a gaze log. Leave it out.", log)
    track = read_gaze_log(log)
    write_gaze_csv(track, output, overwrite=overwrite)
    print(f"Wrote {track.times[-1]:.2f} s of gaze to {output}, {track.valid.mean():.1%} of its samples valid")


def read_options(arguments: argparse.Namespace) -> ReadOptions:
    joints = {}
    for pair in arguments.joint:
        joint, _, name = pair.partition("=")
        if not name:
            raise KinesyncError(f"--joint cannot be '{pair}'. Write JOINT=NAME, as in left_hand=Wrist_L.")
        joints[joint] = name.strip()
    given = {key: value for key, value in vars(arguments).items() if key in ReadOptions.model_fields}
    given["joints"] = joints
    try:
        return ReadOptions.model_validate(given)
    except ValidationError as error:
        raise KinesyncError(explain(error, ReadOptions, given).cause) from None
