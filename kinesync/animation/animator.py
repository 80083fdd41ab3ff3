"""One body that plays movements."""

import math
from collections.abc import Mapping

import numpy as np
from numpy.random import Generator

from ..body.joints import Array
from ..body.motion import Pose
from ..errors import KinesyncError, suggest
from ..messages import Layer, Side
from .easing import Spring, clamp
from .footwork import Footwork
from .governor import Governor
from .kinematics import Figure, Home, LowerBody, solve
from .locomotion import Locomotion
from .movement import IDLE, Movement
from .playback import Playback
from .poise import Poise
from .posture import STANDING
from .puppet import Puppet
from .spatial import Quaternion, Vector
from .steering import Steering
from .transition import Transition

SPEEDS = (0.3, 2.0)
AMPLITUDES = (0.3, 1.3)

_LONGEST_STEP = 1.0
_SEATED_TICK = 1 / 15
"""Seconds. Nothing about a sitter needs shorter ones."""
_INSTANT = 1e-6
"""Enough time to take up a new posture, and too little for a movement to go on."""
_HANDOVER = 0.6
"""Seconds in which a movement takes the parts that it needs from a puppet, or gives them back."""
_STILL = Movement(IDLE, "idle", 1.0, np.array([STANDING, STANDING]))


class Animator:
    """A body at `position` (x, z) on the floor, `facing` degrees to the left of +Z.

    Steps are cut into ticks no longer than `tick`, so that the motion does not depend on the frame rate.
    With `rng`, the body breathes and walks in a way of its own.

    >>> animator = Animator(load_movements(folder))
    >>> animator.play("squat", speed=1.2)
    >>> poses = [animator.step(1 / 60) for _ in range(600)]
    """

    def __init__(
        self,
        movements: Mapping[str, Movement],
        *,
        position: tuple[float, float] = (0.0, 0.0),
        facing: float = 0.0,
        tick: float = 1 / 120,
        rng: Generator | None = None,
    ) -> None:
        self.paused = False
        """Set it, and the body comes to a halt and holds its pose."""
        self.puppet = Puppet()
        """Show it a tracked person's skeletons, and the body moves as they do."""
        self._kept = np.zeros_like(STANDING)
        """How far each channel is the movement's rather than the puppet's."""
        self._tick, self._rng = tick, rng
        self._breathing = rng.uniform(0.85, 1.2) if rng else 1.0
        self._locomotion: Locomotion | None = None
        self._movements = {IDLE: _STILL, **movements}
        self._footwork = Footwork()
        self._steering = Steering(Home(position, facing))
        self._asked = IDLE
        self._playback = self._start(self._movements[IDLE], 1.0, 1.0)
        self._played = self._playback.movement.posture(self.phase)
        self._played_velocity = np.zeros_like(self._played)
        self._transition = Transition(self._played, self._played_velocity)
        self._poise, self._lower_body = Poise(), LowerBody()
        self._running = Spring(1.0, stiffness=25)
        self._posture = self._played.tolist()
        self._figure: Figure | None = solve(self._posture, self._footwork)
        self._governor = Governor(self._figure.joints)

    @property
    def gesture(self) -> str:
        """The movement that is playing, which is `idle` again after a signal."""
        return self._playback.movement.name

    @property
    def phase(self) -> float:
        return self._playback.cycle.phase

    @property
    def side(self) -> Side:
        if not self._playback.movement.sided:
            return Side.SIDE_UNSPECIFIED
        return Side.SIDE_RIGHT if self._playback.cycle.right else Side.SIDE_LEFT

    def learn(self, movements: Mapping[str, Movement]) -> None:
        """Add movements, or replace them. The one that is playing goes on until `play` is called."""
        self._movements |= movements
        if movements.get(self.gesture, self._playback.movement) is not self._playback.movement:
            self._asked = ""

    def play(self, name: str, speed: float = 1.0, amplitude: float = 1.0) -> None:
        """Blend into a movement, or change the speed and size of the one that was played last."""
        if name not in self._movements:
            raise KinesyncError(f"there is no movement '{name}'. {suggest(name, self._movements)}")
        movement = self._movements[name]
        speed = 1.0 if movement.kind == "signal" else _within(speed, SPEEDS)
        amplitude = _within(amplitude, AMPLITUDES)
        if name != self._asked:
            self._asked = name
            self._begin(movement, speed, amplitude)
        elif name == self.gesture:
            self._playback.speed, self._playback.amplitude = speed, amplitude

    def follow(
        self, phase: float, side: Side = Side.SIDE_UNSPECIFIED, alternating: bool = True, *, age: float = 0.0
    ) -> None:
        """Fall into step with a partner who was at `phase` of the same exercise `age` seconds ago."""
        if self._playback.movement.kind == "exercise" and math.isfinite(phase + age):
            right = None if side == Side.SIDE_UNSPECIFIED else side == Side.SIDE_RIGHT
            self._playback.follow(phase, right, alternating, age)

    def drop_beat(self) -> None:
        """Keep its own time again."""
        self._playback.beat = None

    def go(
        self,
        position: tuple[float, float],
        facing: float,
        velocity: tuple[float, float] = (0.0, 0.0),
        *,
        seat: Vector | None = None,
        age: float = 0.0,
    ) -> None:
        """Walk along with reports of where the body was `age` seconds ago, with its hips on `seat` if given.

        The first report, and one from too far away, puts the body there at once.
        """
        spot, heading = complex(*reversed(position)), math.radians(facing % 360)
        report = spot, heading, complex(*reversed(velocity)), seat, age
        if not (self._locomotion and self._locomotion.report(*report)):
            self._footwork = Footwork()
            self._locomotion = Locomotion(spot, heading, self._footwork, self._rng)
            self._locomotion.report(*report)
            self._steering.move(self._locomotion.home)
            self._advance(_INSTANT)

    def reach(self, positions: Mapping[str, Vector]) -> None:
        """Hold hands, feet, `head` or `torso` at points in the world, and let go of all others."""
        self._steering.hold(positions)

    def steer(
        self,
        positions: Mapping[str, Vector],
        rotations: Mapping[str, Quaternion] | None = None,
        *,
        layer: Layer = Layer.LAYER_IK,
        weight: float = 1.0,
        source: str = "",
        body_frame: bool = False,
        additive: bool = False,
    ) -> None:
        """One frame of a source's targets. They fade out unless more follow."""
        self._steering.stream(
            layer, source, positions, rotations or {}, weight, body_frame=body_frame, additive=additive
        )

    def step(self, dt: float) -> Pose:
        """The pose `dt` seconds on."""
        dt = min(dt, _LONGEST_STEP)
        is_seated = self._locomotion and self._locomotion.is_seated
        ticks = math.ceil(dt / (max(self._tick, _SEATED_TICK) if is_seated else self._tick) - 1e-6)
        lived = 0.0
        for _ in range(ticks):
            tick = dt / ticks
            running = self._running.pull(not self.paused, tick)
            if self._locomotion:
                self._locomotion.advance(tick)
                self._steering.move(self._locomotion.home)
            if running > 1e-4:
                tick *= running * self._governor.pace
                self._advance(tick)
                lived += tick
            elif self._locomotion and self._locomotion.is_busy:
                self._advance(_INSTANT)
        figure = self._figure or solve(self._posture, self._footwork)
        return self._steering.finish(figure, lived, self._poise.shoulder_lift)

    def _start(self, movement: Movement, speed: float, amplitude: float) -> Playback:
        playback = Playback(movement, speed, amplitude)
        if self._rng and movement.kind == "idle":
            playback.cycle.phase = self._rng.random()
        return playback

    def _begin(self, movement: Movement, speed: float, amplitude: float) -> None:
        self._playback = self._start(movement, speed, amplitude)
        self._transition = Transition(self._played, self._played_velocity)
        self._poise.begin(movement)

    def _advance(self, dt: float) -> None:
        if self._playback.movement.kind == "signal" and self._playback.repetitions:
            self._begin(self._movements[IDLE], 1.0, 1.0)
        movement, locomotion, footwork = self._playback.movement, self._locomotion, self._footwork
        idle = movement.kind == "idle"
        goal = self._playback.advance(dt * self._breathing if idle else dt)
        played = self._transition.blend(goal, dt * self._poise.pace)
        self._poise.follow(self._transition.progress)
        self._played, self._played_velocity = played, (played - self._played) / dt
        posture = self._puppeted(played, dt) if self.puppet.is_active else played.tolist()
        self._steering.steer_body(posture, footwork, dt, idle=idle)
        if locomotion:
            locomotion.apply(posture, self._poise.share, dt)
        self._steering.steer_hips(posture, footwork, dt, idle=idle)
        self._steering.steer_arms(posture, footwork, dt, idle=idle)
        if not (locomotion and locomotion.has_feet):
            footwork.advance(posture, dt, patient=movement.lifts_feet)
        self._posture, self._figure = posture, None
        if self._governor.wants_a_look(dt):
            self._figure = solve(posture, footwork, self._lower_body)
            self._governor.watch(self._figure.joints)

    def _puppeted(self, played: Array, dt: float) -> list[float]:
        movement, posture = self._playback.movement, played.tolist()
        self.puppet.apply(posture, dt, legs=self._locomotion.legs if self._locomotion else 1.0)
        needed = movement.channels_used * (movement.kind != "idle")
        self._kept += np.clip(needed - self._kept, -dt / _HANDOVER, dt / _HANDOVER)
        share = self._kept**2 * (3 - 2 * self._kept)
        blended: list[float] = (posture + share * (played - posture)).tolist()
        return blended


def _within(value: float, limits: tuple[float, float]) -> float:
    return 1.0 if math.isnan(value) else clamp(value, *limits)
