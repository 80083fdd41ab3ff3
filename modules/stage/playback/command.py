"""`kinesync play`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from kinesync import KinesyncError
from kinesync.cli import Action


def play(parser: ArgumentParser) -> Action:
    """Play a recording on the stage."""
    parser.add_argument("recording", type=Path, metavar="RECORDING")

    def action(options: Namespace) -> None:
        raise KinesyncError("recordings cannot be played yet.", options.recording)

    return action
