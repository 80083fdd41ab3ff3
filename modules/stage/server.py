"""Serves the page, and a programme to it."""

import asyncio
import contextlib
from collections.abc import Callable, Coroutine, Mapping
from functools import partial
from typing import Any
from urllib.parse import parse_qs

from websockets.asyncio.server import ServerConnection

from kinesync.bus.layout import is_this_machine
from kinesync.bus.tally import Losses

from .access import Access
from .files import read_bundle
from .sites import Handler, Site, SiteServer
from .viewer import Programme, Viewer
from .wire import encode

NOT_JOINED = 4001
"""The code that closes a camera's or a microphone's connection to a world, if it is no visitor's."""


class StageServer(SiteServer):
    """A page asks for each update, so a slow one gets fewer and fresher updates, and never a backlog."""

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
        self._programme, access = programme, access or Access()
        sockets: dict[str, Handler] = {"live": self._update, "sound": self._sound}
        if uplink := programme.uplink:
            devices = {"camera": uplink.film, "microphone": uplink.listen}
            sockets |= {name: partial(self._device, take) for name, take in devices.items()}
        site = Site(access, {**read_bundle(), **(files or {})}, sockets)
        super().__init__({"/": site}, access.listen(port, earlier_port), losses or Losses())
        self.url = access.link(self.port)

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


async def _until(event: asyncio.Event, work: Coroutine[Any, Any, None]) -> None:
    working, waiting = asyncio.create_task(work), asyncio.create_task(event.wait())
    try:
        await asyncio.wait((working, waiting), return_when=asyncio.FIRST_COMPLETED)
    finally:
        waiting.cancel()
        working.cancel()
    with contextlib.suppress(asyncio.CancelledError):
        await working
