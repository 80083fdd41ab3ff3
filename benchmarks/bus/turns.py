"""Lets several senders take turns, so that all meet the same machine, and keeps what their receivers time."""

import itertools
import json
import math
import time
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path

from kinesync.animation import MOVEMENTS, Animator, load_movements
from kinesync.body import to_skeleton
from kinesync.messages import Skeleton
from kinesync.scenarios import locate


@dataclass(frozen=True)
class Turn:
    """Times are on `perf_counter`, which all processes share."""

    begin: float
    rate: float
    frames: int
    """In one round."""
    period: float
    """Seconds from one round to the next."""
    rounds: int
    port: int
    results: str

    def ticks(self) -> Iterator[float]:
        for round_, frame in itertools.product(range(self.rounds), range(self.frames)):
            yield self.begin + round_ * self.period + frame / self.rate

    def as_json(self) -> str:
        return json.dumps(asdict(self))


@cache
def squats(rate: float) -> list[Skeleton]:
    """The agent's own poses, with bone rotations."""
    animator = Animator(load_movements(locate("built-in", MOVEMENTS)))
    animator.play("squat", 1.0, 1.0)
    poses = [to_skeleton(animator.step(1 / rate), "partner") for _ in range(round(15 * rate))]
    return poses[round(3 * rate) :]


def paced(turn: Turn) -> Iterator[bytes]:
    """For a peer. The clock runs from before serialising, as it does from before a module's `publish`."""
    for tick, skeleton in zip(turn.ticks(), itertools.cycle(squats(turn.rate))):
        time.sleep(max(0, tick - time.perf_counter()))
        skeleton.envelope.time = time.perf_counter()
        yield skeleton.SerializeToString()


class Stopwatch:
    def __init__(self, turn: Turn) -> None:
        self._turn = turn
        self._delays: list[tuple[float, float]] = []
        self._save_at = -math.inf

    def receive(self, payload: bytes) -> None:
        self.stop(Skeleton.FromString(payload).envelope.time)

    def stop(self, started: float) -> None:
        now = time.perf_counter()
        self._delays.append((started, now - started))
        if now > self._save_at:
            self._save_at = now + 0.5
            with Path(self._turn.results).open("a") as file:
                file.writelines(f"{when},{delay}\n" for when, delay in self._delays)
            self._delays.clear()
