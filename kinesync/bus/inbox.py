"""Messages that wait to be handled: events in order, and streams only while they are fresh."""

import math
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from ..messages import Message
from .bookmarks import Bookmark
from .clock import Offset
from .tally import Losses, Traffic

FRESH = 0.1
"""A stream message is skipped once one sent this many seconds later is waiting."""
STALE = 1.0
"""Seconds after which it is skipped in any case."""
OVERLOADED = 0.5
"""Seconds that an event has waited before streams take turns with events, rather than queue behind them."""
_OVERHEAD = 2000
"""Bytes that a parsed message needs beyond its size on the wire."""


@dataclass(slots=True, eq=False)
class Channel:
    """One type of message from one process of a source."""

    kind: type[Message]
    skippable: bool
    offset: Offset
    losses: Losses
    traffic: Traffic
    bookmark: Bookmark | None
    """None once the source's process is gone."""
    received: int = 0
    """The last sequence number that arrived."""
    accounted: int = 0
    """The last that either arrived or was counted as missing."""
    published: int = 0
    """The last that the source is known to have sent."""
    waiting: int = 0
    """Bytes in the inbox."""

    def account_up_to(self, sequence: int) -> None:
        if (missing := sequence - self.accounted) > 0:
            self.accounted = sequence
            if self.skippable:
                self.losses.skipped += missing
            else:
                self.losses.lost += missing


_Waiting = tuple[float, Message, Channel, int]
"""When it arrived, the message, its channel and its size."""


class Inbox:
    def __init__(self) -> None:
        self._streams: deque[_Waiting] = deque()
        self._events: deque[_Waiting] = deque()
        self._newest: dict[tuple[Channel, str], float] = {}
        self._streams_turn = False

    def __bool__(self) -> bool:
        return bool(self._streams or self._events)

    def put(self, message: Message, channel: Channel, size: int, now: float) -> None:
        channel.waiting += size + _OVERHEAD
        if not channel.skippable:
            self._events.append((now, message, channel, size))
            return
        self._streams.append((now, message, channel, size))
        if len(self._streams) > 1:
            self._newest[channel, message.body] = message.envelope.sent
            self._skip_stale(now)

    def hand_over(self, handle: Callable[[Message], None], now: float) -> None:
        """Call `handle` with the next message, if any, with its times put on this machine's clock."""
        self._skip_stale(now)
        streams, events = self._streams, self._events
        if streams and (not events or streams[0][0] < events[0][0] or self._streams_turn):
            _, message, channel, size = streams.popleft()
            self._streams_turn = False
        elif events:
            arrived, message, channel, size = events.popleft()
            self._streams_turn = now - arrived > OVERLOADED
        else:
            return
        envelope = message.envelope
        if offset := channel.offset.seconds:
            envelope.sent -= offset
            envelope.time -= offset
            envelope.cause -= offset
        delay = now - envelope.sent
        if channel.skippable or not (bookmark := channel.bookmark):
            handle(message)
        else:
            bookmark.take(channel.kind.__name__, envelope.sequence)
            handle(message)
            bookmark.finish()
        channel.traffic.add(delay)
        channel.waiting -= size + _OVERHEAD
        if not streams:
            self._newest.clear()

    def _skip_stale(self, now: float) -> None:
        while self._streams:
            _, message, channel, size = self._streams[0]
            sent, offset = message.envelope.sent, channel.offset
            newest = self._newest.get((channel, message.body), -math.inf) if self._newest else sent
            if newest - sent <= FRESH and now + offset.seconds - sent <= STALE + offset.error:
                return
            self._streams.popleft()
            channel.waiting -= size + _OVERHEAD
            channel.losses.skipped += 1
