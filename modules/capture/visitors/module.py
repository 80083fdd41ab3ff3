"""`capture.visitors`."""

from dataclasses import dataclass
from typing import Self

from pydantic import Field, model_validator

from kinesync import Module, every, on
from kinesync.animation import load_repertoire
from kinesync.body import to_skeleton
from kinesync.body.skeletons import detection
from kinesync.messages import (
    Answer,
    Challenge,
    Errand,
    Face,
    HeadGesture,
    Input,
    Presence,
    Question,
    Reminder,
    Say,
    Scene,
    Skeleton,
    SkeletonDetected,
    SkeletonLost,
    Spot,
    Turn,
    Utterance,
    Whereabouts,
)
from kinesync.scenarios import PathOrBuiltIn

from .attention import ATTENTIVE, HABITUAL, OCCASIONAL
from .playing import Player
from .vacancy import Vacancy
from .visitor import Visitor

_NAMES = ("Amber", "Indigo", "Olive", "Coral", "Slate", "Teal", "Ivory", "Russet", "Sienna", "Jade")
_RATE, _TRACKING_RATE = 10, 30
_BETWEEN_ARRIVALS = 0.7
_LEAVING = 15.0
"""Seconds at most for the way out."""
_WAY_OUT = 1
"""The errand's number."""


@dataclass
class _Guest:
    visitor: Visitor
    player: Player | None
    leaves_by: float | None = None


class SimulatedVisitors(Module):
    """Visitors who follow, vote, play and drift off, and who leave when a person comes."""

    class Settings(Module.Settings):
        count: int = Field(5, ge=0, le=100)
        """How many there are while no person is."""
        inattentive: int = Field(2, ge=0)
        """How many of them drift: in turn, one habitually and one now and then."""
        company: int = Field(0, ge=0)
        """How many stay while a person is there. The inattentive leave first."""
        tracked: bool = False
        """Whether they have skeletons, as people before a camera do. A game needs that."""
        press: str | None = None
        """A control that each uses once a second. With `ball.play` they serve, and play what comes near."""
        movements: PathOrBuiltIn = "built-in"
        """A folder of movement files: what they can do."""
        pack: PathOrBuiltIn = "built-in"
        """A gesture pack. The movements that it was taught replace the folder's exercises."""

        @model_validator(mode="after")
        def _has_someone_to_keep(self) -> Self:
            if self.company > self.count:
                raise ValueError(f"'company' cannot be more than 'count', which is {self.count}. Lower it")
            return self

    settings: Settings
    publishes = (
        *(Presence, Errand, Input, Answer, Utterance, HeadGesture, Face),
        *(SkeletonDetected, Skeleton, SkeletonLost),
    )
    needs = ("world",)

    def setup(self) -> None:
        settings = self.settings
        self._movements = load_repertoire(settings.movements, settings.pack) if settings.tracked else None
        self._guests: dict[str, _Guest] = {}
        self._vacancy = Vacancy()
        self._speakers: dict[str, str] = {}
        """The agents who hold the floor, and their voices' modules."""
        self._entrance = Spot()

    def start(self) -> None:
        self._vacancy.opens_at = self.now
        if self.recall("has_run"):  # The world still has those who were there at the crash.
            for index in range(self.settings.count):
                self.publish(Presence(body=_body(index), status=Presence.STATUS_GONE))
        self.remember("has_run", True)

    @on("world", Scene)
    def find_the_door(self, scene: Scene) -> None:
        self._entrance = scene.entrance

    @on("world", Presence)
    def notice(self, presence: Presence) -> None:
        self._vacancy.notice(presence, self.now)

    @on("world", Whereabouts)
    def reach_the_door(self, whereabouts: Whereabouts) -> None:
        guest = self._guests.get(whereabouts.body)
        is_over = whereabouts.errand == _WAY_OUT and whereabouts.progress != Whereabouts.PROGRESS_UNDER_WAY
        if guest and guest.leaves_by is not None and is_over:
            guest.leaves_by = self.now

    @on("guide", Turn)
    def wait_for_silence(self, turn: Turn) -> None:
        if turn.phase == Turn.PHASE_UNSPECIFIED:
            self._speakers.pop(turn.body, None)
        else:
            self._speakers[turn.body] = turn.envelope.source

    @on("guide", Say)
    def hear_line(self, say: Say) -> None:
        for guest in self._guests.values():
            guest.visitor.hear_line(say.text)

    @on("guide", Question)
    def hear_question(self, question: Question) -> None:
        for guest in self._guests.values():
            guest.visitor.hear(question)

    @on("guide", Reminder)
    def heed(self, reminder: Reminder) -> None:
        if reminder.kind != Reminder.KIND_IGNORED and (guest := self._guests.get(reminder.visitor)):
            guest.visitor.attention.heed_call()

    @on("guide", Challenge)
    def play(self, challenge: Challenge) -> None:
        for guest in self._guests.values():
            if guest.player:
                guest.player.hear(challenge, is_drifting=guest.visitor.attention.is_drifting)

    @every(hz=_RATE)
    def tick(self) -> None:
        self._come_and_go()
        is_spoken_to = any(map(self.hears, self._speakers.values()))
        for guest in self._guests.values():
            for message in guest.visitor.step(1 / _RATE, is_spoken_to=is_spoken_to):
                self.publish(message)

    @every(hz=1)
    def press(self) -> None:
        if control := self.settings.press:
            for body in self._guests:
                self.publish(Input(body=body, control=control))

    @every(hz=_TRACKING_RATE)
    def track(self) -> None:
        for body, guest in self._guests.items():
            if guest.player:
                self.publish(to_skeleton(guest.player.step(1 / _TRACKING_RATE), body))

    def _come_and_go(self) -> None:
        wanted = self.settings.company if self._vacancy.people else self.settings.count
        for index in range(self.settings.count):
            body = _body(index)
            if (guest := self._guests.get(body)) is None:
                if index < wanted and self.now >= self._vacancy.opens_at:
                    self._arrive(index, body)
            elif guest.leaves_by is not None:
                if self.now >= guest.leaves_by:
                    self._leave(guest)
            elif index >= wanted:
                guest.leaves_by = self.now + _LEAVING
                self.publish(Errand(body=body, kind=Errand.KIND_GO, spot=self._entrance, number=_WAY_OUT))

    def _arrive(self, index: int, body: str) -> None:
        from_the_end = self.settings.count - 1 - index
        is_attentive = from_the_end >= self.settings.inattentive
        habit = ATTENTIVE if is_attentive else (HABITUAL, OCCASIONAL)[from_the_end % 2]
        round_, place = divmod(index, len(_NAMES))
        name = f"{_NAMES[place]} {round_ + 1}" if round_ else _NAMES[place]
        player = Player(self._movements, self.rng) if self._movements else None
        guest = self._guests[body] = _Guest(Visitor(body, name, habit, self.rng), player)
        self._vacancy.opens_at = self.now + _BETWEEN_ARRIVALS
        self._announce(guest, Presence.STATUS_HERE)
        if player:
            self.publish(detection(body))

    def _leave(self, guest: _Guest) -> None:
        del self._guests[guest.visitor.body]
        if guest.player:
            self.publish(SkeletonLost(body=guest.visitor.body))
        self._announce(guest, Presence.STATUS_GONE)

    def _announce(self, guest: _Guest, status: Presence.Status) -> None:
        visitor = guest.visitor
        self.publish(
            Presence(body=visitor.body, name=visitor.name, kind=Presence.KIND_SIMULATED, status=status)
        )


def _body(index: int) -> str:
    return f"simulated-{index + 1}"
