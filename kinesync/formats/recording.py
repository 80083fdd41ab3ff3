"""Recordings: MCAP files with a channel per module and message type, and the protobuf schemas inside."""

from __future__ import annotations

import logging
import math
from array import array
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from google.protobuf.descriptor_pb2 import FileDescriptorSet
from mcap import records
from mcap.opcode import Opcode

from .. import __version__
from ..body.joints import Array
from ..body.motion import Articulation, Motion
from ..body.quaternions import IDENTITY
from ..body.rig import Rig
from ..body.skeletons import detected_rig, joint_positions
from ..bus.contract import parse
from ..errors import KinesyncError, suggest
from ..measures.wired import Wired
from ..messages import MESSAGE_TYPES, Message, Skeleton, SkeletonDetected
from .files import require_file
from .losses import LinkLosses, to_metadata
from .mcap_reading import CONTENT, MESSAGE_HEADING, CutOffError, open_mcap, stream_of
from .mcap_writing import McapWriter
from .parts import namesakes

FORMAT_VERSION = 1
_METADATA = "kinesync"
_DEFAULT_BODY = "partner"
_HOW_TO_CHOOSE = (
    "Choose with 'body' (convert --body NAME, reactive generate --body NAME, or --set partner.body=NAME)."
)
_BY_SCHEMA = {kind.DESCRIPTOR.full_name: kind for kind in MESSAGE_TYPES.values()}

_log = logging.getLogger(__name__)


class RecordingWriter:
    """Whatever was written before the last `flush` survives a kill."""

    def __init__(
        self,
        file: BinaryIO,
        *,
        wiring: str,
        seed: int,
        start: float,
        origin: float | None = None,
        scratch: Path | None = None,
    ) -> None:
        """A later part of a recording has the first part's start as its `origin`."""
        self._schemas: dict[type[Message], int] = {}
        self._channels: dict[tuple[str, type[Message]], int] = {}
        about = {
            "format": FORMAT_VERSION,
            "version": __version__,
            "seed": seed,
            "start": start,
            "wiring": wiring,
            "origin": origin,
        }
        texts = {key: str(value) for key, value in about.items() if value is not None}
        self._writer = McapWriter(
            file, f"kinesync {__version__}", records.Metadata(_METADATA, texts), scratch
        )
        self.flush()

    @property
    def unwritten(self) -> int:
        """How many messages are not in the file yet."""
        return self._writer.unwritten

    def write(self, message: Message) -> None:
        envelope = message.envelope
        record = records.Message(
            channel_id=self._channel(envelope.source, type(message)),
            log_time=_nanoseconds(envelope.sent),
            publish_time=_nanoseconds(envelope.time),
            sequence=envelope.sequence % 2**32,
            data=message.SerializeToString(deterministic=True),
        )
        self._writer.add_message(record)

    def note_losses(self, time: float, losses: Iterable[LinkLosses]) -> None:
        """They are no messages, so whatever plays or exports the recording passes them by."""
        self._writer.add_metadata(to_metadata(time, losses))

    def flush(self) -> None:
        self._writer.flush()

    def finish(self) -> None:
        self._writer.finish()

    def abandon(self) -> None:
        """Instead of `finish`, after an OSError."""
        self._writer.abandon()

    def _channel(self, source: str, kind: type[Message]) -> int:
        if kind not in self._schemas:
            files = FileDescriptorSet()
            _add_with_imports(kind.DESCRIPTOR.file, files)
            self._schemas[kind] = self._writer.add_schema(
                kind.DESCRIPTOR.full_name, "protobuf", files.SerializeToString()
            )
        if (source, kind) not in self._channels:
            topic = f"{source}/{kind.__name__}"
            self._channels[source, kind] = self._writer.add_channel(topic, "protobuf", self._schemas[kind])
        return self._channels[source, kind]


def _nanoseconds(seconds: float) -> int:
    return min(max(0, round(seconds * 1e9)), 2**64 - 1)


def _add_with_imports(file: Any, files: FileDescriptorSet) -> None:
    if all(added.name != file.name for added in files.file):
        for imported in file.dependencies:
            _add_with_imports(imported, files)
        file.CopyToProto(files.file.add())


class Channels:
    """The source and type of each channel, as far as the file has told. Unknown types are left out."""

    def __init__(self) -> None:
        self.known: dict[int, tuple[str, type[Message]]] = {}
        self._schemas: dict[int, str] = {}

    def learn(self, opcode: int, content: memoryview) -> None:
        if opcode == Opcode.SCHEMA:
            schema = records.Schema.read(stream_of(content))
            self._schemas[schema.id] = schema.name
        elif opcode == Opcode.CHANNEL:
            channel = records.Channel.read(stream_of(content))
            if kind := _BY_SCHEMA.get(self._schemas.get(channel.schema_id, "")):
                self.known[channel.id] = (channel.topic.rpartition("/")[0], kind)

    def decode(self, content: memoryview) -> Message | None:
        """What a message record holds, unless it is malformed or of an unknown type."""
        known = self.known.get(MESSAGE_HEADING.unpack_from(content)[0])
        return parse(known[1], bytes(content[MESSAGE_HEADING.size :])) if known else None


class Recording:
    """A recording's particulars, and its messages in the order in which they were written."""

    def __init__(self, path: Path) -> None:
        self.path = path
        about = _about(path)
        try:
            if int(about["format"]) > FORMAT_VERSION:
                raise KinesyncError(f"made by Kinesync {about['version']}. Upgrade to open it.", path)
            self.version, self.wiring = about["version"], about["wiring"]
            self.seed, self.start = int(about["seed"]), float(about["start"])
            self.origin = float(about.get("origin", self.start))
            """The start of the first part."""
            if not math.isfinite(self.start + self.origin):
                raise ValueError
        except (KeyError, ValueError):
            raise KinesyncError("not a Kinesync recording. Make one with --record.", path) from None

    def __iter__(self) -> Iterator[Message]:
        self.mention_other_parts()
        channels, unfit = Channels(), 0
        with open_mcap(self.path) as file:
            for span in file.spans():
                for opcode, content in file.contents(span) if span.opcode in CONTENT else ():
                    if opcode != Opcode.MESSAGE:
                        channels.learn(opcode, content)
                    elif message := channels.decode(content):
                        yield message
                    else:
                        unfit += 1
        if unfit:
            _log.warning("%s: left out %d messages that are malformed or of unknown types.", self.path, unfit)

    def parts(self) -> list[Recording]:
        """All parts that lie beside this one, itself included, in order. Mostly there is just one."""
        parts = [self]
        for path in namesakes(self.path):
            with suppress(KinesyncError):
                other = Recording(path)
                # Two simulations have the same origin, but also the same start.
                if (other.origin, other.seed) == (self.origin, self.seed) and other.start != self.start:
                    parts.append(other)
        return sorted(parts, key=lambda part: part.start)

    def mention_other_parts(self) -> None:
        if len(parts := self.parts()) > 1:
            listed = ", ".join(f"{part.path.name} from {part.start - part.origin:.1f} s" for part in parts)
            _log.warning("%s is one part of an interrupted recording: %s.", self.path, listed)


def _about(path: Path) -> dict[str, str]:
    require_file(path)
    with open_mcap(path) as file:
        try:
            for span in file.spans():
                if span.opcode == Opcode.METADATA:
                    record = records.Metadata.read(stream_of(file.read(span.offset, span.length)))
                    if record.name == _METADATA:
                        return dict(record.metadata)
        except CutOffError:
            raise KinesyncError("cut off before its first message. Record it again.", path) from None
    return {}


@dataclass
class BodyTrack:
    """One body's skeletons, gathered compactly."""

    rig: Rig | None = None
    _times: array[float] = field(default_factory=lambda: array("d"))
    _positions: array[float] = field(default_factory=lambda: array("d"))
    _roots: array[float] = field(default_factory=lambda: array("f"))
    _rotations: list[tuple[list[str], array[float]]] = field(default_factory=list)
    """For each run of frames with the same bones. An agent gains eyes and fingers once they are steered."""

    def __len__(self) -> int:
        return len(self._times)

    def add(self, skeleton: Skeleton) -> None:
        self._times.append(skeleton.envelope.time)
        self._positions.frombytes(joint_positions(skeleton).tobytes())
        if self.rig and (bones := skeleton.bones[:]):
            if not self._rotations or self._rotations[-1][0] != bones:
                self._rotations.append((bones, array("f")))
            self._roots.extend((skeleton.root.x, skeleton.root.y, skeleton.root.z))
            self._rotations[-1][1].extend(skeleton.rotations[:])

    def motion(self, start: float | None = None) -> Motion:
        """In order of time, counted from `start` or else from the first frame."""
        times, order = np.unique(self._times, return_index=True)
        frames, articulation = len(self), None
        if self.rig and frames and len(self._roots) == 3 * frames:
            roots = np.array(self._roots, dtype=float).reshape(frames, 3)
            rotations = np.concatenate([_on_rig(self.rig, *run) for run in self._rotations])
            articulation = Articulation(self.rig, roots[order], rotations[order])
        positions = np.array(self._positions).reshape(frames, -1, 3)[order]
        return Motion(times - (times[0] if start is None else start), positions, articulation)


def _on_rig(rig: Rig, bones: list[str], numbers: array[float]) -> Array:
    """Rotations (frames, bones, 4) in the rig's order. A bone that they lack is not turned."""
    given = np.array(numbers, dtype=float).reshape(-1, len(bones), 4)
    unturned = np.tile(IDENTITY, (len(given), 1))
    return np.stack(
        [given[:, bones.index(name)] if name in bones else unturned for name in rig.names], axis=1
    )


def read_body(path: Path, body: str | None = None) -> Motion:
    """One body's motion, named by the body or its module. The default is the only one, or `partner`."""
    tracks: dict[tuple[str, str], BodyTrack] = {}
    for message in (recording := Recording(path)):
        if isinstance(message, Skeleton | SkeletonDetected):
            track = tracks.setdefault((message.envelope.source, message.body), BodyTrack())
            if isinstance(message, Skeleton):
                track.add(message)
            else:
                track.rig = detected_rig(message)
    copiers = Wired(recording.wiring).copiers - {body}  # Their bodies bear the originals' names.
    tracks = {key: track for key, track in tracks.items() if track and key[0] not in copiers}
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
    return by_name[body].motion(recording.start)


def _default_body(by_name: dict[str, BodyTrack], path: Path) -> str:
    others = ", ".join(f"'{n}'" for n, track in by_name.items() if track is not by_name.get(_DEFAULT_BODY))
    if _DEFAULT_BODY not in by_name:
        raise KinesyncError(f"it holds several bodies: {others}. {_HOW_TO_CHOOSE}", path)
    _log.warning("%s: taking the body '%s', and not %s. %s", path, _DEFAULT_BODY, others, _HOW_TO_CHOOSE)
    return _DEFAULT_BODY
