"""A connection to a module that may not be there yet, or may come back on another port."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import zmq

from ..errors import KinesyncError
from ..v1.control_pb2 import Request
from .frames import open_socket


class Peer:
    def __init__(self, context: zmq.Context[Any], find_address: Callable[[], str | None]) -> None:
        self._find_address = find_address
        self._address: str | None = None
        self.socket = open_socket(context, zmq.DEALER)
        self.socket.immediate = True  # Requests are repeated, so none should queue for an absent module.

    def request(self, request: Request) -> None:
        """Send if the module is there. Callers repeat a request until it is answered."""
        address = self._find_address()
        if address and address != self._address:
            if self._address:
                self.socket.disconnect(f"tcp://{self._address}")
            try:
                self.socket.connect(f"tcp://{address}")
            except zmq.ZMQError as error:
                raise KinesyncError(f"cannot connect to {address}: {error}.") from None
            self._address = address
        with suppress(zmq.Again):
            self.socket.send(request.SerializeToString(), zmq.DONTWAIT)

    def receive(self) -> list[bytes]:
        """Every frame that is waiting, up to a bound that keeps a flood from starving the caller."""
        frames: list[bytes] = []
        with suppress(zmq.Again):
            while len(frames) < 10_000:
                frames.append(self.socket.recv(zmq.DONTWAIT))
        return frames

    def close(self) -> None:
        self.socket.close()
