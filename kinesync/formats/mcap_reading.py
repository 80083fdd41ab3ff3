"""Finds its way through an MCAP file by the records' lengths, so it needs no summary and skips cheaply."""

import logging
import os
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import BinaryIO, NamedTuple

import zstandard
from mcap import records
from mcap.data_stream import ReadDataStream
from mcap.opcode import Opcode
from mcap.stream_reader import get_chunk_data_stream
from mcap.writer import MCAP0_MAGIC

from ..errors import KinesyncError

HEADING = struct.Struct("<BQ")
"""What every record begins with: its opcode, and the length of its content."""
MESSAGE_HEADING = struct.Struct("<HIQQ")
"""What a message's content begins with: channel, sequence, log time and publish time."""
CONTENT = frozenset({Opcode.CHUNK, Opcode.SCHEMA, Opcode.CHANNEL, Opcode.MESSAGE})
_LARGEST_RECORD = 256_000_000

_log = logging.getLogger(__name__)


class Span(NamedTuple):
    """Where a record's content lies in the file."""

    opcode: int
    offset: int
    length: int


class McapFile:
    def __init__(self, file: BinaryIO) -> None:
        self._file = file

    def spans(self) -> Iterator[Span]:
        """The whole records of the data section. Nothing, if this is no MCAP file."""
        size = os.fstat(self._file.fileno()).st_size
        if self.read(0, len(MCAP0_MAGIC)) != MCAP0_MAGIC:
            return
        is_finished = self.read(size - len(MCAP0_MAGIC), len(MCAP0_MAGIC)) == MCAP0_MAGIC
        offset = len(MCAP0_MAGIC) + HEADING.size
        while offset <= size:
            opcode, length = HEADING.unpack(self.read(offset - HEADING.size, HEADING.size))
            if opcode == Opcode.DATA_END:
                return
            if _LARGEST_RECORD < length <= size - offset:
                raise ValueError("a record is too large")
            span = Span(opcode, offset, length)
            if not opcode or offset + length > size or self._fades_into_zeros(span):
                if is_finished:
                    raise ValueError("a record does not fit")
                break
            yield span
            offset += length + HEADING.size
        raise CutOffError

    def read(self, offset: int, length: int) -> bytes:
        self._file.seek(offset)
        return self._file.read(length)

    def records(self, span: Span) -> bytes:
        """Those in a chunk, or any other record itself, with their headings."""
        content = self.read(span.offset, span.length)
        if span.opcode == Opcode.CHUNK:
            return _unpacked(records.Chunk.read(stream_of(content)))
        return HEADING.pack(span.opcode, span.length) + content

    def contents(self, span: Span) -> Iterator[tuple[int, memoryview]]:
        """The opcode and content of each record in a chunk, or of any other record itself."""
        unpacked, offset = memoryview(self.records(span)), 0
        while offset < len(unpacked):
            opcode, length = HEADING.unpack_from(unpacked, offset)
            offset += HEADING.size + length
            yield opcode, unpacked[offset - length : offset]

    def _fades_into_zeros(self, span: Span) -> bool:
        """After a power cut, a file may be longer than what reached the disk."""
        if span.opcode != Opcode.CHUNK or self.read(span.offset + span.length, 1) != b"\0":
            return False
        try:
            next(self.contents(span))
        except Exception:  # Each compression library has its own kinds.
            return True
        return False


class CutOffError(Exception):
    """The file ends before its data section does."""


@contextmanager
def open_mcap(path: Path) -> Iterator[McapFile]:
    """A cut ends the block with a warning, and damage with a KinesyncError."""
    try:
        with path.open("rb") as file:
            try:
                yield McapFile(file)
            except CutOffError:
                _log.warning("%s was cut off. Reading what came before.", path)
            except (KinesyncError, OSError):
                raise
            except Exception as error:  # Each compression library has its own kinds.
                detail = f" ({error})" if str(error) else ""
                cause = f"damaged near byte {file.tell():,}{detail}. Copy it again from the original."
                raise KinesyncError(cause, path) from None
    except OSError as error:
        raise KinesyncError(f"cannot be read: {error.strerror}.", path) from None


def stream_of(content: bytes | memoryview) -> ReadDataStream:
    return ReadDataStream(BytesIO(content))


def _unpacked(chunk: records.Chunk) -> bytes:
    claimed = zstandard.frame_content_size(chunk.data) if chunk.compression == "zstd" else 0
    if max(claimed, chunk.uncompressed_size) > _LARGEST_RECORD:
        raise ValueError("a chunk is too large")
    stream, length = get_chunk_data_stream(chunk, validate_crc=True)
    return stream.read(length)
