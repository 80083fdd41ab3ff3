"""Who meets which conditions in which order, and what the conditions are called until the end."""

import hashlib
import itertools
from collections.abc import Iterable, Sequence
from typing import TypeVar

from .model import Schedule, Study

_LABELS = "GHJKLMNPQRSVWXYZ"
"""None suggests a rank, as A and B do, and R reads none as a truth value, as it does T and F."""
MOST_CONDITIONS = len(_LABELS)

_Drawn = TypeVar("_Drawn", str, int)


def draw_schedule(study: Study) -> Schedule:
    """Places are dealt in rounds, each of which holds every order once.

    So a study that stops early is as balanced as it can be, and more places leave the earlier ones alone.
    """
    orders = possible_orders(study)
    rounds = (_shuffled(range(len(orders)), study.seed, f"round {number}") for number in itertools.count())
    dealt = itertools.islice(itertools.chain.from_iterable(rounds), study.participants)
    labels = zip(
        _shuffled(_LABELS, study.seed, "labels"),
        _shuffled(study.conditions, study.seed, "labelled"),
        strict=False,
    )
    return Schedule(
        labels={condition: label for label, condition in sorted(labels)},
        orders=tuple(orders[index] for index in dealt),
    )


def possible_orders(study: Study) -> list[tuple[str, ...]]:
    names = _shuffled(study.conditions, study.seed, "conditions")
    return [(name,) for name in names] if study.design == "between" else _williams_square(names)


def _williams_square(names: Sequence[str]) -> list[tuple[str, ...]]:
    """Each condition comes equally often at each position, and straight after each other condition."""
    count = len(names)
    zigzag = [(step + 1) // 2 if step % 2 else -(step // 2) for step in range(count)]
    rows = [tuple(names[(first + offset) % count] for offset in zigzag) for first in range(count)]
    return rows + [row[::-1] for row in rows] if count % 2 else rows


def _shuffled(things: Iterable[_Drawn], seed: int, purpose: str) -> list[_Drawn]:
    """By a hash, since neither Python nor NumPy promises to shuffle alike in its next version."""
    return sorted(things, key=lambda thing: hashlib.sha256(f"{seed}/{purpose}/{thing}".encode()).digest())
