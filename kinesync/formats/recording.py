"""Recordings: MCAP files with a channel per module and message type, and the protobuf schemas inside."""

from __future__ import annotations

import logging
import struct
from array import array
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from google.protobuf.descriptor_pb2 import FileDescriptorSet
from mcap import records
from mcap.exceptions import EndOfFile, InvalidMagic
from mcap.stream_reader import StreamReader, breakup_chunk
from mcap.writer import Writer

from .. import __version__
from ..body.motion import Articulation, Motion
from ..body.rig import Rig
from ..body.skeletons import detected_rig, joint_positions
from ..bus.contract import parse
from ..errors import KinesyncError, suggest
from ..messages import MESSAGE_TYPES, Message, Skeleton, SkeletonDetected
from .files import require_file

FORMAT_VERSION = 1
_METADATA = "kinesync"
_LARGEST_CHUNK = 256_000_000
_DEFAULT_BODY = "partner"
_HOW_TO_CHOOSE = "Choose with 'body' (convert --body NAME, or --set partner.body=NAME)."
_BY_SCHEMA = {kind.DESCRIPTOR.full_name: kind for kind in MESSAGE_TYPES.values()}

_log = logging.getLogger(__name__)


class RecordingWriter:
    """Whatever was written before the last `flush` survives a kill."""

    def __init__(self, file: BinaryIO, *, wiring: str, seed: int, start: float) -> None:
        self._writer = Writer(file)
        self._schemas: dict[type[Message], int] = {}
        self._channels: dict[tuple[str, type[Message]], int] = {}
        self._writer.start(library=f"kinesync {__version__}")
        about = {
            "format": FORMAT_VERSION,
            "version": __version__,
            "seed": seed,
            "start": start,
            "wiring": wiring,
        }
        self._writer.add_metadata(_METADATA, {key: str(value) for key, value in about.items()})
        self.flush()

    def write(self, message: Message) -> None:
        envelope = message.envelope
        self._writer.add_message(
            self._channel(envelope.source, type(message)),
            log_time=_nanoseconds(envelope.sent),
            publish_time=_nanoseconds(envelope.time),
            sequence=envelope.sequence % 2**32,
            data=message.SerializeToString(deterministic=True),
        )

    def flush(self) -> None:
        self._writer.flush()  # type: ignore[no-untyped-call]

    def finish(self) -> None:
        self._writer.finish()  # type: ignore[no-untyped-call]

    def _channel(self, source: str, kind: type[Message]) -> int:
        if kind not in self._schemas:
            files = FileDescriptorSet()
            _add_with_imports(kind.DESCRIPTOR.file, files)
            self._schemas[kind] = self._writer.register_schema(
                kind.DESCRIPTOR.full_name, "protobuf", files.SerializeToString()
            )
        if (source, kind) not in self._channels:
            topic = f"{source}/{kind.__name__}"
            self._channels[source, kind] = self._writer.register_channel(
                topic, "protobuf", self._schemas[kind]
            )
        return self._channels[source, kind]


def _nanoseconds(seconds: float) -> int:
    return min(max(0, round(seconds * 1e9)), 2**64 - 1)


def _add_with_imports(file: Any, files: FileDescriptorSet) -> None:
    if all(added.name != file.name for added in files.file):
        for imported in file.dependencies:
            _add_with_imports(imported, files)
        file.CopyToProto(files.file.add())


class Recording:
    """A recording's particulars, and its messages in the order in which they were written."""

    def __init__(self, path: Path) -> None:
        require_file(path)
        self.path = path
        found = (r for r in self._records() if isinstance(r, records.Metadata) and r.name == _METADATA)
        try:
            about = next(found).metadata
            if int(about["format"]) > FORMAT_VERSION:
                raise KinesyncError(f"made by Kinesync {about['version']}. Upgrade to open it.", path)
            self.version, self.wiring = about["version"], about["wiring"]
            self.seed, self.start = int(about["seed"]), float(about["start"])
        except (StopIteration, KeyError, ValueError):
            raise KinesyncError("not a Kinesync recording. Make one with --record.", path) from None

    def __iter__(self) -> Iterator[Message]:
        schemas: dict[int, str] = {}
        kinds: dict[int, type[Message] | None] = {}
        unfit = 0
        for record in self._records():
            if isinstance(record, records.Schema):
                schemas[record.id] = record.name
            elif isinstance(record, records.Channel):
                kinds[record.id] = _BY_SCHEMA.get(schemas.get(record.schema_id, ""))
            elif isinstance(record, records.Message):
                if (kind := kinds.get(record.channel_id)) and (message := parse(kind, record.data)):
                    yield message
                else:
                    unfit += 1
        if unfit:
            _log.warning("%s: left out %d messages that are malformed or of unknown types.", self.path, unfit)

    def _records(self) -> Iterator[records.McapRecord]:
        with self.path.open("rb") as file:
            try:
                for record in StreamReader(file, emit_chunks=True, record_size_limit=_LARGEST_CHUNK).records:
                    if not isinstance(record, records.Chunk):
                        yield record
                    elif record.uncompressed_size <= _LARGEST_CHUNK:
                        yield from breakup_chunk(record, validate_crc=True)
                    else:
                        raise ValueError("a chunk is too large")
            except InvalidMagic:
                if file.tell() <= 8:
                    return
                _log.warning("%s has a damaged ending. Its messages are whole.", self.path)
            except (EndOfFile, struct.error):
                if file.tell() > 8:
                    _log.warning("%s was cut off. Reading what came before.", self.path)
            except Exception as error:  # Each compression library has its own kinds.
                cause = f"damaged near byte {file.tell():,} ({error}). Copy it again from the original."
                raise KinesyncError(cause, self.path) from None


@dataclass
class BodyTrack:
    """One body's skeletons, gathered compactly."""

    rig: Rig | None = None
    _times: array[float] = field(default_factory=lambda: array("d"))
    _positions: array[float] = field(default_factory=lambda: array("d"))
    _roots: array[float] = field(default_factory=lambda: array("f"))
    _rotations: array[float] = field(default_factory=lambda: array("f"))

    def __len__(self) -> int:
        return len(self._times)

    def add(self, skeleton: Skeleton) -> None:
        self._times.append(skeleton.envelope.time)
        self._positions.frombytes(joint_positions(skeleton).tobytes())
        if self.rig and len(skeleton.bones) == len(self.rig.names):
            self._roots.extend((skeleton.root.x, skeleton.root.y, skeleton.root.z))
            self._rotations.extend(skeleton.rotations[:])

    def motion(self, start: float | None = None) -> Motion:
        """In order of time, counted from `start` or else from the first frame."""
        times, order = np.unique(self._times, return_index=True)
        frames, articulation = len(self), None
        if self.rig and len(self._roots) == 3 * frames:
            roots = np.array(self._roots, dtype=float).reshape(frames, 3)
            rotations = np.array(self._rotations, dtype=float).reshape(frames, -1, 4)
            articulation = Articulation(self.rig, roots[order], rotations[order])
        positions = np.array(self._positions).reshape(frames, -1, 3)[order]
        return Motion(times - (times[0] if start is None else start), positions, articulation)


def read_body(path: Path, body: str | None = None) -> Motion:
    """One body's motion, named by the body or its module. The default is the only one, or `partner`."""
    tracks: dict[tuple[str, str], BodyTrack] = {}
    for message in Recording(path):
        if isinstance(message, Skeleton | SkeletonDetected):
            track = tracks.setdefault((message.envelope.source, message.body), BodyTrack())
            if isinstance(message, Skeleton):
                track.add(message)
            else:
                track.rig = detected_rig(message)
    tracks = {key: track for key, track in tracks.items() if track}
    if not tracks:
        raise KinesyncError("this recording holds no skeletons.", path)
    by_name = {name: track for (_, name), track in tracks.items()}
    by_name |= {
        source: track for (source, name), track in tracks.items() if source == name or source not in by_name
    }
    if body is None:
        if len(sources := [source for source, name in tracks if name == _DEFAULT_BODY]) > 1:
            cause = f"'{_DEFAULT_BODY}' came from several modules: {', '.join(map(repr, sources))}."
            raise KinesyncError(f"{cause} {_HOW_TO_CHOOSE}", path)
        body = next(iter(by_name)) if len(tracks) == 1 else _default_body(by_name, path)
    if body not in by_name:
        raise KinesyncError(f"no body is named '{body}'. {suggest(body, by_name)}", path)
    return by_name[body].motion()


def _default_body(by_name: dict[str, BodyTrack], path: Path) -> str:
    others = ", ".join(f"'{n}'" for n, track in by_name.items() if track is not by_name.get(_DEFAULT_BODY))
    if _DEFAULT_BODY not in by_name:
        raise KinesyncError(f"it holds several bodies: {others}. {_HOW_TO_CHOOSE}", path)
    _log.warning("%s: taking the body '%s', and not %s. %s", path, _DEFAULT_BODY, others, _HOW_TO_CHOOSE)
    return _DEFAULT_BODY
