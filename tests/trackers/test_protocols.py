"""What holds whichever protocol a person comes through."""

from itertools import combinations

import numpy as np
import pytest

from benchmarks.protocols import follow_through
from kinesync.body import Joint, joint_positions, mirror
from kinesync.messages import Skeleton
from kinesync_modules.capture.trackers.dtrack.module import DTrackCapture
from kinesync_modules.capture.trackers.optitrack.module import OptiTrackCapture
from kinesync_modules.capture.trackers.vmc.module import VmcCapture
from kinesync_modules.capture.trackers.xsens.module import XsensCapture
from tests.trackers.natnet_support import Motive, Packets
from tests.trackers.support import Live, free_port, send

LIMBS = [joint for joint in Joint if joint.name.endswith(("HAND", "ELBOW", "KNEE", "FOOT"))]


def first_pose(module, settings, feed):
    with Live(module, settings) as live:
        return joint_positions(live.until(lambda: live.published(Skeleton), feed)[0])


@pytest.fixture(scope="module")
def poses(captures):
    packets, found = Packets(captures), {}
    names = "2.10_serverinfo", "2.10_descriptions_skeleton", "2.10_frame_skeleton"
    with Motive(*(packets[name] for name in names)) as motive:
        found["natnet"] = first_pose(OptiTrackCapture, motive.settings, motive.serve)
    for module, file in (
        (XsensCapture, "xsens/made_body.bin"),
        (DTrackCapture, "dtrack/made_human.txt"),
        (VmcCapture, "vmc/made_pose_bundle.bin"),
    ):
        port, packet = free_port(), (captures / file).read_bytes()
        found[file] = first_pose(module, {"port": port}, lambda port=port, packet=packet: send(port, packet))
    return found


def worst_gap(first, second):
    """Between the limbs that both show, after the best turn about Y and shift."""
    seen = [joint for joint in LIMBS if np.isfinite(first[joint] + second[joint]).all()]
    assert len(seen) >= len(LIMBS) - 1  # The DTrack packet has an untracked wrist.
    a, b = (pose[seen] - pose[seen].mean(axis=0) for pose in (first, second))
    flat_a, flat_b = (points[:, 0] + 1j * points[:, 2] for points in (a, b))
    turn = np.exp(1j * np.angle(np.vdot(flat_a, flat_b)))
    return np.hypot(np.abs(flat_a * turn - flat_b), a[:, 1] - b[:, 1]).max()


def test_one_pose_comes_out_of_four_modules_alike_and_unmirrored(poses):
    for first, second in combinations(poses.values(), 2):
        assert worst_gap(first, second) < 0.03
    for pose in poses.values():
        assert worst_gap(mirror(poses["natnet"]), pose) > 0.03


def test_the_fitness_agent_joins_real_squats_from_a_stand_in(data, tmp_path):
    result = follow_through("optitrack", tmp_path, free_port())
    assert result.period_error < 0.15
