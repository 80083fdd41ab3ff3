"""`kinesync stand-in`."""

import importlib
import itertools
import math
import time
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import closing, suppress
from pathlib import Path

import numpy as np

from kinesync import KinesyncError
from kinesync.cli import Action
from kinesync.cli.convert import add_file_options, read_options
from kinesync.cli.values import seconds
from kinesync.formats import read_motion

from .stand_in import StandIn, Take

PROTOCOLS = ("optitrack", "xsens", "dtrack", "vmc", "lsl")
"""Each is a package here, whose module `stand_in` has a class `Sender`."""

_USUAL_STEP = 1 / 30
_PATIENCE = 1.0
"""Seconds for which sending may fail, as when a buffer is full."""


def stand_in(parser: ArgumentParser) -> Action:
    """Play a motion file as a tracker would send it, to rehearse a wiring with no studio."""
    protocols = parser.add_subparsers(title="protocols", metavar="PROTOCOL", required=True)
    for name in PROTOCOLS:
        sender: type[StandIn] = importlib.import_module(f"{__package__}.{name}.stand_in").Sender
        summary = (sender.__doc__ or "").partition("\n")[0]
        subparser = protocols.add_parser(name, help=summary, description=sender.__doc__)
        subparser.set_defaults(sender=sender)
        subparser.add_argument("motion", type=Path, metavar="MOTION", help="any motion file")
        subparser.add_argument("--once", action="store_true", help="stop at the end, instead of looping")
        subparser.add_argument("--duration", type=seconds, metavar="SECONDS", help="default: until Ctrl-C")
        if sender.port:
            subparser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
            subparser.add_argument("--port", type=port, default=sender.port, help="default: %(default)s")
        sender.add_arguments(subparser)
        add_file_options(subparser)
    return _play


def port(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) < 65536):
        raise ArgumentTypeError(f"'{text}' is not a port from 1 to 65535")
    return int(text)


def _play(options: Namespace) -> None:
    motion = read_motion(options.motion, read_options(options))
    try:
        take = Take(motion)
    except KinesyncError as error:
        raise KinesyncError(error.cause, options.motion) from None
    times = motion.times - motion.times[0]
    lap = motion.duration + (float(np.median(np.diff(times))) if len(times) > 1 else _USUAL_STEP)
    sender: StandIn = options.sender(take, options)
    with closing(sender), suppress(KeyboardInterrupt):
        print(f"{sender.description}. Ctrl-C stops.", flush=True)
        began, last_sent = time.perf_counter(), 0.0
        for count in range(len(times)) if options.once else itertools.count():
            laps, frame = divmod(count, len(times))
            if (due := laps * lap + float(times[frame])) > (options.duration or math.inf):
                break
            while (early := began + due - time.perf_counter()) > 0:
                sender.wait(early)
            sender.send(frame, due)
            if not sender.failure:
                last_sent = due
            elif due - last_sent > _PATIENCE:
                break
    if sender.failure:
        raise KinesyncError(f"{sender.failure} Check --host and the network.")
