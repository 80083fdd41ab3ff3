"""`synthesis.body`: animates the agent."""

from copy import copy

from pydantic import Field

from kinesync import KinesyncError, on
from kinesync.animation import Animator
from kinesync.messages import Cue, Skeleton, SkeletonDetected
from kinesync.schema import Schema

from .performer import Performer
from .troupe import Troupe

_HALTING = 0.7
"""Seconds within which a frozen body has come to rest."""


class Place(Schema):
    position: tuple[float, float] = (0.0, 0.0)
    """Where the body stands, as [x, z] in metres."""
    facing: float = 0.0
    """Degrees that the body is turned to its left. At 0 it faces +Z, at 90 +X."""


class BodySynthesis(Troupe):
    """Plays the movements that decisions name, on a body with the module's name."""

    class Settings(Troupe.Settings, Place):
        rate: float = Field(60.0, ge=10, le=240)
        """Skeletons a second."""
        bodies: dict[str, Place] = Field(default_factory=dict)
        """Further bodies to animate, each with its `position` and `facing`."""

    settings: Settings
    publishes = (SkeletonDetected, Skeleton)

    def setup(self) -> None:
        if self.name in self.settings.bodies:
            raise KinesyncError(f"'{self.name}' is already the module's own body. Remove it from 'bodies'.")
        super().setup()
        places: dict[str, Place] = {self.name: self.settings, **self.settings.bodies}
        for body, place in places.items():
            animator = Animator(self._movements, position=place.position, facing=place.facing)
            self._performers[body] = Performer(animator, self._movements, self._warn_once)
        self._held = {
            body: Skeleton.FromString(bytes.fromhex(pose)) for body, pose in self.recall("frozen", {}).items()
        }
        """The poses in which a restart found frozen bodies."""
        for body in self._held:
            self._performers[body].frozen = True

    def start(self) -> None:
        super().start()
        for body in self._performers:
            self._announce(body)

    @on("decision", Cue)
    def freeze_or_go_on(self, cue: Cue) -> None:
        if not self._take_cue(cue):
            return
        self._held = {body: pose for body, pose in self._held.items() if self._performers[body].frozen}
        self._remember_frozen()
        self.at(self.now + _HALTING, self._remember_frozen)

    def _skeleton(self, body: str, dt: float) -> Skeleton:
        if body in self._held:
            return copy(self._held[body])
        return super()._skeleton(body, dt)

    def _remember_frozen(self) -> None:
        frozen = [body for body, performer in self._performers.items() if performer.frozen]
        self.remember("frozen", {body: self._skeleton(body, 0).SerializeToString().hex() for body in frozen})
