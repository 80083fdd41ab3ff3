"""A reactive model in format 1 must keep its meaning. Never regenerate it."""

from pathlib import Path

import numpy as np
import pytest

from tests.in_process import kinesync_here

pytest.importorskip("onnxruntime", reason="needs the 'reactive' extra")

MODEL = Path(__file__).parent / "format-1/reactive.onnx"


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (["--mean"], [-6.853, 11.444, -0.573, 6.221, 0.196]),
        (["--seed", 1], [-6.696, 11.757, -0.438, 6.536, 0.327]),
    ],
)
def test_a_model_answers_as_it_did(tmp_path, options, expected):
    """It is tiny, and learned from made angles to do roughly as its partner's head and eyes do."""
    rows = (f"{frame / 30},-10,{frame / 2},{frame / 3}" for frame in range(32))
    (tmp_path / "in.csv").write_text("\n".join(["time,head_pitch,head_yaw,eye_x", *rows]))
    kinesync_here("reactive", "generate", "in.csv", "--model", MODEL, "-o", "out.csv", *options, cwd=tmp_path)
    answer = np.genfromtxt(tmp_path / "out.csv", delimiter=",", names=True)
    assert answer.dtype.names == ("time", "head_pitch", "head_yaw", "head_roll", "eye_x", "eye_y")
    assert list(answer[-1])[1:] == pytest.approx(expected, abs=0.01)
