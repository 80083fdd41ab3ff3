"""Passes the pages' sockets on to the stage of whichever block is running."""

import asyncio
import contextlib
import http.client
import json
import re
from collections.abc import AsyncIterator, Callable
from typing import Any
from urllib.parse import urlencode, urlsplit

from websockets.asyncio.client import ClientConnection, connect
from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.protocol import State

from ..room import Room
from ..uplink import TAKEN
from ..wire import encode
from .seat import Seat
from .sieve import ASSISTANT, PARTICIPANT, is_taking_part, sift

_GLANCE = 0.1
"""Seconds between looks for a block's stage."""
_RETRY = 0.5
_PATIENCE = 10.0
_AVATAR = re.compile(r"avatars/\d+", re.ASCII)
_EMPTY = encode(sift({"now": 0, "bodies": [], "camera": None, "room": Room().model_dump()}, ASSISTANT))
_UNREACHABLE = (OSError, TimeoutError, WebSocketException)


class Relay:
    """`live` and `sound` end with their block, so that a page starts afresh. A device's socket stays open."""

    def __init__(self, find_stage: Callable[[], str | None], *, has_tracker: bool) -> None:
        """`find_stage` gives the link to the present block's stage, which is on loopback."""
        self._find_stage, self._has_tracker = find_stage, has_tracker
        self._seats: dict[str, Seat] = {}

    async def watch(self, page: ServerConnection) -> None:
        """The assistant's `live`. Nothing that it asks is passed on."""
        async with self._next_block(page) as (stage, _):
            while stage:
                await stage.send("")
                await page.send(encode(sift(json.loads(await stage.recv()), ASSISTANT)))
                await _await_request(page)

    async def take_part(self, page: ServerConnection) -> None:
        """The participant's `live`."""
        async with self._next_block(page) as (stage, seat):
            while stage:
                await stage.send("")
                update = json.loads(await stage.recv())
                if (visit := update.get("visit")) and (entry := seat.follow(page, visit)):
                    await stage.send(json.dumps(entry))
                await page.send(encode(sift(update, PARTICIPANT)))
                while request := await page.recv():
                    asked = read_request(request)
                    if "join" in asked:
                        seat.hand_to(page)
                    elif asked and is_taking_part(asked):
                        await stage.send(json.dumps(asked))

    async def sound(self, page: ServerConnection) -> None:
        with contextlib.suppress(*_UNREACHABLE):
            if address := self._address():
                async with _connect(address, "sound") as stage:
                    async for news in stage:
                        await page.send(news)

    async def camera(self, page: ServerConnection) -> None:
        """A page sends a picture only once the last is answered, so between blocks it sends none."""
        async with contextlib.aclosing(_Device(page, lambda: self._device_route("camera"))) as device:
            async for picture in page:
                if not await device.send(picture, is_answered=True):
                    await asyncio.sleep(_GLANCE)
                    await self._await_stage(page)
                await page.send("")

    async def microphone(self, page: ServerConnection) -> None:
        """What is heard between blocks is dropped."""
        async with contextlib.aclosing(_Device(page, lambda: self._device_route("microphone"))) as device:
            await page.send("")
            async for sound in page:
                await device.send(sound)

    async def avatar(self, name: str) -> bytes | None:
        address = self._address()
        return (
            await asyncio.to_thread(_download, address, name) if address and _AVATAR.fullmatch(name) else None
        )

    @contextlib.asynccontextmanager
    async def _next_block(
        self, page: ServerConnection
    ) -> AsyncIterator[tuple[ClientConnection | None, Seat]]:
        """Empties the page, and keeps its next request waiting until there is a stage to answer it."""
        await _await_request(page)
        await page.send(_EMPTY)
        await _await_request(page)
        address = await self._await_stage(page)
        seat = self._seat(address)
        async with contextlib.AsyncExitStack() as stack:
            stack.callback(seat.release, page)
            stack.enter_context(contextlib.suppress(*_UNREACHABLE))
            yield (await stack.enter_async_context(_connect(address, "live")) if address else None), seat

    async def _await_stage(self, page: ServerConnection) -> str:
        """Empty if the page goes first."""
        while page.state is State.OPEN:
            if address := self._address():
                return address
            await asyncio.sleep(_GLANCE)
        return ""

    def _address(self) -> str:
        return urlsplit(self._find_stage() or "").netloc

    def _seat(self, address: str) -> Seat:
        if address not in self._seats:
            self._seats = {address: Seat(has_tracker=self._has_tracker)}
        return self._seats[address]

    def _device_route(self, device: str) -> tuple[str, str] | None:
        if not (address := self._address()):
            return None
        secret = self._seat(address).secret
        return address, f"{device}?{urlencode({'secret': secret})}" if secret else device


class _Device:
    """A page's camera or microphone, as the stages of one block after another see it."""

    def __init__(self, page: ServerConnection, find_route: Callable[[], tuple[str, str] | None]) -> None:
        self._page, self._find_route = page, find_route
        self._route: tuple[str, str] | None = None
        self._stage: ClientConnection | None = None
        self._next_try = 0.0

    async def send(self, frame: str | bytes, *, is_answered: bool = False) -> bool:
        """False if no stage took it."""
        route, now = self._find_route(), asyncio.get_running_loop().time()
        if route != self._route:
            await self.aclose()
            self._route, self._next_try = route, now
        if not route or now < self._next_try:
            return False
        try:
            if not self._stage:
                self._stage = await _connect(*route)
                if is_answered:
                    return True  # This picture has waited for the block, so is old.
            await self._stage.send(frame)
            if is_answered:
                await self._stage.recv()
        except _UNREACHABLE as error:
            if isinstance(error, ConnectionClosed) and error.rcvd and error.rcvd.code == TAKEN:
                await self._page.close(TAKEN)
            await self.aclose()
            self._next_try = now + _RETRY
            return False
        return True

    async def aclose(self) -> None:
        if stage := self._stage:
            self._stage = None
            await stage.close()


def read_request(request: str | bytes) -> dict[str, Any]:
    """Empty if it is malformed."""
    try:
        asked = json.loads(request)
    except (ValueError, RecursionError):
        return {}
    return asked if isinstance(asked, dict) else {}


async def _await_request(page: ServerConnection) -> None:
    """For an update. Any other is dropped."""
    while await page.recv():
        pass


def _connect(address: str, route: str) -> connect:
    options: dict[str, Any] = {"compression": None, "max_size": None, "proxy": None}
    return connect(f"ws://{address}/{route}", open_timeout=_PATIENCE, close_timeout=_RETRY, **options)


def _download(address: str, name: str) -> bytes | None:
    with (
        contextlib.suppress(OSError, http.client.HTTPException),
        contextlib.closing(http.client.HTTPConnection(address, timeout=_PATIENCE)) as connection,
    ):
        connection.request("GET", f"/{name}")
        response = connection.getresponse()
        return response.read() if response.status == http.HTTPStatus.OK else None
    return None
