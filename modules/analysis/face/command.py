"""`kinesync expression`."""

import math
from argparse import ArgumentParser, Namespace
from pathlib import Path

from tqdm import tqdm

from kinesync import KinesyncError
from kinesync.cli import Action, add_force
from kinesync.formats.files import require_not_input, require_writable

from .examples import read_examples
from .expression import save_model
from .sources import find_recordings


def expression(parser: ArgumentParser) -> Action:
    """Fit the valence and arousal of facial expressions to your own labelled recordings.

    Beside each NAME.mcap or video lies NAME.csv, with columns time (or start and end), valence and arousal.
    """
    parser.add_argument("sources", type=Path, nargs="+", metavar="RECORDING", help="or a folder of them")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="MODEL.json")
    about = "the ends of the rating scale; default: -1 1"
    parser.add_argument("--scale", type=float, nargs=2, default=(-1, 1), metavar=("LOW", "HIGH"), help=about)
    parser.add_argument("--models", type=Path, metavar="DIR", help="a folder of the face models, for videos")
    add_force(parser)

    def action(options: Namespace) -> None:
        low, high = options.scale
        if not 0 < high - low < math.inf:
            raise KinesyncError("--scale takes the lowest rating and then the highest, as in --scale 1 9.")
        require_writable(options.output, overwrite=options.force)
        found = find_recordings(options.sources)
        require_not_input(options.output, [*found, *(path.with_suffix(".csv") for path in found)])
        recordings = tqdm(found, unit="recording", leave=False, disable=None)
        examples = [each for path in recordings for each in read_examples(path, (low, high), options.models)]
        people = {example.person for example in examples}
        if len(people) < 2:
            raise KinesyncError(
                "these are all one person's, and a model is judged on people whom it has not seen. "
                "Add someone else's recording."
            )

        # Slow to import, so not before the examples are known to be good.
        from .fitting import fit, validate

        print(f"{len(examples):,} examples of {len(people)} people. On people left out of the fit:")
        print(*validate(examples).describe(), sep="\n")
        save_model(fit(examples), options.output, overwrite=options.force)
        print(f"Wrote {options.output}.")

    return action
