"""A running platform with gateways, and a caller that follows no rules."""

import os
import signal
import socket
import subprocess
from contextlib import ExitStack, contextmanager

import pytest
from google.protobuf.message_factory import GetMessageClass

from kinesync.bus.directory import directory_of
from kinesync.bus.monitor import Monitor
from kinesync.client import Client
from kinesync.messages import MESSAGE_TYPES
from kinesync.v1 import gateway_pb2
from kinesync.wiring.plan import load_plan
from tests.support import KINESYNC, wait_until, write_wiring

METHODS = gateway_pb2.DESCRIPTOR.services_by_name["Gateway"].methods_by_name


def free_ports(*names):
    with ExitStack() as held:
        return {n: held.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for n in names}


class Platform:
    """Runs a wiring in which `${NAME}` is a free port for the gateway NAME."""

    def __init__(self, folder, modules, *gateways):
        pytest.importorskip("grpc", reason="needs the grpc extra")
        self.folder, self.ports = folder, free_ports(*gateways)
        self.wiring = write_wiring(folder, modules)
        self.wiring.write_text(f"parameters: {self.ports}\n{self.wiring.read_text()}")

    def __enter__(self):
        with (self.folder / "log").open("w") as log:
            self.launcher = subprocess.Popen(
                [*KINESYNC, "run", self.wiring, "--seed", "0"], stdout=subprocess.PIPE, stderr=log
            )
        assert self.launcher.stdout.readline().startswith(b"Running"), self.log
        self.directory = directory_of(load_plan(str(self.wiring)).layout)
        self.monitor = Monitor(self.directory)
        return self

    def __exit__(self, *_):
        with self.monitor:
            self.launcher.terminate()
            self.launcher.communicate(timeout=60)
        assert self.launcher.returncode == 0, self.log
        assert "Traceback" not in self.log, self.log

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def address(self, name):
        return f"127.0.0.1:{self.ports[name]}"

    def client(self, name, **options):
        return Client(self.address(name), **options)

    def status(self, name):
        status = self.monitor.survey([name], patience=60)[0]
        assert status.answering
        return status

    def kill(self, name):
        """Kill a module's process, and wait for the next."""
        before = self.status(name)
        os.kill(before.process_id, signal.SIGTERM if os.name == "nt" else signal.SIGKILL)
        wait_until(lambda: (now := self.status(name)).restarts > before.restarts and now.started)


class Caller:
    """Makes each call exactly once."""

    def __init__(self, channel):
        self.channel, self.session = channel, ""

    def raw(self, method, payload, **options):
        call = self.channel.unary_unary(f"/kinesync.v1.Gateway/{method}")
        return call(payload, **{"timeout": 60, "wait_for_ready": True, **options})

    def __call__(self, method, **fields):
        if method != "Join":
            fields.setdefault("session", self.session)
        if method == "Publish":
            message = fields.pop("message")
        request = GetMessageClass(METHODS[method].input_type)(**fields)
        if method == "Publish":
            request.message.Pack(message)
        reply = GetMessageClass(METHODS[method].output_type).FromString(
            self.raw(method, request.SerializeToString())
        )
        if method == "Join":
            self.session = reply.session
        return reply

    def next_reply(self, receipt="", **fields):
        for _ in range(60):
            if (reply := self("Receive", receipt=receipt, **fields)).arrivals:
                return reply
        raise AssertionError("nothing came")


@contextmanager
def calling(address, certificate=None):
    """Over a connection of its own."""
    import grpc

    options = [
        ("grpc.enable_http_proxy", 0),
        ("grpc.use_local_subchannel_pool", 1),
        ("grpc.max_reconnect_backoff_ms", 200),
    ]
    if certificate:
        channel = grpc.secure_channel(
            address, grpc.ssl_channel_credentials(certificate.read_bytes()), options
        )
    else:
        channel = grpc.insecure_channel(address, options)
    with channel:
        yield Caller(channel)


def unpacked(reply):
    packed = [arrival.message for arrival in reply.arrivals]
    return [MESSAGE_TYPES[each.TypeName().rpartition(".")[2]].FromString(each.value) for each in packed]


def next_of(client, kind):
    while not isinstance(message := client.receive(60).message, kind):
        pass
    return message
