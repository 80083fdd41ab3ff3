"""Where and when a player can get to a ball in flight."""

import math
from typing import NamedTuple

from kinesync.animation.spatial import Vector
from kinesync.world.geometry import Point, ahead

from .forms import Form
from .player import SPRINT, Player
from .sight import Sighting

_ACCELERATION = 7.0
_CLEAR_OF_THE_NET = 0.4


class Meeting(NamedTuple):
    form: Form
    ball: Vector
    time: float

    @property
    def below(self) -> Point:
        return self.ball[0], self.ball[2]

    def stand(self, facing: float) -> Point:
        """Where the feet belong, which is on the ball's side of the net."""
        left, _, forward = self.form.ball
        x, z = ahead(self.below, facing, -forward, -left)
        sign = math.copysign(1, self.ball[2])
        return x, sign * max(sign * z, _CLEAR_OF_THE_NET)

    def spare(self, player: Player) -> float:
        """Seconds that a player would have left on getting there."""
        return self.time - player.now - running_time(player.distance_to(self.below) - self.form.ball[2])


def meet(ball: Sighting, form: Form, height: float | None = None) -> Meeting | None:
    """As the ball comes down through the form's own height, or another. None if it is not that high."""
    time = ball.falls_to(form.ball[1] if height is None else height)
    return None if time is None else Meeting(form, ball.at(time), time)


def running_time(metres: float) -> float:
    """From a stand, with little braking."""
    run_up = SPRINT**2 / _ACCELERATION / 2
    if metres < run_up:
        return math.sqrt(2 * max(metres, 0.0) / _ACCELERATION)
    return (metres + run_up) / SPRINT
