"""The bus's delivery rules, over the last step from the gateway to its program."""

import itertools
import secrets

from kinesync.bus.backlog import LARGEST_BACKLOG
from kinesync.bus.contract import STATES, STREAMS, UNRECORDED
from kinesync.bus.inbox import OVERLOADED
from kinesync.bus.tally import Losses
from kinesync.messages import Message
from kinesync.v1.gateway_pb2 import Arrival, ReceiveReply

from .journal import Entry, Journal, Shelf, States
from .streams import Streams

_FULL_REPLY = 1_000_000
"""Bytes at which a reply takes no further message."""
_SAME_MOMENT = 0.1
"""Seconds. More than two estimates of a source's clock differ by, and less than it takes to restart."""


class Mailbox:
    """What was handed over stays in hand until its receipt comes back, in case the reply never arrived."""

    def __init__(self, journal: Journal, losses: Losses) -> None:
        self._journal, self._losses = journal, losses
        self._events, self._in_hand = Shelf(journal, "events"), Shelf(journal, "in hand")
        self._states = States(journal, "states")
        self._streams = Streams(losses)
        self._streams_in_hand = 0
        self._streams_turn = False
        self._receipt = journal.recall("receipt")
        last = max(shelf.last_number for shelf in (self._events, self._in_hand, self._states))
        self._numbers = itertools.count(last + 1)
        losses.lost += self._events.remove_blanks() + self._in_hand.remove_blanks()

    def put(self, input: str, message: Message, now: float) -> None:
        kind, envelope = type(message), message.envelope
        arrival = Arrival(input=input)
        arrival.message.Pack(message)
        topic = repr((input, envelope.source, kind.__name__, message.body))
        entry = Entry(next(self._numbers), now, topic, arrival.SerializeToString(), kind in UNRECORDED)
        if kind in STREAMS:
            self._streams.add(entry, envelope.sent)
            return
        if kind in STATES:
            if self._has_had(message, topic):
                return
            self._states.add(entry)
        self._events.add(entry)
        while self._events.size > LARGEST_BACKLOG:
            # States are too few to fill it, so one that still holds never has to go.
            self._events.remove(next(each for each in self._events if each not in self._states))
            self._losses.lost += 1

    def acknowledge(self, receipt: str) -> None:
        """Any other receipt than the last means that the last reply did not arrive."""
        if receipt == self._receipt:
            self._in_hand.empty()
        else:
            self._losses.skipped += self._streams_in_hand
        self._streams_in_hand = 0

    def hand_over(self, most: int, now: float) -> ReceiveReply | None:
        """The events that are still in hand, or else what is next, if anything."""
        entries = list(self._in_hand)
        if not entries:
            size = 0
            while len(entries) < most and size < _FULL_REPLY and (entry := self._take_next(now)):
                entries.append(entry)
                size += entry.size
            if not entries:
                return None
            self._receipt = secrets.token_hex(8)
            if self._in_hand:
                self._journal.note("receipt", self._receipt)
        arrivals = [Arrival.FromString(entry.payload) for entry in entries]
        return ReceiveReply(arrivals=arrivals, receipt=self._receipt)

    def take_back(self) -> None:
        """For a program that leaves without having handled what is in hand."""
        self._events.merge(self._in_hand.empty())

    def begin_again(self) -> None:
        """For a new program. What the last had in hand may be what killed it, so it is not sent twice."""
        self._losses.lost += sum(entry not in self._states for entry in self._in_hand.empty())
        self._losses.skipped += self._streams_in_hand
        self._streams_in_hand = 0
        self._events.merge(self._states)

    def skip_stale(self, now: float) -> None:
        self._streams.skip_stale(now)

    def _take_next(self, now: float) -> Entry | None:
        stream, event = self._streams.first(now), next(iter(self._events), None)
        if stream and (not event or stream.number < event.number or self._streams_turn):
            self._streams_turn = False
            self._streams_in_hand += 1
            return self._streams.pop()
        if event:
            self._streams_turn = now - event.arrived > OVERLOADED
            self._events.remove(event)
            self._in_hand.add(event)
        return event

    def _has_had(self, state: Message, topic: str) -> bool:
        """The bus sends states again to a gateway that restarts, but its program has not restarted."""
        if (last := self._states.last(topic)) is None:
            return False
        old = type(state).FromString(Arrival.FromString(last.payload).message.value).envelope
        return old.sequence == state.envelope.sequence and abs(old.sent - state.envelope.sent) < _SAME_MOMENT
