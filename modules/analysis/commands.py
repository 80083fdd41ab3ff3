"""`kinesync features`, `teach` and `recognize`."""

import csv
import sys
from argparse import ArgumentParser, Namespace
from collections import Counter
from itertools import groupby
from pathlib import Path

import numpy as np
from tqdm import tqdm

from kinesync.cli import Action, add_force
from kinesync.formats import read_motion
from kinesync.formats.files import replacing, require_writable, spreadsheet_text
from kinesync.scenarios import locate

from .features.catalogue import FEATURE_NAMES
from .features.extractor import feature_blocks
from .gestures.pack import BUILT_IN_PACK, load_pack, save_pack
from .gestures.recogniser import likeliest, recognise
from .gestures.takes import find_takes, read_take


def features(parser: ArgumentParser) -> Action:
    """Write a motion file's 233 features, 30 times a second."""
    parser.add_argument("motion", type=Path, metavar="MOTION")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="OUT.csv")
    add_force(parser)

    def action(options: Namespace) -> None:
        row_format = "%.6f" + ",%.6g" * len(FEATURE_NAMES) + "\n"
        motion = read_motion(options.motion)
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

    return action


def teach(parser: ArgumentParser) -> Action:
    """Learn gestures from takes, and write a gesture pack.

    A take's label is its folder's name. A folder named `other` holds movements that are no gesture.
    """
    parser.add_argument("folders", type=Path, nargs="+", metavar="DIR")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="PACK")
    add_force(parser)

    def action(options: Namespace) -> None:
        from .gestures import training

        require_writable(options.output, overwrite=options.force)
        paths = find_takes(options.folders)
        takes = [read_take(path) for path in tqdm(paths, unit="take", leave=False, disable=None)]
        save_pack(training.teach(takes), options.output, overwrite=options.force)
        for label, count in sorted(Counter(take.label for take in takes).items()):
            print(f"{label}: {count} take{'s' * (count != 1)}")
        print(f"Wrote {options.output}.")

    return action


def recognize(parser: ArgumentParser) -> Action:
    """Name the gesture in each motion file, as CSV on standard output."""
    parser.add_argument("motions", type=Path, nargs="+", metavar="MOTION")
    parser.add_argument("--gestures", default="built-in", metavar="PACK", help="default: the built-in pack")
    parser.add_argument("--events", action="store_true", help="list each change of the live answer instead")

    def action(options: Namespace) -> None:
        chosen = options.gestures if options.gestures == "built-in" else Path(options.gestures)
        pack = load_pack(locate(chosen, BUILT_IN_PACK))
        table = csv.writer(sys.stdout, lineterminator="\n")
        table.writerow(("file", "time", "gesture") if options.events else ("file", "gesture", "confidence"))
        for path in options.motions:
            motion, name = read_motion(path), spreadsheet_text(str(path))
            if options.events:
                for gesture, answers in groupby(recognise(motion, pack), lambda answer: answer.gesture):
                    table.writerow((name, f"{next(answers).time:.3f}", spreadsheet_text(gesture)))
            else:
                gesture, confidence = likeliest(motion, pack)
                table.writerow((name, spreadsheet_text(gesture), f"{confidence:.3f}"))

    return action
