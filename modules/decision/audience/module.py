"""`decision.audience`."""

import json

from kinesync import KinesyncError, every, on
from kinesync.adjustable import Adjustable
from kinesync.latest import Latest
from kinesync.messages import (
    Decision,
    Face,
    Gaze,
    Input,
    Lecture,
    Listener,
    LiveSettings,
    Occupancy,
    Presence,
    Scene,
    Skeleton,
    Slide,
    Targets,
)

from ..gaze import Eyeline
from .audience import Audience
from .casting import cast
from .markers import Speaker
from .settings import AudienceSettings
from .sitter import Sitter
from .talk import Roll, Talk
from .view import Ray

_BEAT = 0.151
"""Most seconds between the targets for a head at rest. They lapse after 0.25."""
_SILENCE, _BLINK = 1.0, 0.5
"""Seconds for which a skeleton holds, and a ray."""
_GRACE = 3.0
"""Seconds that the world has, after a start, to say who is there."""
_LONGEST_STEP = 0.25


class AudienceDecision(Adjustable):
    """Gives a world's listeners their traits, looks and postures, and keeps the figures of a talk."""

    Settings = AudienceSettings
    settings: AudienceSettings
    publishes = (Targets, Decision, Face, Listener, Lecture, LiveSettings)
    needs = ("world", "own")
    adjustable = (
        "gaze",
        "animation",
        "joint_attention",
        "neglect",
        "mood",
        "contact_radius",
        "general_view",
        "periphery",
    )

    def setup(self) -> None:
        self._scene = Scene()
        self._seated: dict[str, str] = {}
        self._audience = Audience(self._scene, [], self.settings, self.rng)
        self._sitters: list[Sitter] = []
        self._must_cast = False
        self._skeletons: dict[str, Latest[Skeleton]] = {}
        self._gaze = Latest[Ray](_BLINK)
        self._behaviours: dict[str, Decision] = {}
        """Those that wait for a step to themselves."""
        self._slide: tuple[int, str] | None = None
        self._ticks = 0
        kept = self.recall("audience")
        self._seed: int = kept["seed"] if kept else int(self.rng.integers(2**32))
        self._speaker: str = kept["speaker"] if kept else ""
        self._roll = Roll(awaited=self._speaker)
        self._interests: dict[str, float] = kept["interests"] if kept else {}
        self._talk = Talk.restored(kept["talk"]) if kept else Talk()
        self._lecture: Lecture | None = None

    def start(self) -> None:
        self._began = self._last_tick = self.now
        self.offer_settings()

    def adjust(self, name: str) -> None:
        self._audience.settings = self.settings
        if name == "gaze" and not self.settings.gaze:
            self._audience.cease()
        elif name == "animation" and not self.settings.animation:
            self._rest()
        self._announce()

    @on("world", Scene)
    def furnish(self, scene: Scene) -> None:
        self._scene, self._must_cast = scene, True

    @on("world", Presence)
    def admit_or_drop(self, presence: Presence) -> None:
        self._roll.note(presence)
        self._must_cast |= presence.anonymous
        if presence.status == Presence.STATUS_GONE:
            self._skeletons.pop(presence.body, None)
        else:
            self._skeletons.setdefault(presence.body, Latest(_SILENCE))

    @on("world", Occupancy)
    def note_seat(self, seat: Occupancy) -> None:
        sitter = seat.sitter if seat.state == Occupancy.STATE_OCCUPIED else ""
        self._must_cast |= not self._roll.anonymous.isdisjoint((sitter, self._seated.get(seat.body)))
        self._seated[seat.body] = sitter

    @on("world", Slide)
    def see_slide(self, slide: Slide) -> None:
        before, self._slide = self._slide, (slide.number, slide.name)
        if before not in (None, self._slide) and self._is_looking:
            self._audience.show_slide(self.now)

    @on("own", Skeleton)
    def watch_body(self, skeleton: Skeleton) -> None:
        if latest := self._skeletons.get(skeleton.body):
            latest.put(skeleton, self.now)

    @on("speaker", Gaze)
    def watch_gaze(self, gaze: Gaze) -> None:
        if gaze.body == self._speaker and gaze.valid and (ray := Ray.of(gaze)):
            self._gaze.put(ray, self.now)

    @on("controls", Input)
    def obey(self, order: Input) -> None:
        match order.control:
            case "lecture.start":
                self._begin()
            case "lecture.end":
                self._end()
            case "lecture.stop":
                self._talk.phase = Lecture.PHASE_STOPPED
                self._audience.cease()
                self._rest()
                self._announce_all()
            case "lecture.mood":
                try:
                    self.change("mood", json.dumps(float(order.value)))
                except (ValueError, KinesyncError):
                    self.losses.malformed += 1
            case "lecture.distract" if order.value not in self._audience.markers.offered:
                self.losses.malformed += 1
            case "lecture.distract" if self._is_looking:
                self._audience.distract(order.value, self.now)

    @every(hz="rate")
    def tick(self) -> None:
        now = self.now
        dt, self._last_tick = min(now - self._last_tick, _LONGEST_STEP), now
        self._ticks += 1
        if self._must_cast:
            self._cast()
        self._find_speaker()
        if self._talk.phase == Lecture.PHASE_STOPPED:
            return
        ray = self._gaze.get(now)
        skeleton = self._skeleton(self._speaker, now) if self._talk.is_running else None
        self._audience.step(now, dt, Speaker.of(skeleton, ray) if skeleton else None, ray)
        if self._talk.is_running:
            self._talk.count(dt, ray if skeleton else None, self._audience, self._scene)
        steps = int(_BEAT * self.settings.rate)
        for index, sitter in enumerate(self._sitters):
            self._tend(index, sitter, now, dt, beat=0 if (self._ticks + index) % steps else steps * dt)
        if self._behaviours:
            self.publish(self._behaviours.pop(next(iter(self._behaviours))))
        if self._lecture is None or self._lecture.distraction != self._audience.distraction(now):
            self._announce()

    @every(hz=1)
    def take_stock(self) -> None:
        if self._talk.is_running:
            self._announce()
            self._remember()
        if self.now - self._began > _GRACE:
            absent = sorted(self.settings.named.keys() - self._audience.listeners.keys())
            self.problem = (
                f"'traits' names '{absent[0]}', who is no listener here. Mend it." if absent else ""
            )

    @property
    def _is_looking(self) -> bool:
        return self.settings.gaze and self._talk.phase != Lecture.PHASE_STOPPED

    def _tend(self, index: int, sitter: Sitter, now: float, dt: float, *, beat: float) -> None:
        """`beat` is the time since the listener's last beat, or 0 between them, when only a move is sent."""
        settings, attention = self.settings, sitter.attention
        body, seat, _, _ = attention.part
        look = (
            self._audience.markers.look(attention.focus, seat, now - attention.since)
            if settings.gaze
            else None
        )
        if beat or (look and sitter.is_moving(look, now)):
            skeleton = self._skeleton(body, now)
            if own := Eyeline.of(skeleton) if skeleton else None:
                self._audience.eyes[index] = own.origin
                if look:
                    self.publish(sitter.targets(own, look, now, dt))
        if beat and settings.animation and (behaviour := sitter.behave(now, beat)):
            self._behaviours[body] = behaviour
        if (settings.gaze or settings.animation) and (face := sitter.face(now, dt, is_on_beat=beat > 0)):
            self.publish(face)
        if sitter.has_news(now, repeats=self._talk.is_running):
            self.publish(sitter.report(self._talk.tallies[body], now))

    def _skeleton(self, body: str, now: float) -> Skeleton | None:
        latest = self._skeletons.get(body)
        return latest.get(now) if latest else None

    def _cast(self) -> None:
        settings, self._must_cast = self.settings, False
        sitters = {seat: body for seat, body in self._seated.items() if body in self._roll.anonymous}
        parts = cast(self._scene.seats, sitters, settings.mix, settings.named, self._seed)
        self._interests |= self._audience.interests()
        self._audience = Audience(self._scene, parts, settings, self.rng)
        self._sitters = [Sitter(attention, self.rng) for attention in self._audience.listeners.values()]
        for body, attention in self._audience.listeners.items():
            attention.temper.interest = self._interests.get(body, 1.0)
        self._announce_all()

    def _find_speaker(self) -> None:
        speaker, visitors = self._roll.speaker(self._speaker), self._roll.visitors
        if speaker == self._speaker or (self._roll.awaited and self.now - self._began < _GRACE):
            return
        self._speaker = speaker
        self._gaze.clear()
        # The simulated speaker returns as a person leaves, which must not wipe their debrief.
        if speaker and (visitors[speaker] or not self._talk.is_persons):
            self._begin()
        else:
            self._end()

    def _begin(self) -> None:
        self._talk = Talk(self._speaker, is_persons=self._roll.visitors.get(self._speaker, False))
        self._interests = {}
        self._audience.renew()
        self._announce_all()

    def _end(self) -> None:
        self._talk.end()
        self._announce_all()

    def _rest(self) -> None:
        self._behaviours.clear()
        for sitter in self._sitters:
            self.publish(sitter.rest(self.now))

    def _announce_all(self) -> None:
        for sitter in self._sitters:
            self.publish(sitter.report(self._talk.tallies[sitter.attention.part.body], self.now))
        self._announce()
        self._remember()

    def _announce(self) -> None:
        lecture = self._lecture = self._talk.lecture()
        lecture.mood, lecture.distraction = self.settings.mood, self._audience.distraction(self.now)
        lecture.distractions.extend(self._audience.markers.offered)
        if self._talk.is_running and (ray := self._gaze.get(self.now)):
            lecture.basis = ray.basis
        self.publish(lecture)

    def _remember(self) -> None:
        interests = self._interests | self._audience.interests()
        kept = {"seed": self._seed, "speaker": self._speaker, "interests": interests}
        self.remember("audience", kept | {"talk": self._talk.snapshot()})
