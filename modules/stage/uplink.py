"""What pages send: their actions, and one camera's pictures."""

import asyncio
import contextlib
import struct
import threading
from collections import deque
from collections.abc import Callable
from typing import TypeAlias

from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed

from kinesync.bus.tally import Losses
from kinesync.messages import Image, Input, SettingChange

Arrival: TypeAlias = Image | Input | SettingChange

CAMERA_TAKEN = 4000
"""The code with which a second camera's connection is closed."""

_STAMP = struct.Struct("<d")
"""A picture comes after the time at which it was taken, in seconds on the page's own clock."""
_LATEST_STAMP = 1e10
_LONGEST_WAIT = 60.0
_MOST_WAITING = 1000
_HANDOVER = 3.0
"""Seconds to wait for the place, since a page that changes camera may be back before its leave is heard."""
_OFFSETS = 300
"""Pictures over which the two clocks are compared: few enough to follow their drift."""


class Uplink:
    """The server's thread puts things in, and the module takes them out."""

    def __init__(self, clock: Callable[[], float], losses: Losses) -> None:
        self._clock, self._losses = clock, losses
        self._arrivals: list[Arrival] = []
        self._changed = threading.Condition()
        self._cameras = 0
        self._place = asyncio.Lock()

    def put(self, arrival: Arrival) -> None:
        with self._changed:
            if isinstance(arrival, Image):
                self._arrivals = [waiting for waiting in self._arrivals if not isinstance(waiting, Image)]
            self._arrivals.append(arrival)
            if len(self._arrivals) > _MOST_WAITING:
                del self._arrivals[0]
                self._losses.lost += 1
            self._changed.notify()

    def take(self) -> list[Arrival]:
        """Wait for something, though not for ever. Of pictures, only the newest is kept."""
        with self._changed:
            self._changed.wait_for(lambda: self._arrivals, _LONGEST_WAIT)
            arrivals, self._arrivals = self._arrivals, []
        return arrivals

    async def film(self, page: ServerConnection) -> None:
        """Take a page's pictures until it leaves. It sends the next only once the last is answered."""
        try:
            await asyncio.wait_for(self._place.acquire(), _HANDOVER)
        except TimeoutError:
            await page.close(CAMERA_TAKEN)
            return
        self._cameras += 1
        visitor, offsets = f"visitor-{self._cameras}", deque[float](maxlen=_OFFSETS)
        self.put(Input(body=visitor, control="camera.join"))
        try:
            with contextlib.suppress(ConnectionClosed):
                async for frame in page:
                    if isinstance(frame, bytes) and (taken := _time_of(frame)) is not None:
                        # The quickest picture tells the clocks' offset best.
                        offsets.append(self._clock() - taken)
                        image = Image(body=visitor, jpeg=frame[_STAMP.size :])
                        image.envelope.time = taken + min(offsets)
                        self.put(image)
                    else:
                        self._losses.malformed += 1
                    await page.send("")
        finally:
            self._place.release()
            self.put(Input(body=visitor, control="camera.leave"))


def _time_of(frame: bytes) -> float | None:
    """None unless this is a believable stamp, and then something that begins as a JPEG does."""
    if not frame.startswith(b"\xff\xd8", _STAMP.size):
        return None
    taken: float = _STAMP.unpack_from(frame)[0]
    return taken if abs(taken) < _LATEST_STAMP else None
