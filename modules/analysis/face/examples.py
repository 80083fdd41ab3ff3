"""Pairs the faces in a recording with its labels."""

import logging
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kinesync.body.joints import Array
from kinesync.errors import KinesyncError, suggest

from .labels import Label, read_labels
from .reader import FaceReader
from .sources import Sighting, read_sightings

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
            _, chosen = np.unique(self.times[first:last] // _STEP, return_index=True)
        else:
            first = max(first - 1, 0)
            distances = abs(self.times[first : first + 2] - label.start)
            chosen = np.flatnonzero(distances <= min(distances.min(), _STEP))[:1]
        cues: Array = self.cues[first + chosen]
        return cues


def read_examples(path: Path, scale: tuple[float, float], models: Path | None = None) -> list[Example]:
    """The labels are in the CSV file of the same name. With no `person`, the recording stands for one."""
    labels_path = _labels_beside(path)
    labels, tracks = read_labels(labels_path, scale), _replay(read_sightings(path, models))
    examples, unseen, person = [], [], str(path)
    for label in labels:
        person = label.person.casefold() or person  # In a spreadsheet, a name is often written only once.
        cues = _cues_for(label, tracks, labels_path)
        examples += [Example(person, each, label.ratings) for each in cues]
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


def _replay(sightings: Iterable[Sighting]) -> dict[str, _Track]:
    """The cues as `analysis.face` has them live, so that a model meets what it was fitted to."""
    readers: defaultdict[str, FaceReader] = defaultdict(FaceReader)
    rows = defaultdict(list)
    for body, time, head, points in sightings:
        if time > readers[body].time:
            rows[body].append(np.append(time, readers[body].read(time, head, points).cues))
    tables = {body: np.array(each) for body, each in rows.items()}
    return {body: _Track(table[:, 0], table[:, 1:]) for body, table in tables.items()}
