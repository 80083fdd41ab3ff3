"""`decision.reactive`."""

from dataclasses import dataclass, field
from pathlib import Path

from pydantic import Field

from kinesync import every, on
from kinesync.messages import Coupling, Cue, Decision, Gaze, LiveSettings, Skeleton, SkeletonLost, Targets
from kinesync.scenarios import PathOrBuiltIn, locate

from ..coupling import Reading
from ..directed import Directed
from ..engine import AliveEngine, coupling_of
from .answering import Answering, Liveliness
from .channels import RATE
from .latent import VARIETY
from .model import BUILT_IN, Model
from .sighting import Eyes, sight_skeleton, trusted_joints
from .targets import Aiming
from .window import Window

_SILENCE = 0.6
"""Seconds without a skeleton after which a body counts as gone."""
_SHORTEST_STEP = 0.75 / RATE
"""A faster tracker's frames in between are passed over."""


@dataclass
class _Body:
    latest: Skeleton
    heard: float
    liveliness: Liveliness = field(default_factory=Liveliness)

    def reading(self) -> Reading:
        return self.liveliness.read(self.latest.envelope.time, trusted_joints(self.latest))

    def sent(self, message: Skeleton | SkeletonLost) -> bool:
        return message.body == self.latest.body and message.envelope.source == self.latest.envelope.source


@dataclass
class _Partner(_Body):
    window: Window = field(default_factory=Window)
    eyes: Eyes = field(default_factory=Eyes)
    answered: float = 0.0
    """The time of the last skeleton that was taken."""


class ReactiveDecision(Directed):
    """Answers a partner's motion, frame by frame, as a learned model does."""

    class Settings(Directed.Settings):
        model: PathOrBuiltIn = "built-in"
        """A model from `kinesync reactive train`. The built-in one has seen one couple dance salsa."""
        alive: bool = False
        """Whether the alive engine varies and renews the model's manner. Otherwise only cues do."""
        variety: float = Field(VARIETY, ge=0, le=2)
        """How far the latent wanders. At 0 the agent gives the likeliest answer."""
        weight: float = Field(1.0, ge=0, le=1)
        """How much of the body's own movement the answer replaces."""
        rules: Path | None = None
        """An XML file of rules, which may tune `variety`, `variation` and `innovation`."""

    settings: Settings
    publishes = (Targets, Decision, Coupling, Cue, LiveSettings)
    needs = ("partner", "own")
    adjustable = ("alive", "variety", "weight", "model", "rules")
    watched = ("rules",)

    def setup(self) -> None:
        self._behaviour = Answering(self.rng, self.settings.variety)
        self._engine = AliveEngine(self._behaviour, self.rng, self.settings.rules, self.settings.signals)
        self.adjust("model")
        self.adjust("alive")
        self._own: _Body | None = None
        self._partner: _Partner | None = None
        self._decided = Decision()

    def start(self) -> None:
        self.offer_settings()

    def adjust(self, name: str) -> None:
        if name == "model":
            self._model = Model(locate(self.settings.model, BUILT_IN))
            self._aiming = Aiming(self._model.channels)
        elif name == "rules":
            self._engine.use_rules(self.settings.rules)
        elif name == "alive":
            self._behaviour.alive = self.settings.alive
        elif name == "variety":
            self._behaviour.parameters["variety"].value = self.settings.variety

    @on("own", Skeleton)
    def watch_self(self, skeleton: Skeleton) -> None:
        if self._own is None:
            self._own = _Body(skeleton, self.now)
            self.decide()  # Cues that outlasted a restart hold from the first frame.
        elif skeleton.body == self._own.latest.body:
            self._own.latest, self._own.heard = skeleton, self.now

    @on("partner", Skeleton)
    def answer(self, skeleton: Skeleton) -> None:
        if self._own is None or skeleton.body == self._own.latest.body:
            return
        now, time, partner = self.now, skeleton.envelope.time, self._partner
        # Of several people, the one who came first. One whose clock has gone back begins afresh.
        is_theirs = partner is not None and partner.sent(skeleton)
        if partner is None or now - partner.heard > _SILENCE or (is_theirs and time < partner.answered - 1):
            partner = self._partner = _Partner(skeleton, now, answered=time)
        elif not is_theirs or time - partner.answered < _SHORTEST_STEP:
            return
        dt = min(time - partner.answered, _SILENCE)
        partner.latest, partner.heard, partner.answered = skeleton, now, time
        window = partner.window.push(time, sight_skeleton(skeleton, partner.eyes.at(time)))
        if not self._engine.frozen:
            answer = self._model.answer(window, self._behaviour.latent.step(dt))
            self.publish(self._aiming.targets(self._own.latest.body, answer.tolist(), self.settings.weight))

    @on("partner", Gaze)
    def watch_eyes(self, gaze: Gaze) -> None:
        if self._partner and gaze.body == self._partner.latest.body:
            self._partner.eyes.see(gaze)

    @on("partner", SkeletonLost)
    def lose_partner(self, lost: SkeletonLost) -> None:
        if self._partner and self._partner.sent(lost):
            self._partner = None

    @every(hz=5)
    def decide(self) -> None:
        if self._own is None:
            return
        now, body, engine = self.now, self._own.latest.body, self._engine
        if self._partner and now - self._partner.heard > _SILENCE:
            self._partner = None
        own = self._own.reading() if now - self._own.heard < _SILENCE else {}
        is_running = self.step(body, engine, now, own, self._partner.reading() if self._partner else {})

        self.publish(coupling_of(engine, body, self._partner.latest.body if self._partner else ""))
        if is_running and self._behaviour.reason != self._decided.reason:
            self._decided = Decision(body=body, role="reactive", reason=self._behaviour.reason)
            self.publish(self._decided)
