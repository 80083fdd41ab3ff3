"""What every tracker's module does with its device's frames."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar, Literal

import numpy as np
from pydantic import Field, ValidationError, ValidatorFunctionWrapHandler, field_validator

from kinesync import Module, every
from kinesync.body import to_skeleton
from kinesync.body.motion import Pose
from kinesync.body.rig import Rig
from kinesync.body.skeletons import detection
from kinesync.devices import DeviceModule
from kinesync.messages import Message, Skeleton, SkeletonDetected, SkeletonLost

from .choosing import Chooser
from .clock import DeviceClock
from .frames import Frame, Person
from .misfit import misfit
from .placement import Placement, heading, standing_place
from .sparse import Completer

_LOST_AFTER = 0.5
_FURTHEST = 1e4
_LONGEST_LATENCY = 1.0


class TrackerSettings(Module.Settings):
    body: str | None = None
    """The name that its person gets. By default, the module's."""
    subject: str | None = None
    """The tracker's name or number for the person to follow. By default, whoever is nearest the origin."""
    hold: float = Field(2.0, ge=0)
    """Seconds that a lost person's place is kept for them, before someone else is followed."""
    origin: tuple[float, float] | tuple[float, float, float] | Literal["person"] = (0.0, 0.0, 0.0)
    """The stage's centre in the room: [x, z] or [x, y, z] in metres, or `person` for where they begin."""
    facing: float | Literal["person"] = 0.0
    """The stage's front in the room: degrees from +Z towards +X, or `person` for how they begin."""

    @field_validator("origin", mode="wrap")
    @classmethod
    def _is_place(cls, given: object, check: ValidatorFunctionWrapHandler) -> object:
        try:
            return check(given)
        except ValidationError:
            raise ValueError(
                f"'origin' cannot be {given!r:.60}. Write [x, z] or [x, y, z] in metres, with the brackets, "
                "or person for where they first stand"
            ) from None

    @field_validator("facing", mode="wrap")
    @classmethod
    def _is_heading(cls, given: object, check: ValidatorFunctionWrapHandler) -> object:
        try:
            return check(given)
        except ValidationError:
            raise ValueError(
                f"'facing' cannot be {given!r:.60}. Write degrees from +Z towards +X, such as 90, "
                "or person for how they first face"
            ) from None


class Tracker(DeviceModule[Frame]):
    """A subclass gives `make_device`."""

    class Settings(TrackerSettings):
        pass

    settings: TrackerSettings
    publishes: ClassVar[tuple[type[Message], ...]] = (Skeleton, SkeletonDetected, SkeletonLost)

    def setup(self) -> None:
        self.body = self.settings.body or self.name
        self._chooser = Chooser(self.settings.subject, self.settings.hold, self._distance)
        self._clock = DeviceClock()
        self._placement = Placement(*placed) if (placed := self.recall("placement")) else None
        self._followed: str | None = None
        self._rig: Rig | None = None
        self._seen = -math.inf
        self._misfit = ""
        self._completer = Completer()
        place = (0.0, 0.0) if self.settings.origin == "person" else self.settings.origin
        self._origin = (place[0], 0.0, place[1]) if len(place) == 2 else place

    def start(self) -> None:
        if self.recall("was started"):  # Readers may still believe in the person from before the crash.
            self.publish(SkeletonLost(body=self.body))
        self.remember("was started", True)
        super().start()

    def take(self, frame: Frame, arrived: float) -> None:
        people = _seen_people(frame)
        if (person := self._chooser.choose(people, arrived)) is None:
            return
        if (time := self._clock.place(frame.time, arrived)) is None:
            self.losses.skipped += 1
            return
        time -= frame.latency if 0 < frame.latency < _LONGEST_LATENCY else 0
        placement = self._placement or self._place_by(person)
        self._announce(person, time)
        self._seen = arrived
        person = replace(person, pose=placement.pose(person.pose))
        if not self._misfit:
            person = self._completer.complete(person, time)
        skeleton = to_skeleton(person.pose, self.body)
        if person.confidences is not None:
            skeleton.confidences[:] = (
                np.nan_to_num(person.confidences).clip(0, 1) * skeleton.confidences
            ).tolist()
        if frame.time is not None and math.isfinite(frame.time):
            skeleton.device_time = frame.time
        self.publish(skeleton, time=time)
        for extra in person.extras:
            extra.body = self.body
            placement.move(extra)
            self.publish(extra, time=time)

    @every(hz=10)
    def notice_loss(self) -> None:
        if self.now - self._seen > _LOST_AFTER:
            self._lose(self.now)

    def flaw(self) -> str:
        return self._chooser.complaint() or self._misfit

    def examine(self, readings: Sequence[Frame]) -> str:
        if not (people := [person for frame in readings for person in _seen_people(frame)]):
            return "The device works, but tracks nobody. Step into its view."
        self._chooser.choose(people, 0.0)
        return self._chooser.complaint() or misfit(people[-1].pose.positions, self._origin[1])

    def _announce(self, person: Person, time: float) -> None:
        rig = person.pose.articulation.rig if person.pose.articulation else None
        if person.id != self._followed:
            self._lose(time)
        if self._followed is None or (rig and rig is not self._rig):
            self.publish(detection(self.body, rig), time=time)
            self._followed, self._rig = person.id, rig
        if self._misfit or self._seen < time - _LOST_AFTER:
            self._misfit = misfit(person.pose.positions, self._origin[1])

    def _lose(self, time: float) -> None:
        if self._followed is not None:
            self._followed, self._completer = None, Completer()
            self.publish(SkeletonLost(body=self.body), time=time)

    def _place_by(self, person: Person) -> Placement:
        origin, facing, positions = self.settings.origin, self.settings.facing, person.pose.positions
        placed = (
            standing_place(positions).tolist() if origin == "person" else self._origin,
            (heading(positions) or 0.0) if facing == "person" else facing,
        )
        self.remember("placement", placed)
        self._placement = Placement(*placed)
        return self._placement

    def _distance(self, person: Person) -> float:
        x, _, z = standing_place(person.pose.positions)
        return math.hypot(x - self._origin[0], z - self._origin[2])


def _seen_people(frame: Frame) -> list[Person]:
    """With absurd joints made unseen, and without those of whom nothing is left."""
    people = []
    for person in frame.people:
        is_sound = (np.abs(person.pose.positions) < _FURTHEST).all(axis=1, keepdims=True)
        if is_sound.all():
            people.append(person)
        elif is_sound.any():
            people.append(replace(person, pose=Pose(np.where(is_sound, person.pose.positions, np.nan))))
    return people
