"""The visitors that pages have brought into a world, and which page speaks for each."""

import asyncio
import hashlib
import math
import secrets
import threading
from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from kinesync.messages import Drive, Presence

Refusal: TypeAlias = Literal["full", "claimed", "expired"]

_HOLD = 1.0
"""Seconds for which the controls count as held after a page last said so."""
_REPEAT = 0.2
"""Seconds since a visitor's last `Drive`, before which it is not repeated."""


@dataclass
class Guest:
    body: str
    name: str
    has_tracker: bool = False
    replicant: bool = False
    steers_by_body: bool = False


@dataclass
class Stay:
    """One connection's hold on a guest."""

    guest: Guest
    secret: str = field(repr=False)
    ended: asyncio.Event = field(default_factory=asyncio.Event)
    drive: Drive = field(default_factory=Drive)
    driven: float = -math.inf
    announced: float = -math.inf


class Guests:
    """The server's thread lets them in and out, and the module's calls `tick` and `memory`.

    Only a secret's digest outlasts its connection, so the memory holds nothing that lets anybody in.
    """

    def __init__(
        self,
        clock: Callable[[], float],
        announce: Callable[[Presence | Drive], None],
        *,
        most: int,
        patience: float,
        memory: dict[str, Any] | None = None,
    ) -> None:
        self._clock, self._announce, self._most, self._patience = clock, announce, most, patience
        self._lock = threading.RLock()
        self._admitted: int = memory["admitted"] if memory else 0
        self._guests = {key: Guest(**each) for key, each in memory["guests"].items()} if memory else {}
        self._stays: dict[str, Stay] = {}
        self._away_since = dict.fromkeys(self._guests, clock())
        for guest in self._guests.values():
            self._tell(guest, Presence.STATUS_AWAY)

    @property
    def memory(self) -> dict[str, Any]:
        """What a successor needs to know everybody again."""
        with self._lock:
            guests = {key: dict(vars(guest)) for key, guest in self._guests.items()}
            return {"admitted": self._admitted, "guests": guests}

    @property
    def is_full(self) -> bool:
        """A tracker's body takes no place, being in the world already."""
        with self._lock:
            return sum(not guest.has_tracker for guest in self._guests.values()) >= self._most

    def is_claimed(self, body: str) -> bool:
        with self._lock:
            return any(guest.body == body for guest in self._guests.values())

    def join(self, name: str, tracked: str | None = None) -> Stay | Refusal:
        """As a new visitor, or as the body that a tracker has brought."""
        with self._lock:
            if tracked and self.is_claimed(tracked):
                return "claimed"
            if not tracked and self.is_full:
                return "full"
            self._admitted += 1
            secret, number = secrets.token_urlsafe(24), self._admitted
            body = tracked or f"visitor-{number}"
            self._guests[_key(secret)] = Guest(body, name or f"Visitor {number}", bool(tracked))
            return self.resume(secret)

    def resume(self, secret: str) -> Stay | Refusal:
        """Takes the guest from any page that has them."""
        with self._lock:
            if not (guest := self._guests.get(key := _key(secret))):
                return "expired"
            if earlier := self._stays.get(key):
                self._end(earlier)
            self._away_since.pop(key, None)
            stay = self._stays[key] = Stay(guest, secret, drive=Drive(body=guest.body))
            self._tell(guest, Presence.STATUS_HERE)
            return stay

    def stay_with(self, secret: str) -> Stay | None:
        with self._lock:
            return self._stays.get(_key(secret))

    def choose(self, stay: Stay, *, replicant: bool, steers_by_body: bool) -> None:
        with self._lock:
            stay.guest.replicant, stay.guest.steers_by_body = replicant, steers_by_body
            self._tell(stay.guest, Presence.STATUS_HERE)

    def steer(self, stay: Stay, drive: Drive) -> None:
        """A mere change of view waits for the next tick."""
        with self._lock:
            is_urgent = _is_held(drive) or _is_held(stay.drive) or drive.hidden != stay.drive.hidden
            drive.body = stay.guest.body
            stay.drive, stay.driven = drive, self._clock()
            if is_urgent:
                self._drive(stay)

    def step_out(self, stay: Stay) -> None:
        with self._lock:
            self._away_since[self._end(stay)] = self._clock()
            self._tell(stay.guest, Presence.STATUS_AWAY)

    def leave(self, stay: Stay) -> None:
        with self._lock:
            self._tell(self._guests.pop(self._end(stay)), Presence.STATUS_GONE)

    def tick(self) -> None:
        """Gives up on the long absent, and repeats each `Drive`, which a hidden page has no timer to do."""
        with self._lock:
            now = self._clock()
            for key in [key for key, since in self._away_since.items() if now - since >= self._patience]:
                del self._away_since[key]
                self._tell(self._guests.pop(key), Presence.STATUS_GONE)
            for stay in self._stays.values():
                if now - stay.driven > _HOLD:
                    _let_go(stay.drive)
                if now - stay.announced >= _REPEAT:
                    self._drive(stay)

    def _end(self, stay: Stay) -> str:
        del self._stays[key := _key(stay.secret)]
        stay.ended.set()
        if _is_held(stay.drive):
            _let_go(stay.drive)
            self._drive(stay)
        return key

    def _drive(self, stay: Stay) -> None:
        stay.announced = self._clock()
        self._announce(copy(stay.drive))

    def _tell(self, guest: Guest, status: Presence.Status) -> None:
        self._announce(
            Presence(
                body=guest.body,
                name=guest.name,
                kind=Presence.KIND_PERSON,
                status=status,
                replicant=guest.replicant,
                steers_by_body=guest.steers_by_body,
            )
        )


def _key(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def _is_held(drive: Drive) -> bool:
    return any((drive.forward, drive.left, drive.turn_left))


def _let_go(drive: Drive) -> None:
    drive.forward = drive.left = drive.turn_left = 0
