"""A connection to a module that may not be there yet, may be cut off, or may come back on another port."""

import time
from contextlib import suppress
from typing import Any

import zmq

from ..v1.control_pb2 import Request
from .contract import LARGEST_MESSAGE
from .directory import Directory
from .frames import DONT_WAIT, encode_control, open_socket

_REDIAL_SECONDS, _REDIAL_REQUESTS = 1.5, 4
"""After this long and this many requests with no answer, connect afresh. TCP alone can take minutes."""


class Peer:
    def __init__(self, context: zmq.Context[Any], directory: Directory, module: str) -> None:
        self.module = module
        self._directory = directory
        self._address: str | None = None
        self._unanswered, self._waiting_since = 0, 0.0
        self.socket = open_socket(context, zmq.DEALER, LARGEST_MESSAGE + 128)  # Room for heading and cipher.
        self.socket.reconnect_ivl, self.socket.connect_timeout = 25, 500
        self.socket.immediate = True  # Requests are repeated, so none should queue for an absent module.
        if key := directory.key_for(module):
            key.secure_caller(self.socket)

    def request(self, request: Request) -> None:
        """Send if the module is there. Callers repeat a request until it is answered."""
        now = time.monotonic()
        if self._unanswered >= _REDIAL_REQUESTS and now - self._waiting_since > _REDIAL_SECONDS:
            self._dial(self._directory.find(self.module))
        elif self._unanswered or not self._address:
            address = self._directory.find(self.module)
            if address and address != self._address:
                self._dial(address)
        if not self._unanswered:
            self._waiting_since = now
        self._unanswered += 1
        with suppress(zmq.Again):
            self.socket.send(encode_control(request), DONT_WAIT)

    def note_answer(self) -> None:
        self._unanswered = 0

    def receive(self) -> bytes | None:
        try:
            return self.socket.recv(DONT_WAIT)
        except zmq.Again:
            return None

    def close(self) -> None:
        self.socket.close()

    def _dial(self, address: str | None) -> None:
        if self._address:
            with suppress(zmq.ZMQError):  # ZeroMQ itself drops an endpoint that broke the protocol.
                self.socket.disconnect(f"tcp://{self._address}")
        if address:
            self.socket.connect(f"tcp://{address}")
        self._address, self._unanswered = address, 0
