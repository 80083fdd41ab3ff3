"""Modules that read devices, tried without a process of their own."""

import os
import select
import socket
import subprocess
import time
from contextlib import contextmanager

from kinesync.flexible import shaped
from kinesync.runtime.errands import Errands
from kinesync.runtime.host import Host
from kinesync.v1.control_pb2 import Status
from tests.support import KINESYNC


class Live:
    """Like `Harness`, but on the real clock and with real threads. Use it in a `with`."""

    def __init__(self, module, settings=None, name="partner"):
        checked = module.Settings.model_validate(settings or {})
        self._published, self._errands = [], Errands()
        self._host = Host(
            shaped(module, checked),
            name,
            checked,
            {},
            seed=0,
            clock=time.time,
            send=lambda message, payload: self._published.append(type(message).FromString(payload)),
            offload=self._errands.offload,
        )
        self.module = self._host.module

    def __enter__(self):
        self._host.start()
        return self

    def __exit__(self, *_):
        self.module.stop()

    def send(self, input, message):
        if not message.HasField("envelope"):
            envelope = message.envelope
            envelope.source = input
            envelope.sent = envelope.time = envelope.cause = time.time()
        self._host.handle(input, message)

    def share_a_run_with(self, name, process=None):
        """Call it before the `with`. By default, that module is in this process."""
        self._host.surroundings.survey = lambda: [Status(module=name, process_id=process or os.getpid())]
        return self

    def published(self, kind):
        return [message for message in self._published if isinstance(message, kind)]

    def run(self, seconds):
        end = time.time() + seconds
        while (now := time.time()) < end:
            if self._host.next_due <= now:
                self._host.run_next()
            elif select.select([self._errands], [], [], min(end, self._host.next_due) - now)[0]:
                self._errands.run_one()

    def until(self, condition, meanwhile=lambda: None, seconds=60):
        """Runs it until the condition gives something. `meanwhile` is called 100 times a second."""
        deadline = time.time() + seconds
        while not (result := condition()):
            assert time.time() < deadline, f"it never happened. {self.module.problem}"
            meanwhile()
            self.run(0.01)
        return result


def free_port():
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def send(port, *datagrams):
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as sender:
        for datagram in datagrams:
            sender.sendto(datagram, ("127.0.0.1", port))


@contextmanager
def stand_in(protocol, motion, *flags, on=None):
    """A real `kinesync stand-in`, perhaps on one of `machines`."""
    command = [*KINESYNC, "stand-in", protocol, str(motion), *map(str, flags)]
    with subprocess.Popen(on.command(*command) if on else command, stdout=subprocess.PIPE) as process:
        try:
            assert b"Ctrl-C stops" in process.stdout.readline()
            yield process
        finally:
            process.kill()
