"""A recording as CSV tables, one per module and message type. Sound becomes WAV files."""

import csv
import json
import math
import re
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any, TextIO, TypeVar

from google.protobuf.descriptor import EnumDescriptor, FieldDescriptor

from ..bus.contract import OBSERVATIONS
from ..messages import Audio, Features, Lips, LiveSettings, Message, Question, Skeleton
from .files import replacing, spreadsheet_text
from .motion_csv import write_motion_csv
from .recording import BodyTrack, Recording
from .voices import LipsTrack, SoundTrack

_Track = TypeVar("_Track")
_USERS_LISTS = ("choices", "voters", "votes")
"""Their items may hold spaces."""


def export_tables(recording: Recording, folder: Path, *, overwrite: bool = False) -> list[Path]:
    """Write the tables into a folder, and return their paths. If one cannot be written, none is."""
    tracks: dict[str, dict[str, BodyTrack]] = {}
    sounds: dict[str, dict[str, SoundTrack]] = {}
    lips: dict[str, LipsTrack] = {}
    writers: dict[tuple[object, ...], Any] = {}
    with ExitStack() as open_files:
        tables = _TableFiles(folder, open_files, overwrite)
        for message in recording:
            source = message.envelope.source
            if isinstance(message, Audio):
                sounds.setdefault(source, {}).setdefault(message.body, SoundTrack(recording)).add(message)
                continue
            if isinstance(message, Lips):
                lips.setdefault(source, LipsTrack(recording.start)).add(message)
                continue
            if isinstance(message, Skeleton):
                tracks.setdefault(source, {}).setdefault(message.body, BodyTrack()).add(message)
                if not message.HasField("device_time"):
                    continue
            for name, row in _rows(message, recording.start):
                if (key := (source, name, *row)) not in writers:
                    writers[key] = csv.writer(tables.create(source, name), lineterminator="\n")
                    writers[key].writerow(map(spreadsheet_text, row))
                writers[key].writerow(row.values())
        for parts, track in _named(tracks, "Skeleton"):
            write_motion_csv(track.motion(recording.start), tables.create(*parts))
        for parts, sound in _named(sounds, "Audio"):
            sound.write_wav(tables.reserve(parts, ".wav"))
        for source, mouths in lips.items():
            mouths.write_csv(tables.create(source, "Lips"))
    return sorted(tables.paths)


def _named(tracks: dict[str, dict[str, _Track]], kind: str) -> Iterator[tuple[tuple[str, ...], _Track]]:
    """A file names its body only if the module has several."""
    for source, bodies in tracks.items():
        for body, track in bodies.items():
            yield (source, kind, body) if len(bodies) > 1 else (source, kind), track


class _TableFiles:
    def __init__(self, folder: Path, open_files: ExitStack, overwrite: bool) -> None:
        self.paths: list[Path] = []
        self._folder = folder
        self._open_files = open_files
        self._overwrite = overwrite

    def create(self, *parts: str) -> TextIO:
        scratch = self.reserve(parts, ".csv")
        return self._open_files.enter_context(scratch.open("w", encoding="utf-8", newline=""))

    def reserve(self, parts: tuple[str, ...], suffix: str) -> Path:
        # Names come from the recording, and must neither leave the folder nor collide.
        stem = ".".join(re.sub(r"[^\w-]", "_", part)[:60] or "_" for part in parts)
        taken = {path.name.casefold() for path in self.paths}
        names = (stem + suffix, *(f"{stem}.{copy}{suffix}" for copy in range(2, len(taken) + 2)))
        path = self._folder / next(name for name in names if name.casefold() not in taken)
        self.paths.append(path)
        return self._open_files.enter_context(replacing(path, overwrite=self._overwrite))


def _rows(message: Message, start: float) -> Iterator[tuple[str, dict[str, str]]]:
    """Each with its table's name."""
    row = _row(message, start)
    # A skeleton's own table is motion CSV, which has no column for the device's time.
    yield "DeviceTime" if isinstance(message, Skeleton) else type(message).__name__, row
    if isinstance(message, Question) and not message.open:
        asked = {"time": row["time"], "question": row["number"], "text": row["text"], "result": row["result"]}
        for voter, vote in zip(message.voters, message.votes, strict=False):
            yield "Votes", asked | {"body": spreadsheet_text(voter), "vote": spreadsheet_text(vote)}


def _row(message: Message, start: float) -> dict[str, str]:
    envelope = message.envelope
    moment = envelope.time if type(message) in OBSERVATIONS else envelope.sent
    row = {"time": f"{moment - start:.6f}"}
    if isinstance(message, Skeleton):
        return row | {"body": spreadsheet_text(message.body), "device_time": f"{message.device_time:.6f}"}
    if isinstance(message, Features):
        row["body"] = spreadsheet_text(message.body)
        return row | dict(zip(message.names, map(_number, message.values), strict=True))
    if isinstance(message, LiveSettings):
        return row | {each.name: _setting(each.value) for each in message.settings if each.name != "time"}
    return row | dict(_cells(message.DESCRIPTOR, message))


def _setting(written: str) -> str:
    """From JSON, with text unquoted."""
    try:
        value = json.loads(written)
    except (ValueError, RecursionError):
        return spreadsheet_text(written)
    return spreadsheet_text(value) if isinstance(value, str) else json.dumps(value)


def _cells(descriptor: Any, message: Any, prefix: str = "") -> Iterator[tuple[str, str]]:
    """Each field's column and text. A nested message's fields get columns of their own."""
    for field in descriptor.fields:
        if field.name == "envelope":
            continue
        is_set = message is not None and (not field.has_presence or message.HasField(field.name))
        value = getattr(message, field.name) if is_set else None
        if field.message_type and not field.is_repeated:
            yield from _cells(field.message_type, value, f"{prefix}{field.name}_")
        elif value is None:
            yield prefix + field.name, ""
        elif field.is_repeated:
            separator = "; " if field.message_type or field.name in _USERS_LISTS else " "
            yield prefix + field.name, separator.join(_text(field, item) for item in value)
        else:
            yield prefix + field.name, _text(field, value)


def _text(field: FieldDescriptor, value: Any) -> str:
    if field.message_type:
        return " ".join(text for _, text in _cells(field.message_type, value) if text)
    if field.enum_type:
        return _enum_text(field.enum_type, value)
    if isinstance(value, bytes):
        return f"{len(value)} bytes" if value else ""
    if isinstance(value, float):
        return _number(value)
    return spreadsheet_text(value) if isinstance(value, str) else str(value).lower()


def _enum_text(enum: EnumDescriptor, number: int) -> str:
    if number not in enum.values_by_number:
        return str(number)
    name: str = enum.values_by_number[number].name
    return name.lower().removeprefix(f"{enum.name.lower()}_") if number else ""


def _number(value: float) -> str:
    return "" if math.isnan(value) else f"{value:.6g}"
