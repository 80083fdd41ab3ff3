"""The receiving end: subscriptions to a module's sources, and the queue that they fill."""

from collections import Counter, deque
from collections.abc import Iterable
from dataclasses import dataclass

from ..messages import MESSAGE_TYPES, Message
from ..v1.control_pb2 import Request, Status, Subscribe, Welcome
from .contract import STATES, STREAMS
from .frames import decode
from .peer import Peer

_FRESH = 0.1
"""A stream message is skipped once one sent this many seconds later is waiting."""


@dataclass
class Losses:
    skipped: int = 0
    lost: int = 0
    malformed: int = 0

    def count_missing(self, kind: type[Message], number: int) -> None:
        if kind in STREAMS:
            self.skipped += number
        else:
            self.lost += number


class Inbox:
    """Messages in order of arrival, with stale stream messages left out."""

    def __init__(self, *, lossless: bool = False) -> None:
        self.lossless = lossless
        self.losses = Losses()
        self._queue: deque[Message] = deque()
        self._newest: dict[tuple[str, type[Message], str], Message] = {}

    def __bool__(self) -> bool:
        return bool(self._queue)

    def put(self, message: Message) -> None:
        self._queue.append(message)
        if type(message) in STREAMS and not self.lossless:
            self._newest[message.envelope.source, type(message), message.body] = message
        self._skip_stale()

    def take(self) -> Message:
        message = self._queue.popleft()
        key = (message.envelope.source, type(message), message.body)
        if self._newest.get(key) is message:
            del self._newest[key]
        self._skip_stale()
        return message

    def _skip_stale(self) -> None:
        while self._queue:
            first = self._queue[0]
            newest = self._newest.get((first.envelope.source, type(first), first.body))
            if newest is None or newest.envelope.sent - first.envelope.sent <= _FRESH:
                return
            self._queue.popleft()
            self.losses.skipped += 1


class Subscription:
    """Reads one source into an inbox, and accounts for every message by its sequence number."""

    def __init__(self, peer: Peer, source: str, types: Iterable[str], inbox: Inbox) -> None:
        self.peer = peer
        self._inbox = inbox
        self._request = Request(subscribe=Subscribe(source=source, types=types, lossless=inbox.lossless))
        self._instance: str | None = None
        self._delivered: Counter[type[Message]] = Counter()
        self._accounted: Counter[type[Message]] = Counter()

    @property
    def welcomed(self) -> bool:
        return self._instance is not None

    def renew(self) -> None:
        self.peer.request(self._request)

    def collect(self) -> None:
        for frame in self.peer.receive():
            message = decode(frame)
            if message is None or isinstance(message, Status):
                self._inbox.losses.malformed += 1
            elif isinstance(message, Welcome):
                self._rejoin(message)
            else:
                self._accept(message)

    def _rejoin(self, welcome: Welcome) -> None:
        if welcome.instance != self._instance:
            self._delivered.clear()
            self._accounted.clear()
        for name in self._request.subscribe.types:
            kind, published = MESSAGE_TYPES[name], welcome.sequences.get(name, 0)
            # What came before the first welcome was never meant for this reader, and states are sent again.
            if self.welcomed and kind not in STATES:
                self._inbox.losses.count_missing(kind, max(0, published - self._accounted[kind]))
            self._accounted[kind] = published
        self._instance = welcome.instance

    def _accept(self, message: Message) -> None:
        kind, sequence = type(message), message.envelope.sequence
        if sequence <= self._delivered[kind]:
            return  # A state that is sent again after a reconnection.
        self._delivered[kind] = sequence
        if sequence > self._accounted[kind]:
            self._inbox.losses.count_missing(kind, sequence - self._accounted[kind] - 1)
            self._accounted[kind] = sequence
        self._inbox.put(message)
