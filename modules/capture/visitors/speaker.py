"""`capture.speaker`."""

import math

from kinesync import Module, every, on
from kinesync.messages import Drive, Errand, Input, Occupancy, Position, Presence, Scene, Spot, Whereabouts
from kinesync.world.geometry import ahead, point

from .glances import Glances
from .vacancy import Vacancy

_BODY, _NAME = "simulated-speaker", "Amber"
_RATE = 10
_LOOKING_ROUND = 0.3
"""Seconds after the scene, in which it learns whether a person is there already."""
_EYES = 1.63
"""Metres above the floor."""
_BETWEEN_SLIDES, _BETWEEN_STROLLS = (15.0, 25.0), (12.0, 30.0)
"""Seconds."""
_STROLL, _STROLLING = (0.5, 1.2), 0.6
"""Metres to one side of the entrance, and metres a second."""


class SimulatedSpeaker(Module):
    """Gives a talk at the entrance: looks round the audience and turns the slides, until a person comes."""

    publishes = (Presence, Drive, Errand, Input)
    needs = ("world",)

    def setup(self) -> None:
        self._vacancy = Vacancy()
        self._scene = Scene()
        self._glances: Glances | None = None
        self._taken_seats: dict[str, None] = {}
        self._is_here: bool | None = None
        """Unknown at first, since the world may still have it from before a crash."""
        self._where: Whereabouts | None = None
        self._has_strolled = False
        self._ready_at = self._slide_due = self._stroll_due = math.inf

    @on("world", Scene)
    def survey_the_room(self, scene: Scene) -> None:
        self._scene, self._glances = scene, Glances(scene, self.rng)
        self._ready_at = self.now + _LOOKING_ROUND

    @on("world", Occupancy)
    def note_seat(self, occupancy: Occupancy) -> None:
        if occupancy.state == Occupancy.STATE_OCCUPIED:
            self._taken_seats[occupancy.body] = None
        else:
            self._taken_seats.pop(occupancy.body, None)

    @on("world", Presence)
    def make_way(self, presence: Presence) -> None:
        self._vacancy.notice(presence, self.now)
        if self._is_here and presence.body in self._vacancy.people:
            self._announce(is_here=False)
            # The world has let them in beside the spot, if that was taken.
            self._send(presence.body, self._scene.entrance)

    @on("world", Whereabouts)
    def find_itself(self, where: Whereabouts) -> None:
        if where.body == _BODY:
            self._where = where

    @every(hz=_RATE)
    def tick(self) -> None:
        if self._glances is None or self.now < self._ready_at:
            return
        is_wanted = not self._vacancy.people and self.now >= self._vacancy.opens_at
        if is_wanted != self._is_here:
            self._announce(is_here=is_wanted)
        if self._is_here and self._where:
            self._present(self._glances, self._where)

    def _present(self, glances: Glances, where: Whereabouts) -> None:
        if self.now >= self._slide_due:
            self._slide_due = self._after(_BETWEEN_SLIDES)
            self.publish(Input(body=_BODY, control="slide.next"))
            glances.turn_to_the_slide()
        if self.now >= self._stroll_due:
            self._stroll_due = self._after(_BETWEEN_STROLLS)
            self._stroll()
        x, y, z = glances.step(1 / _RATE, self._taken_seats)
        x, y, z = x - where.x, y - _EYES, z - where.z
        if length := math.hypot(x, y, z):
            self.publish(Drive(body=_BODY, view=Position(x=x / length, y=y / length, z=z / length)))

    def _stroll(self) -> None:
        """To one side, and the next time back."""
        aside = 0.0 if self._has_strolled else self.rng.choice((-1, 1)) * self.rng.uniform(*_STROLL)
        self._has_strolled = not self._has_strolled
        x, z = ahead(point(self._scene.entrance), self._scene.entrance_facing, 0.0, aside)
        self._send(_BODY, Spot(x=x, z=z), _STROLLING)

    def _send(self, body: str, spot: Spot, speed: float = 0.0) -> None:
        facing = self._scene.entrance_facing
        self.publish(Errand(body=body, kind=Errand.KIND_GO, spot=spot, facing=facing, speed=speed))

    def _announce(self, *, is_here: bool) -> None:
        self._is_here, self._where, self._has_strolled = is_here, None, False
        self._slide_due, self._stroll_due = self._after(_BETWEEN_SLIDES), self._after(_BETWEEN_STROLLS)
        status = Presence.STATUS_HERE if is_here else Presence.STATUS_GONE
        self.publish(Presence(body=_BODY, name=_NAME, kind=Presence.KIND_SIMULATED, status=status))

    def _after(self, seconds: tuple[float, float]) -> float:
        return self.now + self.rng.uniform(*seconds)
