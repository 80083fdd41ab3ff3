"""`decision.guide`."""

from pathlib import Path

from pydantic import Field

from kinesync import Module, every, on
from kinesync.adjustable import Adjustable
from kinesync.animation import load_repertoire, social_movements
from kinesync.messages import (
    Answer,
    Attitude,
    Challenge,
    Clause,
    Cue,
    Decision,
    Engagement,
    Errand,
    Face,
    Gaze,
    GestureRecognition,
    HeadGesture,
    LiveSettings,
    Presence,
    Question,
    RaisedHand,
    Readiness,
    Reminder,
    Repetition,
    Say,
    Score,
    Skeleton,
    Targets,
    Turn,
    Utterance,
    Whereabouts,
)
from kinesync.scenarios import PathOrBuiltIn
from kinesync.schema import fold
from kinesync.world import load_scene
from kinesync.world.geometry import sights

from ..body_language.layers import RATE
from ..script import Run, load_script
from .agent import Agent
from .attention import Attention
from .company import Company
from .minding import Minding
from .performance import Performance
from .steps import Steps, advance, until

_LONGEST_STEP = 0.25
_ARRIVING, _PREPARING = 3.0, 120.0
"""Seconds at most that the script waits for the world to have its agents, and for their voices."""
_NOTICING_A_HAND = 1.5
"""Seconds."""


class GuideDecision(Adjustable):
    """Performs a script with its agents, looks at each of a group in turn, and calls on those who drift."""

    class Settings(Module.Settings):
        scene: Path
        """The world's scene file."""
        script: Path
        """The script. Its first agent is the guide."""
        movements: PathOrBuiltIn = "built-in"
        """A folder of movement files."""
        pack: PathOrBuiltIn = "built-in"
        """A gesture pack. The movements that it was taught replace the folder's exercises."""
        dominance: float = Field(0.0, ge=-1, le=1)
        """From -1 (submissive) to 1. A dominant guide lifts its chin, gestures widely and calls sooner."""
        friendliness: float = Field(0.0, ge=-1, le=1)
        """From -1 (hostile) to 1. A friendly guide smiles, calls later and stays mild for longer."""
        patience: float = Field(6.0, ge=1, le=600)
        """Seconds for which a visitor may drift before being called, on average and at a neutral attitude."""
        calls: int = Field(3, ge=0, le=100)
        """How often the guide calls a visitor before it gives up on them. At 0 it calls nobody."""

    settings: Settings
    publishes = (
        *(Say, Errand, Decision, Targets, Gaze, Face, Attitude),
        *(Question, Challenge, Score, Reminder, Cue, LiveSettings),
    )
    needs = ("world", "own")
    adjustable = ("dominance", "friendliness", "patience", "calls")

    def setup(self) -> None:
        settings = self.settings
        scene = load_scene(settings.scene)
        repertoire = load_repertoire(settings.movements, settings.pack)
        movements = social_movements() | repertoire
        exercises = [name for name, movement in repertoire.items() if movement.kind == "exercise"]
        self._script = load_script(settings.script, scene, list(movements), exercises)
        company = self._company = Company(self._script.agents)
        self._agents = {body: Agent(body, self, company, sights(scene), movements) for body in company.agents}
        self._guide = self._agents[self._script.agents[0]]
        self._attention = Attention(*self.rng.spawn(1), patience=settings.patience, most_calls=settings.calls)
        self._minding = Minding(self._guide, company, self._attention, self)
        seats = {seat.name for seat in scene.seats}
        self._performance = Performance(self._agents, company, self._minding, seats, self, self._keep_place)
        self._preparing: set[str] = set()
        """The modules that are still loading a voice."""
        self._owes_a_welcome = False

    def start(self) -> None:
        self._began = self._last_tick = self.now
        self._is_frozen = self.recall("frozen", False)
        kept = self.recall("progress", {})
        self._has_people = kept.get("has_people", False)
        self._attention.calls |= kept.get("calls", {})
        self._attention.ignored.update(kept.get("ignored", ()))
        self._begin(kept.get("place"), kept.get("manners", {}), self._get_ready(is_restart=bool(kept)))
        self.offer_settings()

    def adjust(self, name: str) -> None:
        settings = self.settings
        self._attention.patience, self._attention.most_calls = settings.patience, settings.calls
        if name in ("dominance", "friendliness"):
            for agent in self._agents.values():
                agent.bear(**{name: getattr(settings, name)})
            self._keep_place()

    @on("world", Presence)
    def admit(self, presence: Presence) -> None:
        company = self._company
        company.admit(presence)
        if presence.status == Presence.STATUS_GONE:
            self._attention.forget(presence.body)
            self._performance.game.referee.forget(presence.body)
        if presence.kind == Presence.KIND_PERSON:
            had_people, self._has_people = self._has_people, company.has(Presence.KIND_PERSON)
            if self._has_people and not had_people and company.has(Presence.KIND_SIMULATED):
                self._owes_a_welcome = True

    @on("world", Whereabouts)
    def locate(self, whereabouts: Whereabouts) -> None:
        if member := self._company.get(whereabouts.body):
            member.whereabouts = whereabouts

    @on("own", Skeleton)
    def watch(self, skeleton: Skeleton) -> None:
        if member := self._company.get(skeleton.body):
            member.skeleton = skeleton

    @on("own", Turn, Clause)
    def hear_self(self, message: Turn | Clause) -> None:
        if agent := self._agents.get(message.body):
            agent.hear(message)

    @on("own", Readiness)
    def wait_for_voice(self, readiness: Readiness) -> None:
        if readiness.preparing:
            self._preparing.add(readiness.envelope.source)
        else:
            self._preparing.discard(readiness.envelope.source)

    @on("visitors", Engagement, Turn, RaisedHand)
    def mind(self, message: Engagement | Turn | RaisedHand) -> None:
        if not (visitor := self._company.visitors.get(message.body)):
            return
        if isinstance(message, Engagement):
            visitor.engagement = message
        elif isinstance(message, Turn):
            visitor.turn = message
        elif visitor.show_hand(message.raised, self.now):
            self._guide.glance(visitor.body, _NOTICING_A_HAND)

    @on("visitors", Answer, Utterance, HeadGesture)
    def hear(self, message: Answer | Utterance | HeadGesture) -> None:
        self._performance.questions.hear(message)
        if isinstance(message, Utterance) and (visitor := self._company.visitors.get(message.body)):
            visitor.utterances += 1

    @on("visitors", GestureRecognition, Repetition)
    def judge(self, message: GestureRecognition | Repetition) -> None:
        self._performance.game.referee.see(message, self.now)

    @on("controls", Cue)
    def freeze_or_go_on(self, cue: Cue) -> None:
        """The agents share one script, so a cue for any of them is for all."""
        is_meant = fold(cue.body) in ("", *map(fold, self._agents))
        if not is_meant or cue.kind not in (Cue.KIND_START, Cue.KIND_FREEZE):
            return
        self._is_frozen = cue.kind == Cue.KIND_FREEZE
        self.remember("frozen", self._is_frozen)
        for agent in self._agents.values():
            self.publish(Cue(body=agent.body, kind=cue.kind))
            if self._is_frozen:
                agent.legs.halt()

    @every(hz=RATE)
    def tick(self) -> None:
        dt, self._last_tick = min(self.now - self._last_tick, _LONGEST_STEP), self.now
        self._company.forget_what_is_stale(self.now, self.hears)
        if self._is_frozen:
            return
        if self._owes_a_welcome and not any(agent.voice.line for agent in self._agents.values()):
            self._owes_a_welcome = False
            self._attention.keep_the_peace()
            self._begin(None, {}, self._performance.start_over())
        self._minding.watch(dt)
        advance(self._show, dt)
        for agent in self._agents.values():
            agent.step(dt, self._attention.ignored)

    @every(hz=1)
    def report(self) -> None:
        missing = [body for body, member in self._company.agents.items() if member.whereabouts is None]
        if missing and self.now - self._began > _ARRIVING:
            self.problem = (
                f"The world has no agent '{missing[0]}'. If it is running, add that to its 'agents'."
            )
        else:
            self.problem = self._run.problem

    def _begin(self, place: object, manners: dict[str, list[float]], prelude: Steps) -> None:
        for body, agent in self._agents.items():
            agent.bear(*manners.get(body, (self.settings.dominance, self.settings.friendliness)))
        self._run = Run(self._script, self.rng, place)
        self._show = self._performance.perform(self._run, prelude)
        advance(self._show, None)

    def _get_ready(self, *, is_restart: bool) -> Steps:
        if is_restart:
            yield from self._performance.call_off()
        yield from until(lambda: all(each.whereabouts for each in self._company.agents.values()), _ARRIVING)
        self._performance.note_homes()
        yield from self._guide.walk_back()
        yield from until(lambda: not any(map(self.hears, self._preparing)), _PREPARING)

    def _keep_place(self) -> None:
        manners = {body: agent.bearing.manner for body, agent in self._agents.items()}
        progress = {
            "place": self._run.place(),
            "manners": {body: [each.dominance, each.friendliness] for body, each in manners.items()},
            "has_people": self._has_people,
            "calls": dict(self._attention.calls),
            "ignored": sorted(self._attention.ignored),
        }
        self.remember("progress", progress)
