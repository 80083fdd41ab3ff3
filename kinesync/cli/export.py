"""`kinesync export`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..errors import KinesyncError
from ..formats.recording import Recording
from ..formats.tables import export_tables
from . import Action, add_force


def export(parser: ArgumentParser) -> Action:
    """Write a recording as CSV tables, one per module and message type."""
    parser.add_argument("recording", type=Path, metavar="RECORDING", help="a file made with --record")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="DIR")
    add_force(parser)

    def action(options: Namespace) -> None:
        paths = export_tables(Recording(options.recording), options.output, overwrite=options.force)
        if not paths:
            raise KinesyncError("this recording holds no messages.", options.recording)
        print(*paths, sep="\n")

    return action
