"""Waiting for a device, finding it again, and saying why it is silent."""

import queue

import pytest

from kinesync import KinesyncError
from kinesync.devices import Device, DeviceAbsentError, DeviceModule
from kinesync.messages import Generic
from kinesync.testing import Harness
from kinesync.udp import Listener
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


def test_a_simulation_is_told_to_use_a_recording():
    with pytest.raises(KinesyncError, match="--replay"):
        Harness(Reader)


def test_a_taken_port_is_named():
    first = Listener("127.0.0.1", 0)
    with pytest.raises(KinesyncError, match=f"UDP port {first.port} is taken"):
        Listener("127.0.0.1", first.port)
    first.close()
