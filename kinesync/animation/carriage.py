"""What the hips, trunk and arms do while the feet step."""

from math import cos, pi, radians, sin, tau

from .easing import Spring, mix, ramp
from .gait import Gait
from .posture import ARMS, CHEST, HEAD, HIPS, NECK, OUTWARD, add

_PELVIS_TURN, _CHEST_TURN, _HIP_DROP = radians(6), radians(4), radians(3)
_RUNNERS_LEAN = radians(3)
"""For each metre a second."""


class Carriage:
    def __init__(self, gait: Gait, swagger: float) -> None:
        self._gait = gait
        self._swagger = swagger
        """A multiple of the usual swing of the arms."""
        self._stepping = Spring(0.0, stiffness=14)
        self._length, self._running = Spring(0.0, stiffness=12), Spring(0.0, stiffness=12)
        self._ahead = Spring(0.0, stiffness=9)

    @property
    def weight(self) -> float:
        """From 0, standing, to 1."""
        return self._stepping.value

    def advance(self, dt: float) -> None:
        gait = self._gait
        if self._stepping.pull(gait.is_stepping, dt):
            self._length.pull(gait.stride.length, dt)
            self._running.pull(gait.stride.running, dt)
            self._ahead.pull(gait.velocity.real, dt)

    def apply(self, posture: list[float], free_arms: list[float]) -> None:
        gait, weight, ahead = self._gait, self.weight, self._ahead.value
        length, running = weight * self._length.value, weight * self._running.value
        lifted = OUTWARD[gait.side]
        # It is 1 when the left leg is furthest forward, and `loaded` is while the left leg bears the weight.
        reach = (
            lifted * cos(pi * (gait.clock - mix(0.85, 1.0, running))) * weight * ahead / (abs(ahead) + 0.7)
        )
        loaded = -lifted * sin(pi * (gait.clock + mix(0.1, 0.8, running))) * weight

        # A walker is lowest with both feet down, and a runner in the middle of a contact.
        dip = (1 + cos(tau * (gait.clock - mix(0.88, 0.7, running)))) / 2
        down = mix(0.085 * length**2 * dip - 0.004 * weight, 0.012 + 0.052 * dip, running)
        sway = mix(0.032, 0.012, ramp(length, 0.2, 1.0)) * loaded
        lean = ahead * weight * mix(radians(1.5), _RUNNERS_LEAN, running) * (1.0 if ahead > 0 else 0.2)
        tilt, turn = -_HIP_DROP * loaded * ramp(length, -0.4, 0.6), -_PELVIS_TURN * reach
        shoulders, twist = _CHEST_TURN * reach * (1 + 1.5 * running), gait.twist

        add(posture, HIPS, sway, down, 0.0, 0.0, 0.7 * lean, tilt, turn + twist)
        add(posture, CHEST, 0.3 * lean, -1.2 * tilt, shoulders - turn - 0.55 * twist)
        add(posture, NECK, -0.3 * lean, 0.2 * tilt, -shoulders - 0.2 * twist)
        add(posture, HEAD, -0.4 * lean, 0.0, -0.25 * twist)
        for arm, outward, free in zip(ARMS, OUTWARD, free_arms, strict=True):
            swing = -outward * reach * self._swagger
            forward = mix(radians(25), radians(42), running) * swing - radians(3 * length + 10 * running)
            elbow = radians(mix(8 * length + 14 * swing, 72 + 14 * swing, running))
            add(posture, arm, 0.0, free * forward, free * radians(-6) * running, free * elbow)
