"""`decision.audience`."""

import json
from copy import copy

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

from .audience import Audience
from .casting import cast
from .markers import Speaker
from .roll import Roll
from .settings import AudienceSettings
from .stalls import Stalls
from .talk import Talk
from .view import Ray

_SILENCE, _BLINK = 1.0, 0.5
"""Seconds for which a skeleton holds, and a ray."""
_GRACE = 3.0
"""Seconds that the world has, after a start, to say who is there."""
_LONGEST_STEP = 0.25


class AudienceDecision(Adjustable):
    """Gives a world's listeners their traits, looks and postures, and keeps the figures of a talk."""

    class Settings(AudienceSettings):
        pass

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
        kept = self.recall("audience")
        self._seed: int = kept["seed"] if kept else int(self.rng.integers(2**32))
        self._speaker: str = kept["speaker"] if kept else ""
        self._interests: dict[str, float] = kept["interests"] if kept else {}
        self._talk = Talk.restored(kept["talk"]) if kept else Talk()
        self._scene, self._roll = Scene(), Roll(awaited=self._speaker)
        self._audience = Audience(self._scene, [], self.settings, self.rng)
        self._stalls = Stalls(self._audience, self._skeleton, self.rng)
        self._skeletons: dict[str, Latest[Skeleton]] = {}
        self._gaze = Latest[Ray](_BLINK)
        self._slide: tuple[int, str] | None = None
        self._announced_distraction = ""
        self._has_world_changed = False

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
        self._scene, self._has_world_changed = copy(scene), True
        self._scene.ClearField("envelope")

    @on("world", Presence)
    def admit_or_drop(self, presence: Presence) -> None:
        self._roll.note(presence)
        self._has_world_changed = True
        if presence.status == Presence.STATUS_GONE:
            self._skeletons.pop(presence.body, None)
        else:
            self._skeletons.setdefault(presence.body, Latest(_SILENCE))

    @on("world", Occupancy)
    def note_seat(self, seat: Occupancy) -> None:
        self._roll.note_seat(seat)
        self._has_world_changed = True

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
        if self._has_world_changed:
            self._cast()
        self._find_speaker()
        talk, audience = self._talk, self._audience
        if talk.phase == Lecture.PHASE_STOPPED:
            return
        skeleton = self._skeleton(self._speaker) if talk.is_running else None
        ray = self._gaze.get(now) if skeleton else None
        audience.step(now, dt, Speaker.of(skeleton, ray) if skeleton else None, ray)
        if talk.is_running:
            talk.count(dt, ray, audience)
        for message in self._stalls.step(now, dt, talk):
            self.publish(message)
        if audience.distraction(now) != self._announced_distraction:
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

    def _skeleton(self, body: str) -> Skeleton | None:
        latest = self._skeletons.get(body)
        return latest.get(self.now) if latest else None

    def _cast(self) -> None:
        settings, scene, self._has_world_changed = self.settings, self._scene, False
        parts = cast(scene.seats, self._roll.listeners(), settings.mix, settings.named, self._seed)
        if (scene, parts) == (self._audience.scene, self._audience.parts):
            return
        self._interests |= self._audience.interests()
        self._audience = Audience(scene, parts, settings, self.rng)
        self._stalls = Stalls(self._audience, self._skeleton, self.rng)
        for body, attention in self._audience.listeners.items():
            attention.temper.interest = self._interests.get(body, 1.0)
        self._announce_all()

    def _find_speaker(self) -> None:
        speaker = self._roll.speaker(self._speaker)
        if speaker == self._speaker or (self._roll.awaited and self.now - self._began < _GRACE):
            return
        self._speaker = speaker
        self._gaze.clear()
        # The simulated speaker returns as a person leaves, which must not wipe their debrief.
        if self._roll.is_person(speaker) or (speaker and not self._talk.is_persons):
            self._begin()
        else:
            self._end()

    def _begin(self) -> None:
        self._talk = Talk(self._speaker, is_persons=self._roll.is_person(self._speaker))
        self._interests = {}
        self._audience.renew()
        self._announce_all()

    def _end(self) -> None:
        self._talk.end()
        self._announce_all()

    def _rest(self) -> None:
        for decision in self._stalls.rest(self.now):
            self.publish(decision)

    def _announce_all(self) -> None:
        for listener in self._stalls.reports(self.now, self._talk):
            self.publish(listener)
        self._announce()
        self._remember()

    def _announce(self) -> None:
        lecture = self._talk.lecture()
        lecture.mood = self.settings.mood
        lecture.distraction = self._announced_distraction = self._audience.distraction(self.now)
        lecture.distractions.extend(self._audience.markers.offered)
        if self._talk.is_running and (ray := self._gaze.get(self.now)):
            lecture.basis = ray.basis
        self.publish(lecture)

    def _remember(self) -> None:
        interests = self._interests | self._audience.interests()
        kept = {"seed": self._seed, "speaker": self._speaker, "interests": interests}
        self.remember("audience", kept | {"talk": self._talk.snapshot()})
