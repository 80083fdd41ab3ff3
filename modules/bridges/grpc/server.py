"""The listener: it lets callers in, decodes their calls, and queues them for the module's thread."""

import hmac
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from queue import SimpleQueue
from typing import Any, NoReturn

import grpc
from google.protobuf.message import DecodeError
from google.protobuf.message import Message as Protobuf
from google.protobuf.message_factory import GetMessageClass

from kinesync.bus.contract import LARGEST_MESSAGE
from kinesync.bus.tally import Losses
from kinesync.credentials import Credentials
from kinesync.v1 import gateway_pb2

from .calls import Call, RefusalError

_SERVICE = gateway_pb2.DESCRIPTOR.services_by_name["Gateway"]
_REQUESTS = {
    f"/{_SERVICE.full_name}/{each.name}": GetMessageClass(each.input_type) for each in _SERVICE.methods
}
_THREADS = 8
_MOST_CALLS = 256
_OPTIONS = [
    ("grpc.so_reuseport", 0),  # Or a second gateway on this port would silently get half of the calls.
    ("grpc.max_receive_message_length", LARGEST_MESSAGE + 1000),
    ("grpc.max_concurrent_streams", 2 * _THREADS),
    ("grpc.max_connection_idle_ms", 60_000),  # A cut link says no goodbye.
]


class Server(grpc.GenericRpcHandler):
    def __init__(self, address: str, credentials: Credentials | None, losses: Losses) -> None:
        """Raises `RuntimeError` if it cannot listen there."""
        self.calls: SimpleQueue[Call] = SimpleQueue()
        """Each has a thread waiting for it, which bounds their number."""
        self._losses, self._counting = losses, threading.Lock()
        self._authorization = f"Bearer {credentials.token}".encode() if credentials else None
        self._server = grpc.server(
            ThreadPoolExecutor(_THREADS), [self], options=_OPTIONS, maximum_concurrent_rpcs=_MOST_CALLS
        )
        if credentials:
            pair = (credentials.private_key.read_bytes(), credentials.certificate.read_bytes())
            self._server.add_secure_port(address, grpc.ssl_server_credentials([pair]))
        else:
            self._server.add_insecure_port(address)
        self._server.start()

    def stop(self) -> None:
        self._server.stop(grace=None).wait()

    def service(self, details: grpc.HandlerCallDetails) -> "grpc.RpcMethodHandler[Any, Any] | None":
        # Served as streams, which look the same on the wire. A unary handler is called only once its request
        # has been read, so it would wait for a stranger's and never hear of an oversized one.
        if not self._admits(details):
            return grpc.stream_unary_rpc_method_handler(self._turn_away)
        if kind := _REQUESTS.get(details.method):
            return grpc.stream_unary_rpc_method_handler(partial(self._serve, kind))
        self._count_malformed()
        return None

    def _admits(self, details: grpc.HandlerCallDetails) -> bool:
        if self._authorization is None:
            return True
        given = next((value for key, value in details.invocation_metadata if key == "authorization"), "")
        return hmac.compare_digest(str(given).encode(errors="replace"), self._authorization)

    def _turn_away(self, _: Iterator[bytes], context: grpc.ServicerContext) -> NoReturn:
        cause = "Send the gateway's access token, as the metadata 'authorization: Bearer TOKEN'."
        self._refuse(RefusalError(cause, "UNAUTHENTICATED"), context)

    def _serve(self, kind: type[Protobuf], payloads: Iterator[bytes], context: grpc.ServicerContext) -> bytes:
        try:
            call = Call(_decode(kind, payloads))
            if context.add_callback(call.hang_up):
                self.calls.put(call)
            else:
                call.hang_up()
            return call.await_reply().SerializeToString()
        except RefusalError as refusal:
            self._refuse(refusal, context)

    def _refuse(self, refusal: RefusalError, context: grpc.ServicerContext) -> NoReturn:
        if refusal.is_malformed:
            self._count_malformed()
        context.abort(grpc.StatusCode[refusal.code], str(refusal))

    def _count_malformed(self) -> None:
        with self._counting:
            self._losses.malformed += 1


def _decode(kind: type[Protobuf], payloads: Iterator[bytes]) -> Protobuf:
    try:
        return kind.FromString(next(payloads))
    except DecodeError:
        raise RefusalError(f"This is not a {kind.__name__}.") from None
    except (StopIteration, grpc.RpcError):
        raise RefusalError("The request is missing, or over 8 MB.", "RESOURCE_EXHAUSTED") from None
