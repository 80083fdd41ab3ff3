import re

import numpy as np
import pytest

from benchmarks.animation import measure, steady
from kinesync import KinesyncError
from kinesync.animation import Animator, load_movements
from kinesync.body import Joint
from tests.support import ROOT

WAVE = """\
version: 1
duration: 2.0
retrace: true
keys:
  - at: 0
    arms: {out: 20}
  - at: 0.5
    arms: {out: 90, elbow: 0}
    right_arm: {out: 20}
"""


def load(folder, text):
    (folder / "wave.yaml").write_bytes(text.encode())
    return load_movements(folder)


def halfway(movements):
    animator = Animator(movements)
    animator.play("wave")
    return animator.step(1).positions


def test_keys_mean_what_they_say_and_a_side_overrides_its_pair(tmp_path):
    joints = halfway(load(tmp_path, WAVE))
    assert joints[Joint.LEFT_HAND] - joints[Joint.LEFT_SHOULDER] == pytest.approx((0.53, 0, 0), abs=0.04)
    assert joints[Joint.RIGHT_HAND, 1] < 1


def test_a_file_as_people_save_it_reads_like_the_clean_one(tmp_path):
    untidy = "\ufeff" + WAVE.replace("2.0", "2,0").replace("right_arm", "Right Arm").replace(
        "\n", " \r\n\r\n"
    )
    assert (halfway(load(tmp_path, untidy)) == halfway(load(tmp_path, WAVE))).all()


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("elbow", "elbo", 8, "Did you mean 'elbow'"),
        ("right_arm", "rigth_arm", 9, "Did you mean 'right_arm'"),
        ("elbow: 0", "elbow: 170", 8, "less than or equal to 150"),
        ("out: 90", "out: .nan", 8, "finite"),
        ("at: 0.5", "at: 0", 7, "Put the keys in order"),
        ("at: 0.5", "at: 0.7", 7, "Remove this key or 'retrace'"),
        ("version: 1", "version: 2", 1, "should be 1"),
        ("duration: 2.0\n", "", 1, "'duration' is missing"),
        ("keys:\n  - at: 0\n    arms", "sided: true\nkeys:\n  - at: 0\n    left_arm", 6, "must be alike"),
    ],
)
def test_a_mistake_is_answered_with_file_line_cause_and_mend(tmp_path, old, new, line, words):
    with pytest.raises(KinesyncError, match=f"wave.yaml, line {line}: .*{words}"):
        load(tmp_path, WAVE.replace(old, new))


@pytest.mark.parametrize("name", ["", "missing"])
def test_a_folder_without_movements_is_refused(tmp_path, name):
    with pytest.raises(KinesyncError, match="Name a folder of movement files"):
        load_movements(tmp_path / name)


def test_a_careless_movement_still_keeps_the_guarantees(tmp_path):
    dragging = WAVE.replace("right_arm: {out: 20}", "left_foot: {out: 0.7}").replace("2.0", "0.5")
    faults = measure(steady(load(tmp_path, dragging), "wave", 2, 1.3))
    assert faults.acceptable, faults


def test_the_manuals_example_lifts_a_foot(tmp_path):
    example = re.search(r"```yaml\n(.*?)```", (ROOT / "docs/movements.md").read_text(), re.DOTALL)[1]
    motion = steady(load(tmp_path, example), "wave", 1, 1)
    assert np.ptp(motion.positions[:, Joint.RIGHT_FOOT, 1]) > 0.15
