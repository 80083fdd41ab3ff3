"""Writes an indexed MCAP file in constant memory. The library's own writer holds each chunk's index."""

import tempfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import BinaryIO

import zstandard
from mcap import records
from mcap.data_stream import RecordBuilder
from mcap.opcode import Opcode
from mcap.writer import MCAP0_MAGIC

_FULL_CHUNK = 1 << 20
_BLOCK = 1 << 16
_CHECKSUM_SIZE = 4


class McapWriter:
    """After an OSError it is of no more use, and the file reads up to its last whole chunk."""

    def __init__(
        self, file: BinaryIO, library: str, metadata: records.Metadata, scratch: Path | None = None
    ) -> None:
        """The chunks' index waits in a nameless file in the folder `scratch`."""
        self.unwritten = 0
        """Messages that are not in the file yet."""
        self._file, self._offset, self._checksum = file, 0, 0
        self._schemas: list[records.Schema] = []
        self._channels: list[records.Channel] = []
        self._chunk = RecordBuilder()
        self._places: dict[int, list[tuple[int, int]]] = {}
        self._counts: Counter[int] = Counter()
        self._chunks, self._first, self._last = 0, 0, 0
        self._write(MCAP0_MAGIC + _encoded(records.Header("", library)))
        self._metadata_indexes: list[bytes] = []
        self.add_metadata(metadata)
        folder = str(scratch) if scratch else None
        self._chunk_indexes = tempfile.SpooledTemporaryFile(_BLOCK, buffering=0, dir=folder)  # noqa: SIM115

    def add_metadata(self, metadata: records.Metadata) -> None:
        """It is written at once, ahead of the messages that wait for their chunk."""
        start = self._offset
        self._write(_encoded(metadata))
        index = records.MetadataIndex(start, self._offset - start, metadata.name)
        self._metadata_indexes.append(_encoded(index))

    def add_schema(self, name: str, encoding: str, data: bytes) -> int:
        schema = records.Schema(id=len(self._schemas) + 1, name=name, encoding=encoding, data=data)
        self._schemas.append(schema)
        schema.write(self._chunk)
        return schema.id

    def add_channel(self, topic: str, encoding: str, schema: int) -> int:
        channel = records.Channel(len(self._channels) + 1, topic, encoding, {}, schema)
        self._channels.append(channel)
        channel.write(self._chunk)
        return channel.id

    def add_message(self, message: records.Message) -> None:
        self._places.setdefault(message.channel_id, []).append((message.log_time, self._chunk.count))
        message.write(self._chunk)
        self.unwritten += 1
        if self._chunk.count > _FULL_CHUNK:
            self.flush()

    def flush(self) -> None:
        if self.unwritten:
            self._write_chunk()
        self._file.flush()

    def finish(self) -> None:
        """Add the summary, by which other tools seek."""
        self.flush()
        self._write(_encoded(records.DataEnd(0)))
        self._chunk_indexes.seek(0)
        groups: dict[Opcode, Iterable[bytes]] = {
            Opcode.SCHEMA: map(_encoded, self._schemas),
            Opcode.CHANNEL: map(_encoded, self._channels),
            Opcode.STATISTICS: [_encoded(self._statistics())],
            Opcode.CHUNK_INDEX: iter(partial(self._chunk_indexes.read, _BLOCK), b""),
            Opcode.METADATA_INDEX: self._metadata_indexes,
        }
        summary, offsets, self._checksum = self._offset, [], 0
        for opcode, pieces in groups.items():
            start = self._offset
            for piece in pieces:
                self._write(piece)
            offsets.append(records.SummaryOffset(opcode, start, self._offset - start))
        footer = _encoded(records.Footer(summary, self._offset, 0))
        self._write(_encoded(*offsets) + footer[:-_CHECKSUM_SIZE])
        self._write(self._checksum.to_bytes(_CHECKSUM_SIZE, "little") + MCAP0_MAGIC)
        self._file.flush()
        self.abandon()

    def abandon(self) -> None:
        self._chunk_indexes.close()

    def _write_chunk(self) -> None:
        content: bytes = self._chunk.end()  # type: ignore[no-untyped-call]
        places, self._places = self._places, {}
        times = [time for each in places.values() for time, _ in each]
        chunk = records.Chunk(
            compression="zstd",
            data=zstandard.compress(content),
            message_start_time=min(times),
            message_end_time=max(times),
            uncompressed_crc=zlib.crc32(content),
            uncompressed_size=len(content),
        )
        start = self._offset
        self._write(_encoded(chunk))
        self.unwritten = 0
        end, indexes, offsets = self._offset, b"", {}
        for channel, each in places.items():
            offsets[channel] = end + len(indexes)
            indexes += _encoded(records.MessageIndex(channel, each))
            self._counts[channel] += len(each)
        self._write(indexes)
        index = records.ChunkIndex(
            chunk_start_offset=start,
            chunk_length=end - start,
            compression=chunk.compression,
            compressed_size=len(chunk.data),
            uncompressed_size=chunk.uncompressed_size,
            message_start_time=chunk.message_start_time,
            message_end_time=chunk.message_end_time,
            message_index_offsets=offsets,
            message_index_length=len(indexes),
        )
        _write_all(self._chunk_indexes.write, _encoded(index))
        self._first = min(self._first, chunk.message_start_time) if self._chunks else chunk.message_start_time
        self._last = max(self._last, chunk.message_end_time)
        self._chunks += 1

    def _statistics(self) -> records.Statistics:
        return records.Statistics(
            attachment_count=0,
            channel_count=len(self._channels),
            channel_message_counts=self._counts,
            chunk_count=self._chunks,
            message_count=self._counts.total(),
            message_start_time=self._first,
            message_end_time=self._last,
            metadata_count=len(self._metadata_indexes),
            schema_count=len(self._schemas),
        )

    def _write(self, data: bytes) -> None:
        _write_all(self._file.write, data)
        self._offset += len(data)
        self._checksum = zlib.crc32(data, self._checksum)


def _write_all(write: Callable[[bytes], int], data: bytes) -> None:
    """An unbuffered file takes what fits, and only the next attempt raises the error."""
    while data:
        data = data[write(data) :]


def _encoded(*each: records.McapRecord) -> bytes:
    builder = RecordBuilder()
    for record in each:
        record.write(builder)
    encoded: bytes = builder.end()  # type: ignore[no-untyped-call]
    return encoded
