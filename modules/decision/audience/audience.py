"""The attention of a whole room."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from kinesync.latest import Latest
from kinesync.messages import Listener, Scene

from .attention import Attention
from .casting import Part
from .markers import PHONE, Focus, Markers, Speaker, seated_eyes
from .settings import AudienceSettings
from .temper import Temper
from .view import Ray, View

_DISTRACTION = 7.0
_NOTICING = (0.25, 2.0)
_GAPING, _READING = (2.0, 4.5), (2.5, 7.0)
"""Seconds."""
_DISTRACTED, _CURIOUS = 0.9, 0.8
"""The chances that a distraction draws a listener's look, and that a new slide draws an attentive one's."""


class Audience:
    def __init__(
        self, scene: Scene, parts: Sequence[Part], settings: AudienceSettings, rng: Generator
    ) -> None:
        self.scene, self.parts, self.settings = scene, parts, settings
        self.markers, self.view = Markers(scene, parts), View(len(parts))
        self.listeners = {
            part.body: Attention(part, self.markers, Temper(settings.mood, rng), rng) for part in parts
        }
        self.eyes = np.array([seated_eyes(part.seat) for part in parts])
        """A row for each listener, which whoever knows better may overwrite."""
        self._rng = rng
        self._has_speaker: bool | None = None
        self._distraction = Latest[str](_DISTRACTION)

    def step(self, now: float, dt: float, speaker: Speaker | None, ray: Ray | None) -> None:
        settings, listeners = self.settings, self.listeners.values()
        self.markers.speaker = speaker or self.markers.speaker
        if self._has_speaker != (speaker is not None):
            self._has_speaker = speaker is not None
            for listener in listeners:
                listener.stir(now)
        zones = self.view.zones(ray if speaker else None, self.eyes, settings, dt)
        for listener, zone in zip(listeners, zones, strict=True):
            if zone != listener.zone:
                listener.enter(zone, now)
            listener.temper.step(dt, settings.mood, zone, minds_neglect=settings.neglect)
        if settings.gaze:
            self._let_one_turn(now)

    def cease(self) -> None:
        """Forget all looks. The next step stirs everybody."""
        self._has_speaker = None
        self._distraction.clear()
        for listener in self.listeners.values():
            listener.zone, listener.focus = Listener.ZONE_UNSPECIFIED, Focus()

    def renew(self) -> None:
        """For a new talk. Heads stay where they are until each is stirred."""
        self._has_speaker, self.view = None, View(len(self.listeners))
        for listener in self.listeners.values():
            listener.zone, listener.temper.interest = Listener.ZONE_UNSPECIFIED, 1.0

    def interests(self) -> dict[str, float]:
        return {body: listener.temper.interest for body, listener in self.listeners.items()}

    def distraction(self, now: float) -> str:
        """The one that is happening, if any."""
        return self._distraction.get(now) or ""

    def show_slide(self, now: float) -> None:
        if self.markers.screen:
            for listener in self.listeners.values():
                if self._rng.random() < _CURIOUS * (1 - listener.temper.drift / 2):
                    self._call(listener, Focus(Listener.MARKER_SLIDE), _READING, now)

    def distract(self, name: str, now: float) -> None:
        """`name` is one of those that the markers offer."""
        self._distraction.put(name, now)
        focus, others = Focus(Listener.MARKER_DISTRACTION, name), list(self.listeners.values())
        if name == PHONE and (owners := [each for each in others if not each.is_looked_at]):
            owner = owners[self._rng.integers(len(owners))]
            self.markers.hand_phone_to(owner.part)
            owner.call(focus, now, _DISTRACTION)
            others.remove(owner)
        for listener in others:
            if self._rng.random() < _DISTRACTED:
                self._call(listener, focus, _GAPING, now)

    def _call(self, listener: Attention, focus: Focus, lasting: tuple[float, float], now: float) -> None:
        listener.call(focus, now + self._rng.uniform(*_NOTICING), self._rng.uniform(*lasting))

    def _let_one_turn(self, now: float) -> None:
        """The rest wait for a later step, so no two ever begin together. Whoever is looked at goes first."""
        due = [each for each in self.listeners.values() if each.due <= now]
        for listener in sorted(due, key=lambda each: (not each.is_looked_at, each.due)):
            leader = self.listeners.get(listener.part.leader) if self.settings.joint_attention else None
            if listener.choose(now, leader.focus if leader else None, has_speaker=bool(self._has_speaker)):
                if self.settings.joint_attention:
                    for other in self.listeners.values():
                        if other.part.leader == listener.part.body:
                            other.see_leader_turn(now)
                return
