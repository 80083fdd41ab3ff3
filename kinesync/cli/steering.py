"""`kinesync set`."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..bus.directory import directory_of
from ..bus.monitor import Monitor
from ..errors import KinesyncError
from ..formats.yaml_document import parse_value
from ..wiring.draft import require_name
from . import Action
from .live import add_running_wiring, find_running


def set_setting(parser: ArgumentParser) -> Action:
    """Change a live setting of a running module. `kinesync modules` marks them."""
    parser.add_argument("assignment", metavar="MODULE.SETTING=VALUE")
    add_running_wiring(parser)

    def action(options: Namespace) -> None:
        target, equals, text = options.assignment.partition("=")
        written, dot, setting = target.partition(".")
        if not (equals and dot):
            example = f"decision.{options.assignment}" if equals else "decision.role=student"
            raise KinesyncError(f"write MODULE.SETTING=VALUE, as in {example}.")
        directory = directory_of(find_running(options.wiring))
        module = require_name(written, directory.layout.members, "module")
        with Monitor(directory) as monitor:
            taken = monitor.change(module, setting, json.dumps(parse_value(text), default=str), Path.cwd())
        value = json.loads(taken)
        print(f"{module}.{setting} is now {value if isinstance(value, str) else taken}.")

    return action
