"""`kinesync sweep`."""

import logging
import signal
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from ..extras import require_extra
from ..wiring.draft import find_wiring
from . import Action
from .values import seconds, whole_number
from .wirings import add_wiring_arguments

_log = logging.getLogger(__name__)


def sweep(parser: ArgumentParser) -> Action:
    """Simulate a wiring over a grid of settings and seeds, for one table and heat maps."""
    add_wiring_arguments(parser)
    add = parser.add_argument
    add(
        "--vary",
        action="append",
        default=[],
        metavar="MODULE.SETTING=VALUES",
        help="a,b,c or FIRST:LAST:STEP, of a setting or a parameter; repeatable",
    )
    add("--seeds", type=_count, default=1, metavar="N", help="seeds 0 to N - 1 for each combination")
    add("--duration", type=seconds, metavar="SECONDS", help="of each run; default: as in simulate")
    add("-o", "--output", type=Path, required=True, metavar="DIR", help="the same command resumes in it")
    add("--measure", action="append", default=[], metavar="NAME", help="an outcome to map; repeatable")
    place = parser.add_mutually_exclusive_group().add_argument
    place("--workers", type=_count, metavar="N", help="runs at a time; default: one for each core")
    place("--scheduler", metavar="ADDRESS", help="run on this Dask cluster, as in tcp://10.0.0.5:8786")
    add(
        "--time-limit",
        type=seconds,
        metavar="SECONDS",
        help="real time after which a run has failed; default: 600, or ten times --duration if that is more",
    )
    add("--retry-failed", action="store_true", help="run again what failed before")
    add("--force", action="store_true", help="discard the sweep that is in DIR, and start afresh")
    return _action


def _count(text: str) -> int:
    if not (text.isdecimal() and whole_number(text)):
        raise ArgumentTypeError(f"'{text}' is not a whole number from 1 up")
    return int(text)


def _action(options: Namespace) -> None:
    if options.scheduler:
        require_extra("cluster", "a sweep on a cluster")
    require_extra("results", "a sweep")
    from ..sweep.conduct import conduct
    from ..sweep.design import Design
    from ..sweep.grid import Grid
    from ..sweep.store import PAGE, TABLE

    design = Design(
        wiring=find_wiring(options.wiring),
        grid=Grid.parse(options.vary, options.seeds),
        assignments=tuple(options.assignments),
        partner=options.partner,
        replays=tuple(options.replays),
        duration=options.duration,
    )
    for number in (signal.SIGINT, signal.SIGTERM):  # A script's background jobs start deaf to SIGINT.
        signal.signal(number, signal.default_int_handler)
    try:
        results = conduct(
            design,
            options.output,
            measures=options.measure,
            workers=options.workers,
            scheduler=options.scheduler,
            time_limit=options.time_limit or max(600, 10 * (options.duration or 0)),
            retry_failed=options.retry_failed,
            afresh=options.force,
        )
    except KeyboardInterrupt:
        _log.warning("Interrupted. The same command%s goes on from here.", " less --force" * options.force)
        raise
    errors = [result.error for result in results.values() if result.error]
    print(f"Wrote {options.output / TABLE} and {options.output / PAGE}.")
    if errors:
        _log.warning("%d of %d runs failed. The first: %s", len(errors), len(results), errors[0])
        _log.warning("The table has each reason. Add --retry-failed to run them again.")
    if len(errors) == len(results):
        sys.exit(1)
