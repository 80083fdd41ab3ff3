"""One port, on a thread of its own, that serves pages and their sockets to whoever may have them."""

import asyncio
import contextlib
import logging
import socket
import threading
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from http import HTTPStatus
from typing import TypeAlias

from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode
from websockets.http11 import Request, Response

from kinesync.bus.tally import Losses

from .access import Access
from .files import respond

Handler: TypeAlias = Callable[[ServerConnection], Awaitable[None]]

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


@dataclass(frozen=True)
class Site:
    """A page, and what it asks for by addresses relative to its own."""

    access: Access
    files: Mapping[str, bytes]
    sockets: Mapping[str, Handler]
    fetch: Callable[[str], Awaitable[bytes | None]] | None = None
    """Looks for a file that is not among `files`."""


class SiteServer:
    """Listens from the moment it is made until `close`."""

    def __init__(self, sites: Mapping[str, Site], listener: socket.socket, losses: Losses) -> None:
        """`sites` are keyed by their folders. The one at `/` gives the certificate."""
        self._sites, self._losses = sites, losses
        identity = sites["/"].access.identity
        self._tls = identity.context(self._count_malformed) if identity else None
        self.port: int = listener.getsockname()[1]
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
        site, name = self._find(page.request)
        with contextlib.suppress(ConnectionClosed):
            await site.sockets[name](page)

    async def _route(self, _: ServerConnection, request: Request) -> Response | None:
        """A file or a refusal, or None to let the WebSocket open."""
        if getattr(request, "method", "GET") != "GET":  # Older websockets parse no other.
            self._count_malformed()
            return _refusal(HTTPStatus.NOT_IMPLEMENTED, "The stage answers only GET.")
        site, name = self._find(request)
        if not site.access.is_own_page(request):
            return _refusal(HTTPStatus.FORBIDDEN, _FOREIGN)
        if not site.access.has_token(request):
            return _refusal(HTTPStatus.FORBIDDEN, _NO_TOKEN)
        if name in site.sockets:
            return None
        content = site.files.get(name)
        if content is None and site.fetch:
            content = await site.fetch(name)
        if content is None:
            return _refusal(HTTPStatus.NOT_FOUND, "There is no such file.")
        response = respond(HTTPStatus.OK, name, content)
        if site.access.token and name == "index.html":
            response.headers["Set-Cookie"] = site.access.cookie
        return response

    def _find(self, request: Request) -> tuple[Site, str]:
        path = request.path.partition("?")[0]
        folder = max(filter(path.startswith, self._sites), key=len, default="/")
        return self._sites[folder], path.removeprefix(folder) or "index.html"

    def _count_malformed(self) -> None:
        self._losses.malformed += 1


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


def _refusal(status: HTTPStatus, words: str) -> Response:
    return respond(status, "refusal.txt", f"{words}\n".encode())
