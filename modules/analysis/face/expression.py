"""Valence and arousal of a facial expression: by a formula, or by a lab's own regression."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from kinesync import KinesyncError
from kinesync.body.joints import Array
from kinesync.formats.files import LARGEST_DATA, replacing, require_file

from .measures import BROWS, INNER_BROWS, Measure
from .openings import brow_lift, mouth_opening, ramp, smile

FORMAT_VERSION = 1
SCALES = ("valence", "arousal")
CUES = (*(each.name.lower() for each in Measure), "held_mouth_gap")
"""Each measure's mean change from rest over half a second; and the mouth's least, which speech leaves low."""

_KIND = "kinesync expression model"


def formula(cues: Array) -> Array:
    """Valence and arousal by a rule of thumb, which has never been compared with people's ratings."""
    corners, brows = smile(cues), brow_lift(cues[BROWS].mean())
    smiling, frowning, lowered, raised = max(corners, 0), max(-corners, 0), max(-brows, 0), max(brows, 0)
    inner_raised = max(brow_lift(cues[INNER_BROWS].mean()), 0)
    # A smile thins the lips too.
    pressed = ramp(-cues[Measure.LIP_THICKNESS], 0.08) * (1 - smiling)
    valence = smiling - 0.6 * lowered - 0.6 * frowning - 0.3 * pressed
    arousal = 0.5 * raised + 0.3 * inner_raised + 0.4 * mouth_opening(cues[-1]) + 0.3 * max(smiling, lowered)
    return np.array([max(valence, -1), min(arousal, 1)])


@dataclass(frozen=True, eq=False)
class ExpressionModel:
    """A support-vector regression for each of `SCALES`, with a Gaussian kernel."""

    widths: Array
    """(`CUES`,): the kernel falls to 1/e at this distance along each."""
    vectors: Array
    """(support vectors, `CUES`)."""
    weights: Array
    """(support vectors, `SCALES`)."""
    intercepts: Array

    def __call__(self, cues: Array) -> Array:
        likeness = np.exp(-np.square((self.vectors - cues) / self.widths).sum(axis=1))
        ratings: Array = np.clip(likeness @ self.weights + self.intercepts, -1, 1)
        return ratings


def save_model(model: ExpressionModel, path: Path, *, overwrite: bool = False) -> None:
    arrays = {name: array.tolist() for name, array in vars(model).items()}
    content = {"kind": _KIND, "format": FORMAT_VERSION, "cues": CUES, "scales": SCALES, **arrays}
    with replacing(path, overwrite=overwrite) as scratch:
        scratch.write_text(json.dumps(content) + "\n", "utf-8")


def load_model(path: Path) -> ExpressionModel:
    require_file(path, LARGEST_DATA)
    try:
        content = json.loads(path.read_bytes())
        if content["kind"] != _KIND:
            raise ValueError("it is of another kind")
        if content["format"] > FORMAT_VERSION:
            raise KinesyncError("made by a later version of Kinesync. Upgrade to open it.", path)
        count = len(content["vectors"])
        model = ExpressionModel(
            widths=_numbers(content["widths"], len(CUES)),
            vectors=_numbers(content["vectors"], count, len(CUES)),
            weights=_numbers(content["weights"], count, len(SCALES)),
            intercepts=_numbers(content["intercepts"], len(SCALES)),
        )
        if model.widths.min() < 1e-9:
            raise ValueError("a width is zero")
    except (LookupError, TypeError, ValueError, OverflowError, RecursionError):
        cause = "not an expression model, or a damaged one. Make one with: kinesync expression"
        raise KinesyncError(cause, path) from None
    return model


def _numbers(written: object, *shape: int) -> Array:
    numbers = np.array(written, dtype=float).reshape(shape)
    if not (abs(numbers) < 1e9).all():
        raise ValueError("a number is out of range")
    return numbers
