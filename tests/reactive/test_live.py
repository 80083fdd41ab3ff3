"""`decision.reactive`, and its scenario."""

import numpy as np
import pytest

from kinesync import KinesyncError
from kinesync.body import Joint, to_skeleton
from kinesync.formats import ReadOptions, read_motion
from kinesync.messages import Coupling, Cue, Decision, Gaze, Layer, Mode, Position, SkeletonLost, Targets
from kinesync.testing import Harness
from kinesync_modules.decision.reactive.module import ReactiveDecision
from tests.in_process import kinesync_here
from tests.reactive.support import waving
from tests.support import ROOT, recorded

HEAD_AND_EYES = ROOT / "tests/stored/format-1/reactive.onnx"


def watch(harness, motion, body="partner", own=None, extra=None):
    """Returns the rotations that were published meanwhile, (frames, bones, 4)."""
    before = len(harness.published(Targets))
    for index, pose in enumerate(motion.positions):
        harness.send("own", to_skeleton((own or motion).positions[index], "agent"))
        if extra:
            harness.send("partner", extra)
        harness.send("partner", to_skeleton(pose, body))
        harness.advance(motion.times[1])
    sent = harness.published(Targets)[before:]
    return np.array([[[getattr(key.rotation, part) for part in "xyzw"] for key in t.rotations] for t in sent])


def agent(seed=0, **settings):
    return Harness(ReactiveDecision, settings, seed=seed)


def test_it_steers_the_reactive_layer_in_the_agents_own_frame():
    harness = agent(weight=0.5)
    assert len(watch(harness, waving(0, 1))) == 30
    targets = harness.published(Targets)[-1]
    assert (targets.body, targets.layer, targets.weight) == ("agent", Layer.LAYER_REACTIVE, 0.5)
    assert targets.body_frame
    assert {"hips", "head", "leftUpperArm", "rightHand"} <= {key.bone for key in targets.rotations}
    decision = harness.published(Decision)[-1]
    assert (decision.role, decision.reason) == ("reactive", "answers its partner")


@pytest.mark.parametrize(("rate", "step"), [(15, 2), (60, 1), (90, 1)])
def test_it_answers_alike_at_any_rate(rate, step):
    usual = watch(agent(variety=0), waving(0, 2))
    other = watch(agent(variety=0), waving(0, 2, rate))
    assert abs(other - usual[::step]).mean() < 0.1 * abs(usual - usual.mean(axis=0)).mean() + 1e-3


def test_it_keeps_to_one_partner_and_takes_the_next_when_that_one_is_lost():
    harness, stranger = agent(variety=0), to_skeleton(waving(5).positions[0], "stranger")
    first = watch(harness, waving(0, 0.1))
    crowded = watch(harness, waving(1, 1), extra=stranger)
    undisturbed = agent(variety=0)
    watch(undisturbed, waving(0, 0.1))
    assert np.array_equal(crowded, watch(undisturbed, waving(1, 1)))
    harness.send("partner", SkeletonLost(body="partner"))
    harness.advance(0.2)
    assert harness.published(Decision)[-1].reason == "waits for a partner"
    assert np.array_equal(watch(harness, waving(0, 0.1), body="stranger"), first)


def test_a_partner_who_falls_silent_is_given_up():
    harness = agent()
    watch(harness, waving(0, 0.5))
    assert harness.published(Coupling)[-1].partner == "partner"
    harness.advance(1)
    assert harness.published(Coupling)[-1].partner == ""


@pytest.mark.parametrize("value", [np.nan, np.inf, 0, 3e38])
def test_nonsense_gets_a_finite_answer(value):
    motion = waving(0, 1)
    motion.positions[10:, : Joint.RIGHT_HIP] = value
    motion.positions[20:] = value
    harness = agent()
    assert np.isfinite(watch(harness, motion, own=waving(0, 1))).all()
    assert 0 <= harness.published(Coupling)[-1].coupling <= 1


def test_a_model_of_head_and_eyes_reads_gaze_and_steers_nothing_else():
    def answers(left, basis=Gaze.BASIS_EYES):
        harness = agent(model=HEAD_AND_EYES, variety=0)
        gaze = Gaze(body="partner", basis=basis, valid=True, gaze=Position(x=left, z=0.9))
        turns = watch(harness, waving(0, 0.3), extra=gaze)
        bones = [key.bone for key in harness.published(Targets)[-1].rotations]
        assert bones == ["neck", "head", "leftEye", "rightEye"]
        return turns[-1]

    assert abs(answers(0.4) - answers(-0.4)).max() > 0.02
    assert np.array_equal(answers(0.4, Gaze.BASIS_HEAD), answers(-0.4, Gaze.BASIS_HEAD))


def test_only_the_alive_setting_lets_the_engine_change_modes():
    harness, motion = agent(), waving(0, 40, rate=5)
    watch(harness, motion)
    assert {each.mode for each in harness.published(Coupling)} == {Mode.MODE_CO_REGULATION}
    assert harness.published(Coupling)[-1].coupling > 0.9
    harness.module.change("alive", "true")
    watch(harness, motion)
    assert "varies its manner" in {each.reason for each in harness.published(Decision)}


def test_coupling_is_low_beside_an_agent_that_stands_still():
    harness, still = agent(), waving(0, 6, rate=5)
    still.positions[:] = still.positions[0]
    watch(harness, waving(0, 6, rate=5), own=still)
    assert harness.published(Coupling)[-1].coupling < 0.5


def test_a_variation_moves_the_answer_and_an_innovation_moves_it_further():
    def answers(mode):
        harness = agent(variety=0)
        harness.send("controls", Cue(kind=Cue.KIND_MODE, mode=mode))
        turns = watch(harness, waving(0, 3, rate=10))
        harness.send("controls", Cue(kind=Cue.KIND_MODE))
        return turns, watch(harness, waving(0, 4, rate=10))[-1]

    modes = Mode.MODE_CO_REGULATION, Mode.MODE_VARIABILITY, Mode.MODE_INNOVATION
    (usual, end), (varied, _), (new, back) = map(answers, modes)
    assert 0.01 < abs(varied - usual)[-1].mean() < 0.7 * abs(new - usual)[-1].mean()
    assert abs(new - usual)[0].max() < 0.01
    assert abs(back - end).max() < 0.01


def test_it_stands_frozen_until_the_start_cue():
    harness = agent(wait=True)
    assert not len(watch(harness, waving(0, 0.5)))
    harness.send("controls", Cue(kind=Cue.KIND_START))
    assert len(watch(harness, waving(0, 0.5))) == 15


def test_a_bad_model_is_refused_and_the_old_one_goes_on():
    harness = agent()
    with pytest.raises(KinesyncError, match="not an ONNX model"):
        harness.module.change("model", '"README.md"', ROOT)
    assert len(watch(harness, waving(0, 0.2))) == 6


def test_the_scenario_moves_the_agent_and_repeats_with_its_seed(tmp_path):
    def hands(name, seed):
        path = tmp_path / f"{name}.mcap"
        kinesync_here("simulate", "reactive", "--duration", 2, "--seed", seed, "--record", path)
        assert len(recorded(path, "decision", Targets)) > 50
        return read_motion(path, ReadOptions(body="agent")).positions[:, Joint.LEFT_HAND]

    one = hands("one", 1)
    assert np.linalg.norm(one[-1] - one[0]) > 0.1
    assert np.array_equal(one, hands("again", 1))
