"""The receiving end: reads one source into an inbox, and accounts for every sequence number."""

import math
from collections.abc import Mapping, Sequence

from ..messages import MESSAGE_TYPES
from ..v1.control_pb2 import Link, Request, Subscribe, Welcome
from .bookmarks import Bookmark
from .clock import Clock, Offset
from .contract import STATES, STREAMS, parse
from .frames import decode_control, heading
from .inbox import Channel, Inbox
from .peer import Peer
from .tally import Losses, Traffic

RENEWAL = 0.25
"""Seconds between a reader's requests."""
_GONE = 1.25
"""Seconds that a request may go unanswered before the source counts as gone."""
_PROMPT = 0.02
"""Seconds. A message younger than this has no backlog behind it, so it is handled at once."""
_MOST_AT_ONCE = 2000
_FULL = 32_000_000
"""Bytes waiting in the inbox at which reading pauses, and the source keeps the rest."""


class Subscription:
    def __init__(
        self,
        peer: Peer,
        reader: str,
        types: Sequence[str],
        inbox: Inbox,
        clock: Clock,
        *,
        lossless: bool = False,
        bookmark: Bookmark | None = None,
    ) -> None:
        self.peer = peer
        self.losses = Losses()
        self._inbox, self._clock = inbox, clock
        self._asking = Subscribe(source=peer.module, reader=reader, types=types, lossless=lossless)
        self._bookmark = bookmark or Bookmark.fleeting(types)
        self._traffic = Traffic(clock.now())
        self._offset = Offset()
        self._welcome: Welcome | None = None
        self._channels: dict[bytes, Channel] = {}
        self._former: set[bytes] = set()
        self._unanswered_since = math.inf
        self._is_gone = self._is_full = False
        if self._bookmark.in_hand:
            self._bookmark.finish()
            self.losses.lost += 1

    @property
    def is_ready(self) -> bool:
        """Welcomed, and with the two clocks compared."""
        welcome = self._welcome
        return welcome is not None and (welcome.clock == self._clock.name or self._offset.is_settled)

    @property
    def is_connected(self) -> bool:
        return self._welcome is not None and not self._welcome.unavailable and not self._is_gone

    @property
    def has_ended(self) -> bool:
        return self._welcome is not None and self._welcome.ended and not self._is_gone

    @property
    def on_offer(self) -> Sequence[str] | None:
        """For an onlooker, the types that the source can send. None until it has answered."""
        return self._welcome.publishes if self._welcome else None

    def describe(self) -> Link:
        traffic = self._traffic
        return Link(
            source=self.peer.module,
            connected=self.is_connected,
            ended=self.has_ended,
            rate=traffic.rate,
            delay=traffic.delay,
            worst_delay=traffic.worst_delay,
            clock_offset=self._offset.seconds,
            clock_error=self._offset.error,
            **{name: min(count, 2**63) for name, count in vars(self.losses).items()},
        )

    def renew(self) -> None:
        now = self._clock.now()
        self._traffic.roll(now)
        if self._is_full:  # The answers are there, behind what has not been read.
            self._note_answer()
        self._is_gone = now - self._unanswered_since > _GONE
        self._unanswered_since = min(self._unanswered_since, now)
        request = Request(subscribe=self._asking)
        subscribe = request.subscribe
        subscribe.instance = self._bookmark.instance
        subscribe.taken.update(self._bookmark.taken())
        subscribe.heard = self._welcome.answered if self._welcome else 0
        subscribe.asked = self._clock.now()
        self.peer.request(request)

    def collect(self) -> None:
        """Read what is waiting, up to a bound that keeps a flood from starving the caller."""
        if self._is_full and self._weigh():
            return
        for _ in range(_MOST_AT_ONCE):
            if (frame := self.peer.receive()) is None:
                return
            now = self._clock.now()
            head, _zero, payload = frame.partition(b"\0")
            if (channel := self._channels.get(head)) is None:
                self._read_control(head, frame, now)
            elif (message := parse(channel.kind, payload)) is None:
                self.losses.malformed += 1
            elif (sequence := message.envelope.sequence) > channel.received:  # Else it is sent again.
                if sequence > channel.accounted:
                    channel.account_up_to(sequence - 1)
                    channel.accounted = sequence
                channel.received = sequence
                self._inbox.put(message, channel, len(payload), now)
                if channel.waiting > _FULL:
                    self._is_full = True
                    return
                if now + channel.offset.seconds - message.envelope.sent < _PROMPT:
                    return

    def _weigh(self) -> bool:
        self._is_full = any(channel.waiting > _FULL / 2 for channel in self._channels.values())
        return self._is_full

    def _read_control(self, head: bytes, frame: bytes, now: float) -> None:
        welcome = decode_control(Welcome, frame)
        if welcome is None or not (welcome.asked <= now and math.isfinite(welcome.asked + welcome.answered)):
            self.losses.malformed += head not in self._former
        elif self._welcome is None or welcome.asked >= self._welcome.asked:
            self._be_welcomed(welcome, now)

    def _be_welcomed(self, welcome: Welcome, now: float) -> None:
        before, self._welcome = self._welcome, welcome
        self._note_answer()
        is_another = before is None or before.instance != welcome.instance
        if is_another and before and before.clock != welcome.clock:
            self._offset = Offset()
        if welcome.clock != self._clock.name:
            self._offset.add(welcome.asked, welcome.answered, now)
        if is_another:
            self._open_channels(welcome, is_first=before is None)
        for channel in self._channels.values():
            channel.published = welcome.sequences.get(channel.kind.__name__, 0)
            channel.account_up_to(_passed(welcome, channel.kind.__name__))
        if welcome.holding:
            self.renew()

    def _open_channels(self, welcome: Welcome, *, is_first: bool) -> None:
        told: Mapping[str, int] = (
            welcome.former_sequences if welcome.former_instance == self._bookmark.instance else {}
        )
        for channel in self._channels.values():
            # What the dead process still kept for us.
            channel.account_up_to(max(channel.published, told.get(channel.kind.__name__, 0)))
            channel.bookmark = None
        self._former, self._channels = set(self._channels), {}
        is_resumed = self._bookmark.instance == welcome.instance
        if not is_resumed:
            self._bookmark.begin(welcome.instance)
        taken = self._bookmark.taken()
        for name in self._asking.types:
            kind = MESSAGE_TYPES[name]
            skippable = kind in STREAMS and not self._asking.lossless
            channel = Channel(kind, skippable, self._offset, self.losses, self._traffic, self._bookmark)
            if is_first and (skippable or not (welcome.expected or is_resumed)):
                channel.accounted = _passed(welcome, name)  # That much was never meant for this reader.
            else:
                channel.accounted = taken.get(name, 0)
            channel.received = 0 if kind in STATES else taken.get(name, 0)
            self._channels[heading(name, welcome.instance)] = channel

    def _note_answer(self) -> None:
        self._unanswered_since, self._is_gone = math.inf, False
        self.peer.note_answer()


def _passed(welcome: Welcome, type_name: str) -> int:
    """The sequence number up to which nothing more will come, except for states' last values."""
    if type_name in welcome.pending:
        return welcome.pending[type_name] - 1
    return welcome.sequences.get(type_name, 0)
