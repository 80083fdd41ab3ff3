"""A sender and a receiver for each peer, written as its own documentation suggests: `peers ROLE TURN`."""

import json
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import zmq

from kinesync.messages import Skeleton

from .turns import Stopwatch, Turn, paced


def _publisher(port: int) -> zmq.Socket[bytes]:
    socket: zmq.Socket[bytes] = zmq.Context.instance().socket(zmq.PUB)
    socket.bind(f"tcp://127.0.0.1:{port}")
    return socket


def _subscriber(port: int) -> zmq.Socket[bytes]:
    socket: zmq.Socket[bytes] = zmq.Context.instance().socket(zmq.SUB)
    socket.subscribe(b"")
    socket.connect(f"tcp://127.0.0.1:{port}")
    return socket


def zmq_send(turn: Turn) -> None:
    socket = _publisher(turn.port)
    for payload in paced(turn):
        socket.send(payload)


def zmq_receive(turn: Turn) -> None:
    socket, stopwatch = _subscriber(turn.port), Stopwatch(turn)
    while True:
        stopwatch.receive(socket.recv())


def zmq_relay(turn: Turn) -> None:
    incoming, outgoing = _subscriber(turn.port), _publisher(turn.port + 1)
    while True:
        outgoing.send(Skeleton.FromString(incoming.recv()).SerializeToString())


def _zenoh_session(side: str, port: int) -> Any:
    import zenoh

    endpoints = {"listen": {"endpoints": []}, side: {"endpoints": [f"tcp/127.0.0.1:{port}"]}}
    scouting = {"multicast": {"enabled": False}, "gossip": {"enabled": False}}
    return zenoh.open(zenoh.Config.from_json5(json.dumps({"scouting": scouting, **endpoints})))


def zenoh_send(turn: Turn) -> None:
    with _zenoh_session("listen", turn.port) as session:
        publisher = session.declare_publisher("skeleton")
        for payload in paced(turn):
            publisher.put(payload)


def zenoh_receive(turn: Turn) -> None:
    stopwatch = Stopwatch(turn)
    with _zenoh_session("connect", turn.port) as session, session.declare_subscriber("skeleton") as samples:
        for sample in samples:
            stopwatch.receive(sample.payload.to_bytes())


def grpc_send(turn: Turn) -> None:
    import grpc

    def stream(_request: bytes, _context: object) -> Iterator[bytes]:
        return paced(turn)

    methods: dict[str, Any] = {"Stream": grpc.unary_stream_rpc_method_handler(stream)}
    server = grpc.server(ThreadPoolExecutor(1), [grpc.method_handlers_generic_handler("Bench", methods)])
    server.add_insecure_port(f"127.0.0.1:{turn.port}")
    server.start()
    threading.Event().wait()


def grpc_receive(turn: Turn) -> None:
    import grpc

    stopwatch = Stopwatch(turn)
    with grpc.insecure_channel(f"127.0.0.1:{turn.port}", [("grpc.enable_http_proxy", 0)]) as channel:
        stream: Any = channel.unary_stream("/Bench/Stream")
        for payload in stream(b"", wait_for_ready=True):
            stopwatch.receive(payload)


def dora_send(turn: Turn) -> None:
    import dora

    node = dora.Node()
    for payload in paced(turn):
        node.send_output("skeleton", payload)


def dora_receive(turn: Turn) -> None:
    import dora

    stopwatch = Stopwatch(turn)
    for event in dora.Node():
        if event["type"] == "INPUT":
            stopwatch.receive(event["value"].buffers()[1].to_pybytes())


if __name__ == "__main__":
    role: Callable[[Turn], None] = globals()[sys.argv[1]]
    role(Turn(**json.loads(sys.argv[2])))
