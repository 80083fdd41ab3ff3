"""Fits the network with which the imitation game anticipates. It needs the `train` extra and the real takes.

It learns from three of UI-PRMD's people, two CMU salsa takes, our own movements, and made sudden stops.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn

from benchmarks.support import DATA, resampled
from kinesync.animation import MOVEMENTS, Animator, load_movements
from kinesync.animation.shape import HIPS, LEFT_HAND, RIGHT_HAND, ShapeReader
from kinesync.body import Motion
from kinesync.body.joints import Array
from kinesync.formats import read_motion
from kinesync.scenarios import locate
from kinesync_modules.decision.imitation.anticipation import FURTHEST, HINTS, WEIGHTS, Hints, describe
from kinesync_modules.decision.imitation.sight import AHEAD

_PEOPLE = ("s01", "s02", "s04")
_TICK = 1 / 60
_STIFFNESS = 36
"""Of the spring by which the agent's body follows its targets."""
_SETTLED, _TICKS = 15, 135
"""The first ticks of an example only let that spring settle."""
_STOP = 50
"""The tick at which a sudden stop comes."""
_STEPS, _BATCH, _HIDDEN = 3000, 96, 24
_WOBBLE, _LATENESS, _OVERSHOOT = 12.0, 6.0, 8.0
"""Their weights in the loss, beside the squared error."""


@dataclass(frozen=True)
class Track:
    """One part of a shape."""

    times: Array
    points: Array
    hints: Array

    def at(self, times: Array) -> Array:
        return np.column_stack([np.interp(times, self.times, axis) for axis in self.points.T])


def tracks(times: Array, points: Array) -> list[Track]:
    hints, found = Hints(points.shape[1]), []
    for time, frame in zip(times.tolist(), points, strict=True):
        hints.push(time, frame)
        found.append(hints.latest)
    return [Track(times, points[:, part], each) for part, each in enumerate(np.swapaxes(found, 0, 1))]


def motions(rng: Generator) -> Iterator[Motion]:
    for person in _PEOPLE:
        paths = sorted((DATA / "gestures/ui-prmd" / person).glob("*/*.csv"))
        yield Motion.joined([read_motion(path) for path in paths[::2]])
    for take, rate in (("take01/a", 30), ("take01/b", 60), ("take02/a", 30), ("take02/b", 20)):
        dance = read_motion(DATA / f"dyads/cmu-salsa/{take}.bvh")
        yield resampled(dance, np.arange(0, dance.duration, 1 / rate))
    movements = load_movements(locate("built-in", MOVEMENTS))
    for rate, noise in ((30, 0.0), (30, 0.0), (30, 0.004), (60, 0.0), (120, 0.0005)):
        animator, poses = Animator(movements), []
        for name in movements:
            animator.play(name, rng.uniform(0.6, 1.8), rng.uniform(0.6, 1.2))
            poses += [animator.step(1 / rate).positions for _ in range(4 * rate)]
        yield Motion(np.arange(len(poses)) / rate, rng.normal(poses, noise))


def natural_tracks(rng: Generator) -> Iterator[Track]:
    for motion in motions(rng):
        reader = ShapeReader()
        shapes = np.array([reader.read(*frame) for frame in zip(motion.times, motion.positions, strict=True)])
        yield from tracks(motion.times, shapes[:, [HIPS, LEFT_HAND, RIGHT_HAND]])


def until_a_stop(rng: Generator, natural: list[Track], clock: Array) -> Array:
    """A path, for a clock that rises to 0 and stays there."""
    speed = rng.uniform(0.4, 1.3)
    match rng.integers(4):
        case 0:  # In the middle of a real movement.
            track = natural[rng.integers(len(natural))]
            return track.at(clock + rng.uniform(4, track.times[-1]))
        case 1:  # At the fastest point of a swing.
            size = rng.uniform(0.1, 0.4)
            return np.outer(size * np.sin(clock * speed / size), (1, 0, 0))
        case _:  # After an even sweep, straight or round the shoulder, that began more or less abruptly.
            length, onset, radius = rng.uniform(0.15, 1.0), rng.uniform(1e-3, 0.3), rng.choice([0.5, 50])
            since = np.maximum(clock + length / speed + onset / 2, 0)
            angle = speed * np.where(since < onset, since**2 / onset / 2, since - onset / 2) / radius
            path: Array = radius * np.column_stack([np.sin(angle), 1 - np.cos(angle), 0 * angle])
            return path


def stopping_examples(rng: Generator, natural: list[Track]) -> Iterator[list[Array]]:
    """Each ends with the velocity before the stop."""
    for rate in [30, 30, 30, 60, 120] * 20:
        times = np.arange(rng.uniform(-4.1, -4), _TICKS * _TICK, 1 / rate)
        paths = [until_a_stop(rng, natural, np.minimum(times, 0)) for _ in range(20)]
        for track in tracks(times, np.stack(paths, axis=1)):
            before = np.diff(track.at(np.array([-0.1, -0.05])), axis=0)[0] / 0.05
            yield [*example(track, -_STOP * _TICK, rng.uniform(0.03, 0.135)), before]


def example(track: Track, start: float, delay: float) -> list[Array]:
    """Tick by tick: the newest frame, its hints, the seconds to foresee, and where the part should be."""
    ticks = start + np.arange(_TICKS) * _TICK
    newest = np.maximum(np.searchsorted(track.times, ticks - delay) - 1, 0)
    seconds, hints = np.clip(ticks + AHEAD - track.times[newest], 0, FURTHEST), track.hints[newest]
    wanted = track.at(ticks if delay else ticks - AHEAD)
    return [track.points[newest], hints, describe(hints), seconds[:, None], wanted]


def stacked(examples: list[list[Array]]) -> list[Tensor]:
    return [torch.tensor(np.array(column, dtype=np.float32)) for column in zip(*examples, strict=True)]


def spring() -> Tensor:
    """(ticks, ticks): each target's share in each position."""
    ticks = np.subtract.outer(np.arange(_TICKS), np.arange(_TICKS)) + 1
    seconds = _STIFFNESS * _TICK * np.maximum(ticks, 0)
    reached = 1 - (1 + seconds) * np.exp(-seconds)
    reached[:, 0] = 1
    return torch.tensor(-np.diff(reached, axis=1, append=0), dtype=torch.float32)


def keeping_loss(ours: Tensor, wanted: Tensor) -> Tensor:
    velocity = torch.gradient(wanted, spacing=_TICK, dim=1)[0]
    energy = velocity.square().sum(dim=(1, 2))
    # Least squares alone would trail, as guessing short is the safer way to be wrong.
    lag = ((wanted - ours) * velocity).sum(dim=(1, 2)) / (energy + 1)
    lateness = (lag.square() * energy.sqrt()).sum() / energy.sqrt().sum()
    error = ours - wanted
    wobble = error.diff(dim=1).square().mean()
    loss: Tensor = 3 * (error.square().mean() + _WOBBLE * wobble) + _LATENESS * lateness
    return loss


def stopping_loss(ours: Tensor, wanted: Tensor, before: Tensor) -> Tensor:
    speed = before.norm(dim=-1)
    past = ((ours - wanted)[:, _STOP - _SETTLED :] * before[:, None]).sum(-1) / (speed[:, None] + 1e-3)
    allowed = 0.07 + 0.25 * (speed - 1.25).relu()
    overshoot, rebound = past.amax(dim=1) - allowed, -past[:, 20:].amin(dim=1) - allowed / 2
    loss: Tensor = _OVERSHOOT * (overshoot.relu().square() + rebound.relu().square()).mean()
    return loss


def fit(network: nn.Module, moving: list[Tensor], stopping: list[Tensor]) -> None:
    following = spring()

    def attempt(examples: list[Tensor], count: int) -> list[Tensor]:
        chosen = torch.randint(len(examples[0]), (count,))
        points, hints, described, seconds, wanted, *rest = (column[chosen] for column in examples)
        first, second = (network(described).unflatten(-1, (2, -1)) @ hints).unbind(-2)
        ours = following @ (points + seconds * (first + seconds / FURTHEST * second))
        return [ours[:, _SETTLED:], wanted[:, _SETTLED:], *rest]

    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 1e-2, total_steps=_STEPS)
    for _ in range(_STEPS):
        loss = keeping_loss(*attempt(moving, _BATCH)) + stopping_loss(*attempt(stopping, _BATCH // 2))
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        optimiser.step()
        schedule.step()


def main() -> None:
    rng = np.random.default_rng(0)
    torch.manual_seed(0)
    natural = list(natural_tracks(rng))
    moving = [
        example(track, start, 0.0 if rng.random() < 0.1 else rng.triangular(0.02, 0.12, 0.22))
        for track in natural
        for start in np.arange(0, track.times[-1] - _TICKS * _TICK, 0.7)
    ]
    moving = [each for each in moving if np.abs(np.diff(each[-1], axis=0)).max() < 0.1]  # No cuts.
    sizes = (moving[0][2].shape[1], _HIDDEN, _HIDDEN, 2 * HINTS)
    first, second, last = layers = [nn.Linear(*pair) for pair in pairwise(sizes)]
    network = nn.Sequential(first, nn.Tanh(), second, nn.Tanh(), last)
    fit(network, stacked(moving), stacked(list(stopping_examples(rng, natural))))
    arrays = {
        f"{name}{index}": values.detach().numpy().T
        for index, layer in enumerate(layers)
        for name, values in layer.named_parameters()
    }
    np.savez(WEIGHTS, allow_pickle=False, **arrays)


if __name__ == "__main__":
    main()
