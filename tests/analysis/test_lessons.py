"""Teaching during a run, with no keyboard."""

import json

import numpy as np
import pytest

from kinesync.body import Joint, Motion, joint_positions, to_skeleton
from kinesync.formats import read_motion
from kinesync.messages import CameraStatus, Input, SettingChange, Skeleton, SkeletonLost, Teaching
from kinesync.testing import Harness
from kinesync_modules.analysis.gestures.pack import load_pack
from kinesync_modules.analysis.gestures.recogniser import likeliest
from kinesync_modules.analysis.lessons.module import HandsFreeTeaching
from tests.support import built_in_movements, performance


class Pupil(Harness):
    def __init__(self, path, **settings):
        super().__init__(HandsFreeTeaching, {"save_to": path, "countdown": 2, **settings})

    @property
    def state(self):
        return self.published(Teaching)[-1]

    def press(self, control, value=""):
        self.send("controls", Input(control=f"teach.{control}", value=value))

    def watch(self, poses, source="partner", until=None):
        for pose in poses:
            skeleton = to_skeleton(pose, "partner")
            skeleton.envelope.source, skeleton.envelope.time = source, self.now
            self.send("body", skeleton)
            self.advance(1 / 30)
            if self.state.step == until:
                return

    def learn(self, name, poses):
        self.press("start", name)
        self.watch([*[poses[0]] * 70, *poses, *[poses[-1]] * 60], until=Teaching.STEP_PREVIEW)
        assert self.state.step == Teaching.STEP_PREVIEW, self.state


def repeated(name, count):
    return performance(name, count * built_in_movements()[name].duration).positions


def standing(seconds, *raised):
    pose = repeated("squat", 1)[0].copy()
    pose[list(raised), 1] = 2.0
    return [pose] * round(30 * seconds)


def test_real_repetitions_are_counted_previewed_and_saved_by_a_raised_hand(data, tmp_path):
    takes = [read_motion(path) for path in sorted(data.glob("gestures/ui-prmd/s04/deep_squat/*.csv"))]
    pupil = Pupil(tmp_path / "my.pack")
    pupil.learn(" Deep  knee bend ", Motion.joined(takes[:7]).positions)
    states = pupil.published(Teaching)
    assert [s.countdown for s in states if s.step == Teaching.STEP_COUNTDOWN] == [2, 1]
    assert [s.repetitions for s in states if s.step == Teaching.STEP_RECORDING] == [0, 1, 2, 3, 4, 5]

    pupil.watch(
        standing(3, Joint.RIGHT_HAND) + standing(0.2) + standing(3, Joint.LEFT_HAND, Joint.RIGHT_HAND)
    )
    assert np.ptp([joint_positions(s)[Joint.LEFT_HIP, 1] for s in pupil.published(Skeleton)]) > 0.25
    assert not (tmp_path / "my.pack").exists()

    pupil.watch(standing(1, Joint.RIGHT_HAND))
    assert pupil.state.choosing == "save"
    pupil.watch(standing(1.2, Joint.RIGHT_HAND))
    assert (pupil.state.step, len(pupil.published(SkeletonLost))) == (Teaching.STEP_SAVED, 1)
    [change] = pupil.published(SettingChange)
    assert (change.name, json.loads(change.value)) == ("pack", str(tmp_path / "my.pack"))
    pack = load_pack(tmp_path / "my.pack")
    assert (len(pack.takes), likeliest(takes[-1], pack)[0]) == (5, "Deep knee bend")


def test_a_second_exercise_is_added_and_a_redone_one_is_not_kept(tmp_path):
    pupil = Pupil(tmp_path / "my.pack", repetitions=3)
    pupil.learn("jump", repeated("jumping_jack", 3))
    pupil.press("save")
    pupil.learn("hop", repeated("jumping_jack", 3))
    assert "looks like 'jump'" in pupil.state.note
    pupil.watch(standing(0.2) + standing(2.2, Joint.LEFT_HAND))
    assert (pupil.state.step, pupil.state.gesture) == (Teaching.STEP_COUNTDOWN, "hop")
    pupil.learn("knees", repeated("knee_raise", 3))
    pupil.press("save")
    assert [take.label for take in load_pack(tmp_path / "my.pack").takes] == ["jump"] * 3 + ["knees"] * 3
    pupil.press("restore")
    assert json.loads(pupil.published(SettingChange)[-1].value) == "built-in"


def test_the_stand_in_teaches_nothing_while_a_camera_is_on(tmp_path):
    pupil = Pupil(tmp_path / "my.pack", countdown=0)
    pupil.press("start", "dip")
    for _ in range(21):
        pupil.send("body", CameraStatus(on=True))
        pupil.watch(repeated("jumping_jack", 1)[:30])
    assert (pupil.state.step, pupil.state.note) == (Teaching.STEP_FAILED, "I could not see you.")


def test_standing_still_fails_and_cancelling_stops_the_countdown(tmp_path):
    pupil = Pupil(tmp_path / "my.pack")
    pupil.press("start", "dip")
    pupil.watch(standing(23))
    assert "too few repetitions" in pupil.state.note
    pupil.press("redo")
    pupil.press("cancel")
    pupil.press("save")
    pupil.advance(5)
    assert pupil.state.step == Teaching.STEP_UNSPECIFIED
    assert not pupil.published(SettingChange)


@pytest.mark.parametrize("name", ["", "  ", "Idle", "other", "bow", "x" * 41, "a\0b"])
def test_an_unfit_name_is_refused_at_once(tmp_path, name):
    pupil = Pupil(tmp_path / "my.pack")
    pupil.press("start", name)
    assert (pupil.state.step, "name" in pupil.state.note) == (Teaching.STEP_FAILED, True)


def test_a_file_that_is_no_pack_is_left_alone(tmp_path):
    (tmp_path / "my.pack").write_text("my notes")
    pupil = Pupil(tmp_path / "my.pack", repetitions=2, countdown=0)
    pupil.press("start", "dip")
    pupil.watch([*repeated("squat", 2), *standing(2)])
    assert (pupil.state.step, "not a gesture pack" in pupil.state.note) == (Teaching.STEP_FAILED, True)
    assert (tmp_path / "my.pack").read_text() == "my notes"
