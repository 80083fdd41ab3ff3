"""One page's part in a world: a spectator's, until it joins."""

from collections.abc import Callable
from typing import Any

from kinesync.messages import Answer, Errand, Headset, Input

from ..page_clock import PageClock
from .guests import Guests, Refusal, Stay
from .requests import read_control, read_drive, read_errand, read_headset, tidy_name
from .state import World

_DRIVES_A_SECOND = 30
_HEADSET_POSES_A_SECOND = 90
_REQUESTS_A_SECOND = 8
_BURST = 4.0
"""Seconds' worth of requests that may come at once, as they do after a hitch in the network."""


class Visit:
    """It stamps its own body on all that it sends. `web/src/visit/protocol.ts` describes the page's side."""

    def __init__(
        self,
        guests: Guests,
        world: World,
        send: Callable[[Answer | Errand | Headset | Input], None],
        clock: Callable[[], float],
        *,
        is_local: bool,
    ) -> None:
        """`is_local` if the page is on the stage's machine, where a tracker's person would see it."""
        self._guests, self._world, self._send, self._is_local = guests, world, send, is_local
        self._drives = _Allowance(clock, _DRIVES_A_SECOND)
        self._poses = _Allowance(clock, _HEADSET_POSES_A_SECOND)
        self._requests, self._stops = (_Allowance(clock, _REQUESTS_A_SECOND) for _ in range(2))
        self._page_clock = PageClock(clock)
        self._latest: Stay | Refusal | None = None
        self._has_tried = False
        self._errands = 0

    @property
    def body(self) -> str | None:
        return stay.guest.body if (stay := self._stay) else None

    def describe(self) -> dict[str, Any]:
        guests, stay = self._guests, self._stay
        unclaimed = [] if stay else [body for body in self._world.unclaimed() if not guests.is_claimed(body)]
        pointing = [stay.guest.body] if stay else unclaimed if self._is_local else []
        return {
            "you": stay and self._describe_own(stay),
            "refusal": None if stay else "taken" if isinstance(self._latest, Stay) else self._latest,
            "full": guests.is_full,
            "unclaimed": unclaimed,
            "pointer": self._world.pointer(pointing),
        }

    def allows(self, asked: object) -> bool:
        """False while the page floods. No flood of anything else keeps a talk from being stopped."""
        match asked:
            case {"control": control}:
                return (self._stops if control == "lecture.stop" else self._requests).take()
            case {"drive": _}:
                return self._drives.take()
            case {"headset": _, **others} if not others:
                return self._poses.take()
        return self._requests.take()

    def obey(self, asked: object) -> bool:
        """False for what is malformed, or not this page's to ask."""
        if not isinstance(asked, dict):
            return False
        if "control" in asked:
            return self._work(asked)
        if stay := self._stay:
            return self._act(stay, asked)
        match asked:
            case {"resume": str(secret)}:
                self._latest = self._guests.resume(secret)
            case {"join": str(name), "tracked": str(body)}:
                is_offered = body in self._world.unclaimed()
                self._latest = self._guests.join(tidy_name(name), body) if is_offered else "claimed"
            case {"join": str(name)} if self._world.exists and "tracked" not in asked:
                self._latest = self._guests.join(tidy_name(name))
            case _:  # A page steers on until it hears that its visit is over.
                return self._has_tried and ("drive" in asked or "headset" in asked)
        self._has_tried = True
        return True

    def pass_on(self, message: Answer | Errand | Headset | Input) -> bool:
        """False for a spectator."""
        if body := self.body:
            message.body = body
            self._send(message)
        return bool(body)

    def close(self) -> None:
        if stay := self._stay:
            self._guests.step_out(stay)

    @property
    def _stay(self) -> Stay | None:
        latest = self._latest
        return latest if isinstance(latest, Stay) and not latest.ended.is_set() else None

    def _work(self, asked: dict[str, Any]) -> bool:
        world, body = self._world, self.body
        control = read_control(asked, world.distractions, is_visitor=bool(body)) if world.exists else None
        if control:
            control.body = body or ""
            self._send(control)
        return bool(control)

    def _act(self, stay: Stay, asked: dict[str, Any]) -> bool:
        match asked:
            case {"drive": _} if drive := read_drive(asked):
                self._guests.steer(stay, drive)
            case {"headset": _} if headset := read_headset(asked, self._page_clock):
                self.pass_on(headset)
            case {"errand": _} if errand := read_errand(asked, self._world.seats):
                errand.number = self._errands = self._errands + 1
                self.pass_on(errand)
            case {"question": int(number), "choice": str(choice)} if self._world.offers(number, choice):
                self.pass_on(Answer(question=int(number), choice=choice))
            case {"handRaised": bool(is_raised)}:
                self.pass_on(Input(control="hand.raise" if is_raised else "hand.lower"))
            case {"replicant": bool(replicant), "steersByBody": bool(steers)}:
                self._guests.choose(stay, replicant=replicant, steers_by_body=steers)
            case {"leave": True}:
                self._guests.leave(stay)
                self._latest, self._errands = None, 0
            case _:
                return False
        return True

    def _describe_own(self, stay: Stay) -> dict[str, Any]:
        guest = stay.guest
        return {
            "body": guest.body,
            "name": guest.name,
            "secret": stay.secret,
            "hasTracker": guest.has_tracker,
            "replicant": guest.replicant,
            "steersByBody": guest.steers_by_body,
            "thwarted": self._world.has_failed(guest.body, self._errands),
        }


class _Allowance:
    """A token bucket."""

    def __init__(self, clock: Callable[[], float], rate: float) -> None:
        self._clock, self._rate = clock, rate
        self._left, self._counted = rate * _BURST, clock()

    def take(self) -> bool:
        now = self._clock()
        self._left = min(self._left + (now - self._counted) * self._rate, self._rate * _BURST)
        self._counted = now
        is_allowed = self._left >= 1
        self._left -= is_allowed
        return is_allowed
