"""Twelve agents play a set of the `volleyball` scenario on each seed, judged from the messages alone.

Run: python -m benchmarks.volleyball [--seeds N] [--first-seed S] [--points P] [--set NAME=VALUE]
"""

import argparse
import math
import time
from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from statistics import median
from typing import ClassVar

from threadpoolctl import threadpool_limits

from kinesync import Module, on
from kinesync.body import JOINTS
from kinesync.messages import Ball, Match, Skeleton, Stroke, Touch, Whereabouts
from kinesync.runtime.inputs import Input
from kinesync.runtime.simulation import Simulation
from kinesync.runtime.spec import ModuleSpec
from kinesync.wiring.plan import load_plan

WRISTS = [3 * JOINTS.index(joint) for joint in ("left_hand", "right_hand")]
LONGEST_POINT = 120.0
"""Seconds without a point, after which a set counts as stalled."""
FALL = 9.81
"""Metres a second squared. Within one step, a ball can be that much faster than at either end."""


class Figures:
    def __init__(self) -> None:
        self.match = Match()
        self.seconds = self.cpu = self.last_point = 0.0
        self.rallies: list[int] = []
        """The touches of each, with the serve."""
        self.reasons: Counter[str] = Counter()
        self.strokes: Counter[str] = Counter()
        self.waits: list[float] = []
        """Seconds from each point to the next serve."""
        self.reaches: list[float] = []
        self.longest_step = self.most_excess = self.top_speed = 0.0
        self.closest = math.inf
        self._ball: Ball | None = None
        self._touches = 0
        self._skeletons: dict[str, Skeleton] = {}
        self._unmeasured: dict[str, Touch] = {}
        self._places: dict[str, tuple[float, float]] = {}

    @property
    def is_finished(self) -> bool:
        return self.match.phase == Match.PHASE_SET_OVER

    def see_match(self, match: Match) -> None:
        if self.match.phase == Match.PHASE_RALLY != match.phase:
            self.rallies.append(self._touches)
            self.reasons[Match.Reason.Name(match.reason).removeprefix("REASON_").lower()] += 1
            self.last_point = match.envelope.time
        self.match = match

    def see_touch(self, touch: Touch) -> None:
        self.strokes[Stroke.Kind.Name(touch.kind).removeprefix("KIND_").lower()] += 1
        self._touches, self._unmeasured[touch.body] = touch.number, touch
        if touch.kind == Stroke.KIND_SERVE and self.rallies:
            self.waits.append(touch.envelope.time - self.last_point)

    def see_skeleton(self, skeleton: Skeleton) -> None:
        """A touch falls between two frames, and is measured to the nearer wrist in either."""
        if touch := self._unmeasured.pop(skeleton.body, None):
            ball, frames = (touch.at.x, touch.at.y, touch.at.z), (self._skeletons[skeleton.body], skeleton)
            wrists = (frame.positions[at : at + 3] for frame in frames for at in WRISTS)
            self.reaches.append(min(math.dist(ball, wrist) for wrist in wrists))
        self._skeletons[skeleton.body] = skeleton

    def see_ball(self, ball: Ball) -> None:
        last, self._ball = self._ball, ball
        if last:
            step = math.dist((ball.x, ball.y, ball.z), (last.x, last.y, last.z))
            seconds, speed = ball.envelope.time - last.envelope.time, max(_speed(ball), _speed(last))
            self.longest_step, self.top_speed = max(self.longest_step, step), max(self.top_speed, speed)
            self.most_excess = max(self.most_excess, step - (speed + FALL * min(seconds, 0.02)) * seconds)

    def see_whereabouts(self, where: Whereabouts) -> None:
        if where.body in self._places:
            pairs = combinations(self._places.values(), 2)
            self.closest = min(self.closest, *(math.dist(*pair) for pair in pairs))
            self._places.clear()
        self._places[where.body] = where.x, where.z


class Scorer(Module):
    figures: ClassVar[Figures]

    @on("all", Match, Touch, Skeleton, Ball, Whereabouts)
    def note(self, message: Match | Touch | Skeleton | Ball | Whereabouts) -> None:
        getattr(self.figures, f"see_{type(message).__name__.lower()}")(message)


def _speed(ball: Ball) -> float:
    return math.hypot(ball.velocity_x, ball.velocity_y, ball.velocity_z)


def play_set(seed: int, points: int, settings: Sequence[str] = (), most_rallies: float = math.inf) -> Figures:
    specs = load_plan("volleyball", [f"points={points}", *settings]).specs.values()
    scorer = ModuleSpec("scorer", f"{__name__}:Scorer", {}, {"all": Input(("world", "ball", "crowd"))})
    figures = Scorer.figures = Figures()
    with threadpool_limits(1), Simulation([*specs, scorer], seed=seed) as simulation:
        began = time.process_time()
        while not figures.is_finished and len(figures.rallies) < most_rallies:
            simulation.run_until(simulation.now + 0.5)
            if simulation.now - figures.last_point > LONGEST_POINT:
                break
        figures.seconds, figures.cpu = simulation.now, time.process_time() - began
    return figures


def describe(sets: Sequence[Figures]) -> str:
    rallies = [touches for each in sets for touches in each.rallies] or [0]
    waits = [wait for each in sets for wait in each.waits] or [math.nan]
    reaches = [reach for each in sets for reach in each.reaches] or [math.nan]
    cpu, seconds = sum(each.cpu for each in sets), sum(each.seconds for each in sets)
    return (
        f"rally median {median(rallies):g}, longest {max(rallies)}; "
        f"point to serve median {median(waits):.1f} s, longest {max(waits):.1f}; "
        f"wrist median {median(reaches):.2f} m, furthest {max(reaches):.3f}; "
        f"players {min(each.closest for each in sets):.3f} m apart; "
        f"ball's step {max(each.longest_step for each in sets):.3f} m at up to "
        f"{max(each.top_speed for each in sets):.1f} m/s, "
        f"{1000 * max(each.most_excess for each in sets):.1f} mm beyond its speed; "
        f"{cpu / seconds:.1%} of a core, {cpu / len(rallies):.1f} s a point"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--points", type=int, default=25)
    parser.add_argument("--set", action="append", default=[], metavar="NAME=VALUE")
    arguments = parser.parse_args()
    sets = []
    for seed in range(arguments.first_seed, arguments.first_seed + arguments.seeds):
        sets.append(figures := play_set(seed, arguments.points, arguments.set))
        score = f"{figures.match.near.points}-{figures.match.far.points} in {figures.seconds:.0f} s"
        print(
            f"seed {seed}: {score}{'' if figures.is_finished else ', STALLED'}; {describe([figures])}",
            flush=True,
        )
    near, far = sum(each.match.near.sets for each in sets), sum(each.match.far.sets for each in sets)
    print(f"all: {near + far} of {len(sets)} sets finished, near {near}, far {far}; {describe(sets)}")
    print(f"points: {dict(sum((each.reasons for each in sets), Counter[str]()))}")
    print(f"touches: {dict(sum((each.strokes for each in sets), Counter[str]()))}")


if __name__ == "__main__":
    main()
