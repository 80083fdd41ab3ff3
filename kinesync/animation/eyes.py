"""The eyes. They are turned after the head's final pose, and never smoothed, so saccades stay sharp."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from math import atan2, hypot, radians

from . import measures
from .easing import Spring, clamp
from .kinematics import Figure, on_side
from .posture import OUTWARD
from .spatial import ORIGIN, Quaternion, Vector, from_angles, place, seen_from

EYES = ("leftEye", "rightEye")
GAZE = "gaze"
"""Stands for a joint in targets, and names the point to look at."""

_SIDEWAYS, _UP, _DOWN = radians(42), radians(30), radians(40)
_NEAREST = 0.15
"""Metres. The eyes cross no further than for a point this near."""


@dataclass
class _Sight:
    """What one source wants of the eyes."""

    point: Vector | None = None
    in_world: bool = False
    directions: dict[str, Vector] = field(default_factory=dict)
    """Of each eye as the head sees it, unless there is a point."""
    weight: float = 0.0
    life: float = 0.0
    say: Spring = field(default_factory=lambda: Spring(0.0, stiffness=12))


class Eyes:
    def __init__(self) -> None:
        self.is_steered = False
        """Whether they ever were."""
        self._sights: dict[tuple[int, str], _Sight] = {}

    def aim(
        self,
        layer: int,
        source: str,
        point: Vector | None,
        rotations: Mapping[str, Quaternion],
        weight: float,
        life: float,
        *,
        in_world: bool,
    ) -> None:
        """The point is in the body's own frame. An eye that is not named goes with the other."""
        given = [place(ORIGIN, rotations[eye], (0.0, 0.0, 1.0)) for eye in EYES if eye in rotations]
        if point or given:
            if (layer, source) not in self._sights:
                self._sights = dict(sorted({**self._sights, (layer, source): _Sight()}.items()))
            sight, self.is_steered = self._sights[layer, source], True
            sight.point, sight.weight, sight.life, sight.in_world = point, weight, life, in_world
            sight.directions = dict(zip(EYES, 2 * given, strict=False))
        elif (layer, source) in self._sights:
            self._sights[layer, source].life = 0.0

    def carry(self, move: Callable[[Vector], Vector]) -> None:
        for sight in self._sights.values():
            if sight.point and sight.in_world:
                sight.point = move(sight.point)

    def advance(self, dt: float) -> None:
        for key, sight in list(self._sights.items()):
            sight.life -= dt
            if sight.say.pull(sight.weight if sight.life > 0 else 0.0, dt) < 1e-4 and sight.life <= 0:
                del self._sights[key]

    def rotations(self, figure: Figure) -> list[Quaternion]:
        head = figure.facing("head")
        between = place(figure.joints[0], head, on_side(measures.HEAD_TO_EYE, 0.0))
        rotations = []
        for eye, outward in zip(EYES, OUTWARD, strict=True):
            left = up = 0.0
            for sight in self._sights.values():
                if sight.point:
                    x, y, z = _not_too_near(seen_from(between, head, sight.point))
                    x -= outward * measures.HEAD_TO_EYE[0]
                else:
                    x, y, z = sight.directions[eye]
                left += sight.say.value * (clamp(atan2(x, z), -_SIDEWAYS, _SIDEWAYS) - left)
                up += sight.say.value * (clamp(atan2(y, hypot(x, z)), -_DOWN, _UP) - up)
            rotations.append(from_angles(-up, 0.0, left))
        return rotations


def _not_too_near(point: Vector) -> Vector:
    x, y, z = point
    if (distance := hypot(x, y, z)) < 1e-6:
        return 0.0, 0.0, _NEAREST
    scale = max(_NEAREST / distance, 1.0)
    return x * scale, y * scale, z * scale
