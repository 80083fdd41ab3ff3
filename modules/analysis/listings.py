"""The tables that `kinesync recognize` can print."""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple

from kinesync.body import Motion
from kinesync.formats.files import spreadsheet_text

from .gestures.pack import Pack
from .gestures.recogniser import likeliest, recognise
from .repetitions.counter import count_repetitions


class Listing(NamedTuple):
    columns: tuple[str, ...]
    rows: Callable[[Motion, Pack], Iterator[tuple[str, ...]]]


def _likeliest(motion: Motion, pack: Pack) -> Iterator[tuple[str, ...]]:
    gesture, confidence = likeliest(motion, pack)
    yield spreadsheet_text(gesture), f"{confidence:.3f}"


def _events(motion: Motion, pack: Pack) -> Iterator[tuple[str, ...]]:
    for gesture, answers in groupby(recognise(motion, pack), lambda answer: answer.gesture):
        yield f"{next(answers).time:.3f}", spreadsheet_text(gesture)


def _repetitions(motion: Motion, pack: Pack) -> Iterator[tuple[str, ...]]:
    for gesture, count, excursion, measures in count_repetitions(motion, pack):
        yield (
            f"{excursion.end:.3f}",
            spreadsheet_text(gesture),
            str(count),
            f"{excursion.end - excursion.start:.3f}",
            f"{excursion.size:.3f}",
            f"{measures.distance:.3f}",
            measures.joint,
            f"{measures.smoothness:.3f}",
            ("left" if excursion.left else "right") if pack.cycles[gesture].sided else "",
        )


LIKELIEST = Listing(("gesture", "confidence"), _likeliest)
EVENTS = Listing(("time", "gesture"), _events)
REPETITIONS = Listing(
    ("time", "gesture", "count", "duration", "range", "distance", "joint", "smoothness", "side"), _repetitions
)
