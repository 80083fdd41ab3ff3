"""Waiting for a device, finding it again, and saying why it is silent."""

import itertools
import logging
import queue

import pytest

from kinesync import KinesyncError
from kinesync.devices import Device, DeviceAbsentError, DeviceModule
from kinesync.messages import Generic
from kinesync.testing import Harness
from kinesync.udp import Listener, OneSender
from tests.trackers.support import Live


class Cable(Device):
    """Gives what is put on its `wire`, and raises it if it is an error."""

    def __init__(self):
        self.wire, self.calls = queue.SimpleQueue(), []

    def open(self):
        self.calls.append("open")

    def read(self, seconds):
        try:
            item = self.wire.get(timeout=seconds)
        except queue.Empty:
            return []
        if isinstance(item, Exception):
            raise item
        return [item]

    def close(self):
        self.calls.append("close")

    def why_silent(self):
        return "Plug it in."


class Reader(DeviceModule):
    publishes = (Generic,)
    silence = 0.2

    def setup(self):
        self.cable = Cable()

    def make_device(self):
        return self.cable

    def take(self, reading, arrived):
        self.publish(reading, time=arrived)


def test_silence_and_absence_are_reported_until_readings_come_again():
    with Live(Reader) as live:
        module = live.module
        live.until(lambda: module.problem == "Plug it in.")
        module.cable.wire.put(DeviceAbsentError("It fell asleep."))
        live.until(lambda: module.problem == "It fell asleep.")
        module.cable.wire.put(Generic())
        live.until(lambda: live.published(Generic))
        assert module.problem == ""
    assert module.cable.calls == ["open", "close", "open", "close"]


class Driven:
    """A reader whose clock, and whose device's every answer, the test gives."""

    def __init__(self):
        self.live, self.now = Live(Reader), 0.0
        self.module, host = self.live.module, self.live._host
        host.clock, host._offload = lambda: self.now, lambda *errand: setattr(self, "errand", errand)
        host.start()

    def go_on(self, seconds, why_silent=None):
        self.module.cable.read = lambda _: [] if why_silent else [Generic()]
        self.module.cable.why_silent = why_silent
        for _ in range(round(seconds / 0.02)):
            self.now += 0.02
            work, then = self.errand
            then(work())


def test_a_passing_reason_is_not_told_and_a_recovery_is(caplog):
    caplog.set_level(logging.INFO, "kinesync")
    reader = Driven()
    reader.go_on(1, lambda: "Nothing arrives.")
    reader.go_on(0.06, lambda: "It sends no poses.")
    reader.go_on(1)
    assert caplog.messages == ["Nothing arrives.", "It works now."]


@pytest.mark.parametrize("reads_alike", [1, 10])
def test_a_reason_whose_words_keep_changing_is_told_now_and_then(caplog, reads_alike):
    reads = itertools.count()
    Driven().go_on(30, lambda: f"Packet {next(reads) // reads_alike} is unfit.")
    assert 2 <= len(caplog.messages) <= 9


def test_a_port_keeps_to_one_sender_until_it_stops():
    senders, first, second = OneSender(), ("127.0.0.1", 1), ("127.0.0.1", 2)
    assert all(senders.admits(first, tick / 10) for tick in range(10))
    both = {(senders.admits(second, tick / 10), senders.admits(first, tick / 10)) for tick in range(10, 20)}
    assert both == {(False, True)}
    assert "127.0.0.1:1 is followed, and 127.0.0.1:2 is ignored" in senders.complaint(2)
    assert [senders.admits(second, tick / 10) for tick in range(20, 40)][-1]
    assert not senders.complaint(4)


def test_a_sender_with_a_new_socket_for_each_packet_is_not_its_own_rival():
    senders = OneSender()
    assert all(senders.admits(("127.0.0.1", port), port / 100) for port in range(300))
    assert not senders.complaint(3)


def test_a_simulation_is_told_to_use_a_recording():
    with pytest.raises(KinesyncError, match="--replay"):
        Harness(Reader)


def test_a_taken_port_is_named():
    first = Listener("127.0.0.1", 0)
    with pytest.raises(KinesyncError, match=f"UDP port {first.port} is taken"):
        Listener("127.0.0.1", first.port)
    first.close()
