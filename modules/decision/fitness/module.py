"""`decision.fitness`."""

import math
from dataclasses import dataclass, field
from operator import attrgetter

from kinesync import KinesyncError, every, on
from kinesync.animation import MOVEMENTS, load_repertoire
from kinesync.messages import Coupling, Cue, Decision, GestureRecognition, LiveSettings, Teaching
from kinesync.scenarios import locate

from ..directed import Directed
from ..engine import AliveEngine, coupling_of
from .settings import FitnessSettings
from .sighting import Sighting
from .stepping import Stepping
from .workout import SIGNALS, Workout

_BUILT_IN_RULES = "fitness/rules.xml"
_RATE = 10
_REFRESH = 0.5
"""Seconds between decisions that differ only in speed, amplitude or beat."""
_MANNER = attrgetter("speed", "amplitude", "beat")
_LESSON = (Teaching.STEP_COUNTDOWN, Teaching.STEP_RECORDING, Teaching.STEP_LEARNING, Teaching.STEP_PREVIEW)


@dataclass
class _Agent:
    sighting: Sighting
    workout: Workout
    engine: AliveEngine
    stepping: Stepping = field(default_factory=Stepping)
    decided: Decision = field(default_factory=Decision)


class FitnessDecision(Directed):
    """Works out with a partner, as a coach, a student or a companion."""

    class Settings(FitnessSettings):
        pass

    settings: FitnessSettings
    publishes = (Decision, Coupling, Cue, LiveSettings)
    needs = ("partner", "own")
    adjustable = (
        *("role", "max_speed", "max_amplitude", "pushing", "refusing"),
        *("bowing_out", "workout_length", "repeat", "pack", "rules"),
    )
    watched = ("rules",)

    def setup(self) -> None:
        self._begin_afresh()
        self._is_being_taught = False
        self._prompted = self._due = -math.inf

    def start(self) -> None:
        self.offer_settings()

    def adjust(self, name: str) -> None:
        if name in ("role", "pack"):
            self._begin_afresh()
        elif name == "rules":
            for agent in self._agents.values() or [self._new_agent()]:
                agent.engine.use_rules(locate(self.settings.rules, _BUILT_IN_RULES))
        for agent in self._agents.values():
            agent.workout.keep_to(self.settings)

    def _begin_afresh(self) -> None:
        movements = load_repertoire(self.settings.movements, self.settings.pack)
        durations = {name: m.duration for name, m in movements.items() if m.kind == "exercise"}
        if missing := [f"{name}.yaml" for name in SIGNALS if name not in movements]:
            cause = f"a workout needs {missing[0]}. Copy it from: kinesync init fitness DIR"
            raise KinesyncError(cause, locate(self.settings.movements, MOVEMENTS))
        if not durations:
            raise KinesyncError(
                f"a workout needs an exercise, and {', '.join(SIGNALS)} are signals. "
                "Teach the pack another gesture, or copy one from: kinesync init fitness DIR"
            )
        self._movements, self._durations = movements, durations
        self._new_agent()  # Bad rules should stop the run before it starts.
        self._agents: dict[str, _Agent] = {}
        self._partners: dict[str, Sighting] = {}

    @on("own", GestureRecognition)
    def watch_self(self, recognition: GestureRecognition) -> None:
        if recognition.body not in self._agents:
            self._agents[recognition.body] = self._new_agent()
        self._agents[recognition.body].sighting.update(recognition, self.now)

    @on("partner", GestureRecognition)
    def watch_partner(self, recognition: GestureRecognition) -> None:
        if recognition.body not in self._partners:
            self._partners[recognition.body] = Sighting(self._durations)
        now = self.now
        self._partners[recognition.body].update(recognition, now)
        # Deciding as news arrives, rather than at the next tick, spares the partner that wait.
        self._prompted = now
        if now >= self._due:
            self._due = max(self._due, now - 0.5 / _RATE) + 1 / _RATE
            self._decide()

    @on("controls", Teaching)
    def watch_lesson(self, teaching: Teaching) -> None:
        self._is_being_taught = teaching.step in _LESSON

    @every(hz=_RATE)
    def decide_unprompted(self) -> None:
        if self.now - self._prompted > 0.9 / _RATE:
            self._decide()

    def _decide(self) -> None:
        now = self.now
        self._partners = {body: seen for body, seen in self._partners.items() if seen.is_present(now)}
        for body, agent in self._agents.items():
            # Of several people, the one who has been there longest.
            partner = next((seen for name, seen in self._partners.items() if name != body), None)
            partner = None if self._is_being_taught else partner
            own, theirs = agent.sighting.reading(now), partner.reading(now) if partner else {}
            is_running = self.step(body, agent.engine, now, own, theirs)
            self._publish_coupling(body, agent.engine, partner)
            if is_running:
                self._publish_decision(body, agent, partner)

    def _new_agent(self) -> _Agent:
        workout = Workout(self.settings, self._movements, self.rng)
        rules = locate(self.settings.rules, _BUILT_IN_RULES)
        engine = AliveEngine(workout, self.rng, rules, self.settings.signals)
        return _Agent(Sighting(self._durations), workout, engine)

    def _publish_coupling(self, body: str, engine: AliveEngine, partner: Sighting | None) -> None:
        coupling = coupling_of(engine, body, partner.latest.body if partner else "")
        self.publish(coupling, cause=partner.latest.envelope.cause if partner else None)

    def _publish_decision(self, body: str, agent: _Agent, partner: Sighting | None) -> None:
        workout, last = agent.workout, agent.decided
        decision = Decision(
            body=body,
            gesture=workout.gesture,
            speed=workout.parameters["speed"].value,
            amplitude=workout.parameters["amplitude"].value,
            beat=agent.stepping.beat(self.now, workout, agent.sighting, partner),
            role=self.settings.role,
            reason="watches the lesson" if self._is_being_taught else workout.reason,
        )
        is_news = (decision.gesture, decision.reason) != (last.gesture, last.reason)
        has_drifted = _MANNER(decision) != _MANNER(last)
        if is_news or (has_drifted and self.now - last.envelope.time >= _REFRESH - 0.05):
            self.publish(decision, cause=partner.latest.envelope.cause if partner else None)
            agent.decided = decision
