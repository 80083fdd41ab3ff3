"""Goes through a recording a chunk at a time, and decodes only what is asked for.

An hour of a crowd is millions of messages. Their envelopes are read here as whole arrays.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
from mcap import records
from mcap.exceptions import McapError
from mcap.opcode import Opcode
from numpy.typing import NDArray

from ..body.joints import Array
from .losses import LinkLosses, from_metadata
from .mcap_reading import CONTENT, HEADING, MESSAGE_HEADING, McapFile, stream_of
from .recording import Channels

_RECORD = np.dtype(
    [
        *(("opcode", "u1"), ("length", "<u8")),
        *(("channel", "<u2"), ("sequence", "<u4"), ("sent", "<u8"), ("time", "<u8")),
        *(("tag", "u1"), ("size", "u1")),
    ]
)
"""How a message record begins: MCAP's two headings, and then protobuf's for the envelope."""
_LAST_FIELD = np.dtype([("tag", "u1"), ("value", "<f8")])
_LONGEST_NAME = 48
_NEXT_FIELD = np.dtype([("tag", "u1"), ("size", "u1"), ("letters", "u1", _LONGEST_NAME)])
_PAYLOAD = HEADING.size + MESSAGE_HEADING.size
_ENVELOPE, _BODY, _CAUSE = 0x0A, 0x12, 0x29
"""Protobuf's tags for those fields. The recorder writes fields in order, so a body follows a cause."""


@dataclass(frozen=True)
class Batch:
    """The messages of one chunk."""

    _content: bytes
    _offsets: NDArray[np.intp]
    _records: NDArray[np.void]

    @property
    def channels(self) -> NDArray[np.uint16]:
        return self._records["channel"]

    def envelopes(self) -> tuple[Array, NDArray[np.bool_]]:
        """Rows of sequence, sent, time and cause, and which of them are sure. Decode the others."""
        each = self._records
        last = _gather(self._content, self._offsets + _RECORD.itemsize + each["size"] - 9, _LAST_FIELD)
        is_sure = _is_usual(each) & (last["tag"] == _CAUSE)
        rows = np.column_stack((each["sequence"], each["sent"] / 1e9, each["time"] / 1e9, last["value"]))
        return rows, is_sure & (each["time"] > 0)

    def bodies(self, rows: NDArray[np.intp]) -> tuple[list[str], NDArray[np.intp]]:
        """The bodies that these messages name, and each one's place in that list. Empty where unsure."""
        each = self._records[rows]
        field = _gather(self._content, self._offsets[rows] + _RECORD.itemsize + each["size"], _NEXT_FIELD)
        is_sure = _is_usual(each) & (field["tag"] == _BODY) & (field["size"] <= _LONGEST_NAME)
        letters = field["letters"] * (np.arange(_LONGEST_NAME) < (field["size"] * is_sure)[:, None])
        names, places = np.unique(letters.view(f"S{_LONGEST_NAME}")[:, 0], return_inverse=True)
        return [name.decode(errors="replace") for name in names.tolist()], places

    def payloads(self, chosen: NDArray[np.bool_]) -> Iterator[tuple[int, bytes]]:
        """Each chosen message's channel and bytes."""
        each, offsets = self._records[chosen], self._offsets[chosen]
        ends = offsets + HEADING.size + each["length"].astype(np.intp)
        for channel, begin, end in zip(
            each["channel"].tolist(), offsets.tolist(), ends.tolist(), strict=True
        ):
            yield channel, self._content[begin + _PAYLOAD : end]


def skim(file: McapFile, channels: Channels) -> Iterator[Batch | tuple[float, list[LinkLosses]]]:
    """Batches of messages, and the recorder's notes of losses. `channels` learns along the way."""
    for span in file.spans():
        if span.opcode in CONTENT:
            yield _batch(file.records(span), channels)
        elif span.opcode == Opcode.METADATA:
            with suppress(McapError, ValueError):
                content = stream_of(file.read(span.offset, span.length))
                if note := from_metadata(records.Metadata.read(content)):
                    yield note


def _batch(content: bytes, channels: Channels) -> Batch:
    offsets, offset, size = [], 0, len(content)
    unpack, message = HEADING.unpack_from, int(Opcode.MESSAGE)
    while offset < size:
        opcode, length = unpack(content, offset)
        end = offset + HEADING.size + length
        if opcode != message:
            channels.learn(opcode, memoryview(content)[end - length : end])
        elif length >= MESSAGE_HEADING.size:
            offsets.append(offset)
        offset = end
    if offset > size:
        raise ValueError("a record does not fit")
    places = np.array(offsets, dtype=np.intp)
    return Batch(content, places, _gather(content, places, _RECORD))


def _is_usual(headings: NDArray[np.void]) -> NDArray[np.bool_]:
    """Whether a message begins with its envelope, and that has a length of one byte."""
    is_usual: NDArray[np.bool_] = (headings["tag"] == _ENVELOPE) & (headings["size"] < 128)
    return is_usual


def _gather(content: bytes, offsets: NDArray[np.intp], layout: np.dtype[np.void]) -> NDArray[np.void]:
    spans = offsets[:, None] + np.arange(layout.itemsize)
    return np.frombuffer(content, np.uint8).take(spans, mode="clip").view(layout)[:, 0]
