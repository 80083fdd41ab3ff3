"""The conversation with Motive."""

import math
import time

from kinesync.devices import Device, DeviceAbsentError
from kinesync.udp import Address

from ..frames import Frame
from .decoder import decode_frame
from .descriptions import decode_descriptions
from .link import Link, resolve
from .people import People
from .settings import OptiTrackSettings
from .wire import (
    DATA_PORT,
    GROUP,
    OLDEST,
    Kind,
    MalformedError,
    ServerInfo,
    Version,
    decode_server_info,
    introduction,
    packet,
    parse_version,
    unwrap,
)

_BEAT = 0.5
"""Seconds between keep-alives, and between repeats of a question that has had no answer."""
_SILENCE = 1.0
"""Seconds without a frame after which Motive may have restarted, and has to be greeted again."""
_LATELY = 2.0


class MotiveClient(Device[Frame]):
    def __init__(self, settings: OptiTrackSettings) -> None:
        self._settings, self._host = settings, settings.host
        self._given_version = parse_version(settings.version) if settings.version else None
        self._people = People(settings)
        self._link: Link | None = None
        self._info: ServerInfo | None = None
        self._is_greeted = self._is_described = False
        self._beaten = self._asked = self._answered = self._framed = self._garbled = -math.inf
        self._first_answered = math.inf

    def open(self) -> None:
        self._host = resolve(self._host)  # Kept, since a name server may go down with the cable.
        self._link = Link(self._host, self._settings.port, self._settings.listen)

    def read(self, seconds: float) -> list[Frame]:
        assert self._link
        self._speak(self._link, time.monotonic())
        if self._link.send_failure and time.monotonic() - self._framed > _SILENCE:
            raise DeviceAbsentError(self.why_silent())  # This machine's address may have changed.
        frames = []
        for datagram in self._link.receive(seconds):
            try:
                if frame := self._hear(self._link, datagram, time.monotonic()):
                    frames.append(frame)
            except MalformedError:
                self.malformed += 1
                self._garbled = time.monotonic()
        return frames

    def close(self) -> None:
        if self._link:
            self._link.send(packet(Kind.DISCONNECT))
            self._link.close()
            self._link = None

    def flaw(self) -> str:
        return self._people.flaw

    def why_silent(self) -> str:
        assert self._link
        link, lately = self._link, time.monotonic() - _LATELY
        motive = f"Motive at {self._settings.host}:{self._settings.port}"
        if link.send_failure:
            return f"{link.card} cannot reach {motive}: {link.send_failure}. Check the cable and 'listen'."
        if self._framed > lately and not self._people.can_read:
            return (
                f"{motive} streams, but no names come for what it tracks. Let large UDP packets through "
                "the firewall, or set 'version' if it reports a wrong one."
            )
        if not self._info or self._answered < lately:
            if link.stranger:
                return f"{motive} does not answer, but {link.stranger} sends. If that is Motive, mend 'host'."
            return (
                f"{motive} does not answer. Turn on its streaming, set 'host' to its Local Interface (which "
                "must not be loopback, if it is on another machine), and let UDP through both firewalls."
            )
        if not (version := self._version):
            return "{} speaks NatNet {}.{}. Use Motive 1.5 or later.".format(motive, *self._info.version)
        if self._garbled > lately:
            mend = "Remove or mend 'version'." if self._given_version else "Set 'version' to the right one."
            return "{} sends packets that are not NatNet {}.{}. {}".format(motive, *version, mend)
        return f"{motive} answers, but no frames come. {link.join_failure or self._why_no_frames(link)}"

    def _why_no_frames(self, link: Link) -> str:
        assert self._info
        theirs = {True: "multicast", False: "unicast", None: None}[self._info.is_multicast]
        if theirs and self._settings.transport not in ("auto", theirs):
            return f"It sends by {theirs}. Remove 'transport', or set it to {theirs}."
        mend = "Have it live or playing a take, with streaming on."
        if link.group:
            return (
                f"{mend} If it is, multicast to {link.group[0]}:{link.group[1]} does not reach {link.card}: "
                "check the firewall and the switch, or set Motive to unicast."
            )
        return mend if theirs else f"{mend} If it sends by multicast, remove 'transport'."

    @property
    def _version(self) -> Version | None:
        reported = self._info.version if self._info and self._info.version >= OLDEST else None
        return self._given_version or reported

    def _speak(self, link: Link, now: float) -> None:
        if now - self._beaten >= _BEAT:
            self._beaten = now
            self._is_greeted &= now - self._framed < _SILENCE
            if now - self._framed >= _SILENCE:
                link.join(self._group(now))
            greeting = packet(Kind.CONNECT, introduction("Kinesync"))
            link.send(packet(Kind.KEEP_ALIVE) if self._is_greeted else greeting)
        if self._version and not self._is_described and now - self._asked >= _BEAT:
            self._asked = now
            link.send(packet(Kind.DESCRIBE))

    def _group(self, now: float) -> Address | None:
        settings, info = self._settings, self._info
        if settings.transport != "auto":
            is_wanted = settings.transport == "multicast"
        elif info and info.is_multicast is not None:
            is_wanted = info.is_multicast
        else:  # An old Motive does not say, so unicast has had a moment to show itself.
            is_wanted = bool(settings.group) or now - self._first_answered > _BEAT / 2
        named = (info.group, info.data_port) if info and info.is_multicast else (GROUP, DATA_PORT)
        return (settings.group or named[0], settings.data_port or named[1]) if is_wanted else None

    def _hear(self, link: Link, datagram: bytes, now: float) -> Frame | None:
        kind, payload = unwrap(datagram)
        if kind == Kind.SERVER_INFO:
            self._info = decode_server_info(payload)
            self._is_greeted, self._is_described, self._answered = True, False, now
            self._first_answered = min(self._first_answered, now)
            if self._info.is_multicast is not None:
                link.join(self._group(now))
        elif kind == Kind.DESCRIPTIONS and self._version:
            self._people.describe(decode_descriptions(payload, self._version))
            self._is_described = True
        elif kind == Kind.FRAME and self._version:
            return self._frame(payload, self._version, now)
        elif kind > Kind.NOT_UNDERSTOOD:
            raise MalformedError
        return None

    def _frame(self, payload: bytes, version: Version, now: float) -> Frame | None:
        data = decode_frame(payload, version)
        self._framed = now
        if not self._people.can_read:
            return None
        people = self._people.read(data)
        if data.have_models_changed or self._people.lacks_descriptions:
            self._is_described = False
        latency = 0.0
        if data.ticks and self._info and self._info.ticks_per_second:
            latency = (data.ticks[-1] - data.ticks[0]) / self._info.ticks_per_second
        return Frame(people, data.latency_field if data.timestamp is None else data.timestamp, latency)
