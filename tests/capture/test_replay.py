import numpy as np
import pytest

from kinesync import KinesyncError
from kinesync.body import to_skeleton
from kinesync.formats.recording import Recording, RecordingWriter
from kinesync.messages import Decision, Generic, Message, Skeleton, SkeletonDetected, SkeletonLost
from kinesync.runtime.recorder import recorder_spec
from kinesync.runtime.simulation import Simulation
from kinesync.testing import Harness
from kinesync.wiring.draft import Draft, find_wiring
from kinesync.wiring.plan import checked_plan
from kinesync_modules.capture.replay import Replay
from tests.in_process import kinesync_here
from tests.live import posix_only
from tests.support import recorded, wait_until, write_wiring

FITNESS = find_wiring("fitness")
START = 1000


def write(path, timed):
    """Each message describes a moment 0.1 s before it is sent, and has its cause 0.2 s before."""
    with path.open("wb") as file:
        writer = RecordingWriter(file, wiring="modules: {silent: {use: mine.py:Mine}}", seed=0, start=START)
        for time, message in timed:
            envelope = message.envelope
            envelope.source, envelope.sent = envelope.source or "dancer", START + time
            envelope.time, envelope.cause = START + time - 0.1, START + time - 0.2
            writer.write(message)
        writer.finish()
    return path


@pytest.fixture
def take(tmp_path):
    """Four seconds, recorded by one who joined late."""
    return write(
        tmp_path / "take.mcap",
        [
            (-60, SkeletonDetected(body="ann")),
            (0.5, Decision(gesture="squat")),
            (1, Decision(gesture="jump")),
            (3, Generic(topic="cue")),
            (2, to_skeleton(np.zeros((15, 3)), "ann")),
            (4, Generic(envelope={"source": "other"})),
        ],
    )


def replay(path, **settings):
    return Harness(Replay, {"path": path, **settings}, name="dancer")


def story(harness):
    return [(type(m), pytest.approx(m.envelope.sent, abs=0.001)) for m in harness.published(Message)]


def simulate(recording, *replays, duration=None):
    """What each module of `fitness` sends, by source and type."""
    draft = Draft(FITNESS, replays=replays)
    plan = checked_plan(draft, draft.modules)
    specs = [*plan.specs.values(), recorder_spec(recording, tuple(plan.specs), plan.text, 0)]
    with Simulation(specs, seed=0) as simulation:
        simulation.run_until(duration or simulation.natural_duration)
    sent = {}
    for message in Recording(recording):
        sent.setdefault((message.envelope.source, type(message)), []).append(message)
    return sent


@pytest.fixture(scope="module")
def workout(tmp_path_factory):
    path = tmp_path_factory.mktemp("replay") / "workout.mcap"
    return path, simulate(path, duration=6)


@pytest.mark.parametrize("speed", [0.01, 1, 8])
def test_spacing_and_times_follow_the_speed_and_the_end_loses_the_bodies(take, speed):
    harness = replay(take, speed=speed)
    assert harness.module.duration == pytest.approx(4 / speed, rel=1e-5)
    harness.advance(3.9 / speed)
    assert harness.module.available
    harness.advance(1 / speed)
    kinds = [SkeletonDetected, Decision, Decision, Skeleton, Generic, SkeletonLost]
    assert story(harness) == [(kind, t / speed) for kind, t in zip(kinds, [0, 0.5, 1, 2, 3, 4], strict=True)]
    for message in harness.published(Message)[:-1]:
        envelope = message.envelope
        ages = envelope.sent - envelope.time, envelope.sent - envelope.cause
        assert ages == pytest.approx((0.1 / speed, 0.2 / speed))
    assert [m.body for m in harness.published(Skeleton | SkeletonLost)] == ["ann", "ann"]
    assert not harness.module.available


def test_each_lap_begins_with_the_states_in_force_at_the_start(take):
    harness = replay(take, start=2.5, loop=True)
    harness.advance(2.5)
    lap = [(SkeletonDetected, 0), (Decision, 0), (Generic, 0.5), (SkeletonLost, 1.5)]
    assert story(harness) == lap + [(kind, time + 1.5) for kind, time in lap[:3]]
    assert {m.gesture for m in harness.published(Decision)} == {"jump"}
    assert (harness.module.available, harness.module.duration) == (True, None)


@pytest.mark.parametrize(
    ("loop", "moment", "expected"),
    [
        (False, 2.5, [(SkeletonDetected, 2.5), (Decision, 2.5), (Generic, 3)]),
        (False, 9, [(SkeletonLost, 9)]),
        (True, 10.5, [(SkeletonLost, 10.5), (SkeletonDetected, 10.5), (Decision, 10.5), (Generic, 11)]),
    ],
)
def test_a_restart_continues_where_the_run_is(take, loop, moment, expected):
    harness = replay(take, loop=loop)
    harness._host._agenda.clear()
    harness.now = moment
    harness.module.setup()
    harness.module.start()
    harness.advance(1)
    assert story(harness) == expected
    assert harness.module.available == (moment != 9)


def test_a_loop_of_nothing_lets_time_pass(tmp_path):
    harness = replay(write(tmp_path / "empty.mcap", []), module="silent", loop=True, speed=1000)
    harness.advance(1)
    assert (harness.now, story(harness)) == (1, [])


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [({"module": "danser"}, "no module 'danser'. Did you mean 'dancer'"), ({"start": 5}, "ends at 4.0 s")],
)
def test_a_mistake_gets_its_mend(take, settings, complaint):
    with pytest.raises(KinesyncError, match=complaint):
        replay(take, **settings)


@pytest.mark.parametrize("name", Draft(FITNESS).modules)
def test_each_module_of_fitness_can_be_replaced_and_the_others_do_the_same(workout, tmp_path, name):
    path, original = workout
    # The two analyses speak at the same instants, and who is first shifts the decision's random draws.
    names = [name, "agent_analysis"] if name == "partner_analysis" else [name]
    assert len({m.gesture for m in original["decision", Decision]}) > 1
    again = simulate(tmp_path / "again.mcap", *(f"{each}={path}" for each in names))
    assert set(again) - {(each, SkeletonLost) for each in names} == set(original)
    for channel, messages in original.items():
        early = ([m for m in each if m.envelope.sent < 5.99] for each in (messages, again[channel]))
        for one, other in zip(*early, strict=True):
            times = [(m.envelope.sent, m.envelope.time, m.envelope.cause) for m in (one, other)]
            assert np.abs(np.subtract(*times)).max() < 1e-9
            other.envelope.CopyFrom(one.envelope)
            assert one.SerializeToString() == other.SerializeToString(), channel


def test_a_decision_on_a_replayed_analysis_makes_its_offer_at_the_same_moment(workout, tmp_path):
    path, original = workout
    again = simulate(tmp_path / "again.mcap", f"partner_analysis={path}", duration=2)
    one, other = (run["decision", Decision][1] for run in (original, again))
    assert one.reason == other.reason == "offers a new movement"
    assert one.envelope.sent == pytest.approx(other.envelope.sent, abs=0.1)


def test_an_agent_eases_to_idle_when_the_decisions_end(workout, tmp_path):
    poses = simulate(tmp_path / "again.mcap", f"decision={workout[0]}", duration=9)["agent", Skeleton]
    positions = np.array([pose.positions for pose in poses])
    assert np.ptp(positions[300:360], axis=0).max() > 0.1
    assert np.ptp(positions[-60:], axis=0).max() < 0.03


def test_a_link_that_the_original_could_not_serve_is_still_refused(workout, tmp_path):
    wiring = f"""
        modules:
          agent:  {{use: capture.replay, with: {{path: "{workout[0].as_posix()}", module: agent}}}}
          reader: {{use: "PROBES:Relay", inputs: {{heard: agent}}}}
    """
    draft = Draft(write_wiring(tmp_path, wiring))
    with pytest.raises(KinesyncError, match="can carry nothing"):
        checked_plan(draft, draft.modules)


@posix_only
def test_live_it_keeps_its_speed_and_its_place_through_a_kill(tmp_path, launch):
    write(tmp_path / "slow.mcap", [(n / 5, Generic(values=[n])) for n in range(3000)])
    write_wiring(tmp_path, 'modules: {dancer: {use: "PROBES:Talker"}}')
    path = tmp_path / "run.mcap"
    run = launch("--replay", "dancer=slow.mcap", "--set", "dancer.speed=4", "--record", path).running()
    wait_until(lambda: len(recorded(path)) > 5)
    run.module("dancer").kill()
    run.says("is back")
    wait_until(lambda: sum(m.envelope.sequence == 5 for m in recorded(path)) == 2)
    run.stop()
    numbers, times = np.array([(m.values[0], m.envelope.time) for m in recorded(path)]).T
    assert numbers[0] == 0
    assert np.diff(numbers).min() == 1 < np.diff(numbers).max()
    if "cannot keep up" not in run.log:
        np.testing.assert_allclose(times - times[0], numbers / 5 / 4, atol=1e-4)


def test_its_end_is_announced_and_is_no_fault(tmp_path, launch):
    write(tmp_path / "short.mcap", [(0.1, Generic())])
    write_wiring(
        tmp_path,
        'modules: {dancer: {use: "PROBES:Talker"}, relay: {use: "PROBES:Relay", inputs: {heard: dancer}}}',
    )
    run = launch("--replay", "dancer=short.mcap").says("The replay of short.mcap has ended")
    wait_until(lambda: run.status("relay").links[0].ended)
    assert kinesync_here("status", tmp_path).stdout.count(" ended ") == 2
    report = kinesync_here("doctor", tmp_path).stdout
    assert "dancer: has played to its end" in report and "relay: running" in report


@posix_only
def test_it_answers_its_supervisor_when_it_cannot_keep_up(tmp_path, launch):
    write(tmp_path / "dense.mcap", [(n / 200, to_skeleton(np.zeros((15, 3)), "ann")) for n in range(2000)])
    settings = "{path: dense.mcap, speed: 1000, loop: true}"
    write_wiring(tmp_path, f"modules: {{dancer: {{use: capture.replay, with: {settings}}}}}")
    run = launch().running().says("cannot keep up")
    status = run.status("dancer")
    assert (status.answering, status.restarts, "cannot keep up" in status.problem) == (True, 0, True)
    run.stop()
