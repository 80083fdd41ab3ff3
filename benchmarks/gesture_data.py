"""The public gesture sets, and the ways to split them."""

import csv
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from kinesync.body import Motion
from kinesync.formats import read_motion
from kinesync_modules.analysis.gestures.pack import OTHER, Take

from .support import DATA

Split = tuple[list[Take], list[Take]]
"""Takes to train on, and takes to test on."""


@cache
def takes_of(name: str) -> list[Take]:
    paths = sorted((DATA / "gestures" / name).glob("s[0-9]*/*/*.csv"))
    return [Take(path.parent.name, read_motion(path), path.parts[-3]) for path in paths]


def people_of(name: str) -> list[str]:
    return sorted({take.person for take in takes_of(name)})


def tuned_on(name: str) -> list[str]:
    """The people whose results chose the recogniser's settings."""
    return people_of(name)[::2]


def folds(name: str) -> list[list[str]]:
    people = people_of(name)
    return [people[first::5] for first in range(5)] if name == "msrc12" else [[person] for person in people]


def all_takes(name: str) -> Iterator[Split]:
    takes = takes_of(name)
    for fold in folds(name):
        yield [t for t in takes if t.person not in fold], [t for t in takes if t.person in fold]


def five_takes(name: str) -> Iterator[Split]:
    """Per gesture, one take from each of five people; three random draws a fold."""
    for number, (training, test) in enumerate(all_takes(name)):
        people, labels = sorted({t.person for t in training}), sorted({t.label for t in training})
        for draw in range(3):
            rng, chosen = np.random.default_rng([number, draw]), []
            for label in labels:
                for person in rng.choice(people, 5, replace=False):
                    own = [take for take in training if (take.person, take.label) == (person, label)]
                    chosen.append(own[rng.integers(len(own))])
            yield chosen, test


def own_takes(name: str) -> Iterator[Split]:
    """Each person teaches with four takes a gesture and is tested on the fifth, which differs by person."""
    for number, person in enumerate(people_of(name)):
        own = [take for take in takes_of(name) if take.person == person]
        test = own[number % 5 :: 5]
        yield [take for take in own if take not in test], test


def first_half(motion: Motion) -> Motion:
    return part(motion, motion.times[0], motion.times[0] + motion.duration / 2)


def part(motion: Motion, start: float, end: float) -> Motion:
    within = (motion.times >= start) & (motion.times <= end)
    return Motion(motion.times[within], motion.positions[within])


class Stream(NamedTuple):
    person: str
    motion: Motion
    spans: list[tuple[float, float, str]]

    def between(self) -> list[Take]:
        """The unlabelled stretches of a second or more, as examples of `other`."""
        ends, starts = (
            [0.0, *(end for _, end, _ in self.spans)],
            [*(start for start, _, _ in self.spans), np.inf],
        )
        pieces = (part(self.motion, end + 0.5, start - 0.5) for end, start in zip(ends, starts, strict=True))
        return [Take(OTHER, piece, self.person) for piece in pieces if len(piece) and piece.duration >= 1]


def streams_of(name: str) -> list[Stream]:
    streams = []
    for labels in sorted((DATA / "gestures" / name / "streams").glob("*.labels.csv")):
        rows = csv.DictReader(labels.read_text().splitlines())
        spans = sorted((float(row["start"]), float(row["end"]), row["label"]) for row in rows)
        streams.append(
            Stream(labels.name[:3], read_motion(labels.with_name(labels.name.replace(".labels", ""))), spans)
        )
    return streams
