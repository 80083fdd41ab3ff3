"""A recording by time: any stretch of it, in the order of sending, without reading the rest."""

import heapq
import logging
import struct
import threading
from array import array
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from mcap.opcode import Opcode

from ..bus.contract import STATES
from ..errors import KinesyncError
from ..messages import Message
from .mcap_reading import CutOffError, McapFile, Span, open_mcap
from .recording import Channels, Recording

_SLACK = 1e-6
"""Seconds by which an envelope's time may differ from the file's nanoseconds."""
_CHUNK_TIMES = struct.Struct("<QQ")
_CHANNEL = struct.Struct("<H")

_log = logging.getLogger(__name__)


class _Chunk(NamedTuple):
    span: Span
    first: float
    last: float
    channels: frozenset[int]


class _Sent(NamedTuple):
    """Sorts by the time of sending, and then as in the file."""

    time: float
    chunk: int
    place: int
    message: Message


class Timeline:
    """Times are those of sending, in seconds from `start`. What was sent before that has a negative one.

    Threads may share it.
    """

    def __init__(self, path: Path) -> None:
        recording = Recording(path)
        recording.mention_other_parts()
        self.path, self.wiring = path, recording.wiring
        self.start = recording.start
        """The recording's clock at 0."""
        self._channels = Channels()
        self._chunks: list[_Chunk] = []
        self._index_chunks()
        self._by_first = sorted(range(len(self._chunks)), key=lambda number: self._chunks[number].first)
        self._states: dict[tuple[int, str], array[float]] = {}
        """Per channel and body: the time, chunk and place of each state in the chunks searched so far."""
        self._searched: set[tuple[int, int]] = set()
        self._searching = threading.Lock()
        self._has_warned = False

        self.duration = max([0.0, *(chunk.last for chunk in self._chunks)])
        """Ends just after the last message."""
        self.channels: dict[str, set[type[Message]]] = {}
        """The types that each source sent."""
        for source, kind in self._channels.known.values():
            self.channels.setdefault(source, set()).add(kind)

    def between(
        self,
        begin: float,
        end: float,
        sources: Collection[str] | None = None,
        kinds: Collection[type[Message]] | None = None,
    ) -> Iterator[Message]:
        """What was sent from `begin` until just before `end`, in that order, with envelopes as recorded."""
        wanted = self._wanted(sources, kinds)
        waiting: list[_Sent] = []
        with open_mcap(self.path) as file:
            # The file is in the order of arrival, so a message waits until no chunk can hold an earlier one.
            for number in self._by_first:
                chunk = self._chunks[number]
                if chunk.first >= end:
                    break
                if chunk.last >= begin and not wanted.isdisjoint(chunk.channels):
                    while waiting and waiting[0].time < chunk.first:
                        yield heapq.heappop(waiting).message
                    for _, sent in self._read(file, number, wanted):
                        if begin <= sent.time < end:
                            heapq.heappush(waiting, sent)
        yield from (sent.message for sent in sorted(waiting))

    def states_before(self, moment: float, sources: Collection[str] | None = None) -> list[Message]:
        """The last state of each source, type and body that was sent before `moment`, in order."""
        wanted = self._wanted(sources, STATES)
        with self._searching, open_mcap(self.path) as file:
            self._search_states(file, moment, wanted)
            latest = set()
            for (channel, _), flat in self._states.items():
                places = np.array(flat).reshape(-1, 3)
                if channel in wanted and len(earlier := places[places[:, 0] < moment]):
                    latest.add(tuple(earlier[np.lexsort(earlier.T[::-1])[-1], 1:].astype(int)))
            found = [
                sent
                for number in {number for number, _ in latest}
                for _, sent in self._read(file, number, wanted)
                if (number, sent.place) in latest
            ]
        return [sent.message for sent in sorted(found)]

    def _wanted(self, sources: Collection[str] | None, kinds: Collection[type[Message]] | None) -> set[int]:
        return {
            channel
            for channel, (source, kind) in self._channels.known.items()
            if (sources is None or source in sources) and (kinds is None or kind in kinds)
        }

    def _search_states(self, file: McapFile, moment: float, wanted: set[int]) -> None:
        """Only a message tells its body, so each chunk with a state is opened, but only once."""
        for number, chunk in enumerate(self._chunks):
            new = {each for each in wanted & chunk.channels if (number, each) not in self._searched}
            if new and chunk.first < moment:
                for channel, sent in self._read(file, number, new):
                    self._states.setdefault((channel, sent.message.body), array("d")).extend(sent[:3])
                self._searched.update((number, each) for each in new)

    def _read(self, file: McapFile, number: int, wanted: set[int]) -> Iterator[tuple[int, _Sent]]:
        for place, (opcode, content) in enumerate(file.contents(self._chunks[number].span)):
            if opcode == Opcode.MESSAGE and (channel := _CHANNEL.unpack_from(content)[0]) in wanted:
                if message := self._channels.decode(content):
                    yield channel, _Sent(message.envelope.sent - self.start, number, place, message)
                elif not self._has_warned:
                    self._has_warned = True
                    _log.warning("%s: leaving out malformed messages.", self.path)

    def _index_chunks(self) -> None:
        """The message indexes that follow a chunk tell its channels, so few chunks need opening."""
        shared: dict[frozenset[int], frozenset[int]] = {}
        met: set[int] = set()
        with open_mcap(self.path) as file:
            for span, indexed in _chunks_of(file, self.path):
                channels = indexed
                if not (indexed and indexed <= met):
                    for before in self._chunks[-1:]:  # A full chunk may end on the next one's channel.
                        self._learn_channels(file, before.span)
                    channels = self._learn_channels(file, span)
                    met |= channels
                first, last = (t / 1e9 - self.start for t in _CHUNK_TIMES.unpack(file.read(span.offset, 16)))
                channels = shared.setdefault(channels, channels)
                self._chunks.append(_Chunk(span, first - _SLACK, last + _SLACK, channels))

    def _learn_channels(self, file: McapFile, span: Span) -> frozenset[int]:
        """Returns those on which the chunk has messages."""
        used = set()
        for opcode, content in file.contents(span):
            if opcode == Opcode.MESSAGE:
                used.add(_CHANNEL.unpack_from(content)[0])
            else:
                self._channels.learn(opcode, content)
        return frozenset(used)


def _chunks_of(file: McapFile, path: Path) -> Iterator[tuple[Span, frozenset[int]]]:
    """Each chunk, with the channels that are indexed for it. None are for the last: it may be cut."""
    chunk, indexed = None, set[int]()
    try:
        for span in file.spans():
            if span.opcode == Opcode.MESSAGE_INDEX:
                indexed.add(_CHANNEL.unpack(file.read(span.offset, _CHANNEL.size))[0])
            elif span.opcode == Opcode.CHUNK:
                if chunk:
                    yield chunk, frozenset(indexed)
                chunk, indexed = span, set()
            elif span.opcode == Opcode.MESSAGE:
                raise KinesyncError("another tool has rewritten it without chunks. Use the original.", path)
    except CutOffError:
        if chunk:
            yield chunk, frozenset()
        raise
    if chunk:
        yield chunk, frozenset()
