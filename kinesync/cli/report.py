"""`kinesync report`."""

import math
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from ..errors import KinesyncError
from ..extras import require_extra
from ..formats.files import require_file, require_not_input, require_writable
from . import Action, add_force
from .values import seconds


def report(parser: ArgumentParser) -> Action:
    """Draw a recording as one self-contained HTML page.

    It shows coupling, who led, movements, synchrony against chance, tracking, delay, drops and gaze.
    """
    parser.add_argument(
        "recording", type=Path, metavar="RECORDING", help="a file made with --record, or a Varjo gaze log"
    )
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="OUT.html")
    parser.add_argument("--tables", type=Path, metavar="DIR", help="also write the page's data as CSV files")
    parser.add_argument("--begin", type=_moment, metavar="SECONDS", help="leave out what came before")
    parser.add_argument("--end", type=seconds, metavar="SECONDS", help="leave out what came after")
    for role in ("partner", "agent"):
        parser.add_argument(f"--{role}-body", metavar="NAME", help=f"the body to take for the {role}")
    parser.add_argument(
        "--head-radius", type=float, metavar="METRES", help="of the sphere that a look at a head must meet"
    )
    add_force(parser)
    return _report


def _moment(text: str) -> float:
    try:
        if 0 <= float(text) < math.inf:
            return float(text)
    except ValueError:
        pass
    raise ArgumentTypeError(f"'{text}' is not a number of seconds from 0 up")


def _report(options: Namespace) -> None:
    require_extra("results", "A report")
    from ..report.folder import OUTCOMES_FILE, write_tables
    from ..report.page import write_report
    from ..report.reading import read_findings

    source, page, folder = options.recording, options.output, options.tables
    require_file(source)
    require_not_input(page, [source])
    if page.suffix.lower() not in (".html", ".htm"):
        raise KinesyncError("a report is a web page. Name a file that ends in .html.", page)
    require_writable(page, overwrite=options.force)
    if folder:
        require_writable(folder / OUTCOMES_FILE, overwrite=options.force)

    findings = read_findings(
        source,
        begin=options.begin,
        end=options.end,
        partner=options.partner_body,
        agent=options.agent_body,
        head_radius=options.head_radius,
    )
    if folder:
        written = write_tables(findings, source, folder, overwrite=options.force)
        print(f"Wrote {len(written)} tables to {folder}")
    write_report(findings, source, page, overwrite=options.force)
    print(f"Wrote {page}")
