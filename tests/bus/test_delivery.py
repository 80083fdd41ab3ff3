"""The three kinds of delivery, over real sockets."""

import tempfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kinesync import KinesyncError
from kinesync.bus import backlog, subscription
from kinesync.bus.outlet import Outlet
from kinesync.messages import Decision, Generic, Skeleton, SkeletonDetected, SkeletonLost
from tests.bus.bench import Bench, numbered, numbers, pose


def test_a_reader_gets_only_the_types_that_it_asks_for(bench):
    bench.publish(SkeletonDetected())
    reader = bench.reader(types=["Decision"])
    bench.publish(pose(), Generic(), Decision(gesture="squat"))
    assert [type(message) for message in reader.read_all()] == [Decision]


def test_a_late_reader_of_the_wiring_gets_every_event(bench):
    bench.publish(numbered(1), pose(), Decision(gesture="squat"), Decision(gesture="bow"), numbered(2))
    reader = bench.reader()
    assert [type(message) for message in reader.read_all()] == [Generic, Decision, Decision, Generic]
    assert vars(reader.losses) == {"skipped": 0, "lost": 0, "malformed": 0}


def test_an_onlooker_gets_each_bodys_last_state_in_order_but_no_old_events(bench):
    bench.publish(
        SkeletonLost(body="a"),
        Decision(body="a", gesture="squat"),
        Decision(body="b", gesture="bow"),
        Generic(topic="old"),
        SkeletonDetected(body="a"),
        Decision(body="a", gesture="lunge"),
        SkeletonLost(body="a"),
    )
    reader = bench.reader("onlooker")
    seen = [(type(m), getattr(m, "gesture", "")) for m in reader.read_all()]
    assert seen == [(Decision, "bow"), (SkeletonDetected, ""), (Decision, "lunge"), (SkeletonLost, "")]
    assert reader.losses.lost == 0


def flood(bench, count):
    """At 100 Hz, and more than the sockets' queues hold."""
    for number in range(count):
        bench.clock.time += 0.01
        bench.publish(pose(), numbered(number, padding=3000))


def test_a_stalled_reader_gets_every_event_and_only_fresh_poses_and_counts_the_rest(bench):
    reader = bench.reader()
    flood(bench, 6000)
    assert bench.outlet._readers["wired"].backlog.unsent
    taken = reader.read_all()
    bench.publish(pose())
    taken += reader.read_all()
    assert numbers(taken) == list(range(6000))
    assert [m.envelope.sequence for m in taken if isinstance(m, Skeleton)] == [6001]
    assert (reader.losses.skipped, reader.losses.lost) == (6000, 0)


def test_a_slow_reader_skips_to_each_bodys_recent_poses(bench):
    reader = bench.reader()
    bench.publish(pose("quiet"))
    for _ in range(20):
        bench.clock.time += 0.03
        bench.publish(pose("busy"))
    assert [(m.body, m.envelope.sequence) for m in reader.read_all()] == [
        ("quiet", 1),
        *(("busy", sequence) for sequence in range(18, 22)),
    ]
    assert reader.losses.skipped == 16


def test_poses_do_not_starve_behind_a_long_queue_of_events(bench):
    reader = bench.reader()
    bench.publish(*map(numbered, range(100)))
    reader.sync()
    bench.clock.time += 0.6
    bench.publish(pose())
    reader.sync()
    assert [type(message) for message in reader.take(3)] == [Generic, Skeleton, Generic]


def test_a_lossless_reader_skips_nothing_even_across_a_broken_link(bench):
    reader = bench.reader("recorder", lossless=True)
    flood(bench, 3000)
    reader.break_link()
    assert len(reader.read_all()) == 6000
    assert (reader.losses.skipped, reader.losses.lost) == (0, 0)


def test_what_outgrows_the_queues_is_counted_and_the_last_state_still_comes(bench, monkeypatch):
    monkeypatch.setattr(backlog, "LARGEST_BACKLOG", 500_000)
    monkeypatch.setattr(subscription, "_FULL", 500_000)
    reader = bench.reader()
    flood(bench, 6000)
    bench.publish(Decision(gesture="bow"))
    bench.publish(*(numbered(number, 3000) for number in range(6000, 6500)))
    reader.sync()
    assert len(reader.inbox._events) < 200
    taken = reader.read_all()
    arrived = numbers(taken)
    assert arrived == sorted(set(arrived))
    assert arrived[-1] == 6499
    assert reader.losses.lost > 1000
    assert len(arrived) + reader.losses.lost in (6500, 6501)  # The state may have been counted too.
    assert [m.gesture for m in taken if isinstance(m, Decision)] == ["bow"]


def test_handled_events_are_not_kept(bench):
    reader = bench.reader()
    bench.publish(*map(numbered, range(50)))
    assert bench.outlet._readers["wired"].backlog._size
    reader.read_all()
    assert bench.outlet._readers["wired"].backlog._size == 0


def test_a_restarted_reader_goes_on_after_the_event_that_it_died_of_and_gets_the_state_again(bench):
    reader = bench.reader()
    bench.publish(Decision(gesture="squat"), *map(numbered, range(5)))
    reader.sync()
    assert numbers(reader.take(3)) == [0, 1]
    with pytest.raises(ZeroDivisionError):
        reader.inbox.hand_over(lambda _: 1 / 0, bench.clock.time)
    reader.peer.close()
    bench.publish(numbered(5))
    successor = bench.reader()
    state, *events = successor.read_all()
    assert (state.gesture, numbers(events), successor.losses.lost) == ("squat", [3, 4, 5], 1)


def test_a_reader_finds_a_restarted_source_and_misses_none_of_its_events(bench):
    reader = bench.reader()
    bench.publish(numbered(0), numbered(1))
    reader.sync()
    bench.restart()
    bench.publish(numbered(2), Decision(gesture="after"))
    taken = reader.read_all()
    assert (numbers(taken), taken[-1].gesture, reader.losses.lost) == ([0, 1, 2], "after", 0)


def test_events_that_die_with_their_source_are_counted(bench):
    reader = bench.reader()
    reader.break_link()
    bench.publish(numbered(0), numbered(1))
    bench.restart()
    assert (reader.read_all(), reader.losses.lost) == ([], 2)


def test_a_silent_source_counts_as_gone_until_it_answers(bench):
    reader = bench.reader()
    for _ in range(8):
        was_connected = reader.subscription.is_connected
        reader.subscription.renew()
        bench.clock.time += 0.25
    assert not was_connected
    reader.sync()
    assert reader.subscription.is_connected
    bench.outlet.available = False
    reader.sync()
    assert not reader.subscription.is_connected


@given(
    st.lists(
        st.sampled_from(["event", "event", "state", "pose", "read", "take", "break", "crash", "stall"]),
        max_size=30,
    )
)
def test_events_arrive_once_and_in_order_whatever_befalls_the_reader(mishaps):
    with tempfile.TemporaryDirectory() as folder, Bench(folder) as bench:
        reader, taken, events, states = bench.reader(), [], 0, 0
        for mishap in mishaps:
            match mishap:
                case "event":
                    bench.publish(numbered(events))
                    events += 1
                case "state":
                    states += 1
                    bench.publish(Decision(speed=states))
                case "pose":
                    bench.publish(pose())
                case "read":
                    reader.sync()
                case "take":
                    taken += reader.take(2)
                case "break":
                    reader.break_link()
                case "crash":
                    reader.peer.close()
                    reader = bench.reader()
                    taken = [message for message in taken if not isinstance(message, Decision)]
                case "stall":
                    bench.clock.time += 10
        taken += reader.read_all()
        assert numbers(taken) == list(range(events))
        speeds = [message.speed for message in taken if isinstance(message, Decision)]
        assert speeds == list(range(states - len(speeds) + 1, states + 1))
        assert bool(speeds) == bool(states)
        assert (reader.losses.lost, reader.losses.malformed) == (0, 0)


def test_nothing_is_kept_for_onlookers_that_have_left(bench):
    bench.reader("onlooker").peer.close()
    bench.clock.time += 61
    bench.outlet.forget_departed()
    assert list(bench.outlet._readers) == ["wired"]


def test_a_taken_address_is_a_clear_error(bench):
    with pytest.raises(KinesyncError, match=r"cannot listen on 127\.0\.0\.1:\d+.*another 'address'"):
        Outlet(bench.context, "second", bench.clock, {}, bench.bookmark).bind(bench.address)
