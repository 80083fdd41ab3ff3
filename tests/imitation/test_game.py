"""The imitation game, with real bodies and decisions. The benchmarks run the same measures at length."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from benchmarks import anticipation, imitation
from benchmarks.support import Exported
from benchmarks.watching import simulate
from kinesync.body import Joint, Motion, to_skeleton
from kinesync.formats import read_motion, write_motion
from kinesync.messages import Cue, Envelope, Mode, SettingChange, SkeletonLost, Targets
from kinesync.synchrony import measure
from kinesync.testing import Harness
from kinesync_modules.decision.imitation.module import ImitationDecision
from kinesync_modules.decision.imitation.turns import Change, Scene, Turns
from tests.support import performance

STANDING = performance("idle", 0.1).positions[0]


def face(motion, folder, *settings):
    write_motion(motion, path := folder / "person.csv")
    return simulate("imitation", motion.duration, [f"decision.{each}" for each in settings], str(path))


def reasons(watched):
    return [decision.reason for decision in watched.decisions["agent"]]


def test_it_keeps_up_with_a_real_person_through_a_slow_sensor_where_a_mirror_does_not(data):
    folders = (data / "gestures/ui-prmd/s07" / name for name in ("shoulder_abduction", "shoulder_extension"))
    person = Motion.joined([read_motion(path) for each in folders for path in sorted(each.glob("*.csv"))[:4]])
    ours, plain = (
        anticipation.keeping(person, anticipation.follow(person, anticipate=a)) for a in (True, False)
    )
    assert abs(ours.lag) <= 0.05 and ours.correlation >= 0.9
    assert plain.lag > 0.15


@pytest.mark.parametrize("sweep", [(0.2, 30, (1, 0, 0)), (0.45, 60, (0, -1, 0), 0.2)])
def test_it_runs_little_past_a_hand_that_stops_dead(sweep):
    person = anticipation.sweep(*sweep)
    assert 0.01 < anticipation.overshoot(person, anticipation.follow(person)) < 0.1


def test_two_agents_take_turns_and_stay_together():
    play = imitation.play(seed=0, seconds=70)
    assert play.lead_changes >= 1
    assert play.longest_stillness < 8 and play.top_speed < 6
    assert play.p < 0.05 and play.correlation > play.chance + 0.2


def test_the_simulated_person_follows_its_lead_and_has_ideas_that_it_follows():
    watched = simulate("imitation", 40, ["partner.initiative=2.5"], seed=1)
    assert {"agent", "partner"} <= {coupling.leader for coupling in watched.couplings["agent"]}


def test_it_invites_someone_who_stands_and_yields_when_ignored_but_at_lead_0_only_waits(tmp_path):
    still = Motion(np.arange(400) / 30, np.repeat([STANDING], 400, axis=0))
    assert reasons(face(still, tmp_path))[1:4] == [
        *("offers something new", "invites the partner to follow", "yields, as it is not followed")
    ]
    follower = simulate("imitation", 8, ["decision.lead=0"], str(tmp_path / "person.csv"))
    assert set(reasons(follower)) == {"waits for a movement"}
    assert np.ptp(follower.bodies["agent"].positions[60:], axis=0).max() < 0.03


def test_side_delay_and_limbs_are_as_set(tmp_path):
    person = performance("punch", 8, speed=0.6)
    watched = face(person, tmp_path, "lead=0", "side=same", "delay=1", "limbs=upper_body")
    agent = watched.bodies["agent"]
    assert watched.couplings["agent"][-1].synchrony.lag == pytest.approx(1, abs=0.05)
    synchrony = measure(person, agent, limbs=["left_hand", "right_hand"], max_lag=1.3)
    assert (synchrony.side, synchrony.lag) == ("same", pytest.approx(1, abs=0.05))
    assert np.ptp(agent.positions[:, [Joint.LEFT_FOOT, Joint.RIGHT_FOOT]], axis=0).max() < 0.01


def show(harness, positions):
    """The left hand's target after each pose."""
    targets = []
    for pose in positions:
        harness.advance(1 / 30)
        harness.send("own", to_skeleton(STANDING, "agent"))
        harness.send("partner", to_skeleton(pose, "ada"))
        if published := harness.published(Targets):
            targets.append(
                np.reshape(published[-1].positions, (-1, 3))[[*published[-1].joints].index("left_hand")]
            )
    return np.array(targets)


def test_a_live_change_of_side_is_eased_and_a_freeze_or_a_loss_stops_the_targets():
    harness, raised = Harness(ImitationDecision, {"lead": 0}), STANDING.copy()
    raised[[Joint.LEFT_ELBOW, Joint.LEFT_HAND]] = (0.46, 1.4, 0), (0.7, 1.4, 0)
    before = show(harness, [raised] * 20)[-1]
    harness.send("controls", SettingChange(name="side", value='"same"'))
    path = show(harness, [raised] * 60)
    assert path[-1, 1] - before[1] > 0.4
    assert np.linalg.norm(np.diff([before, *path], axis=0), axis=1).max() < 0.08

    harness.send("controls", Cue(kind=Cue.KIND_FREEZE))
    count = len(harness.published(Targets))
    show(harness, [raised] * 10)
    harness.send("partner", SkeletonLost(body="ada"))
    harness.send("controls", Cue(kind=Cue.KIND_START))
    harness.advance(1)
    assert len(harness.published(Targets)) == count


@pytest.mark.parametrize("size", [0.1, 0.3])
def test_a_proposal_has_about_the_size_that_is_set(size):
    harness = Harness(ImitationDecision, {"lead": 0.01, "proposal_size": size, "limbs": "left_hand"})
    reaching = STANDING.copy()
    reaching[[Joint.RIGHT_ELBOW, Joint.RIGHT_HAND]] = (-0.38, 1.4, 0.2), (-0.55, 1.4, 0.37)
    rest = show(harness, [reaching] * 20)[-1]
    harness.send("controls", Cue(kind=Cue.KIND_MODE, mode=Mode.MODE_VARIABILITY))
    assert np.linalg.norm(show(harness, [reaching] * 60) - rest, axis=1).max() == pytest.approx(
        size, rel=0.15
    )


@given(arrays(np.float32, (4, 15, 3)), st.floats(-2, 2))
def test_no_pose_or_time_gives_targets_that_mean_nothing(poses, skew):
    harness = Harness(ImitationDecision, {"lead": 1})
    show(harness, [STANDING] * 8)
    for pose in poses.astype(float):
        skeleton = to_skeleton(np.where(np.isfinite(pose), pose, np.nan), "ada")
        skeleton.envelope.CopyFrom(Envelope(source="partner", time=harness.now + skew))
        harness.send("partner", skeleton)
        harness.advance(0.1)
    assert np.abs([targets.positions[:] for targets in harness.published(Targets)]).max() < 4


@pytest.mark.parametrize("lead", [0, 0.2, 0.5, 0.8, 1])
def test_with_a_willing_partner_it_leads_for_about_the_share_that_is_set(lead):
    turns, led = Turns(np.random.default_rng(0)), []
    for now in np.arange(0, 3000, 0.5):
        turns.step(Scene(now, are_together=True, lag=0, partner_moves=True, is_phrase_new=False), lead)
        led.append(turns.leading)
    assert np.mean(led) == pytest.approx(lead, abs=0.05)


def test_it_yields_to_a_follower_who_gets_ahead_of_it():
    turns = Turns(np.random.default_rng(0))
    turns.begin(0, leading=True)
    changes = {
        turns.step(Scene(now, True, 0.3 * (now > 6), True, False), 0.3) for now in np.arange(0, 9, 0.2)
    }
    assert changes == {None, Change.OVERTAKEN}


def test_the_game_runs_live_and_exports_synchrony_with_its_chance(tmp_path):
    run = Exported(tmp_path, "run", "imitation", "--no-browser", "--duration", 8, "--set", "decision.lead=1")
    last = run.rows("decision.Coupling")[-1]
    assert float(last["synchrony_correlation"]) > float(last["synchrony_chance"])
    assert float(last["synchrony_lag"]) < -0.2
    assert [(row["side"], row["lead"]) for row in run.rows("decision.LiveSettings")] == [("mirror", "1.0")]
    assert run.rows("agent_analysis.Features")
    assert not (tmp_path / "agent_analysis.GestureRecognition.csv").exists()
