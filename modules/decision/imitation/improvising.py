"""The agent's own ideas: phrases to lead with, and small proposals."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from kinesync.animation import measures
from kinesync.animation.easing import ramp
from kinesync.animation.posture import OUTWARD
from kinesync.animation.shape import AT_EASE, HANDS, HIPS, LEFT_FOOT, LEFT_HAND, TRUNK, TRUNK_LEVER
from kinesync.body.joints import Array

_ARM = measures.UPPER_ARM + measures.FOREARM
_ARM_RANGES = np.array([np.radians((20, 150)), np.radians((0, 90)), (0.66, 0.98)])
"""Of an arm's rise from hanging, its bearing outward from straight ahead, and its stretch."""
_PERIODS = (3.2, 5.5)
_CROSSFADE = 1.8
_HOLDING_BACK = 0.3
_WANDER_RATES = (0.25, 0.8)
"""Radians a second. Tempo and size drift, as nobody repeats a movement exactly."""


class Phrase:
    """A loop of the whole body: each hand draws a figure, the trunk goes along, and the feet may too."""

    def __init__(self, rng: Generator) -> None:
        self.period = rng.uniform(*_PERIODS)
        low, high = _ARM_RANGES.T
        self._swing = (high - low) / 2 * rng.uniform((0.35, 0.2, 0.1), (0.9, 0.9, 0.9))
        self._middle = rng.uniform(low + self._swing, high - self._swing)
        self._beats = np.array([(1, 1, 1), (1, 1, 2), (1, 2, 1), (1, 1, 1)])[rng.integers(4)]
        self._offsets = rng.uniform(0, math.tau, 3) * (0, 1, 1)
        self._right_behind = float(rng.choice([0, 0, math.pi, math.pi, math.pi / 2]))
        self._resting = int(rng.choice([0, 1])) if rng.random() < 0.15 else None
        self._dip, self._sway, self._lean, self._twist = rng.uniform(0, (0.16, 0.08, 0.2, 0.4)).tolist()
        steps = [(0.0, 0.0, 0.0)] * 4 + [(0.0, 0.24, 0.16), (0.22, 0.18, 0.0)]
        self._step = np.array(steps[rng.integers(len(steps))])

    def shape(self, phase: float, size: float) -> Array:
        shape, wave = AT_EASE.copy(), math.sin(phase)
        for side, outward in enumerate(OUTWARD):
            if side != self._resting:
                angles = self._beats * (phase - side * self._right_behind) + self._offsets
                rise, bearing, stretch = (self._middle + size * self._swing * np.sin(angles)).tolist()
                out, ahead = math.sin(rise) * math.sin(bearing), math.sin(rise) * math.cos(bearing)
                shape[LEFT_HAND + side] = np.multiply((outward * out, -math.cos(rise), ahead), _ARM * stretch)
            # A foot travels only while it is well off the floor.
            lifted, gone = ramp(outward * wave, 0.1, 0.7), size * ramp(outward * wave, 0.55, 1.0)
            shape[LEFT_FOOT + side] += self._step * (outward * gone, lifted, gone)
        if self._right_behind:
            shape[HIPS, 0] -= size * self._sway * wave
            shape[TRUNK] = np.multiply((0, -self._lean, self._twist), TRUNK_LEVER * size * wave)
        elif not self._step.any():
            sunk = size * (1 - wave) / 2
            shape[HIPS, 1] -= self._dip * sunk
            shape[TRUNK, 0] = TRUNK_LEVER * self._lean * sunk
        return shape


class Improviser:
    def __init__(self, rng: Generator) -> None:
        self._rng = rng
        self._phrase = self._former = Phrase(rng)
        self._phase = self._former_phase = 0.0
        self._clock, self._began = 0.0, -math.inf
        self._wander = rng.uniform(*_WANDER_RATES, 2).tolist()

    def think_of_another(self, *, is_showing: bool) -> None:
        if not is_showing:
            self._began = -math.inf
        elif self._clock - self._began > _CROSSFADE:
            self._former, self._former_phase, self._began = self._phrase, self._phase, self._clock
        self._phrase, self._phase = Phrase(self._rng), self._rng.uniform(0, math.tau)

    def step(self, dt: float, tempo: float, size: float) -> Array:
        self._clock += dt
        hurry, growth = (math.sin(rate * self._clock) for rate in self._wander)
        turned, size = math.tau * dt * tempo * (1 + 0.2 * hurry), size * (0.9 + 0.15 * growth)
        self._phase += turned / self._phrase.period
        shape = self._phrase.shape(self._phase, size)
        if (former := 1 - ramp(self._clock - self._began, 0, _CROSSFADE)) > 0:
            self._former_phase += turned / self._former.period
            shape += former * (self._former.shape(self._former_phase, size) - shape)
        return shape


class Proposal:
    """A reach or a loop of one limb or a pair, laid over whatever the body is doing."""

    def __init__(self, rng: Generator, size: float, parts: Sequence[int], shape: Array) -> None:
        self.left = self._duration = rng.uniform(2.2, 3.4)
        self._usual = shape
        self._loops = int(rng.integers(3))
        self._axes = np.zeros((2, *AT_EASE.shape))
        hands = [part for part in parts if part in range(HANDS.start, HANDS.stop)]
        if not hands:  # A foot cannot leave its place in passing, so the knees bend instead.
            self._axes[0, HIPS, 1], self._loops = -size / 2, 0
        direction = rng.normal((0.5, 0.5, 0.5), 0.6)
        for hand in hands if rng.random() < 0.4 else rng.permutation(hands)[:1]:
            # Across the arm's line, since along it a straight arm has nowhere to go.
            round_about = np.cross(shape[hand], direction * (OUTWARD[hand - LEFT_HAND], 1, 1))
            for axis, way in enumerate((np.cross(round_about, shape[hand]), round_about)):
                self._axes[axis, hand] = size * way / (np.linalg.norm(way) + 1e-9)

    def step(self, dt: float, shape: Array) -> Array:
        self.left -= dt
        done = 1 - max(self.left, 0) / self._duration
        angle = math.tau * self._loops * (done - 0.5)
        offset = math.cos(angle) * self._axes[0] + math.sin(angle) * self._axes[1]
        # A partner who copies the proposal would have it added again and again, so the limb holds back.
        self._usual = self._usual + min(dt, 1) * (shape - self._usual)
        offset += _HOLDING_BACK * self._axes[0].any(axis=1, keepdims=True) * (self._usual - shape)
        varied: Array = shape + math.sin(math.pi * done) ** 2 * offset
        return varied
