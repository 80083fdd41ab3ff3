"""`kinesync echo`."""

import json
import logging
import math
import secrets
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Generator, Sequence
from contextlib import closing, suppress
from itertools import islice

import zmq

from ..bus.clock import Clock
from ..bus.directory import Directory, directory_of
from ..bus.inbox import Inbox
from ..bus.peer import Peer
from ..bus.subscription import RENEWAL, Subscription
from ..errors import KinesyncError
from ..messages import MESSAGE_TYPES, Message
from ..wiring.draft import require_name
from . import Action
from .live import add_running_wiring, as_dict, find_running
from .values import seconds, whole_number

_PATIENCE = 2.0

_log = logging.getLogger(__name__)


def echo(parser: ArgumentParser) -> Action:
    """Print what a running module sends, a line of JSON for each message."""
    parser.add_argument("module", metavar="MODULE")
    add_running_wiring(parser)
    parser.add_argument("--type", action="append", default=[], dest="types", help="only this; repeatable")
    parser.add_argument("--count", type=whole_number, metavar="N", help="stop after this many")
    parser.add_argument("--duration", type=seconds, metavar="SECONDS", help="default: until Ctrl-C")

    def action(options: Namespace) -> None:
        types = [require_name(name, MESSAGE_TYPES, "message type") for name in options.types]
        directory = directory_of(find_running(options.wiring))
        module = require_name(options.module, directory.layout.members, "module")
        messages = _overhear(directory, module, types, options.duration or math.inf)
        with closing(messages), suppress(KeyboardInterrupt):
            for message in islice(messages, options.count):
                print(json.dumps({"type": type(message).__name__} | as_dict(message)), flush=True)

    return action


def _overhear(directory: Directory, module: str, types: list[str], duration: float) -> Generator[Message]:
    clock, inbox, context = Clock(), Inbox(), zmq.Context()
    peer = Peer(context, directory, module)
    reader, unchecked = f"echo {secrets.token_hex(8)}", types
    subscription = Subscription(peer, reader, sorted(set(types or MESSAGE_TYPES)), inbox, clock)
    renew_at = heard_at = began = time.monotonic()
    taken: list[Message] = []
    try:
        while (now := time.monotonic()) < began + duration:
            if now >= renew_at:
                renew_at = now + (RENEWAL if subscription.is_ready else RENEWAL / 8)
                subscription.renew()
            if unchecked and subscription.on_offer is not None:
                _require_sent(unchecked, module, subscription.on_offer)
                unchecked = []
            if subscription.is_connected:
                heard_at = now
            elif now - heard_at > _PATIENCE:
                heard_at = math.inf
                _log.warning("'%s' has ended." if subscription.has_ended else "Waiting for '%s'.", module)
            if peer.socket.poll(0 if inbox else 20):
                subscription.collect()
            inbox.hand_over(taken.append, clock.now())
            if taken:
                yield taken.pop()
    finally:
        context.destroy()
        if missed := subscription.losses.skipped + subscription.losses.lost:
            _log.warning("%d messages were left out, as they came faster than they were read.", missed)


def _require_sent(types: list[str], module: str, sent: Sequence[str]) -> None:
    if never := [name for name in types if name not in sent]:
        cause = f"'{module}' never sends {', '.join(never)}. It sends {', '.join(sent) or 'nothing'}."
        if len(never) == len(types):
            raise KinesyncError(cause)
        _log.warning("%s", cause)
