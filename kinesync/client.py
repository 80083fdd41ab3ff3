"""Be a module from a script or a notebook, through a `bridges.grpc` gateway. It needs the `grpc` extra."""

import copy
import itertools
import logging
import math
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from time import monotonic, sleep
from typing import Any, NamedTuple, Self

from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message as Protobuf
from google.protobuf.message_factory import GetMessageClass

from .bus.contract import LARGEST_MESSAGE
from .errors import KinesyncError
from .extras import require_extra
from .messages import MESSAGE_TYPES, Message
from .v1 import gateway_pb2 as protocol

__all__ = ["Client"]

_SERVICE = protocol.DESCRIPTOR.services_by_name["Gateway"]
_KINDS = {kind.DESCRIPTOR.full_name: kind for kind in MESSAGE_TYPES.values()}
_WORTH_REPEATING = ("UNAVAILABLE", "DEADLINE_EXCEEDED", "CANCELLED")
_DEADLINE = 10.0
_HEARTBEAT = 0.5
_OPTIONS = [
    ("grpc.enable_http_proxy", 0),
    ("grpc.max_receive_message_length", 2 * LARGEST_MESSAGE),
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 500),
]

_log = logging.getLogger(__name__)


class Received(NamedTuple):
    input: str
    message: Message


class Client:
    """Joins at once, and reconnects by itself. One thread may receive while others publish.

    >>> with Client("127.0.0.1:5700") as client:
    ...     for input, message in client:
    ...         client.publish(answer_to(message))
    """

    def __init__(
        self,
        address: str = "127.0.0.1:5700",
        *,
        certificate: Path | str | None = None,
        token_file: Path | str | None = None,
        patience: float = 60.0,
    ) -> None:
        """A gateway with TLS needs both files. A call fails once it has been away for `patience` seconds."""
        self._line = _Line(address, certificate, token_file, patience)
        try:
            joined = self._line.call("Join", protocol.JoinRequest(program=Path(sys.argv[0]).name))
        except BaseException:
            self._line.close()
            raise
        self.name: str = joined.name
        """The module's name in the wiring."""
        self.settings: dict[str, Any] = MessageToDict(joined.settings)
        """What the wiring gives under `program`."""
        self.seed: int = joined.seed
        self._session, self._receipt, self._problem = joined.session, "", ""
        self._offset: float = joined.now - monotonic()
        self._unheard: list[str] = []
        self._numbers, self._publishing = itertools.count(1), threading.Lock()
        self._handling: dict[int, tuple[float, float]] = {}
        """The `time` and `cause` of the message that a thread's loop is at."""
        self._leaving = threading.Event()
        self._heart = threading.Thread(target=self._beat, daemon=True)
        self._heart.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        # After a failure it says no goodbye, so that an event which was cut short counts as lost.
        self._close(politely=not isinstance(error, Exception))

    def __iter__(self) -> Iterator[Received]:
        """Each message as it comes. What is published inside the loop inherits its `time` and `cause`."""
        while received := self.receive():
            thread, envelope = threading.get_ident(), received.message.envelope
            self._handling[thread] = (envelope.time, envelope.cause)
            try:
                yield received
            finally:
                self._handling.pop(thread, None)

    @property
    def now(self) -> float:
        """Seconds on the run's clock."""
        return monotonic() + self._offset

    def hears(self, source: str) -> bool:
        """False if, at the last `receive`, a source that had sent something was gone."""
        return source not in self._unheard

    def receive(self, timeout: float = math.inf) -> Received | None:
        """The next input name and message, or None if none comes in time. The last now counts as handled."""
        deadline = monotonic() + timeout
        while True:
            wait = max(0, deadline - monotonic())
            request = protocol.ReceiveRequest(session=self._session, receipt=self._receipt, wait=wait)
            reply = self._call("Receive", request)
            self._receipt, self._unheard = reply.receipt, list(reply.unheard)
            for arrival in reply.arrivals:
                if (kind := _KINDS.get(name := arrival.message.TypeName())) is None:
                    raise KinesyncError(
                        f"this Kinesync does not know a {name}. Install the platform's version."
                    )
                return Received(arrival.input, kind.FromString(arrival.message.value))
            if monotonic() >= deadline:
                return None

    def publish(self, message: Message, *, time: float | None = None, cause: float | None = None) -> None:
        """As `Module.publish`. For a reading that is 50 ms old, give `time=client.now - 0.05`."""
        if type(message) not in _KINDS.values():
            raise KinesyncError(f"cannot publish a {type(message).__name__}. Use one of kinesync.messages.")
        inherited_time, inherited_cause = self._handling.get(threading.get_ident(), (0.0, 0.0))
        message = copy.deepcopy(message)
        message.envelope.time = inherited_time if time is None else time
        message.envelope.cause = inherited_cause if cause is None else cause
        with self._publishing:
            request = protocol.PublishRequest(session=self._session, number=next(self._numbers))
            request.message.Pack(message)
            self._call("Publish", request)

    def report(self, problem: str) -> None:
        """Say what is wrong, for `kinesync status` and the stage. Empty text takes it back."""
        self._problem = problem
        self._call("Report", protocol.ReportRequest(session=self._session, problem=problem))

    def close(self) -> None:
        self._close(politely=True)

    def _close(self, *, politely: bool) -> None:
        if not self._leaving.is_set():
            self._leaving.set()
            self._heart.join()
            if politely:
                self._line.try_once(
                    "Leave", protocol.LeaveRequest(session=self._session, receipt=self._receipt)
                )
            self._line.close()

    def _call(self, method: str, request: Protobuf) -> Any:
        reply = self._line.call(method, request)
        self._offset = reply.now - monotonic()
        return reply

    def _beat(self) -> None:
        """Keeps a notebook present between its cells, but not a loop that hangs."""
        while not self._leaving.wait(_HEARTBEAT) and not self._line.is_replaced:
            if not self._handling:
                self._line.try_once(
                    "Report", protocol.ReportRequest(session=self._session, problem=self._problem)
                )


class _Line:
    """The connection, over which a call is repeated until it gets through."""

    def __init__(
        self, address: str, certificate: Path | str | None, token_file: Path | str | None, patience: float
    ) -> None:
        require_extra("grpc", "The client")
        import grpc

        self.is_replaced = self._is_closed = False
        self._address, self._patience = address, patience
        if certificate and token_file:
            token = _read(token_file).decode("utf-8-sig", "replace").strip()
            if not (token.isascii() and token.isprintable()):
                raise KinesyncError("this is not an access token. Copy the gateway's file again.", token_file)
            self._metadata: tuple[tuple[str, str], ...] = (("authorization", f"Bearer {token}"),)
            trust = grpc.ssl_channel_credentials(_read(certificate))
            self._channel = grpc.secure_channel(address, trust, _OPTIONS)
        elif certificate or token_file:
            raise KinesyncError("give both 'certificate' and 'token_file'. The gateway logs where they are.")
        else:
            self._metadata, self._channel = (), grpc.insecure_channel(address, _OPTIONS)
        self._methods: dict[str, grpc.UnaryUnaryMultiCallable[Any, Any]] = {
            method.name: self._channel.unary_unary(
                f"/{_SERVICE.full_name}/{method.name}",
                lambda request: request.SerializeToString(),
                GetMessageClass(method.output_type).FromString,
            )
            for method in _SERVICE.methods
        }

    def call(self, method: str, request: Protobuf) -> Any:
        began, has_warned = monotonic(), False
        while True:
            try:
                return self._attempt(method, request, _DEADLINE)
            except ConnectionError as error:
                if monotonic() - began >= self._patience:
                    raise KinesyncError(
                        f"no gateway answers at {self._address}. Start its platform, and check the address "
                        f"and whether it needs a certificate. ({error})"
                    ) from None
            if not has_warned and (has_warned := monotonic() - began > 2):
                _log.warning("Waiting for the gateway at %s.", self._address)
            sleep(0.05)

    def try_once(self, method: str, request: Protobuf) -> None:
        with suppress(ConnectionError, KinesyncError):
            self._attempt(method, request, 2.0)

    def close(self) -> None:
        self._is_closed = True
        self._channel.close()

    def _attempt(self, method: str, request: Protobuf, deadline: float) -> Any:
        import grpc

        if self._is_closed:
            raise KinesyncError("this client is closed. Make a new one.")
        try:
            return self._methods[method](request, deadline, self._metadata)
        except grpc.RpcError as error:
            if error.code().name in _WORTH_REPEATING:
                raise ConnectionError(error.details()) from None
            self.is_replaced |= error.code().name == "ABORTED"
            raise KinesyncError(f"the gateway refused: {error.details()}") from None


def _read(file: Path | str) -> bytes:
    try:
        return Path(file).expanduser().read_bytes()
    except OSError as error:
        raise KinesyncError(f"cannot be read: {error.strerror}. Copy it from the gateway.", file) from None
