"""Pairs the faces in a recording with its labels."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kinesync.body.joints import Array
from kinesync.errors import KinesyncError, suggest
from kinesync.formats.recording import Recording
from kinesync.messages import FaceLandmarks

from .labels import Label, read_labels
from .reader import FaceReader, unpack

_STEP = 0.2
"""Seconds between the examples that a span gives, and from a labelled moment to its sighting at most."""

_log = logging.getLogger(__name__)


class Example(NamedTuple):
    person: str
    cues: Array
    ratings: tuple[float, ...]


@dataclass(frozen=True, eq=False)
class _Track:
    times: Array
    cues: Array

    def during(self, label: Label) -> Array:
        """The cues of a few sightings a second within a span, or else of the one nearest to it."""
        first, last = np.searchsorted(self.times, (label.start, label.end))
        if first < last:
            _, spaced = np.unique(self.times[first:last] // _STEP, return_index=True)
            return self.cues[first + spaced]
        around = slice(max(first - 1, 0), first + 1)
        distances = abs(self.times[around] - label.start)
        return self.cues[around][distances <= min(distances.min(), _STEP)][:1]


def find_recordings(sources: Iterable[Path]) -> list[Path]:
    """Each file named, and each recording under a folder, once."""
    found: dict[Path, Path] = {}
    for source in sources:
        paths = [source]
        if source.is_dir():
            paths = sorted(path for path in source.rglob("[!.]*") if path.suffix.lower() == ".mcap")
        if not paths:
            raise KinesyncError("holds no .mcap recordings. Make some with --record.", source)
        found |= {path.resolve(): path for path in paths}
    return list(found.values())


def read_examples(path: Path, scale: tuple[float, float]) -> list[Example]:
    """The labels are in the CSV file of the same name. With no `person`, the recording stands for one."""
    recording, labels_path = Recording(path), _labels_beside(path)
    labels, tracks = read_labels(labels_path, scale), _read_tracks(recording)
    examples, unseen = [], []
    for label in labels:
        cues = _cues_for(label, tracks, labels_path)
        examples += [Example(label.person.casefold() or str(path), each, label.ratings) for each in cues]
        if not len(cues):
            unseen.append(label)
    if not examples:
        times = np.concatenate([track.times for track in tracks.values()])
        cause = f"no label falls where a face is seen, from {times.min():.1f} to {times.max():.1f} s."
        mend = "Count seconds from the start of the recording; for milliseconds, add '(ms)' to the header."
        raise KinesyncError(f"{cause} {mend}", labels_path, unseen[0].line)
    if unseen:
        message = "%s: left out %d of %d labels, from line %d on, as no face is seen then."
        _log.warning(message, labels_path, len(unseen), len(labels), unseen[0].line)
    return examples


def _labels_beside(recording: Path) -> Path:
    for path in map(recording.with_suffix, (".csv", ".CSV", ".tsv")):
        if path.exists():
            return path
    raise KinesyncError(f"it has no labels. Put them beside it, in {recording.stem}.csv.", recording)


def _cues_for(label: Label, tracks: dict[str, _Track], path: Path) -> Array:
    if label.body:
        if label.body not in tracks:
            cause = f"no face is named '{label.body}'. {suggest(label.body, tracks)}"
            raise KinesyncError(cause, path, label.line)
        return tracks[label.body].during(label)
    seen = {body: cues for body, track in tracks.items() if len(cues := track.during(label))}
    if len(seen) > 1:
        cause = f"several faces are seen then: {', '.join(seen)}. Say whose it is in a column 'body'."
        raise KinesyncError(cause, path, label.line)
    return next(iter(seen.values()), np.empty(0))


def _read_tracks(recording: Recording) -> dict[str, _Track]:
    rows = defaultdict(list)
    for body, time, cues in _replay(recording):
        rows[body].append(np.append(time - recording.start, cues))
    if not rows:
        cause = "it holds no face landmarks. Record a camera or a video, with 'face' on."
        raise KinesyncError(cause, recording.path)
    tables = {body: np.array(each) for body, each in rows.items()}
    return {body: _Track(table[:, 0], table[:, 1:]) for body, table in tables.items()}


def _replay(recording: Recording) -> Iterator[tuple[str, float, Array]]:
    """The cues as `analysis.face` has them live, so that a model meets what it was fitted to."""
    readers: defaultdict[str, FaceReader] = defaultdict(FaceReader)
    for message in recording:
        if isinstance(message, FaceLandmarks) and (sighting := unpack(message)):
            reader, time = readers[message.body], message.envelope.time
            if time > reader.time:
                yield message.body, time, reader.read(time, *sighting).cues
