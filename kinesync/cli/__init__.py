"""The `kinesync` command.

A command is a function that takes its `ArgumentParser`, adds arguments, and returns what to call with them.
The first line of its docstring is its help. Packages add theirs under the entry point `kinesync.commands`.
"""

import argparse
import io
import logging
import os
import sys
from collections.abc import Callable, Sequence
from importlib.metadata import EntryPoint, entry_points
from typing import TypeAlias

from .. import __version__
from ..errors import KinesyncError, suggest

Action: TypeAlias = Callable[[argparse.Namespace], None]

_BUILT_IN = {
    "run": "running:run",
    "simulate": "running:simulate",
    "check": "wirings:check",
    "init": "wirings:init",
    "modules": "wirings:modules",
    "status": "status:status",
    "echo": "echo:echo",
    "set": "steering:set_setting",
    "doctor": "doctor:doctor",
    "keys": "keys:keys",
    "export": "export:export",
    "convert": "convert:convert",
    "report": "report:report",
    "sweep": "sweep:sweep",
}


def main(arguments: Sequence[str] | None = None) -> int:
    logging.basicConfig(format="%(message)s")
    logging.getLogger("kinesync").setLevel(logging.INFO)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A pipe on Windows cannot take every character.
    try:
        options = _parse(list(sys.argv[1:] if arguments is None else arguments))
        options.action(options)
        sys.stdout.flush()
    except KinesyncError as error:
        print(f"kinesync: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0


def _parse(arguments: list[str]) -> argparse.Namespace:
    commands = {name: EntryPoint(name, f"{__name__}.{place}", "") for name, place in _BUILT_IN.items()}
    commands |= {point.name: point for point in entry_points(group="kinesync.commands")}
    if arguments and not arguments[0].startswith("-"):
        name = arguments[0]
        if name not in commands:
            raise KinesyncError(f"there is no command '{name}'. {suggest(name, commands)}")
        commands = {name: commands[name]}  # The others' imports would only slow it down.

    parser = argparse.ArgumentParser("kinesync", description="Virtual agents that move with people.")
    parser.add_argument("--version", action="version", version=f"kinesync {__version__}")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, point in commands.items():
        command = point.load()
        summary = (command.__doc__ or "").partition("\n")[0]
        subparser = subparsers.add_parser(name, help=summary, description=command.__doc__)
        subparser.set_defaults(action=command(subparser))
    return parser.parse_args(arguments or ["--help"])


def add_force(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--force", action="store_true", help="replace output that already exists")
