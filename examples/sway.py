"""A scenario of one's own on the alive engine. Try it with `kinesync run examples/sway.yaml`."""

import math
from pathlib import Path

from numpy.random import Generator

from kinesync import Module, every, on
from kinesync.messages import Coupling, Decision, Features
from kinesync_modules.decision import AliveEngine, Aspect, Behaviour, Parameter, Reading, Situation

_FEATURE = "head_amplitude"


class Sway(Behaviour):
    """Moves as much as its partner does, whatever the partner is doing."""

    aspects = (Aspect("size", weight=1),)

    def __init__(self, rng: Generator) -> None:
        self.rng = rng
        self.gesture = "side_bend"
        self.amplitude = Parameter(0.7, lowest=0.3, highest=1.3)
        self.parameters = {"amplitude": self.amplitude}

    def co_regulation(self, situation: Situation) -> None:
        if situation.partner and situation.own:
            gap = float(situation.partner["size"]) - float(situation.own["size"])
            self.amplitude.value += gap * situation.dt

    def variability(self, situation: Situation) -> None:
        if situation.initiator == "partner":
            self.co_regulation(situation)
        elif situation.entered:
            self.amplitude.value *= self.rng.uniform(0.7, 1.3)

    def innovation(self, situation: Situation) -> None:
        if situation.entered:
            self.gesture = "squat" if self.gesture == "side_bend" else "side_bend"


class SwayDecision(Module):
    """Feeds the engine with features, and publishes what the behaviour wants."""

    class Settings(Module.Settings):
        rules: Path | None = None
        """An XML file of rules."""

    settings: Settings
    publishes = (Decision, Coupling)
    needs = ("partner", "own")

    def setup(self) -> None:
        self.sway = Sway(self.rng)
        self.engine = AliveEngine(self.sway, self.rng, self.settings.rules)
        self.own: Reading = {}
        self.partner: Reading = {}

    @on("own", Features)
    def watch_self(self, features: Features) -> None:
        self.own = _reading(features)

    @on("partner", Features)
    def watch_partner(self, features: Features) -> None:
        self.partner = _reading(features)

    @every(hz=5)
    def decide(self) -> None:
        engine, sway = self.engine, self.sway
        engine.step(self.now, self.own, self.partner)
        initiator = "" if engine.initiator == "none" else engine.initiator
        self.publish(Coupling(body="agent", coupling=engine.coupling, mode=engine.mode, initiator=initiator))
        self.publish(Decision(body="agent", gesture=sway.gesture, amplitude=sway.amplitude.value))


def _reading(features: Features) -> Reading:
    size = dict(zip(features.names, features.values, strict=True))[_FEATURE]
    return {} if math.isnan(size) else {"size": size}
