"""`kinesync status`."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from ..bus.directory import directory_of
from ..bus.monitor import Monitor
from ..bus.pulse import stalled_launchers
from ..v1.control_pb2 import Link, Status
from . import Action
from .live import add_running_wiring, as_dict, find_running

_PATIENCE = 2.0
_COUNTS = ("skipped", "lost", "malformed")


def status(parser: ArgumentParser) -> Action:
    """Show each running module's health, and each link's rate, delay and drops.

    The exit status is 1 if a module does not answer, or the launcher stands still.
    """
    add_running_wiring(parser)
    parser.add_argument("--json", action="store_true", help="print a list of Status messages")

    def action(options: Namespace) -> None:
        directory = directory_of(find_running(options.wiring))
        with Monitor(directory) as monitor:
            statuses = monitor.survey(patience=_PATIENCE)
        if options.json:
            print(json.dumps([as_dict(each) for each in statuses], indent=1))
        else:
            print(*_describe(statuses), sep="\n")
        stalled = stalled_launchers(directory)
        for complaint in stalled:
            print(f"launcher: {complaint}", file=sys.stderr)
        if stalled or not all(each.answering for each in statuses):
            sys.exit(1)

    return action


def _describe(statuses: list[Status]) -> Iterator[str]:
    yield from _table(
        ("module", "state", "pid", "cpu", "restarts", *_COUNTS), [_module_row(each) for each in statuses]
    )
    links = [_link_row(link, each.module) for each in statuses if each.answering for link in each.links]
    if links:
        yield ""
        yield from _table(("link", "state", "per s", "delay", "worst", *_COUNTS, "clock"), links)
    notes = [f"{each.module}: {note}" for each in statuses for note in (each.problem, each.page) if note]
    if notes:
        yield from ("", *notes)


def _module_row(module: Status) -> tuple[object, ...]:
    if not module.answering:
        return (module.module, "NO ANSWER")
    phase = "ended" if module.ended else "running" if module.started else "waiting"
    state = "PROBLEM" if module.problem else phase
    counts = (module.restarts, module.skipped, module.lost, module.malformed)
    return (module.module, state, module.process_id, f"{module.load:.0%}", *counts)


def _link_row(link: Link, reader: str) -> tuple[object, ...]:
    delays = [f"{delay * 1000:.1f} ms" if link.rate else "" for delay in (link.delay, link.worst_delay)]
    clock = (
        f"{link.clock_offset * 1000:+.1f} ± {link.clock_error * 1000:.1f} ms" if link.clock_error else "same"
    )
    state = "up" if link.connected else "ended" if link.ended else "DOWN"
    counts = (link.skipped, link.lost, link.malformed)
    return (f"{link.source} -> {reader}", state, f"{link.rate:.0f}", *delays, *counts, clock)


def _table(heads: tuple[str, ...], rows: list[tuple[object, ...]]) -> Iterator[str]:
    cells = [[*map(str, row), *[""] * (len(heads) - len(row))] for row in (heads, *rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for name, state, *figures in cells:
        aligned = map(str.rjust, figures, widths[2:])
        yield "  ".join([name.ljust(widths[0]), state.ljust(widths[1]), *aligned]).rstrip()
