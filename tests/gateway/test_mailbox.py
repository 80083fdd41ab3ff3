"""The delivery rules, on a made-up clock. A crash of the gateway is a journal that is opened again."""

import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kinesync.bus.clock import Offset
from kinesync.bus.inbox import Channel, Inbox
from kinesync.bus.tally import Losses, Traffic
from kinesync.messages import Coupling, Decision, Envelope, Generic, SkeletonDetected, SkeletonLost
from kinesync_modules.bridges.grpc import mailbox as mailbox_module
from kinesync_modules.bridges.grpc.journal import Journal
from kinesync_modules.bridges.grpc.mailbox import Mailbox
from tests.gateway.support import unpacked


class Gateway:
    def __init__(self, file):
        self.file, self.losses, self.now, self.receipt, self.sent = file, Losses(), 0.0, "", 0
        self.journal = Journal(file)
        self.mailbox = Mailbox(self.journal, self.losses)

    def crash(self):
        self.journal.close()
        self.journal = Journal(self.file)
        self.mailbox = Mailbox(self.journal, self.losses)

    def put(self, message):
        if not message.HasField("envelope"):
            self.sent += 1
            message.envelope.CopyFrom(Envelope(source="source", sequence=self.sent, sent=self.now))
        self.mailbox.put("input", message, self.now)
        self.journal.commit()
        return message

    def receive(self, most=1, *, arrives=True):
        self.mailbox.acknowledge(self.receipt)
        reply = self.mailbox.hand_over(most, self.now)
        self.journal.commit()
        if not (reply and arrives):
            return []
        self.receipt = reply.receipt
        return unpacked(reply)

    def drain(self):
        return [message for reply in iter(self.receive, []) for message in reply]

    def join(self):
        self.mailbox.begin_again()
        self.journal.commit()
        self.receipt = ""


@pytest.fixture
def gateway(tmp_path):
    gateway = Gateway(tmp_path / "journal")
    yield gateway
    gateway.journal.close()


STEPS = ["event", "event", "stream", "receive", "receive", "lose reply", "wait", "crash", "restart program"]


@settings(max_examples=60)
@given(st.lists(st.tuples(st.sampled_from(STEPS), st.integers(1, 4)), min_size=15, max_size=60))
def test_events_come_once_and_in_order_or_are_counted_whatever_fails(steps):
    with tempfile.TemporaryDirectory() as folder:
        gateway, sent, got, cut_short = Gateway(Path(folder, "journal")), [], [], 0
        unseen = 0  # Events in a reply that never arrived.
        for step, count in steps:
            if step == "event":
                sent += [gateway.put(Generic()) for _ in range(count)]
            elif step == "stream":
                gateway.put(Coupling())
            elif step in ("receive", "lose reply"):
                receipt, reply = gateway.receipt, gateway.receive(count)
                events = [message for message in reply if isinstance(message, Generic)]
                unseen = len(events) * (step == "lose reply")
                if step == "receive":
                    got += events
                else:
                    gateway.receipt = receipt
            elif step == "wait":
                gateway.now += 0.2 * count
            elif step == "crash":
                gateway.crash()
            else:
                gateway.join()
                cut_short, unseen = cut_short + unseen, 0
        got += [message for message in gateway.drain() if isinstance(message, Generic)]
        gateway.journal.close()
    assert got == [event for event in sent if event in got]
    assert len(sent) - len(got) == cut_short <= gateway.losses.lost


@given(st.lists(st.tuples(st.sampled_from("aabe!!"), st.sampled_from([0.001, 0.03, 0.07, 0.6])), min_size=20))
def test_it_hands_over_and_skips_exactly_what_the_bus_would(steps):
    gateway, inbox, losses, ours, theirs = Gateway(":memory:"), Inbox(), Losses(), [], []
    streams = Channel(Coupling, True, Offset(), losses, Traffic(0), None)
    events = Channel(Generic, False, Offset(), losses, Traffic(0), None)
    for step, pause in steps:
        gateway.now += pause
        if step == "!":
            ours += gateway.receive()
            inbox.hand_over(theirs.append, gateway.now)
        else:
            message = gateway.put(Generic() if step == "e" else Coupling(body=step))
            inbox.put(message, events if step == "e" else streams, 10, gateway.now)
    ours += gateway.drain()
    while inbox:
        inbox.hand_over(theirs.append, gateway.now)
    assert (ours, gateway.losses) == (theirs, losses)


def test_streams_in_a_reply_that_never_arrived_count_as_skipped(gateway):
    _, event, _ = map(gateway.put, [Coupling(), Generic(), Coupling()])
    gateway.receive(3, arrives=False)
    assert (gateway.drain(), gateway.losses) == ([event], Losses(skipped=2))


def test_a_new_program_gets_each_last_state_once_and_in_order(gateway):
    states = [
        SkeletonDetected(body="a"),
        Decision(gesture="old"),
        SkeletonLost(body="a"),
        Decision(gesture="new"),
    ]
    detected, _, lost, decision = map(gateway.put, states)
    assert gateway.drain() == states
    event, waiting = gateway.put(Generic()), gateway.put(SkeletonDetected(body="b"))
    gateway.crash()
    gateway.join()
    assert gateway.drain() == [detected, lost, decision, event, waiting]
    assert gateway.losses == Losses()


def test_a_state_that_the_bus_repeats_to_a_restarted_gateway_is_not_passed_on(gateway):
    decision = gateway.put(Decision(gesture="squat"))
    gateway.drain()
    gateway.crash()
    gateway.put(decision)
    assert gateway.drain() == []
    decision.envelope.sent += 1  # Its source has restarted, and counts from 1 again.
    gateway.put(decision)
    assert gateway.drain() == [decision]


def test_beyond_64_mb_the_oldest_events_go_and_are_counted_but_no_state(gateway):
    decision = gateway.put(Decision(gesture="squat"))
    for number in range(12):
        gateway.put(Generic(topic=str(number), text="x" * 7_000_000))
    first, *rest = gateway.drain()
    assert (first, [event.topic for event in rest]) == (decision, list(map(str, range(3, 12))))
    assert gateway.losses == Losses(lost=3)


def test_streams_are_bounded_too_and_a_reply_stays_small(gateway):
    for number in range(12):
        gateway.put(Coupling(body=str(number), partner="x" * 7_000_000))
    assert gateway.losses == Losses(skipped=3)
    assert [message.body for message in gateway.receive(most=100)] == ["3"]


def test_a_picture_or_sound_never_reaches_the_disk(gateway, monkeypatch):
    monkeypatch.setattr(mailbox_module, "UNRECORDED", {Generic})
    gateway.put(Generic(text="a private word"))
    gateway.put(Decision(reason="a public word"))
    gateway.crash()
    stored = b"".join(file.read_bytes() for file in gateway.file.parent.iterdir())
    assert (b"a private word" in stored, b"a public word" in stored) == (False, True)
    assert (len(gateway.drain()), gateway.losses) == (1, Losses(lost=1))


def test_a_full_disk_stops_no_event(gateway, caplog):
    gateway.journal.execute("PRAGMA max_page_count = 20")
    events = [gateway.put(Generic(text="x" * 50_000)) for _ in range(5)]
    assert gateway.drain() == events
    assert caplog.text.count("disk is full") == 1
