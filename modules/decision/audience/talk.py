"""A talk's phase and figures."""

from collections import defaultdict
from dataclasses import astuple, dataclass
from typing import Any

from kinesync.messages import Gaze, Lecture, Listener, Scene
from kinesync.world.geometry import ahead, point

from .audience import Audience
from .view import Ray

_PARTS = ("at_listeners", "at_slides", "at_floor", "elsewhere", "unknown")


@dataclass
class Tally:
    eye_contact_seconds: float = 0.0
    general_view_seconds: float = 0.0
    looks: int = 0


class Talk:
    def __init__(self, speaker: str = "", *, is_persons: bool = False) -> None:
        self.speaker, self.is_persons = speaker, is_persons
        self.phase = Lecture.PHASE_RUNNING if speaker else Lecture.PHASE_UNSPECIFIED
        self.tallies: defaultdict[str, Tally] = defaultdict(Tally)
        self._seconds = dict.fromkeys(("seconds", *_PARTS, "eye_tracked"), 0.0)
        self._looked_at = ""

    @property
    def is_running(self) -> bool:
        return self.phase == Lecture.PHASE_RUNNING

    def end(self) -> None:
        if self.is_running:
            self.phase = Lecture.PHASE_ENDED

    def count(self, dt: float, ray: Ray | None, audience: Audience) -> None:
        self._seconds["seconds"] += dt
        self._seconds[_sight(ray, audience)] += dt
        if ray and ray.basis == Gaze.BASIS_EYES:
            self._seconds["eye_tracked"] += dt
        before, self._looked_at = self._looked_at, ""
        for body, listener in audience.listeners.items():
            if listener.zone == Listener.ZONE_GENERAL_VIEW:
                self.tallies[body].general_view_seconds += dt
            elif listener.zone == Listener.ZONE_EYE_CONTACT:
                self._looked_at = body
                self.tallies[body].eye_contact_seconds += dt
                self.tallies[body].looks += body != before

    def lecture(self) -> Lecture:
        lecture = Lecture(body=self.speaker, phase=self.phase)
        for field, seconds in self._seconds.items():
            setattr(lecture, field, seconds)
        return lecture

    def snapshot(self) -> list[Any]:
        tallies = {body: astuple(tally) for body, tally in self.tallies.items()}
        return [self.speaker, self.is_persons, self.phase, self._seconds, self._looked_at, tallies]

    @classmethod
    def restored(cls, snapshot: list[Any]) -> "Talk":
        talk = cls()
        talk.speaker, talk.is_persons, talk.phase, seconds, talk._looked_at, tallies = snapshot
        talk._seconds.update(seconds)
        talk.tallies.update({body: Tally(*numbers) for body, numbers in tallies.items()})
        return talk


def _sight(ray: Ray | None, audience: Audience) -> str:
    if ray is None:
        return "unknown"
    if audience.view.is_on_audience:
        return "at_listeners"
    if any(_meets_screen(ray, each) for each in audience.scene.pictures if each.style == "screen"):
        return "at_slides"
    return "at_floor" if _meets_floor(ray, audience.scene) else "elsewhere"


def _meets_screen(ray: Ray, screen: Scene.Picture) -> bool:
    (x, y, z), (dx, dy, dz) = ray.origin, ray.direction
    (out_x, out_z), (middle_x, middle_z) = ahead((0, 0), screen.facing, 1.0), point(screen.at)
    gap, closing = (x - middle_x) * out_x + (z - middle_z) * out_z, -(dx * out_x + dz * out_z)
    if gap <= 0 or closing <= 0:
        return False
    length = gap / closing
    across = (x + length * dx - middle_x) * out_z - (z + length * dz - middle_z) * out_x
    return abs(across) <= screen.width / 2 and abs(y + length * dy - screen.at.y) <= screen.height / 2


def _meets_floor(ray: Ray, scene: Scene) -> bool:
    """Within the rectangle round it."""
    (x, y, z), (dx, dy, dz) = ray.origin, ray.direction
    if dy >= 0 or not scene.floor:
        return False
    xs, zs = zip(*map(point, scene.floor), strict=True)
    return bool(min(xs) <= x - y * dx / dy <= max(xs) and min(zs) <= z - y * dz / dy <= max(zs))
