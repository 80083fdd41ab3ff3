"""`kinesync keys`."""

import logging
from argparse import ArgumentParser, Namespace

from ..bus.directory import running
from ..bus.keys import make_keys
from ..errors import KinesyncError
from ..formats.files import is_same_file, require_not_input
from ..scenarios import scenarios
from ..wiring.draft import Draft, find_wiring
from . import Action, add_force

_log = logging.getLogger(__name__)


def keys(parser: ArgumentParser) -> Action:
    """Make the key file that encrypts and authenticates a wiring's links between machines."""
    parser.add_argument("wiring", nargs="?", metavar="WIRING", default="platform.yaml", help="a wiring file")
    add_force(parser)

    def action(options: Namespace) -> None:
        wiring = find_wiring(options.wiring)
        if wiring in scenarios().values():
            raise KinesyncError(
                f"a built-in scenario runs on one machine. Copy it: kinesync init {wiring.stem} DIR"
            )
        path = Draft(wiring).keys
        require_not_input(path, [wiring])
        if (is_replacing := path.exists()) and not options.force:
            raise KinesyncError(
                "already exists. Copy it to the other machines, or add --force for a new key.", path
            )
        make_keys(path, overwrite=True)
        print(f"Made {path}. Copy it to each machine along with the wiring, and show it to nobody else.")
        if any(layout.keys and is_same_file(layout.keys, path) for layout in running()):
            _log.warning("A run here began with the old keys. No command can reach it until you restart it.")
        elif is_replacing:
            _log.warning("Machines and runs that have the old keys cannot be reached with these.")

    return action
