"""A lesson as text: what was learnt, a confusion table, and warnings of look-alikes."""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from .pack import IDLE, OTHER
from .teaching import Lesson
from .training import Validation

_ALIKE = 0.25
"""The share of one gesture's evidence that goes to another, from which the two count as look-alikes."""


def describe(lesson: Lesson) -> Iterator[str]:
    pack = lesson.pack
    for label, count in lesson.repetitions.items():
        line = f"{label}: {count} {'take' if label == OTHER else 'repetition'}{'s' * (count != 1)}"
        if label != OTHER:
            line += ", a held posture" * pack.profiles[label].held
            line += ", one side only" * (not lesson.mirrored[label])
        yield line
    yield from ("", *_confusion_table(lesson.validation, pack.labels), "")
    alike = look_alikes(lesson.validation, pack.labels)
    for one, other in alike:
        yield f"Warning: '{one}' and '{other}' look alike. Make them differ more, or record more takes."
    if len(pack.gestures) == 1 or len(alike) == math.comb(len(pack.gestures), 2):
        yield "If these are not your gestures: a take is labelled by the folder that directly holds it."


def _confusion_table(validation: Validation, labels: Sequence[str]) -> list[str]:
    if not validation.verdicts:
        return ["There are too few takes to validate. Record at least two of each gesture, and better five."]
    counts = np.zeros((len(labels), len(labels)), dtype=int)
    for label, shares in validation.verdicts:
        counts[labels.index(label), shares.argmax()] += 1
    shown = [index for index, label in enumerate(labels) if label != IDLE]
    width, cell = max(map(len, labels)), len(str(max(counts.max(), len(shown)))) + 2
    unit = "person" if validation.by_person else "repetition"
    lines = [
        f"Validated by {unit}: {counts.trace()} of {counts.sum()} "
        f"held-out repetitions named correctly ({counts.trace() / counts.sum():.0%}).",
        "Rows are what was shown, columns what it was taken for.",
        " " * (width + 4) + "".join(f"{number:>{cell}}" for number in range(1, len(shown) + 1)),
    ]
    for number, row in enumerate(shown, start=1):
        cells = "".join(f"{counts[row, column] or '.':>{cell}}" for column in shown)
        lines.append(f"{number:>3} {labels[row]:<{width}}{cells}")
    return lines


def look_alikes(validation: Validation, labels: Sequence[str]) -> list[tuple[str, str]]:
    tested = {label for label, _ in validation.verdicts}
    taken_for = {
        label: np.mean([shares for truth, shares in validation.verdicts if truth == label], axis=0)
        for label in tested
    }
    return [
        (one, other)
        for one, other in combinations(sorted(tested), 2)
        if max(taken_for[one][labels.index(other)], taken_for[other][labels.index(one)]) >= _ALIKE
    ]
