"""`kinesync study`."""

from argparse import ArgumentParser
from collections.abc import Callable

from kinesync.cli import Action

_ACTIONS: dict[str, Callable[[ArgumentParser], Action]] = {}


def study(parser: ArgumentParser) -> Action:
    """Plan a user study, run its visits, and get its results."""
    actions = parser.add_subparsers(title="actions", metavar="ACTION", required=True)
    for name, command in _ACTIONS.items():
        summary = (command.__doc__ or "").partition("\n")[0]
        subparser = actions.add_parser(name, help=summary, description=command.__doc__)
        subparser.set_defaults(chosen=command(subparser))
    return lambda options: options.chosen(options)
