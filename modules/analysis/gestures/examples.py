"""From takes to the windows that a classifier is trained on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields

import numpy as np
from numpy.typing import NDArray

from kinesync.body import Motion
from kinesync.body.joints import Array

from ..features.anatomy import RATE
from ..features.extractor import extract_features
from .activity import MOVING, STIRRING, vigour
from .mirroring import mirrored
from .pack import IDLE, Take
from .windows import RECIPES, WINDOW, Method, Summariser

_ONSET = 10
"""Frames of a gesture that a window must hold to count as an example of it."""
_STRIDE = 5
_PAPERS_STRIDE = 30
_MOST_RESTS = 40


@dataclass(frozen=True, eq=False)
class Sample:
    """A take with its features."""

    take: Take
    features: Array

    @classmethod
    def of(cls, take: Take) -> "Sample":
        return cls(take, extract_features(take.motion)[1].astype(np.float32))

    @property
    def own_features(self) -> Array:
        return self.features[min(round(self.take.lead_in * RATE), len(self.features) - 1) :]

    @property
    def is_held(self) -> bool:
        """Whether it is mostly a posture."""
        return bool(np.mean(vigour(self.own_features) < STIRRING) > 0.5)


@dataclass(frozen=True)
class Examples:
    summaries: Array
    vigour: Array
    samples: NDArray[np.intp]
    """The index of the sample that each window comes from."""

    def __getitem__(self, chosen: NDArray[np.bool_]) -> "Examples":
        return Examples(*(getattr(self, field.name)[chosen] for field in fields(self)))


def rests(samples: Sequence[Sample]) -> Iterator[Sample]:
    """Examples of `idle`: the stillness with which takes begin, rocked to and fro to make it last."""
    starting_from_rest = [
        s for s in samples if not s.take.lead_in and not s.is_held and len(s.take.motion) > 1
    ]
    for sample in starting_from_rest[:: len(starting_from_rest) // _MOST_RESTS + 1]:
        motion = sample.take.motion
        opening = motion.positions[motion.times <= motion.times[0] + 0.2]
        rocked = np.resize(np.concatenate((opening, opening[::-1])), (RATE, *opening.shape[1:]))
        rest = Sample.of(Take(IDLE, Motion(np.arange(RATE) / RATE, rocked), sample.take.person))
        if vigour(rest.features).max() < MOVING:
            yield rest


def examples(samples: Sequence[Sample], mirror: Sequence[bool], method: Method) -> Examples:
    rng = np.random.default_rng(0)
    by_person: dict[str, list[Sample]] = {}
    for sample in samples:
        by_person.setdefault(sample.take.person, []).append(sample)
    found = []
    for index, sample in enumerate(samples):
        others = by_person[sample.take.person]
        for before, frames in _views(sample, others[rng.integers(len(others))], method):
            features = np.concatenate((before, sample.features))
            for seen in (features, mirrored(features)) if mirror[index] else (features,):
                summaries = Summariser(RECIPES[method]).push(seen, len(before) + frames)
                found.append((summaries, vigour(sample.features[frames]), np.full(len(frames), index)))
    return Examples(*(np.concatenate(column) for column in zip(*found, strict=True)))


def _views(sample: Sample, other: Sample, method: Method) -> Iterator[tuple[Array, NDArray[np.intp]]]:
    """Features to go before the sample's, and the sample's frames at which windows then end."""
    features, last = sample.features, len(sample.features) - 1
    begin = len(features) - len(sample.own_features)
    if method == "pca":
        yield features[:0], np.arange(min(begin + WINDOW - 1, last), last + 1, _PAPERS_STRIDE)
        return
    frames = np.arange(min(begin + _ONSET, last), last + 1, _STRIDE)
    lively = vigour(features[frames])
    telling = lively >= min(MOVING, lively.max() / 3)
    frames = frames if sample.is_held else frames[telling]
    # Live, a gesture follows a rest, itself or anything else, and a take shows only the first.
    pasts = (features[:0],) if begin else (features[:0], features[-WINDOW:], other.features[-WINDOW:])
    for turn, past in enumerate(pasts[: len(frames)]):
        yield past, frames[turn :: len(pasts)]
