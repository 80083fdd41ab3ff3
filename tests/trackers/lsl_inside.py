"""The LSL modules against pylsl. `test_lsl.py` runs these on one of its two machines."""

import json
import math
import os
import subprocess
import time
from contextlib import ExitStack

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from kinesync.body import Joint, joint_positions, to_skeleton
from kinesync.formats import write_motion
from kinesync.formats.proportions import STANDARD_POSE
from kinesync.messages import (
    Coupling,
    Cue,
    Envelope,
    Features,
    Generic,
    GestureRecognition,
    Mode,
    Repetition,
    Signals,
    Skeleton,
    SkeletonDetected,
    SkeletonLost,
)
from kinesync_modules.bridges.lsl.inlet import LslIn
from kinesync_modules.bridges.lsl.outlet import LslOut
from kinesync_modules.capture.trackers.lsl.module import LslCapture
from tests.support import performance, wait_until
from tests.trackers.support import Live, stand_in

if "FAR_PEER" not in os.environ:
    pytest.skip("needs the network namespace that test_lsl.py makes", allow_module_level=True)
pylsl = pytest.importorskip("pylsl")

PATIENCE = 30


def offer(name, type, count, format="float32", rate=0, labels=None):
    info = pylsl.StreamInfo(name, type, count, rate, format, name)
    if labels:
        info.set_channel_labels(labels)
    return pylsl.StreamOutlet(info)


def subscribe(name):
    inlet = pylsl.StreamInlet(pylsl.resolve_byprop("name", name, timeout=PATIENCE)[0])
    inlet.open_stream(PATIENCE)
    return inlet


def test_a_run_ignores_its_own_stream_and_follows_another_runs():
    own, other = Live(LslCapture).share_a_run_with("lsl"), Live(LslCapture).share_a_run_with("lsl", 1)
    own.module.silence = 0.2
    with own, other, Live(LslOut, {"prefix": "loop"}, "lsl") as bridge:

        def send():
            bridge.send("send", to_skeleton(STANDARD_POSE, "ada"))
            other.run(0.01)

        own.until(lambda: "run's own" in own.module.problem and other.published(Skeleton), send)
    assert not own.published(Skeleton)


def test_a_recorder_gets_poses_features_coupling_and_markers_at_their_capture_times():
    def tell(message, source):
        message.envelope.CopyFrom(Envelope(source=source, time=taken, sent=time.time()))
        bridge.send("send", message)

    def tell_all(gesture, mode):
        tell(to_skeleton(pose, "ada"), "ada")
        tell(Features(body="ada", names=["speed", "reach"], values=[0.5, math.nan]), "analysis")
        tell(GestureRecognition(body="ada", gesture=gesture), "analysis")
        tell(Coupling(body="agent", coupling=0.75, mode=mode), "decision")

    pose = STANDARD_POSE.copy()
    pose[Joint.NECK] = np.nan
    taken, stamp = time.time() - 0.2, pylsl.local_clock() - 0.2
    with Live(LslOut, name="lsl") as bridge:
        tell_all("idle", Mode.MODE_CO_REGULATION)
        names = ("ada.Skeleton", "analysis.Features.ada", "decision.Coupling.agent", "Markers")
        inlets = poses, features, coupling, markers = [subscribe(f"kinesync.{name}") for name in names]
        for _ in range(2):
            tell_all("squat", Mode.MODE_INNOVATION)
        tell(Repetition(body="ada", gesture="squat", count=3), "analysis")
        tell(Cue(kind=Cue.KIND_FREEZE), "desk")
        tell(SkeletonLost(body="ada"), "ada")
        samples = [inlet.pull_sample(PATIENCE) for inlet in [poses, features, coupling] + [markers] * 5]
        infos = [inlet.info(PATIENCE) for inlet in inlets]
    assert [when for _, when in samples] == pytest.approx([stamp] * 8, abs=0.02)
    np.testing.assert_allclose(samples[0][0], np.c_[pose, np.isfinite(pose[:, 0])].ravel(), atol=1e-6)
    np.testing.assert_equal([samples[1][0], samples[2][0]], [[0.5, math.nan], [0.75, 3]])
    assert [text for [text], _ in samples[3:]] == [
        *("gesture squat @ada", "entered innovation @agent", "repetition squat 3 @ada"),
        *("cue freeze", "tracking lost @ada"),
    ]
    assert [info.type() for info in infos] == ["MoCap", "Features", "Coupling", "Markers"]
    assert all(info.nominal_srate() == 0 for info in infos)
    assert all(info.source_id() == f"{info.hostname()}/lsl/{info.name()}" for info in infos)
    assert infos[1].get_channel_labels() == ["speed", "reach"]
    described = etree.fromstring(infos[0].as_xml().encode()).find("desc")
    channel = {part.tag: part.text for part in described.findall("channels/channel")[21]}
    assert channel == {"label": "left_hand_y", "type": "PositionY", "unit": "meters", "marker": "left_hand"}
    assert described.findtext("setup/axes/up") == "y"


def test_the_stand_in_is_followed_with_every_default(tmp_path):
    motion = performance("squat", seconds=1.0)
    write_motion(motion, tmp_path / "squats.csv")
    with stand_in("lsl", tmp_path / "squats.csv"), Live(LslCapture) as live:
        live.until(lambda: len(live.published(Skeleton)) > 5)
    for skeleton in live.published(Skeleton):
        assert np.abs(motion.positions - joint_positions(skeleton)).max(axis=(1, 2)).min() < 1e-3


def test_a_bare_stream_is_read_by_settings_survives_any_sample_and_is_found_again():
    settings = {"stream": "rig", "joints": {"head": 1, "left_hand": 4}, "up": "z", "unit": "mm"}
    outlet = offer("rig", "Position", 7, "double64")

    def push():
        outlet.push_sample([9, 100, 200, 1600, 500, 0, 1000], pylsl.local_clock() - 0.2)

    with Live(LslCapture, settings) as live:
        first = live.until(lambda: live.published(Skeleton), push)[0]
        seen = joint_positions(first)[[Joint.HEAD, Joint.LEFT_HAND]]
        assert seen == pytest.approx(np.array([[0.1, 1.6, -0.2], [0.5, 1, 0]]))
        taken = first.device_time + time.time() - pylsl.local_clock()
        assert first.envelope.time == pytest.approx(taken, abs=0.05)

        @given(st.lists(st.floats(), min_size=7, max_size=7), st.floats())
        def bombard(values, stamp):
            outlet.push_sample(values, stamp)
            live.run(0.001)

        bombard()
        outlet = None
        live.run(0.2)
        live.until(lambda: len(live.published(SkeletonLost)) == len(live.published(SkeletonDetected)))
        found, outlet = len(live.published(SkeletonDetected)), offer("rig", "Position", 7)
        live.until(lambda: len(live.published(SkeletonDetected)) > found, push)


def test_another_machines_stamps_are_put_on_the_runs_clock():
    with ExitStack() as stack:
        peer = stack.enter_context(subprocess.Popen(json.loads(os.environ["FAR_PEER"])))
        stack.callback(peer.kill)
        inlet = subscribe("Far pulse")
        live = stack.enter_context(Live(LslIn, {"stream": "far pulse"}))
        assert inlet.pull_sample(PATIENCE)[1] - pylsl.local_clock() > 3000

        def are_on_time():
            """A value is when it was sent, 0.1 s after its stamp. At first the clocks may not be compared."""
            errors = [
                math.remainder(signals.envelope.time + 0.1 - signals.values[0], 1000)
                for signals in live.published(Signals)[-11:]
            ]
            return len(errors) > 10 and np.median(np.abs(errors)) < 0.005

        live.until(are_on_time)
    assert live.published(Signals)[0].names == ["far_pulse"]


def test_a_fast_stream_is_thinned_to_chosen_signals_and_its_last_value_stands():
    outlet = offer("amp", "EEG", 3, "double64", 1000, ["Cz", "Heart Rate", "GSR"])
    chosen = {"pulse": "heart rate", "sweat": 2, "alpha": "Pz"}
    with Live(LslIn, {"stream": "amp", "signals": chosen, "rate": 10}) as live:
        live.until(lambda: live.published(Signals), lambda: outlet.push_sample([0, 60, 1]))
        assert "no channel 'Pz'" in live.module.flaw()
        before = len(live.published(Signals))
        outlet.push_chunk([[0, count, 1] for count in range(400)])
        outlet.push_sample([0, 1e300, math.nan], math.nan)
        outlet.push_sample([0, 61.5, math.inf], time.time())
        live.until(lambda: live.published(Signals)[-1].values == [61.5])
    signals = live.published(Signals)
    assert (signals[0].names, signals[0].values, signals[-1].names) == (
        ["pulse", "sweat"],
        [60, 1],
        ["pulse"],
    )
    assert len(signals) - before < 20 < live.module.losses.skipped
    assert np.diff([each.envelope.time for each in signals]).min() >= 0


def test_markers_become_cues_and_events_and_none_stops_it():
    words, codes = offer("desk", "Markers", 1, "string"), offer("triggers", "Markers", 1, "int32")
    with Live(LslIn, {"stream": "desk"}) as live, Live(LslIn, {"stream": "triggers"}) as coded:
        live.until(lambda: live.published(Generic), lambda: words.push_sample(["ready"]))

        @given(st.text() | st.binary(), st.floats())
        def bombard(text, stamp):
            words.push_sample([text], stamp)

        bombard()
        for text in (b"\xff", "x" * 1_000_000, "Freeze", "trial 3", "mode innovation @agent"):
            words.push_sample([text])
        cues = live.until(lambda: live.published(Cue)[1:] and live.published(Cue))
        code = coded.until(lambda: coded.published(Generic), lambda: codes.push_sample([12]))[0]
    assert [(cue.kind, cue.mode, cue.body) for cue in cues] == [
        (Cue.KIND_FREEZE, Mode.MODE_UNSPECIFIED, ""),
        (Cue.KIND_MODE, Mode.MODE_INNOVATION, "agent"),
    ]
    assert (live.published(Generic)[-1].topic, live.published(Generic)[-1].text) == ("desk", "trial 3")
    assert (code.text, code.values) == ("12", [12])
    assert live.module.losses.malformed >= 2


def test_silence_is_explained():
    _outlets = offer("suit", "MoCap", 45), offer("wide", "Video", 5000), offer("odd", "MoCap", 2)
    cases = {
        "sute": "'suit' (MoCap)",
        "suit": "sends nothing",
        "wide": "5000 channels",
        "odd": "under 'joints'",
    }
    devices = {name: Live(LslCapture, {"stream": name}).module.make_device() for name in [*cases, None]}
    for device in devices.values():
        device.open()
    deadline = time.monotonic() + PATIENCE
    for name, words in cases.items():
        while devices[name].read(0.01) or words not in devices[name].why_silent():
            assert time.monotonic() < deadline, devices[name].why_silent()
    wait_until(lambda: "Several LSL streams fit" in devices[None].flaw())
