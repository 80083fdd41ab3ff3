"""`kinesync synchrony`."""

import json
from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from pathlib import Path

from kinesync.cli import Action
from kinesync.formats import read_motion
from kinesync.synchrony import measure


def synchrony(parser: ArgumentParser) -> Action:
    """Measure how closely two bodies move together, against chance."""
    parser.add_argument("a", type=Path, metavar="A")
    parser.add_argument("b", type=Path, metavar="B")
    parser.add_argument("--json", action="store_true", help="print JSON")

    def action(options: Namespace) -> None:
        result = measure(read_motion(options.a), read_motion(options.b))
        print(json.dumps(asdict(result)) if options.json else result)

    return action
