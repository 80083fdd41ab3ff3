"""`decision.imitation`."""

import math
from dataclasses import dataclass, field

from kinesync import every, on
from kinesync.animation.posing import keys_for
from kinesync.animation.shape import HIPS, LEFT_HAND, TRUNK
from kinesync.body import joint_positions
from kinesync.body.joints import opposite
from kinesync.messages import (
    Coupling,
    Cue,
    Decision,
    KeyRotation,
    Layer,
    LiveSettings,
    Rotation,
    Skeleton,
    SkeletonLost,
    Synchrony,
    Targets,
)
from kinesync.scenarios import locate
from kinesync.synchrony import LIMBS, LiveSynchrony

from ..directed import Directed
from ..engine import AliveEngine, body_of, coupling_of
from .game import Game
from .settings import PARTS, ImitationSettings
from .sight import Pace, Sight

_BUILT_IN_RULES = "imitation/rules.xml"
_MOVING_RATE, _DECIDING_RATE = 60, 5
_LARGEST_LAG = 0.75
"""Seconds, beyond a delay that is meant."""
_WINDOW = 2.5
"""Seconds of movement that synchrony is measured on. It also sets how soon a new leader is noticed."""


@dataclass
class _Agent:
    pace: Pace
    game: Game
    engine: AliveEngine
    partner: str = ""
    synchrony: LiveSynchrony = field(default_factory=LiveSynchrony)
    decided: tuple[str, str] = ("", "")
    moved: float = -math.inf


class ImitationDecision(Directed):
    """Plays the imitation game: follows free movement, proposes, and takes turns to lead."""

    class Settings(ImitationSettings):
        pass

    settings: Settings
    publishes = (Targets, Decision, Coupling, Cue, LiveSettings)
    needs = ("partner", "own")
    adjustable = ("side", "lead", "delay", "anticipate", "proposal_size", "proposal_rate", "limbs", "rules")
    watched = ("rules",)

    def setup(self) -> None:
        self._new_agent()  # Bad rules should stop the run before it starts.
        self._agents: dict[str, _Agent] = {}
        self._partners: dict[str, Sight] = {}

    def start(self) -> None:
        self.offer_settings()

    def adjust(self, name: str) -> None:
        if name == "rules":
            for agent in self._agents.values() or [self._new_agent()]:
                agent.engine.use_rules(locate(self.settings.rules, _BUILT_IN_RULES))
        for agent in self._agents.values():
            agent.game.keep_to(self.settings, name)
            if name in ("side", "limbs", "delay"):
                agent.synchrony = self._new_synchrony()

    @on("own", Skeleton)
    def watch_self(self, skeleton: Skeleton) -> None:
        if skeleton.body not in self._agents:
            self._agents[skeleton.body] = self._new_agent()
        agent, positions = self._agents[skeleton.body], joint_positions(skeleton)
        agent.pace.see(skeleton.envelope.time, positions)
        agent.synchrony.see_b(skeleton.envelope.time, positions)

    @on("partner", Skeleton)
    def watch_partner(self, skeleton: Skeleton) -> None:
        name, envelope, positions = skeleton.body, skeleton.envelope, joint_positions(skeleton)
        if name not in self._partners or self._partners[name].source != envelope.source:
            self._partners[name] = Sight(envelope.source)
        self._partners[name].see(envelope.time, positions, self.now)
        for body, agent in self._agents.items():
            if agent.partner == name:
                agent.synchrony.see_a(envelope.time, positions)
                self._move(body, agent)  # At once, as a frame that says "stop" cannot wait for a tick.

    @on("partner", SkeletonLost)
    def lose_partner(self, lost: SkeletonLost) -> None:
        if lost.body in self._partners and self._partners[lost.body].source == lost.envelope.source:
            del self._partners[lost.body]

    @every(hz=_MOVING_RATE)
    def move_between_frames(self) -> None:
        for body, agent in self._agents.items():
            partner = self._partners.get(agent.partner)
            if (
                partner
                and partner.interval > 1.2 / _MOVING_RATE
                and self.now - agent.moved > 0.5 / _MOVING_RATE
            ):
                self._move(body, agent)

    @every(hz=_DECIDING_RATE)
    def decide(self) -> None:
        now = self.now
        self._partners = {name: sight for name, sight in self._partners.items() if sight.is_present(now)}
        for body, agent in self._agents.items():
            # Of several people, the one who has been there longest.
            name = next((name for name in self._partners if name != body), "")
            if name != agent.partner:
                agent.partner, agent.synchrony = name, self._new_synchrony()
            agent.game.synchrony = agent.synchrony.measure() if name else None
            theirs = {"speed": self._partners[name].pace.speed} if name else {}
            is_running = self.step(body, agent.engine, now, {"speed": agent.pace.speed}, theirs)
            self._publish_coupling(body, agent)
            if is_running:
                self._publish_decision(body, agent)

    def _move(self, body: str, agent: _Agent) -> None:
        now = self.now
        dt, agent.moved = min(now - agent.moved, 0.1), now
        if agent.engine.frozen or not (partner := self._partners.get(agent.partner)):
            return
        positions, rotations = keys_for(agent.game.mover.step(now, dt, partner))
        targets = Targets(body=body, layer=Layer.LAYER_IK, weight=1, body_frame=True, joints=positions)
        targets.positions.extend(value for point in positions.values() for value in point)
        for bone, (x, y, z, w) in rotations.items():
            targets.rotations.append(KeyRotation(bone=bone, rotation=Rotation(x=x, y=y, z=z, w=w)))
        self.publish(targets, time=now, cause=partner.time)

    def _new_agent(self) -> _Agent:
        game = Game(self.settings, self.rng)
        rules = locate(self.settings.rules, _BUILT_IN_RULES)
        return _Agent(Pace(), game, AliveEngine(game, self.rng, rules, self.settings.signals))

    def _new_synchrony(self) -> LiveSynchrony:
        side = self.settings.side
        own = [LIMBS[part - LEFT_HAND] for part in PARTS[self.settings.limbs] if part not in (HIPS, TRUNK)]
        theirs = map(opposite, own) if side == "mirror" else own
        return LiveSynchrony(side, theirs, _WINDOW, _LARGEST_LAG + self.settings.delay)

    def _publish_coupling(self, body: str, agent: _Agent) -> None:
        coupling = coupling_of(agent.engine, body, agent.partner)
        coupling.leader = body_of(agent.game.leader, body, agent.partner)
        if measured := agent.game.synchrony:
            fields = Synchrony.DESCRIPTOR.fields_by_name
            coupling.synchrony.CopyFrom(Synchrony(**{name: getattr(measured, name) for name in fields}))
        self.publish(coupling, cause=self._partners[agent.partner].time if agent.partner else None)

    def _publish_decision(self, body: str, agent: _Agent) -> None:
        decided = agent.game.role, agent.game.reason if agent.partner else "waits for a partner"
        if decided != agent.decided:
            role, reason = agent.decided = decided
            self.publish(Decision(body=body, gesture="idle", speed=1, amplitude=1, role=role, reason=reason))
