"""The latest about a shared world: its room, who is where, and what is asked and scored."""

import threading
from collections.abc import Callable
from typing import Any, TypeAlias

from kinesync.messages import (
    Challenge,
    Cutout,
    Occupancy,
    Pointer,
    Presence,
    Question,
    RaisedHand,
    Scene,
    Score,
    Whereabouts,
)

from .. import wire
from .activities import Activities, Activity
from .layout import data_url, layout
from .ledger import Heard, Ledger

Worldly: TypeAlias = (
    Scene
    | Presence
    | Whereabouts
    | Occupancy
    | RaisedHand
    | Pointer
    | Cutout
    | Question
    | Challenge
    | Score
    | Activity
)

_SILENCE = 3.0
"""Seconds for which a body's whereabouts and picture outlast their last message."""
_POINTER_SILENCE = 0.5
_RESULT = 6.0
"""Seconds for which a closed question is shown."""
_SEAT_STATES = {Occupancy.STATE_ASSIGNED: "assigned", Occupancy.STATE_OCCUPIED: "occupied"}


class World:
    """One thread adds messages. Another describes them, as `web/src/world/protocol.ts` says."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._revision = self._layout_revision = 0
        self._layout: dict[str, Any] | None = None
        self.clear()

    @property
    def exists(self) -> bool:
        return self._layout is not None

    @property
    def seats(self) -> list[str]:
        return [seat["name"] for seat in self._layout["seats"]] if self._layout else []

    @property
    def distractions(self) -> list[str]:
        with self._lock:
            return self._activities.distractions

    def clear(self) -> None:
        """Forget all but the room."""
        with self._lock:
            self._presences, self._whereabouts = Ledger[Presence](), Ledger[Whereabouts]()
            self._seats, self._hands = Ledger[Occupancy](), Ledger[RaisedHand]()
            self._pointers, self._cutouts = Ledger[Pointer](), Ledger[Cutout]()
            self._questions, self._challenges = Ledger[Question](), Ledger[Challenge]()
            self._scores = Ledger[Score]()
            self._activities = Activities()

    def add(self, message: Worldly) -> None:
        with self._lock:
            self._revision += 1
            heard = Heard(message, self._clock(), self._revision)
            match message:
                case Whereabouts():
                    self._whereabouts.keep(message.body, heard)
                case Scene() if (described := layout(message)) != self._layout:
                    self._layout, self._layout_revision = described, self._revision
                case Presence():
                    self._presences.keep((message.envelope.source, message.body), heard)
                    if message.status == Presence.STATUS_GONE or not message.replicant:
                        self._cutouts.heard.pop(message.body, None)
                case Occupancy():
                    self._seats.keep(message.body, heard)
                case RaisedHand():
                    self._hands.keep(message.body, heard)
                case Pointer():
                    self._pointers.keep(message.body, heard)
                case Cutout():
                    self._cutouts.keep(message.body, heard)
                case Question():
                    self._questions.keep(message.body, heard)
                case Challenge():
                    self._challenges.keep(message.body, heard)
                case Score():
                    self._scores.keep(message.body, heard)
                case _ if isinstance(message, Activity):
                    self._activities.add(heard)

    def unclaimed(self) -> list[str]:
        """The trackers' bodies that no page speaks for."""
        with self._lock:
            return [presence.body for presence, _ in self._present() if presence.unclaimed]

    def offers(self, number: int, choice: str) -> bool:
        with self._lock:
            return any(each.number == number and choice in each.choices for each in self._questions.all())

    def has_failed(self, body: str, errand: int) -> bool:
        with self._lock:
            latest = self._whereabouts.get(body)
        return bool(latest and (latest.errand, latest.progress) == (errand, Whereabouts.PROGRESS_FAILED))

    def pointer(self, bodies: list[str]) -> dict[str, Any] | None:
        """That of the first of these bodies who points."""
        with self._lock:
            lately = self._clock() - _POINTER_SILENCE
            found = next(filter(None, (self._pointers.get(body, lately) for body in bodies)), None)
        return {"body": found.body, "x": wire.number(found.x), "y": wire.number(found.y)} if found else None

    def describe(self, viewer: str, since: int = 0) -> tuple[dict[str, Any], int]:
        """The news for a page that has seen the revision `since`, and the revision that it brings it to."""
        with self._lock:
            seats = ((seat.body, _SEAT_STATES.get(seat.state)) for seat in self._seats.all())
            is_judging = any(challenge.open for challenge in self._challenges.all())
            score = self._scores.get(viewer)
            jerseys = self._activities.jerseys
            world = self._activities.describe(since) | {
                "inhabitants": [self._inhabitant(*each, jerseys, since) for each in self._present()],
                "seats": {name: state for name, state in seats if state},
                "question": self._question(viewer),
                "verdict": _verdict(score) if score and score.gesture and not is_judging else None,
            }
            return world | ({"layout": self._layout} if self._layout_revision > since else {}), self._revision

    def _present(self) -> list[tuple[Presence, Whereabouts]]:
        """Others may ask for a presence, but only that of the module which moves the body counts."""
        moved = sorted(self._whereabouts.all(self._clock() - _SILENCE), key=lambda each: each.body)
        pairs = ((self._presences.get((each.envelope.source, each.body)), each) for each in moved)
        return [(who, where) for who, where in pairs if who and who.status != Presence.STATUS_GONE]

    def _inhabitant(
        self, presence: Presence, whereabouts: Whereabouts, jerseys: dict[str, str], since: int
    ) -> dict[str, Any]:
        body = presence.body
        hand, score = self._hands.get(body), self._scores.get(body)
        return {
            "body": body,
            "name": presence.name or body,
            "kind": wire.enum_name(presence, "kind") or "person",
            "away": presence.status == Presence.STATUS_AWAY,
            "unclaimed": presence.unclaimed,
            "anonymous": presence.anonymous,
            "at": [round(whereabouts.x, 3), round(whereabouts.z, 3)],
            "facing": round(whereabouts.facing, 1),
            "seated": whereabouts.HasField("seat"),
            "following": whereabouts.following,
            "handRaised": bool(hand and hand.raised),
            "points": score.points if score else None,
            "cutout": self._cutout(body, since) if presence.replicant else None,
        } | ({"jersey": jerseys[body]} if body in jerseys else {})

    def _cutout(self, body: str, since: int) -> dict[str, Any] | None:
        cutout = self._cutouts.get(body, self._clock() - _SILENCE)
        if not (cutout and cutout.image):
            return None
        is_news = self._cutouts.heard[body].revision > since
        sizes = {name: wire.number(getattr(cutout, name)) for name in ("width", "height", "bottom", "offset")}
        return sizes | {"image": data_url(cutout.image) if is_news else None}

    def _question(self, viewer: str) -> dict[str, Any] | None:
        question = max(self._questions.all(), key=lambda each: each.envelope.time, default=None)
        if not (question and question.choices):
            return None
        remaining = question.envelope.time + question.open * question.remaining - self._clock()
        if remaining < -_RESULT:
            return None
        votes = dict(zip(question.voters, question.votes, strict=True))
        return {
            "number": question.number,
            "asker": question.body,
            "text": question.text,
            "choices": question.choices[:],
            "open": question.open,
            "remaining": round(max(0.0, remaining), 1),
            "tally": [list(votes.values()).count(choice) for choice in question.choices],
            "vote": votes.get(viewer),
            "result": question.result,
        }


def _verdict(score: Score) -> dict[str, Any]:
    return {name: getattr(score, name) for name in ("gesture", "genuine", "seen", "earned")}
