"""Measures walking from the skeletons that `synthesis.crowd` publishes: `python -m benchmarks.walking`."""

import argparse
import time
from cmath import rect
from collections.abc import Callable, Iterator
from dataclasses import astuple, dataclass
from math import degrees, radians
from typing import NamedTuple

import numpy as np

from kinesync.animation import GAZE
from kinesync.body import Joint, Motion, joint_positions
from kinesync.formats import read_motion
from kinesync.messages import Position, Presence, Skeleton, Targets, Whereabouts
from kinesync.testing import Harness
from kinesync_modules.synthesis.crowd import CrowdSynthesis

from .animation import contacts
from .support import DATA

_REPORTS = 20
_ANKLES, _HIPS = [Joint.LEFT_FOOT, Joint.RIGHT_FOOT], [Joint.LEFT_HIP, Joint.RIGHT_HIP]
_SPIN_UP = radians(900)
_TAKES = {
    "cmu_86_09_sit_look_stand.csv": (1.2, 5.5),
    "cmu_143_walk.bvh": (0.6, 1.9),
    "cmu_141_run.bvh": (0.95, 1.85),
}
"""The seconds in which each goes steadily."""


class Wish(NamedTuple):
    seconds: float
    forward: float = 0.0
    left: float = 0.0
    spin: float = 0.0
    """Degrees a second."""
    seat: float = 0.0
    """The height of a seat to sit on."""


def route(*wishes: Wish, body: str = "walker") -> Iterator[Whereabouts]:
    """Reports of a body that gains 3 m/s each second at a walk, and twice that at a run."""
    spot, velocity, heading, spin, dt = 0j, 0j, 0.0, 0.0, 1 / _REPORTS
    for wish in wishes:
        for _ in range(round(wish.seconds * _REPORTS)):
            wanted = complex(wish.forward, wish.left) * rect(1, heading)
            most = dt * (3.0 if max(abs(wanted), abs(velocity)) < 2 else 6.0)
            velocity += (wanted - velocity) * most / max(abs(wanted - velocity), most)
            spin += float(np.clip(radians(wish.spin) - spin, -_SPIN_UP * dt, _SPIN_UP * dt))
            spot, heading = spot + velocity * dt, heading + spin * dt
            where = Whereabouts(
                body=body, x=spot.imag, z=spot.real, facing=(degrees(heading) + 180) % 360 - 180
            )
            where.velocity_x, where.velocity_z = velocity.imag, velocity.real
            if wish.seat:
                seat = spot - rect(0.4, heading)
                where.seat.CopyFrom(Position(x=seat.imag, y=wish.seat, z=seat.real))
            yield where


def wander(seconds: float, fastest: float, rng: np.random.Generator) -> list[Wish]:
    """Any direction, speed and turn, or a halt, each for 0.2 to 2 s."""
    wishes: list[Wish] = []
    while sum(wish.seconds for wish in wishes) < seconds:
        velocity = rect(rng.uniform(0, fastest), rng.uniform(-np.pi, np.pi)) * (rng.random() < 0.8)
        spin = rng.uniform(-200, 200) * (rng.random() < 0.4)
        wishes.append(Wish(rng.uniform(0.2, 2), velocity.real, velocity.imag, spin))
    return wishes


class Walk:
    """One body's skeletons along a route. `meanwhile` is called before each report."""

    def __init__(
        self, *wishes: Wish, meanwhile: Callable[[Harness[CrowdSynthesis]], None] = lambda _: None
    ) -> None:
        harness, reports = Harness(CrowdSynthesis), []
        harness.send("world", Presence(body="walker", status=Presence.STATUS_HERE))
        for where in route(*wishes):
            meanwhile(harness)
            reports.append((harness.now, where.x, where.z))
            harness.send("world", where)
            harness.advance(1 / _REPORTS)
        self.skeletons = harness.published(Skeleton)
        times, (reported, *spots) = (
            np.array([each.envelope.time for each in self.skeletons]),
            np.transpose(reports),
        )
        self.motion = Motion(times, np.array([joint_positions(each) for each in self.skeletons]))
        self.spots = np.stack([np.interp(times, reported, each) for each in spots], axis=1)


@dataclass(frozen=True)
class Faults:
    """In metres."""

    slide: float
    """The longest path of an ankle while it is within 3 cm of the floor's."""
    sinking: float
    stray: float
    """The furthest that the hips get from the reported spot."""
    closest: float
    """The least distance between the ankles."""

    @classmethod
    def of(cls, walk: Walk) -> "Faults":
        ankles, hips = walk.motion.positions[:, _ANKLES], walk.motion.positions[:, _HIPS].mean(axis=1)
        return cls(
            max(np.linalg.norm(np.diff(path, axis=0), axis=1).sum() for path in contacts(ankles, 0.03)),
            max(0.08 - ankles[..., 1].min(), 0.0),
            np.linalg.norm(hips[:, ::2] - walk.spots, axis=1)[:-2].max(),
            np.linalg.norm(ankles[:, 0] - ankles[:, 1], axis=1).min(),
        )


@dataclass(frozen=True)
class Manner:
    """Of steady going, for legs of the standard length, by dynamic similarity."""

    speed: float
    cadence: float
    step: float
    bob: float
    stance_knee: float
    """Degrees of bend as the hips pass over the foot."""
    swing_knee: float

    @classmethod
    def of(cls, motion: Motion, start: float, end: float) -> "Manner":
        chosen = (motion.times >= start) & (motion.times <= end)
        times, joints = motion.times[chosen], motion.positions[chosen]
        ankles, hips = joints[:, _ANKLES], joints[:, _HIPS]
        knees = joints[:, [Joint.LEFT_KNEE, Joint.RIGHT_KNEE]]
        thighs, shins = knees - hips, ankles - knees
        thigh, shin = np.linalg.norm(thighs, axis=-1), np.linalg.norm(shins, axis=-1)
        bends = np.degrees(np.arccos(np.clip((thighs * shins).sum(axis=-1) / thigh / shin, -1, 1)))
        scale, middle = 0.82 / (thigh + shin).mean(), hips.mean(axis=1)

        velocity = np.gradient(middle[:, ::2], times, axis=0)
        lead = ((ankles[:, 0] - ankles[:, 1])[:, ::2] * velocity).sum(axis=1)
        passes = np.flatnonzero(lead[:-1] * lead[1:] < 0)
        moments = times[passes] + np.diff(times)[passes] * lead[passes] / (lead[passes] - lead[passes + 1])
        cadence, speed = 1 / np.diff(moments).mean(), np.linalg.norm(velocity, axis=1).mean()
        bob = np.mean([np.ptp(step) for step in np.split(middle[:, 1], passes)[1:-1]])
        stance = bends[passes, ankles[passes, :, 1].argmin(axis=1)].mean()
        return cls(
            speed * scale**0.5,
            cadence / scale**0.5,
            scale * speed / cadence,
            scale * bob,
            stance,
            bends.max(),
        )

    def row(self, title: str) -> str:
        speed, cadence, step, bob, stance, swing = astuple(self)
        figures = f"{speed:.1f} {60 * cadence:.0f} {step:.2f} {100 * bob:.1f} {stance:.0f} {swing:.0f}"
        return f"| {title} | {' | '.join(figures.split())} |"


def steady(speed: float) -> Manner:
    return Manner.of(Walk(Wish(6, speed)).motion, 2, 6)


def cost(wish: Wish, bodies: int, seconds: float = 5) -> float:
    """The share of a core that the module takes, with a stream of gaze for each body."""
    harness, spent = Harness(CrowdSynthesis), 0.0
    names = [f"body-{number}" for number in range(bodies)]
    routes = zip(*(route(wish._replace(seconds=seconds), body=name) for name in names), strict=True)
    turns = [{"bone": bone, "rotation": {"y": 0.1, "w": 1}} for bone in ("chest", "neck", "head")]
    looks = [
        Targets(body=name, weight=1, additive=True, joints=[GAZE], positions=(1, 1.6, 3), rotations=turns)
        for name in names
    ]
    for name in names:
        harness.send("world", Presence(body=name, status=Presence.STATUS_HERE))
    for reports in routes:
        start = time.process_time()
        for where, targets in zip(reports, looks, strict=True):
            where.envelope.time = harness.now
            harness.module.move(where)
            harness.module.steer(targets)
        harness.advance(1 / _REPORTS)
        spent += time.process_time() - start
    return spent / seconds


def _trials(seeds: range) -> dict[str, list[list[Wish]]]:
    def going(*velocities: complex) -> list[list[Wish]]:
        return [[Wish(0.5), Wish(4, each.real, each.imag), Wish(2)] for each in velocities]

    rng = np.random.default_rng
    return {
        "forward, 0.05 to 1.8 m/s": going(0.05, 0.2, 0.5, 0.8, 1.15, 1.5, 1.8),
        "back and sideways, to 1.5 m/s": going(-0.3, -0.8, -1.5, 0.3j, -0.6j, 1j, -1.5j),
        "running any way, to 4 m/s": going(2.2, 3, 4, -2.5, -4, 2.5j, -4j),
        "turning on the spot": [[Wish(0.5), Wish(2, spin=spin), Wish(2)] for spin in (10, -45, 120, -200)],
        "erratic minutes, to 1.5 m/s": [wander(60, 1.5, rng(seed)) for seed in seeds],
        "erratic minutes, to 4 m/s": [wander(60, 4, rng(seed)) for seed in seeds],
    }


def _heading(*columns: str) -> None:
    print(f"\n| {' | '.join(columns)} |\n{'|---' * len(columns)}|")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=5)
    seeds = range(parser.parse_args().seeds)

    _heading("Trial", "Slide, mm", "Sinking, mm", "Hips from the spot, mm", "Ankles apart, mm")
    for title, routes in _trials(seeds).items():
        *faults, closest = 1000 * np.transpose([astuple(Faults.of(Walk(*wishes))) for wishes in routes])
        print(f"| {title} |", *(f"{max(each):.0f} |" for each in faults), f"{min(closest):.0f} |")

    _heading("", "m/s", "Steps a minute", "Step, m", "Bob, cm", "Stance knee, °", "Swing knee, °")
    for name, span in _TAKES.items():
        if (path := DATA / "exercise" / name).exists():
            real = Manner.of(read_motion(path), *span)
            print(real.row(f"`{name}`"), steady(real.speed).row("animated"), sep="\n")
    print(steady(1.15).row("animated"), end="\n\n")

    for bodies, doing, wish in ((30, "walking", Wish(0, 1.15, spin=20)), (60, "seated", Wish(0, seat=0.45))):
        share = cost(wish, bodies)
        print(
            f"{bodies} {doing} with gaze take {share:.0%} of a core: {1000 * share / bodies:.1f} ms/s each."
        )


if __name__ == "__main__":
    main()
