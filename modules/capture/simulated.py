"""`capture.simulated`: a person to exercise with when nobody is there."""

from typing import TypeVar

from pydantic import Field

from kinesync import Module, every, on
from kinesync.adjustable import Adjustable
from kinesync.animation import IDLE, Animator, load_repertoire
from kinesync.body import joint_positions, to_skeleton
from kinesync.body.skeletons import detection
from kinesync.messages import GestureRecognition, Skeleton, SkeletonDetected
from kinesync.scenarios import PathOrBuiltIn

from .simulated_mirroring import MirroringPerson
from .simulated_person import SimulatedPerson, Temperament

_Person = TypeVar("_Person", bound=SimulatedPerson | MirroringPerson)


class SimulatedCapture(Adjustable):
    """A person played from movement files, who follows what they see late and imprecisely."""

    class Settings(Module.Settings):
        movements: PathOrBuiltIn = "built-in"
        """A folder of movement files: what the person can do."""
        pack: PathOrBuiltIn = "built-in"
        """A gesture pack. The movements that it was taught replace the folder's exercises."""
        position: tuple[float, float] = (0.0, 0.0)
        """Where the person stands, as [x, z] in metres."""
        facing: float = 0.0
        """Degrees that the person is turned to their left. At 0 they face +Z, at 90 +X."""
        delay: float = Field(0.6, ge=0, le=10)
        """Seconds from seeing something to acting on it."""
        imprecision: float = Field(0.06, ge=0, le=0.5)
        """The usual error of tempo and size, as a fraction."""
        initiative: float = Field(1.5, ge=0, le=30)
        """Changes of their own per minute. At 0 the person only follows."""
        noise: float = Field(0.003, ge=0, le=0.1)
        """The sensor's jitter, in metres."""

    settings: Settings
    publishes = (SkeletonDetected, Skeleton)
    adjustable = ("pack",)

    def setup(self) -> None:
        settings = self.settings
        movements = load_repertoire(settings.movements, settings.pack)
        self._animator = Animator(movements, position=settings.position, facing=settings.facing)
        self._temperament = Temperament(settings.delay, settings.imprecision, settings.initiative)
        self._movements = movements
        self._person: SimulatedPerson | MirroringPerson = self._make(SimulatedPerson)

    def adjust(self, name: str) -> None:
        self._movements = load_repertoire(self.settings.movements, self.settings.pack)
        self._animator.learn(self._movements)
        self._animator.play(IDLE)
        self._person = self._make(type(self._person))

    def _make(self, kind: type[_Person]) -> _Person:
        return kind(self._animator, self._movements, self._temperament, self.rng)

    def start(self) -> None:
        self._last_tick = self.now
        self.publish(detection(self.name))

    @on("watch", GestureRecognition)
    def watch(self, recognition: GestureRecognition) -> None:
        if recognition.body != self.name and isinstance(self._person, SimulatedPerson):
            self._person.see(recognition, age=self._last_tick - recognition.envelope.time)

    @on("mirror", Skeleton)
    def mirror(self, skeleton: Skeleton) -> None:
        if not isinstance(self._person, MirroringPerson):
            self._person = self._make(MirroringPerson)
        self._person.see(joint_positions(skeleton), age=self._last_tick - skeleton.envelope.time)

    @every(hz=30)
    def tick(self) -> None:
        now = self.now
        dt, self._last_tick = now - self._last_tick, now
        positions = self._person.step(dt).positions
        self.publish(to_skeleton(self.rng.normal(positions, self.settings.noise), self.name), time=now)
