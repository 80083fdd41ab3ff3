"""What pages send: their actions, their cameras' pictures and their microphones' sound."""

import asyncio
import contextlib
import itertools
import struct
import threading
from collections.abc import AsyncIterator, Callable
from typing import TypeAlias
from weakref import WeakValueDictionary

from websockets.asyncio.server import ServerConnection

from kinesync.bus.tally import Losses
from kinesync.messages import (
    Answer,
    Audio,
    Drive,
    Envelope,
    Errand,
    Headset,
    Image,
    Input,
    Presence,
    SettingChange,
)
from kinesync.speech.sound import duration_of

from .page_clock import PageClock

Arrival: TypeAlias = Audio | Image | Input | SettingChange | Presence | Errand | Drive | Answer | Headset

TAKEN = 4000
"""The code with which the connection of a second camera or microphone is closed."""

_STAMP = struct.Struct("<d")
"""A picture or a sound comes after the time at which it began, in seconds on the page's own clock."""
_SOUND_RATE = 16_000
_LONGEST_SOUND = 1.0
_LONGEST_WAIT = 60.0
_MOST_WAITING = 1000
_HANDOVER = 3.0
"""Seconds to wait for the place, since a page that changes device may be back before its leave is heard."""


class Uplink:
    """The server's thread puts things in, and the module takes them out."""

    def __init__(self, clock: Callable[[], float], losses: Losses) -> None:
        self.clock, self._losses = clock, losses
        self._arrivals: list[Arrival] = []
        self._changed = threading.Condition()
        self._camera, self._microphone = _Place("camera", self.put), _Place("microphone", self.put)

    def put(self, arrival: Arrival) -> None:
        with self._changed:
            if isinstance(arrival, Image | Headset):
                self._arrivals = [
                    waiting
                    for waiting in self._arrivals
                    if not (type(waiting) is type(arrival) and waiting.body == arrival.body)
                ]
            self._arrivals.append(arrival)
            if len(self._arrivals) > _MOST_WAITING:
                del self._arrivals[0]
                self._losses.lost += 1
            self._changed.notify()

    def take(self) -> list[Arrival]:
        """Wait for something, though not for ever. Only a body's newest picture and headset pose are kept."""
        with self._changed:
            self._changed.wait_for(lambda: self._arrivals, _LONGEST_WAIT)
            arrivals, self._arrivals = self._arrivals, []
        return arrivals

    async def film(self, page: ServerConnection, body: str | None) -> None:
        """Take a page's pictures until it leaves. It sends the next only once the last is answered."""
        async with self._camera.claim(page, body) as visitor:
            page_clock = PageClock(self.clock)
            while visitor:
                if image := _image(await page.recv(), page_clock):
                    image.body = visitor
                    self.put(image)
                else:
                    self._losses.malformed += 1
                await page.send("")

    async def listen(self, page: ServerConnection, body: str | None) -> None:
        """Take a page's sound until it leaves. The talk button comes the same way, to stay in step."""
        async with self._microphone.claim(page, body) as visitor:
            if not visitor:
                return
            page_clock, button = PageClock(self.clock), "talk.release"
            try:
                await page.send("")
                async for frame in page:
                    if isinstance(frame, str) and frame in ("talk.press", "talk.release"):
                        button = frame
                        self.put(Input(body=visitor, control=button))
                    elif audio := _audio(frame, page_clock):
                        audio.body = visitor
                        self.put(audio)
                    else:
                        self._losses.malformed += 1
            finally:
                if button == "talk.press":
                    self.put(Input(body=visitor, control="talk.release"))


class _Place:
    """For one device at a time: of each visitor to a world, or else of all pages."""

    def __init__(self, device: str, announce: Callable[[Input], None]) -> None:
        self._device, self._announce = device, announce
        self._locks = WeakValueDictionary[str | None, asyncio.Lock]()
        self._numbers = itertools.count(1)

    @contextlib.asynccontextmanager
    async def claim(self, page: ServerConnection, body: str | None) -> AsyncIterator[str | None]:
        """Gives the visitor's name, or None if the page was turned away."""
        lock = self._locks.setdefault(body, asyncio.Lock())
        try:
            async with asyncio.timeout(_HANDOVER):
                await lock.acquire()
        except TimeoutError:
            await page.close(TAKEN)
            yield None
            return
        visitor = body or f"visitor-{next(self._numbers)}"
        self._announce(Input(body=visitor, control=f"{self._device}.join"))
        try:
            yield visitor
        finally:
            lock.release()
            self._announce(Input(body=visitor, control=f"{self._device}.leave"))


def _image(frame: str | bytes, page_clock: PageClock) -> Image | None:
    if not (isinstance(frame, bytes) and frame.startswith(b"\xff\xd8", _STAMP.size)):
        return None
    time = page_clock.run_time(_STAMP.unpack_from(frame)[0])
    return None if time is None else Image(envelope=Envelope(time=time), jpeg=frame[_STAMP.size :])


def _audio(frame: str | bytes, page_clock: PageClock) -> Audio | None:
    if isinstance(frame, str) or len(frame) % 2:
        return None
    audio = Audio(rate=_SOUND_RATE, samples=frame[_STAMP.size :])
    duration = duration_of(audio)
    if not 0 < duration <= _LONGEST_SOUND:
        return None
    if (time := page_clock.run_time(_STAMP.unpack_from(frame)[0], duration)) is None:
        return None
    audio.envelope.time = time
    return audio
