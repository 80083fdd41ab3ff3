"""Bodies to channels and back."""

import numpy as np
import pytest

from kinesync.animation import Animator
from kinesync.body import Joint, Motion, mirror, quaternions, to_skeleton
from kinesync.messages import Layer
from kinesync_modules.decision.reactive.channels import AT_EASE, CHANNELS, COLUMNS, HEADING, mirrored
from kinesync_modules.decision.reactive.figure import own_frame, posed, proportions
from kinesync_modules.decision.reactive.latent import Latent
from kinesync_modules.decision.reactive.sighting import sight_motion, sight_skeleton
from kinesync_modules.decision.reactive.takes import read_track
from kinesync_modules.decision.reactive.targets import Aiming
from kinesync_modules.decision.reactive.window import Window
from tests.reactive.support import waving
from tests.support import built_in_movements, performance


def unknown(frame):
    return {name for name, value in zip(COLUMNS, frame, strict=True) if np.isnan(value)}


@pytest.mark.parametrize("movement", ["arm_circles", "torso_twist", "punch"])
def test_channels_keep_the_upper_body(movement):
    motion = performance(movement, 3)
    rebuilt = posed(np.nan_to_num(sight_motion(motion)[:, :35]), proportions(motion.positions))
    assert abs(own_frame(rebuilt) - own_frame(motion.positions))[:, :9].max() < 0.015


def test_mirroring_channels_is_mirroring_the_body():
    motion = performance("lunge", 3)
    reflection = Motion(motion.times, mirror(motion.positions))
    np.testing.assert_allclose(mirrored(sight_motion(motion)), sight_motion(reflection), atol=1e-9)


def test_turning_changes_only_the_heading():
    motion = waving(0, 1)
    turned = quaternions.rotate(quaternions.about(np.array([0, 1, 0]), 2.0), motion.positions)
    change = np.nan_to_num(sight_motion(Motion(motion.times, turned)) - sight_motion(motion))
    np.testing.assert_allclose(
        change, np.tile(2.0 * (np.arange(len(COLUMNS)) == HEADING), (30, 1)), atol=1e-9
    )


def test_an_unseen_or_guessed_joint_masks_only_what_depends_on_it():
    skeleton = to_skeleton(waving(0).positions[0], "someone")
    always = unknown(sight_skeleton(skeleton))
    skeleton.confidences[Joint.LEFT_HAND] = 0
    assert unknown(sight_skeleton(skeleton)) - always == {"left_upper_arm_pitch", "left_forearm_yaw"}
    skeleton.confidences[Joint.LEFT_HAND] = 1
    skeleton.confidences[Joint.LEFT_HIP :] = 6 * [0.1]
    assert unknown(sight_skeleton(skeleton)) - always == {"pelvis_pitch", "pelvis_roll", *COLUMNS[35:]}


def test_a_head_that_is_on_backwards_has_no_yaw(data):
    yaws = read_track(data / "dyads/cmu-salsa/take06/a.bvh").frames[:, CHANNELS.index("head_yaw")]
    assert np.isnan(yaws).mean() > 0.5


def test_the_agent_takes_the_pose_that_the_channels_describe():
    channels = AT_EASE + np.random.default_rng(1).uniform(-0.2, 0.2, 35)
    channels[CHANNELS.index("left_upper_arm_roll")] = 0.4
    channels[CHANNELS.index("right_forearm_yaw")] = 1.5
    channels[[HEADING, *(CHANNELS.index(f"{side}_forearm_roll") for side in ("left", "right"))]] = 0
    targets = Aiming(CHANNELS).targets("", channels.tolist(), 1)
    turns = {key.bone: tuple(getattr(key.rotation, part) for part in "xyzw") for key in targets.rotations}
    animator = Animator(built_in_movements(), position=(1, 2), facing=120)
    for _ in range(60):
        animator.steer({}, turns, layer=Layer.LAYER_REACTIVE, weight=1, source="", body_frame=True)
        reached = animator.step(1 / 30).positions[None]
    wanted = posed(channels[None], proportions(reached))
    arms = [np.diff(own_frame(pose)[0, 3:9].reshape(2, 3, 3), axis=1) for pose in (reached, wanted)]
    assert abs(arms[0] - arms[1]).max() < 0.015


@pytest.mark.parametrize("rate", [10, 30, 90, 1000])
def test_a_window_spans_the_same_second_at_any_rate(rate):
    window = Window()
    for time in np.arange(2 * rate + 1) / rate:
        seen = window.push(time, np.full(len(COLUMNS), time))
    assert seen[0, -1] == 2
    np.testing.assert_allclose(seen[0], 2 + np.arange(-31, 1) / 30, atol=max(0.51 / rate, 0.014))


def test_a_window_bridges_a_short_loss_but_not_a_long_one():
    window, nothing = Window(), np.full(len(COLUMNS), np.nan)
    window.push(0, np.ones(len(COLUMNS)))
    assert (window.push(0.2, nothing) == 1).all()
    assert np.isnan(window.push(0.6, nothing)[:, -1]).all()


@pytest.mark.parametrize("rate", [15, 60])
def test_the_latent_keeps_its_spread_and_never_jumps(rate):
    latent = Latent(np.random.default_rng(0), spread=1)
    path = np.array([latent.step(1 / rate) for _ in range(200 * rate)])
    assert 0.8 < path.std() < 1.05
    before = latent.value
    latent.centre = np.full(10, 5.0)
    assert abs(latent.step(1 / rate) - before).max() < 0.35
