import logging
import math

import numpy as np
import pytest
from pydantic import ValidationError

from kinesync import devices
from kinesync.body import Joint, joint_positions, quaternions
from kinesync.messages import Headset, Skeleton, SkeletonDetected, SkeletonLost
from kinesync_modules.capture.trackers.openvr import device
from kinesync_modules.capture.trackers.openvr.module import OpenVrCapture
from kinesync_modules.capture.trackers.three_point import calibration
from tests.support import kinesync
from tests.trackers.openvr_support import CONTROLLER, TRACKER, System, Thing, openvr
from tests.trackers.support import Live


@pytest.fixture
def system(monkeypatch):
    made = System()
    monkeypatch.setattr(openvr, "init", made.init)
    monkeypatch.setattr(openvr, "shutdown", lambda: made.calls.append("shutdown"))
    monkeypatch.setattr(devices, "_RETRY", 0.02)
    monkeypatch.setattr(devices, "_DOCTORS_GRACE", 0.05 - devices.DeviceModule.silence)
    monkeypatch.setattr(device, "_ASK_AGAIN", 0.02)
    return made


def fresh(live, kind=Skeleton):
    """One that was polled after now."""
    count = len(live.published(kind))
    return live.until(lambda: live.published(kind)[count + 1 :])[-1]


def diagnosis(**settings):
    return " ".join(Live(OpenVrCapture, settings).module.diagnose())


def xyz(field):
    return field.x, field.y, field.z


def pointing(placed):
    return quaternions.rotate(np.array([*xyz(placed.rotation), placed.rotation.w]), np.array([0.0, 0.0, 1.0]))


def test_head_hands_and_triggers_come_out_in_our_convention(system):
    system.things[5].travel, system.things[2].buttons, system.things[2].turn = 0.25, 1 << 33, 0.5
    with Live(OpenVrCapture) as live:
        skeleton, headset = fresh(live), fresh(live, Headset)
    positions = joint_positions(skeleton)
    assert positions[Joint.LEFT_HAND] == pytest.approx((-0.32, 1.3, -0.27))
    assert positions[Joint.LEFT_SHOULDER, 0] < 0 < positions[Joint.RIGHT_SHOULDER, 0]
    assert positions[Joint.HEAD] == pytest.approx((0, 1.63, 0.08), abs=0.01)
    assert skeleton.confidences[Joint.LEFT_KNEE] == pytest.approx(0.1) and "head" in skeleton.bones
    assert (headset.body, headset.left_trigger, headset.right_trigger) == ("partner", 0.25, 1)
    assert xyz(headset.left_controller.position) == pytest.approx((-0.3, 1.3, -0.4))
    assert pointing(headset.head) == pytest.approx((0, 0, -1), abs=1e-6)
    assert pointing(headset.right_controller) == pytest.approx((-math.sin(0.5), 0, -math.cos(0.5)), abs=1e-6)


def test_the_stages_origin_and_facing_move_the_headset_with_the_body(system):
    with Live(OpenVrCapture, {"origin": [1, 0, 0], "facing": 180}) as live:
        skeleton, headset = fresh(live), fresh(live, Headset)
    assert xyz(headset.head.position) == pytest.approx((1, 1.7, 0), abs=1e-6)
    assert pointing(headset.head) == pytest.approx((0, 0, 1), abs=1e-6)
    assert joint_positions(skeleton)[Joint.LEFT_HAND] == pytest.approx((1.32, 1.3, 0.27))


def test_trackers_go_by_role_or_serial_and_are_never_asked_for_buttons(system):
    system.things |= {
        5: Thing(CONTROLLER, "LHR-H", (-0.3, 1.3, -0.4), hand=1, model="vive_tracker_handed"),
        6: Thing(TRACKER, "LHR-A", (-0.3, 0.2, 0.0), model="vive_tracker_left_foot"),
        7: Thing(TRACKER, "LHR-B", (0.3, 0.3, 0.0), model="vive_tracker_left_foot"),
    }
    with Live(OpenVrCapture, {"joints": {"Right Foot": "lhr-b"}}) as live:
        skeleton = fresh(live)
    joints = [Joint.LEFT_HAND, Joint.LEFT_FOOT, Joint.RIGHT_FOOT]
    assert np.allclose(
        joint_positions(skeleton)[joints], [system.things[index].position for index in (5, 6, 7)]
    )
    assert skeleton.confidences[Joint.RIGHT_FOOT] == 1
    assert system.asked_for_buttons == {2}


def test_a_hand_role_that_comes_late_is_picked_up(system):
    system.things[5].hand = 0
    with Live(OpenVrCapture) as live:
        assert not fresh(live, Headset).HasField("left_controller")
        live.until(lambda: "LHR-L has no hand yet" in live.module.problem)
        system.things[5].hand = 1
        live.until(lambda: fresh(live, Headset).HasField("left_controller") and not live.module.problem)


@pytest.mark.parametrize("fault", [{"result": 201}, {"result": 300}, {"scale": 0.0}, {"scale": math.nan}])
def test_an_unsound_pose_is_not_believed(system, fault):
    vars(system.things[5]).update(fault)
    with Live(OpenVrCapture) as live:
        assert fresh(live).confidences[Joint.LEFT_HAND] == pytest.approx(0.1)
        assert bool(live.module.losses.malformed) == ("scale" in fault)


def test_calibration_is_explained_logged_and_kept_over_a_restart(system, monkeypatch, caplog):
    monkeypatch.setattr(calibration, "_ASKED", 0.05)
    caplog.set_level(logging.INFO)
    system.things[6] = Thing(TRACKER, "LHR-W", (0.0, 1.0, -0.1), turn=1.0, model="vive_tracker_waist")
    with Live(OpenVrCapture, {"wrist": [0, 0, -0.1]}) as live:
        fresh(live)
        assert "To calibrate" in caplog.text
        for index, side in ((5, -1), (2, 1)):
            vars(system.things[index]).update(
                position=(side * 0.9, 1.47, 0.08), turn=-side * math.pi / 2, travel=1
            )
        live.until(lambda: "Calibrated" in caplog.text)
        before = joint_positions(fresh(live))
    assert "eyes 1.70 m high, 1.60 m from wrist to wrist, extra trackers: waist" in caplog.text
    assert before[Joint.LEFT_HIP, 2] == pytest.approx(0.08, abs=0.01)

    caplog.clear()
    system.things[5].travel = 0
    again = Live(OpenVrCapture, {"wrist": [0, 0, -0.1]})
    again.module.remember("calibration", live.module.recall("calibration"))
    again.module.setup()
    with again:
        hips = joint_positions(fresh(again))[Joint.LEFT_HIP]
    assert hips == pytest.approx(before[Joint.LEFT_HIP])
    assert again.published(SkeletonDetected)[-1].rig == live.published(SkeletonDetected)[-1].rig
    assert "alibrate" not in caplog.text


def test_it_waits_for_steamvr_lets_it_quit_and_finds_it_again(system):
    system.refusal = 121
    with Live(OpenVrCapture) as live:
        live.until(lambda: "not running" in live.module.problem)
        system.refusal = None
        fresh(live)
        system.refusal, system.events = 121, [108, 700]
        live.until(lambda: live.published(SkeletonLost))
        assert system.calls[system.calls.index("init") :][:3] == ["init", "acknowledge", "shutdown"]
        system.refusal = None
        fresh(live)
        assert not live.module.problem and len(live.published(SkeletonDetected)) == 2
    assert system.calls[-2:] == ["init", "shutdown"]


@pytest.mark.parametrize(
    ("code", "words"),
    [
        (110, "not installed"),
        (121, "not running"),
        (108, "no headset"),
        (105, "Update it"),
        (301, "IPC_ConnectFailed"),
    ],
)
def test_doctor_puts_steamvrs_refusal_into_words(system, code, words):
    system.refusal = code
    assert words in diagnosis()


def test_doctor_names_the_device_that_is_amiss(system):
    assert diagnosis() == ""
    system.things[6] = Thing(TRACKER, "LHR-A", (0.0, 1.0, 0.0), model="vive_tracker")
    assert "LHR-A has no role" in diagnosis()
    assert "No device 'LHR-X'" in diagnosis(joints={"waist": "LHR-X"})
    system.things[0].result = 201
    assert "does not track it" in diagnosis()
    del system.things[0]
    assert "no headset" in diagnosis()


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"joints": {"wiast": "A"}}, "'waist'"),
        ({"joints": {"waist": "A", "chest": "a"}}, "twice"),
        ({"wrist": [2, 0, -13]}, "metres"),
    ],
)
def test_a_wrong_setting_is_answered_with_its_mend(settings, words):
    with pytest.raises(ValidationError, match=words):
        OpenVrCapture.Settings.model_validate(settings)


def test_the_real_library_without_steamvr_ends_a_run_with_one_message(tmp_path, monkeypatch):
    monkeypatch.setenv("VR_PATHREG_OVERRIDE", str(tmp_path / "none.vrpath"))
    (tmp_path / "platform.yaml").write_text("version: 1\nmodules: {partner: {use: capture.openvr}}")
    done = kinesync("run", "--no-browser", "--duration", 30, cwd=tmp_path, status=2)
    said = done.stdout + done.stderr
    assert said.count("SteamVR is not installed") == 1 and "Registry" not in said
