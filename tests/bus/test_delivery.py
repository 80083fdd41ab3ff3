"""The three kinds of delivery, over real sockets."""

from collections import Counter

import numpy as np
import pytest
import zmq
from hypothesis import given
from hypothesis import strategies as st

from kinesync import KinesyncError
from kinesync.body import to_skeleton
from kinesync.bus.frames import decode, encode
from kinesync.bus.inbox import Inbox, Subscription
from kinesync.bus.outlet import Outlet
from kinesync.bus.peer import Peer
from kinesync.messages import MESSAGE_TYPES, Decision, Generic, Skeleton, SkeletonDetected, SkeletonLost
from kinesync.v1.control_pb2 import Status
from tests.support import wait_until


class Link:
    """A source and its readers, stepped by hand."""

    def __init__(self):
        self.context = zmq.Context()
        self.restart()

    def restart(self):
        self.outlet, self.sequences = Outlet(self.context, "source"), Counter()

    def publish(self, message, sent=0.0):
        self.sequences[type(message)] += 1
        message.envelope.source, message.envelope.sent = "source", sent
        message.envelope.sequence = self.sequences[type(message)]
        self.outlet.publish(message)

    def reader(self, types=MESSAGE_TYPES, **options):
        inbox = Inbox(**options)
        subscription = Subscription(Peer(self.context, lambda: self.outlet.address), "source", types, inbox)
        self.turn_until(subscription, lambda: subscription.welcomed)
        return subscription, inbox

    def turn_until(self, subscription, condition):
        def turn():
            subscription.renew()
            while self.outlet.socket.poll(0):
                self.outlet.serve(lambda _: Status())
            self.outlet.flush()
            subscription.collect()
            return condition()

        wait_until(turn)

    def read_all(self, subscription, inbox):
        """Everything published so far that the reader gets, once it has all arrived."""
        self.publish(Generic(topic="end"))
        self.turn_until(subscription, lambda: inbox and getattr(inbox._queue[-1], "topic", "") == "end")
        taken = []
        while inbox:
            taken.append(inbox.take())
        return taken[:-1]


@pytest.fixture
def link():
    link = Link()
    yield link
    link.context.destroy(linger=0)


def pose(body="a"):
    return to_skeleton(np.zeros((15, 3)), body)


def test_a_reader_gets_only_the_types_that_it_asks_for(link):
    reader = link.reader(["Decision", "Generic"])
    link.publish(pose())
    link.publish(Decision(gesture="squat"))
    assert [type(message) for message in link.read_all(*reader)] == [Decision]


def test_a_late_reader_gets_each_bodys_last_state_in_order_but_no_old_events(link):
    for message in (
        SkeletonLost(body="a"),
        Decision(body="a", gesture="squat"),
        Decision(body="b", gesture="bow"),
        Generic(topic="old"),
        SkeletonDetected(body="a"),
        Decision(body="a", gesture="lunge"),
        SkeletonLost(body="a"),
    ):
        link.publish(message)
    subscription, inbox = link.reader()
    seen = [(type(m), getattr(m, "gesture", "")) for m in link.read_all(subscription, inbox)]
    assert seen == [(Decision, "bow"), (SkeletonDetected, ""), (Decision, "lunge"), (SkeletonLost, "")]
    assert inbox.losses.lost == 0


def flood(link, count=20_000):
    for number in range(count):
        link.publish(pose("busy"), sent=number / 100)
        link.publish(Generic(text="." * 1000, values=[number]), sent=number / 100)


def test_a_stalled_reader_gets_every_event_and_only_fresh_poses_and_counts_the_rest(link):
    subscription, inbox = link.reader()
    link.publish(pose("quiet"))
    flood(link)
    assert link.outlet.has_backlog, "the flood should outgrow the sockets' queues"
    link.turn_until(subscription, lambda: not link.outlet.has_backlog)
    link.publish(pose("busy"), sent=200)
    taken = link.read_all(subscription, inbox)
    assert [m.values[0] for m in taken if isinstance(m, Generic)] == list(range(20_000))
    poses = [m for m in taken if isinstance(m, Skeleton)]
    assert poses[0].body == "quiet"
    assert min(m.envelope.sent for m in poses[1:]) >= 199.9
    assert len(poses) + inbox.losses.skipped == 20_002
    assert inbox.losses.lost == 0


def test_a_lossless_reader_skips_nothing(link):
    subscription, inbox = link.reader(lossless=True)
    flood(link)
    assert len(link.read_all(subscription, inbox)) == 40_000
    assert inbox.losses.skipped == 0


def test_a_reader_finds_a_restarted_source_and_counts_what_it_missed(link):
    subscription, inbox = link.reader()
    link.publish(Decision(gesture="before"))
    link.read_all(subscription, inbox)
    link.outlet.close()
    link.restart()
    link.publish(Generic(topic="unheard"))
    link.publish(Decision(gesture="after"))
    link.turn_until(subscription, lambda: inbox)
    assert inbox.take().gesture == "after"
    assert inbox.losses.lost == 1


def test_malformed_messages_are_counted_and_dropped(link):
    subscription, inbox = link.reader()
    link.publish(Skeleton(positions=[1, 2, 3]))
    subscription.peer.socket.send(b"\xff\xff not a request")
    assert link.read_all(subscription, inbox) == []
    link.turn_until(subscription, lambda: link.outlet.malformed == 1)
    assert inbox.losses.malformed == 1


def test_a_taken_address_is_a_clear_error(link):
    with pytest.raises(KinesyncError, match=r"cannot listen on 127\.0\.0\.1:\d+.*another 'address'"):
        Outlet(link.context, "second", link.outlet.address)


@given(st.integers(0, 250), st.binary(min_size=1, max_size=20))
def test_a_damaged_frame_decodes_to_nothing_or_to_a_whole_skeleton(position, damage):
    frame = encode(pose())
    message = decode(frame[:position] + damage + frame[position + 3 :])
    assert message is None or (len(message.positions), len(message.confidences)) == (45, 15)
