"""`kinesync features`, `teach` and `recognize`."""

import csv
import logging
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

import numpy as np
from tqdm import tqdm

from kinesync.cli import Action, add_force
from kinesync.cli.convert import add_tracking_options, tracking_options
from kinesync.formats import read_motion
from kinesync.formats.files import replacing, require_not_input, require_writable, spreadsheet_text
from kinesync.scenarios import locate

from .features.catalogue import FEATURE_NAMES
from .features.extractor import feature_blocks
from .gestures.pack import BUILT_IN_PACK, load_pack, save_pack
from .gestures.takes import gather
from .gestures.windows import RECIPES
from .listings import EVENTS, LIKELIEST, REPETITIONS

_log = logging.getLogger("kinesync.recognize")


def features(parser: ArgumentParser) -> Action:
    """Write a motion file's 233 features, 30 times a second."""
    parser.add_argument("motion", type=Path, metavar="MOTION")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="OUT.csv")
    add_tracking_options(parser)
    add_force(parser)

    def action(options: Namespace) -> None:
        require_not_input(options.output, [options.motion])
        row_format = "%.6f" + ",%.6g" * len(FEATURE_NAMES) + "\n"
        motion = read_motion(options.motion, tracking_options(options))
        with (
            replacing(options.output, overwrite=options.force) as scratch,
            scratch.open("w", encoding="utf-8", newline="") as file,
            tqdm(total=round(motion.duration), unit="s", leave=False, disable=None) as progress,
        ):
            file.write(",".join(("time", *FEATURE_NAMES)) + "\n")
            for block in feature_blocks(motion):
                rows = np.column_stack((block.times, block.values)).tolist()
                file.write("".join(row_format % tuple(row) for row in rows).replace("nan", ""))
                progress.update(int(block.times[-1]) - progress.n)
        print(f"Wrote {options.output}.")

    return action


def teach(parser: ArgumentParser) -> Action:
    """Learn gestures from takes, and write a gesture pack.

    A take's label is its folder's name. A folder named `other` holds movements that are no gesture.
    """
    parser.add_argument("sources", type=Path, nargs="+", metavar="DIR", help="a folder of takes, or a pack")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="PACK")
    parser.add_argument("--add", action="store_true", help="keep the takes that PACK already has")
    parser.add_argument(
        "--remove", action="append", default=[], metavar="GESTURE", help="leave its takes out; repeatable"
    )
    for flag, meaning in (("--mirror", "counts too"), ("--no-mirror", "does not count")):
        about = f"this gesture's mirror image {meaning}; repeatable"
        parser.add_argument(flag, action="append", default=[], metavar="GESTURE", help=about)
    parser.add_argument("--method", choices=RECIPES, help="default: lda; pca is INGREDIBLE's")
    add_tracking_options(parser)
    add_force(parser)

    def action(options: Namespace) -> None:
        overwrite = options.force or options.add
        require_writable(options.output, overwrite=overwrite)
        kept = [options.output] if options.add and options.output.exists() else []
        material = gather([*kept, *options.sources], tracking_options(options))
        for name in options.remove:
            material.remove(name)
        for names, counts in ((options.mirror, True), (options.no_mirror, False)):
            material.mirror |= dict.fromkeys(map(material.spelling, names), counts)

        # Slow to import, so not before the takes are known to be good.
        from .gestures import report, teaching

        lesson = teaching.teach(material.takes, material.mirror, options.method or material.method)
        save_pack(lesson.pack, options.output, overwrite=overwrite)
        print(*report.describe(lesson), f"Wrote {options.output}.", sep="\n")

    return action


def recognize(parser: ArgumentParser) -> Action:
    """Name the gesture in each motion file, as CSV on standard output."""
    parser.add_argument("motions", type=Path, nargs="+", metavar="MOTION")
    parser.add_argument("--gestures", default="built-in", metavar="PACK", help="default: the built-in pack")
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument("--events", action="store_true", help="list each change of the live answer instead")
    instead.add_argument("--repetitions", action="store_true", help="list each repetition instead")
    add_tracking_options(parser)

    def action(options: Namespace) -> None:
        chosen = options.gestures if options.gestures == "built-in" else Path(options.gestures)
        pack = load_pack(locate(chosen, BUILT_IN_PACK))
        table = csv.writer(sys.stdout, lineterminator="\n")
        listing = EVENTS if options.events else REPETITIONS if options.repetitions else LIKELIEST
        table.writerow(("file", *listing.columns))
        for path in options.motions:
            motion = read_motion(path, tracking_options(options))
            if np.isnan(motion.positions).all():
                _log.warning("%s: nobody is in it.", path)
            table.writerows((spreadsheet_text(str(path)), *row) for row in listing.rows(motion, pack))

    return action
