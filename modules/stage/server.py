"""Serves the page, and a programme to it."""

import asyncio
import contextlib
import logging
import socket
import threading
from collections.abc import Callable, Coroutine, Mapping
from functools import partial
from http import HTTPStatus
from typing import Any
from urllib.parse import parse_qs

from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode
from websockets.http11 import Request, Response

from kinesync.bus.layout import is_this_machine
from kinesync.bus.tally import Losses

from .access import Access
from .files import read_bundle, respond
from .viewer import Programme, Viewer
from .wire import encode

NOT_JOINED = 4001
"""The code that closes a camera's or a microphone's connection to a world, if it is no visitor's."""

_GOODBYE_SECONDS = 0.5
_LARGEST_PICTURE = 2_000_000
_BREACHES = (CloseCode.PROTOCOL_ERROR, CloseCode.INVALID_DATA, CloseCode.MESSAGE_TOO_BIG)
_FOREIGN = "The stage answers only its own page. Open the link that Kinesync printed as it started."
_NO_TOKEN = (
    "This stage needs its access token. Open the whole link that Kinesync printed as it started, "
    "with the part after '?token='. On its machine, `kinesync status` shows a run's link again."
)

_log = logging.getLogger(__name__)
_log.setLevel(logging.WARNING)  # Below that, websockets reports each file served, and the token with it.
_log.addFilter(lambda record: record.msg != "opening handshake failed")  # Those are counted instead.


class StageServer:
    """Listens from the moment it is made until `close`, on a thread of its own.

    A page asks for each update, so a slow one gets fewer and fresher updates, and never a backlog.
    """

    def __init__(
        self,
        programme: Programme,
        port: int | None = None,
        *,
        earlier_port: int | None = None,
        access: Access | None = None,
        files: Mapping[str, bytes] | None = None,
        losses: Losses | None = None,
    ) -> None:
        self._programme, self._access, self._losses = programme, access or Access(), losses or Losses()
        self._files = {**read_bundle(), **(files or {})}
        self._sockets: dict[str, Callable[[ServerConnection], Coroutine[Any, Any, None]]]
        self._sockets = {"/live": self._update, "/sound": self._sound}
        if uplink := programme.uplink:
            devices = {"/camera": uplink.film, "/microphone": uplink.listen}
            self._sockets |= {path: partial(self._device, take) for path, take in devices.items()}
        identity = self._access.identity
        self._tls = identity.context(self._count_malformed) if identity else None
        listener = self._access.listen(port, earlier_port)
        self.port: int = listener.getsockname()[1]
        self.url = self._access.link(self.port)
        self._loop = asyncio.new_event_loop()
        self._closing = asyncio.Event()
        self._thread = threading.Thread(target=self._run, args=(listener,), name="stage", daemon=True)
        self._thread.start()

    def close(self) -> None:
        """Tell the pages that the run has ended, and free the port."""
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(self._closing.set)
            self._thread.join()

    def _run(self, listener: socket.socket) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve(listener))

    async def _serve(self, listener: socket.socket) -> None:
        server = await serve(
            self._answer,
            sock=listener,
            ssl=self._tls,
            create_connection=_reporting(self._count_malformed),
            process_request=self._route,
            compression=None,
            max_size=_LARGEST_PICTURE,
            close_timeout=_GOODBYE_SECONDS / 2,
            server_header=None,
            logger=_log,
        )
        await self._closing.wait()
        server.close()
        # Browsers open spare connections and leave them silent. Those are not worth waiting for.
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(server.wait_closed(), _GOODBYE_SECONDS)

    async def _answer(self, page: ServerConnection) -> None:
        assert page.request
        with contextlib.suppress(ConnectionClosed):
            await self._sockets[_path(page.request)](page)

    async def _update(self, page: ServerConnection) -> None:
        is_local = is_this_machine(page.remote_address[0])
        with contextlib.closing(Viewer(self._programme, is_local=is_local)) as viewer:
            async for request in page:
                if not request:
                    await page.send(encode(viewer.update()))
                elif not viewer.obey(request):
                    self._count_malformed()

    async def _device(
        self,
        take: Callable[[ServerConnection, str | None], Coroutine[Any, Any, None]],
        page: ServerConnection,
    ) -> None:
        """In a world, a device is the visitor's whose secret it shows, for as long as their page stays."""
        assert page.request
        secret = parse_qs(page.request.path.partition("?")[2]).get("secret", [""])[0]
        guests = self._programme.guests
        if guests and (stay := guests.stay_with(secret)):
            await _until(stay.ended, take(page, stay.guest.body))
        elif not (secret or self._programme.scene.world.exists):
            await take(page, None)
        await page.close(NOT_JOINED)  # It changes nothing if the connection has closed already.

    async def _sound(self, page: ServerConnection) -> None:
        pushing = asyncio.create_task(self._programme.scene.voices.push(page.send))
        try:
            async for _ in page:
                self._count_malformed()
        finally:
            pushing.cancel()
            await asyncio.gather(pushing, return_exceptions=True)

    def _route(self, _: ServerConnection, request: Request) -> Response | None:
        """A file or a refusal, or None to let the WebSocket open."""
        if getattr(request, "method", "GET") != "GET":  # Older websockets parse no other.
            self._count_malformed()
            return _refusal(HTTPStatus.NOT_IMPLEMENTED, "The stage answers only GET.")
        if not self._access.is_own_page(request):
            return _refusal(HTTPStatus.FORBIDDEN, _FOREIGN)
        if not self._access.has_token(request):
            return _refusal(HTTPStatus.FORBIDDEN, _NO_TOKEN)
        path = _path(request)
        if path in self._sockets:
            return None
        name = "index.html" if path == "/" else path.removeprefix("/")
        if name not in self._files:
            return _refusal(HTTPStatus.NOT_FOUND, "There is no such file.")
        response = respond(HTTPStatus.OK, name, self._files[name])
        if self._access.token and name == "index.html":
            response.headers["Set-Cookie"] = self._access.cookie
        return response

    def _count_malformed(self) -> None:
        self._losses.malformed += 1


async def _until(event: asyncio.Event, work: Coroutine[Any, Any, None]) -> None:
    working, waiting = asyncio.create_task(work), asyncio.create_task(event.wait())
    try:
        await asyncio.wait((working, waiting), return_when=asyncio.FIRST_COMPLETED)
    finally:
        waiting.cancel()
        working.cancel()
    with contextlib.suppress(asyncio.CancelledError):
        await working


def _reporting(on_malformed: Callable[[], None]) -> type[ServerConnection]:
    class Connection(ServerConnection):
        """Reports what websockets turns away by itself: broken HTTP, and broken or oversized frames."""

        _has_spoken = False

        def data_received(self, data: bytes) -> None:
            self._has_spoken = True
            super().data_received(data)

        def connection_lost(self, exc: Exception | None) -> None:
            protocol = self.protocol
            is_bad_request = self._has_spoken and (protocol.handshake_exc or not self.request)
            if is_bad_request or (protocol.close_sent and protocol.close_sent.code in _BREACHES):
                on_malformed()
            super().connection_lost(exc)

    return Connection


def _path(request: Request) -> str:
    return request.path.partition("?")[0]


def _refusal(status: HTTPStatus, words: str) -> Response:
    return respond(status, "refusal.txt", f"{words}\n".encode())
