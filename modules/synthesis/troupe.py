"""What the modules that animate bodies have in common."""

from kinesync import Module, every, on
from kinesync.adjustable import Adjustable
from kinesync.animation import Movement, load_repertoire, social_movements
from kinesync.animation.details import rig_with
from kinesync.body import to_skeleton
from kinesync.body.rig import STANDARD_RIG
from kinesync.body.skeletons import detection
from kinesync.messages import Cue, Decision, GestureControl, Skeleton, Targets
from kinesync.scenarios import PathOrBuiltIn
from kinesync.schema import fold

from .performer import Performer

_MOST_WARNINGS = 100


class Troupe(Adjustable):
    """Hands each body's messages to its performer, and publishes the skeletons. A subclass sets `rate`."""

    class Settings(Module.Settings):
        movements: PathOrBuiltIn = "built-in"
        """A folder of movement files."""
        pack: PathOrBuiltIn = "built-in"
        """A gesture pack. The movements that it was taught replace the folder's exercises."""

    settings: Settings
    adjustable = ("pack",)

    def setup(self) -> None:
        self._movements = self._load_movements()
        self._performers: dict[str, Performer] = {}
        self._warnings: set[str] = set()

    def start(self) -> None:
        self._last_tick = self.now
        self._bone_counts: dict[str, int] = {}

    def adjust(self, name: str) -> None:
        self._movements = self._load_movements()
        for performer in self._performers.values():
            performer.learn(self._movements, self._last_tick)

    @on("decision", Decision)
    def decide(self, decision: Decision) -> None:
        if performer := self._performers.get(decision.body or self.name):
            performer.decide(decision, self._last_tick)
        else:
            self._put_by(decision)

    @on("decision", Targets)
    def steer(self, targets: Targets) -> None:
        if performer := self._performers.get(targets.body or self.name):
            performer.steer(targets)

    @on("decision", GestureControl)
    def control(self, control: GestureControl) -> None:
        if performer := self._performers.get(control.body or self.name):
            performer.control(control.action, self._last_tick)

    @every(hz="rate")
    def tick(self) -> None:
        now = self.now
        dt, self._last_tick = now - self._last_tick, now
        for body, performer in self._performers.items():
            performer.heed(self.hears, now)
            self._show(self._skeleton(body, dt), now)

    def _skeleton(self, body: str, dt: float) -> Skeleton:
        return to_skeleton(self._performers[body].step(dt), body)

    def _take_cue(self, cue: Cue) -> bool:
        """False if it neither freezes nor releases."""
        if cue.kind not in (Cue.KIND_START, Cue.KIND_FREEZE):
            return False
        for body, performer in self._performers.items():
            if fold(cue.body) in ("", fold(body)):
                performer.frozen = cue.kind == Cue.KIND_FREEZE
        return True

    def _put_by(self, decision: Decision) -> None:
        """Called with a decision for a body that is not here."""

    def _load_movements(self) -> dict[str, Movement]:
        return social_movements() | load_repertoire(self.settings.movements, self.settings.pack)

    def _show(self, skeleton: Skeleton, now: float) -> None:
        body = skeleton.body
        self.publish(skeleton, time=now, cause=self._performers[body].cause)
        if len(skeleton.bones) != self._bone_counts[body]:
            self._announce(body, tuple(skeleton.bones[len(STANDARD_RIG.names) :]))

    def _announce(self, body: str, further_bones: tuple[str, ...] = ()) -> None:
        rig = rig_with(further_bones)
        self._bone_counts[body] = len(rig.names)
        self.publish(detection(body, rig))

    def _warn_once(self, warning: str) -> None:
        if warning not in self._warnings and len(self._warnings) < _MOST_WARNINGS:
            self._warnings.add(warning)
            self.log.warning("%s", warning)
