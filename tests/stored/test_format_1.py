"""What users stored in format 1 must open in every later version. Never regenerate these files."""

from collections import Counter
from pathlib import Path

import pytest

from kinesync.animation import load_movements
from kinesync.bus.keys import read_keys
from kinesync.formats import read_motion
from kinesync.formats.recording import Recording
from kinesync.messages import Decision, Features, Repetition
from kinesync_modules.analysis.gestures.pack import load_pack
from kinesync_modules.analysis.gestures.recogniser import likeliest
from tests.support import kinesync, performance, recorded

STORED = Path(__file__).parent / "format-1"


def test_a_key_file_gives_the_same_key():
    assert read_keys(STORED / "platform.keys", STORED / "platform.yaml").fingerprint == "0cff61b3"


def test_a_recording_opens_whole():
    recording = Recording(STORED / "recording.mcap")
    assert (recording.seed, "capture.file" in recording.wiring) == (7, True)
    assert Counter(type(message).__name__ for message in recording) == {
        "SkeletonDetected": 1,
        "Skeleton": 39,
        "SkeletonLost": 1,
        "Features": 73,
        "GestureRecognition": 73,
        "Repetition": 1,
    }
    assert recorded(recording.path, kind=Features)[0].names == ["com_height"]
    assert recorded(recording.path, kind=Repetition)[0].gesture == "squat"
    assert read_motion(recording.path).duration == pytest.approx(38 / 15, abs=1e-3)


def test_a_pack_recognises_and_is_refitted_with_its_choices(tmp_path):
    kinesync("teach", STORED / "gestures.pack", "-o", tmp_path / "refitted.pack")
    for pack in map(load_pack, (STORED / "gestures.pack", tmp_path / "refitted.pack")):
        assert [take.label for take in pack.takes] == ["dip", "dip", "wings", "wings"]
        assert (pack.mirror, set(pack.movements)) == ({"wings": False}, {"dip", "wings"})
        assert likeliest(performance("arm_raise", 3), pack)[0] == "wings"


def test_a_movement_keeps_its_meaning():
    movement = load_movements(STORED / "movements")["heel_kick"]
    assert (movement.duration, movement.sided, movement.lifts_feet) == (1.6, True, True)


def test_a_wiring_runs_with_its_rules_pack_and_recording(tmp_path):
    kinesync("simulate", STORED, "--duration", 8, "--record", tmp_path / "run.mcap")
    last = recorded(tmp_path / "run.mcap", "decision", Decision)[-1]
    assert (last.gesture, last.amplitude) == ("dip", pytest.approx(0.5))
