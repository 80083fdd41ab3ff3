"""Serves the page, and a scene to it, on loopback."""

import asyncio
import contextlib
import json
import logging
import re
import socket
import threading
import time
from collections.abc import Mapping
from http import HTTPStatus
from pathlib import Path

from websockets.asyncio.server import ServerConnection, serve
from websockets.datastructures import Headers
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from kinesync import KinesyncError

from .console import Console
from .scene import Scene
from .uplink import Uplink

DEFAULT_PORT = 5463
"""KINE on a telephone's keys."""

_BUNDLE = Path(__file__).with_name("static")
_LOOPBACK = "127.0.0.1"
# Any port will do, since a tunnel may forward from another.
_LOOPBACK_HOST = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:\d+)?", re.IGNORECASE)
_CONTENT_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
}
_POLICY = (
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; "
    "img-src 'self' blob: data:; connect-src 'self' blob: data:; "  # Avatars unpack their own textures.
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
_GOODBYE_SECONDS = 0.5
_LARGEST_PICTURE = 2_000_000

_log = logging.getLogger(__name__)
_log.setLevel(logging.WARNING)  # websockets reports each file that it serves as a rejected connection.


class StageServer:
    """Listens from the moment it is made until `close`, on a thread of its own.

    A page asks for each update, so a slow one gets fewer and fresher updates, and never a backlog.
    """

    def __init__(
        self,
        scene: Scene,
        port: int | None = None,
        bundle: Path = _BUNDLE,
        *,
        files: Mapping[str, bytes] | None = None,
        console: Console | None = None,
        uplink: Uplink | None = None,
    ) -> None:
        self._scene = scene
        self._console, self._uplink = console or Console(time.monotonic), uplink or Uplink(time.monotonic)
        self._files = {**_read_bundle(bundle), **(files or {})}
        listener = _listen(port)
        self.port: int = listener.getsockname()[1]
        self.url = f"http://{_LOOPBACK}:{self.port}/"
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
        if page.request and page.request.path == "/camera":
            await self._uplink.film(page)
            return
        revision = 0
        with contextlib.suppress(ConnectionClosed):
            async for request in page:
                if not request:
                    news, revision = self._scene.describe(revision)
                    update = news | self._console.describe()
                    await page.send(json.dumps(update, allow_nan=False, separators=(",", ":")))
                elif action := self._console.action(request):
                    self._uplink.put(action)

    def _route(self, connection: ServerConnection, request: Request) -> Response | None:
        """A file or a refusal, or None to let the WebSocket open."""
        if not _is_local(request.headers):
            return connection.respond(HTTPStatus.FORBIDDEN, f"The stage is only for its page, {self.url}\n")
        path = request.path.partition("?")[0]
        if path in ("/live", "/camera"):
            return None
        name = "index.html" if path == "/" else path.removeprefix("/")
        if name not in self._files:
            return connection.respond(HTTPStatus.NOT_FOUND, "There is no such file.\n")
        headers = {
            "Content-Type": _CONTENT_TYPES.get(Path(name).suffix, "application/octet-stream"),
            "Content-Length": str(len(self._files[name])),
            "Content-Security-Policy": _POLICY,
            "X-Content-Type-Options": "nosniff",
            "Cache-Control": "no-store",
            "Connection": "close",
        }
        return Response(HTTPStatus.OK, "OK", Headers(headers), self._files[name])


def _is_local(headers: Headers) -> bool:
    """Host rules out a foreign name that resolves to loopback, and Origin every page but our own."""
    hosts = headers.get_all("Host")
    if len(hosts) != 1 or not _LOOPBACK_HOST.fullmatch(hosts[0]):
        return False
    return all(origin == f"http://{hosts[0]}" for origin in headers.get_all("Origin"))


def _read_bundle(folder: Path) -> dict[str, bytes]:
    if not (folder / "index.html").is_file():
        raise KinesyncError(
            "the stage's page is not built. In the checkout, run 'pip install -e .', "
            "or with Node, 'npm ci --prefix web && npm run build --prefix web'.",
            folder,
        )
    return {file.name: file.read_bytes() for file in folder.iterdir() if file.suffix in _CONTENT_TYPES}


def _listen(port: int | None) -> socket.socket:
    try:
        return socket.create_server((_LOOPBACK, DEFAULT_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return _listen(0)
        reason = str(error.strerror).partition(" (")[0].lower()
        raise KinesyncError(
            f"the stage cannot listen on port {port}: {reason}. "
            "Set 'port' to another, or leave it out to have a free one chosen."
        ) from None
