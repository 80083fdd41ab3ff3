"""LSL finds its peers by multicast, so whatever opens a stream is in `lsl_inside.py`, run in a namespace."""

import json
import subprocess
import sys

import numpy as np
import pytest

from kinesync import KinesyncError
from kinesync.body import JOINTS, Joint, to_skeleton
from kinesync.extras import has_extra
from kinesync.formats.proportions import STANDARD_POSE
from kinesync.lsl.inlet import Stream
from kinesync.lsl.library import Channel, library
from kinesync.messages import Cue, Generic, Mode
from kinesync.testing import Harness
from kinesync_modules.bridges.lsl.inlet import LslIn
from kinesync_modules.bridges.lsl.markers import describe_cue, marker, mend_for, read_cue
from kinesync_modules.bridges.lsl.outlet import LslOut
from kinesync_modules.capture.trackers.lsl.layout import Layout
from kinesync_modules.capture.trackers.lsl.module import LslCapture
from tests.support import ROOT
from tests.trackers.support import Live

pytestmark = pytest.mark.skipif(not has_extra("lsl"), reason="needs the 'lsl' extra")


def layout(channels, **settings):
    return Layout(Stream("suit", False, False, channels, "", ""), LslCapture.Settings(**settings))


def xdf(markers, unit="meters"):
    return [Channel("", f"Position{axis}", unit, name) for name in markers for axis in "XYZ"]


def test_streams_between_two_machines(machines):
    for machine in machines:
        machine.ip("route", "add", "default", "dev", "cable")
    # In a time namespace, the far machine's steady clock is an hour ahead.
    ahead = ["unshare", "--time", "--monotonic", "3600"]
    if subprocess.run([*ahead, "true"], check=False).returncode:
        pytest.skip("needs the right to make time namespaces")
    far = machines.second.command(*ahead, sys.executable, ROOT / "tests/trackers/lsl_peer.py")
    inside = ["env", f"FAR_PEER={json.dumps(far)}", sys.executable, "-m", "pytest", "-q", "--tb=short"]
    done = machines.first.run(*inside, "-pno:cacheprovider", "tests/trackers/lsl_inside.py", cwd=ROOT)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "skipped" not in done.stdout


def test_a_kinects_names_give_wrists_and_ankles_in_the_stated_unit():
    names = ["HandLeft", "WristLeft", "FootRight", "AnkleRight", "ShoulderLeft", "ShoulderRight"]
    positions = (
        layout(xdf(names, "millimeters")).person(np.repeat([1, 2, 3, 4, 5, 7], 3) * 100).pose.positions
    )
    joints = [Joint.LEFT_HAND, Joint.RIGHT_FOOT, Joint.NECK]
    assert positions[joints, 0] == pytest.approx([0.2, 0.4, 0.6])
    assert np.isnan(positions[[Joint.HEAD, Joint.TORSO]]).all()


def test_labels_alone_name_the_joints():
    channels = [Channel(f"{joint}_{axis}") for joint in reversed(JOINTS) for axis in "xyz"]
    assert layout(channels).person(STANDARD_POSE[::-1].ravel()).pose.positions == pytest.approx(STANDARD_POSE)


def test_45_unnamed_channels_are_the_joints_in_order_and_the_origin_is_unseen():
    values = STANDARD_POSE.copy()
    values[Joint.HEAD] = 0
    positions = layout([Channel()] * 45, handedness="left").person(values.ravel()).pose.positions
    assert positions[1:] == pytest.approx(STANDARD_POSE[1:] * (-1, 1, 1))
    assert np.isnan(positions[Joint.HEAD]).all()


@pytest.mark.parametrize(
    ("channels", "joints", "words"),
    [
        ([Channel()] * 7, {}, "7 unnamed channels"),
        (xdf(["M1", "M2"]), {}, "the markers M1, M2"),
        (xdf(["Helmet"]), {"head": "Helmut"}, "Did you mean 'Helmet'"),
        ([Channel()] * 7, {"head": 5}, "no joint begins at 5"),
    ],
)
def test_a_stream_that_cannot_be_read_is_explained(channels, joints, words):
    with pytest.raises(KinesyncError, match=words):
        layout(channels, joints=joints)


@pytest.mark.parametrize(
    "cue",
    [
        Cue(kind=Cue.KIND_START),
        Cue(kind=Cue.KIND_FREEZE, body="agent"),
        Cue(kind=Cue.KIND_MODE),
        Cue(kind=Cue.KIND_MODE, mode=Mode.MODE_CO_REGULATION, body="agent"),
    ],
)
def test_a_cues_marker_reads_as_that_cue(cue):
    assert read_cue(marker(describe_cue(cue), cue.body)) == cue


@pytest.mark.parametrize(
    "text", ["start of trial 3", "restart", "mode", "mode 7", "entered innovation @agent", ""]
)
def test_other_markers_are_no_cues(text):
    assert read_cue(text) is None


def test_only_a_marker_that_is_nearly_a_cue_gets_a_mend():
    mends = [mend_for(text) for text in ("mode inovation", "freez @agent", "start of trial 3", "17")]
    assert mends == ["Did you mean 'innovation'?", "Did you mean 'freeze'?", "", ""]


@pytest.fixture
def no_liblsl(tmp_path, monkeypatch):
    """As on a system for which pylsl comes without its library."""
    (tmp_path / "pylsl.py").write_text("raise RuntimeError('LSL binary library file was not found.')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "pylsl", raising=False)
    library.cache_clear()


@pytest.mark.parametrize(("module", "settings"), [(LslOut, {}), (LslIn, {"stream": "a"}), (LslCapture, {})])
def test_a_missing_liblsl_gives_one_clear_message(no_liblsl, module, settings):
    live = Live(module, settings)
    [fault] = live.module.diagnose()
    assert "conda install -c conda-forge liblsl" in fault
    with pytest.raises(KinesyncError, match="PYLSL_LIB"), live:
        live.run(10)


def test_a_simulation_does_not_even_load_the_library(no_liblsl):
    outgoing, incoming = Harness(LslOut), Harness(LslIn, {"stream": "a"})
    outgoing.send("send", to_skeleton(STANDARD_POSE, "ada"))
    outgoing.send("send", Generic(text="hello"))
    for harness in (outgoing, incoming):
        harness.advance(1)
        harness.module.stop()
        assert not harness.module.problem
