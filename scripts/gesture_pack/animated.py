"""Takes played by the agent's own body."""

from collections.abc import Iterator, Mapping

import numpy as np
from numpy.random import Generator

from kinesync.animation import IDLE, Animator, Movement
from kinesync.body import Motion
from kinesync.messages import Side
from kinesync_modules.analysis.features.anatomy import RATE
from kinesync_modules.analysis.gestures.pack import Take

_LEAD_IN = 2.0
_SLOW_MOTION = 0.08
_BLEND = 0.4
"""Seconds after a change in which the new movement cannot be made out yet."""


def _frames(animator: Animator, seconds: float) -> list[np.ndarray]:
    return [animator.step(1 / RATE).positions for _ in range(round(seconds * RATE))]


def _motion(frames: list[np.ndarray]) -> Motion:
    return Motion(np.arange(len(frames)) / RATE, np.array(frames))


def model_repetition(movements: Mapping[str, Movement], name: str) -> Motion:
    """One repetition on the left, at speed and amplitude 1."""
    animator = Animator(movements)
    animator.play(name)
    if movements[name].kind == "exercise":
        _frames(animator, 1.5 * movements[name].duration)
        while animator.phase > 0.25 or animator.side == Side.SIDE_RIGHT:
            animator.step(1 / 240)
    return _motion(_frames(animator, movements[name].duration))


def performances(movements: Mapping[str, Movement], name: str, rng: Generator) -> Iterator[Take]:
    """Endless takes of one movement, each in another manner and coming out of another movement."""
    movement = movements[name]
    others = [other for other, each in movements.items() if each.kind == "exercise" and other != name]
    while True:
        animator = Animator(movements)
        animator.play(IDLE if rng.random() < 0.3 else rng.choice(others), *_manner(rng))
        frames = _frames(animator, _LEAD_IN + rng.uniform(0.5, 3))[-round(_LEAD_IN * RATE) :]
        speed, amplitude = _manner(rng)
        if rng.random() < _SLOW_MOTION:
            speed = rng.uniform(0.3, 0.5)
        if movement.kind == "signal":
            animator.play(name, amplitude=rng.uniform(0.8, 1.2))
            frames += _frames(animator, movement.duration)
        else:
            animator.play(name, speed, amplitude)
            if movement.sided and rng.random() < 0.3:
                animator.follow(animator.phase, Side.SIDE_LEFT, alternating=False)
            frames += _frames(animator, 1.5 + 1.1 * movement.duration / speed)
        yield Take(name, _motion(frames), lead_in=_LEAD_IN + _BLEND)


def _manner(rng: Generator) -> tuple[float, float]:
    return float(np.exp(rng.uniform(np.log(0.5), np.log(1.9)))), rng.uniform(0.5, 1.3)
