"""An expression model and face landmarks in format 1 must keep their meaning. Never regenerate them."""

from pathlib import Path

import pytest

from kinesync.formats.recording import Recording
from kinesync.messages import Face
from kinesync.testing import Harness
from kinesync_modules.analysis.face.module import FaceAnalysis

STORED = Path(__file__).parent / "format-1"


def test_a_model_rates_a_recorded_face_as_it_did():
    """The face is schematic. It rests, then smiles with raised brows, which this model calls unpleasant."""
    harness = Harness(FaceAnalysis, {"expression": STORED / "expression.json"})
    for landmarks in Recording(STORED / "face.mcap"):
        harness.send("face", landmarks)
    first, *_, last = harness.published(Face)
    assert (first.valence, first.arousal) == pytest.approx((0.098, 0), abs=0.01)
    assert (last.valence, last.arousal) == pytest.approx((-0.7, 0.7), abs=0.01)
    assert min(last.smile, last.left_brow) > 0.6
