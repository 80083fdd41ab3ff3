"""The faces in recordings and videos."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kinesync import KinesyncError
from kinesync.body.joints import Array
from kinesync.extras import require_extra
from kinesync.formats.files import require_file
from kinesync.formats.motion import VIDEO_SUFFIXES
from kinesync.formats.recording import Recording
from kinesync.messages import FaceLandmarks

from .reader import unpack

_SUFFIXES = (".mcap", *VIDEO_SUFFIXES)


class Sighting(NamedTuple):
    body: str
    time: float
    """Seconds from the start of the file."""
    head: Array
    points: Array


def find_recordings(sources: Iterable[Path]) -> list[Path]:
    """Each file named, and each recording or video under a folder, once."""
    by_stem: dict[Path, Path] = {}
    for source in sources:
        for path in _listed(source):
            twin = by_stem.setdefault(path.parent.resolve() / path.stem, path)
            if twin.name != path.name:
                raise KinesyncError(f"it would share its labels with {twin.name}. Keep one of the two.", path)
    return list(by_stem.values())


def _listed(source: Path) -> list[Path]:
    if source.is_dir():
        if paths := sorted(path for path in source.rglob("[!.]*") if path.suffix.lower() in _SUFFIXES):
            return paths
        raise KinesyncError("holds no recordings or videos. Make some with --record.", source)
    require_file(source)
    if source.suffix.lower() not in _SUFFIXES:
        raise KinesyncError("name an .mcap recording or a video. Its labels are found beside it.", source)
    return [source]


def read_sightings(path: Path, models: Path | None = None) -> Iterator[Sighting]:
    """At least one."""
    is_video = path.suffix.lower() in VIDEO_SUFFIXES
    sightings = _track(path, models) if is_video else _recorded(Recording(path))
    if (first := next(sightings, None)) is None:
        mend = "Film it close and well lit." if is_video else "Record a camera, with its 'face' on."
        raise KinesyncError(f"no face is seen in it. {mend}", path)
    yield first
    yield from sightings


def _recorded(recording: Recording) -> Iterator[Sighting]:
    for message in recording:
        if isinstance(message, FaceLandmarks) and (unpacked := unpack(message)):
            yield Sighting(message.body, message.envelope.time - recording.start, *unpacked)


def _track(video: Path, models: Path | None) -> Iterator[Sighting]:
    require_extra("webcam", "Reading a face from a video")
    from kinesync.vision.face import FaceTracker
    from kinesync.vision.video import Video

    frames, tracker = Video(video), FaceTracker(models)
    for frame in frames:
        if face := tracker.track(frame.picture):
            yield Sighting(video.stem, frame.time, np.array([face.yaw, face.pitch, face.roll]), face.points)
