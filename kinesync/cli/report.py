"""`kinesync report`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..extras import require_extra
from ..formats.files import require_file, require_not_input, require_writable
from . import Action, add_force


def report(parser: ArgumentParser) -> Action:
    """Draw a recording as one self-contained HTML page."""
    parser.add_argument("recording", type=Path, metavar="RECORDING", help="a file made with --record")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="OUT.html")
    add_force(parser)
    return _report


def _report(options: Namespace) -> None:
    require_extra("results", "A report")
    require_file(options.recording)
    require_not_input(options.output, [options.recording])
    require_writable(options.output, overwrite=options.force)
