"""How the listeners of `audience` look at its simulated speaker, and what sixty of them cost.

Run: python -m benchmarks.audience [--seconds S] [--listeners N] [--seed N] [--only looks|cost]
"""

import argparse
import math
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean
from typing import ClassVar

from kinesync import Module, every, on
from kinesync.animation.spatial import Vector
from kinesync.messages import Decision, Lecture, Listener, Skeleton
from kinesync.personality import TRAITS
from kinesync.runtime.inputs import Input
from kinesync.runtime.simulation import Simulation
from kinesync.runtime.spec import ModuleSpec
from kinesync.wiring.plan import load_plan
from kinesync_modules.decision.gaze import Eyeline

HEAD_RADIUS = 0.2
"""Metres round the point between the speaker's eyes."""
SETTLING = 3.0
"""Seconds at the start that are not sampled."""
COSTED = 30.0


class Figures:
    def __init__(self) -> None:
        self.contact: defaultdict[tuple[str, str, str], list[bool]] = defaultdict(list)
        """By trait, by `marker` or `ray`, and by `overall` or `looked at`."""
        self.with_leader: list[bool] = []
        self.with_strangers: list[float] = []
        """Each follower against the leaders of other groups."""
        self.turns: Counter[float] = Counter()
        self.behaviours: Counter[float] = Counter()
        """How many began at each moment."""

    def sample(self, listeners: Mapping[str, Listener], meeting: Mapping[str, bool]) -> None:
        leaders = {each.leader: listeners[each.leader] for each in listeners.values() if each.leader}
        for body, listener in listeners.items():
            trait = Listener.Trait.Name(listener.trait).removeprefix("TRAIT_").lower()
            is_looked_at = listener.zone == Listener.ZONE_EYE_CONTACT
            for when in ("overall", "looked at") if is_looked_at else ("overall",):
                self.contact[trait, "marker", when].append(listener.marker == Listener.MARKER_EYES)
                self.contact[trait, "ray", when].append(meeting[body])
            if listener.leader:
                shares = {name: _focus(leader) == _focus(listener) for name, leader in leaders.items()}
                self.with_leader.append(shares.pop(listener.leader))
                self.with_strangers.append(_mean(shares.values()))

    def share(self, trait: str, by: str, when: str) -> float:
        return _mean(self.contact[trait, by, when])


class Witness(Module):
    figures: ClassVar[Figures]

    def setup(self) -> None:
        self._listeners: dict[str, Listener] = {}
        self._skeletons: dict[str, Skeleton] = {}
        self._speaker = ""

    @on("all", Skeleton)
    def watch(self, skeleton: Skeleton) -> None:
        self._skeletons[skeleton.body] = skeleton

    @on("all", Lecture)
    def note_speaker(self, lecture: Lecture) -> None:
        self._speaker = lecture.body

    @on("all", Listener)
    def note_look(self, listener: Listener) -> None:
        if _focus(listener) != _focus(self._listeners.get(listener.body, listener)):
            self.figures.turns[listener.envelope.sent] += 1
        self._listeners[listener.body] = listener

    @on("all", Decision)
    def note_behaviour(self, decision: Decision) -> None:
        self.figures.behaviours[decision.envelope.sent] += 1

    @every(hz=5)
    def sample(self) -> None:
        if self.now > SETTLING and (speaker := Eyeline.of(self._skeletons[self._speaker])):
            meeting = {body: _meets(self._skeletons[body], speaker.origin) for body in self._listeners}
            self.figures.sample(self._listeners, meeting)


def measure(seconds: float, settings: Sequence[str], seed: int) -> Figures:
    figures = Witness.figures = Figures()
    witness = ModuleSpec("witness", f"{__name__}:Witness", {}, {"all": Input(("decision", "crowd"))})
    with Simulation([*_specs(settings), witness], seed=seed) as simulation:
        simulation.run_until(seconds)
    return figures


def share_of_a_core(seconds: float, seed: int) -> float:
    with Simulation(_specs(["listeners=60"]), seed=seed) as simulation:
        simulation.run_until(SETTLING)
        began = time.process_time()
        simulation.run_until(SETTLING + seconds)
        return (time.process_time() - began) / seconds


def _specs(settings: Sequence[str]) -> list[ModuleSpec]:
    return list(load_plan("audience", settings, None).specs.values())


def _focus(listener: Listener) -> tuple[int, str]:
    return listener.marker, listener.target


def _meets(skeleton: Skeleton, head: Vector) -> bool:
    own = Eyeline.of(skeleton)
    assert own
    distance = math.dist(own.origin, head)
    along = sum((b - a) * step for a, b, step in zip(own.origin, head, own.direction, strict=True))
    return along > 0 and distance**2 - along**2 < HEAD_RADIUS**2


def _mean(values: Iterable[float]) -> float:
    return fmean(list(values) or [math.nan])


def _print(figures: Figures) -> None:
    columns = [(by, when) for when in ("overall", "looked at") for by in ("marker", "ray")]
    print("| Eye contact |", " | ".join(f"{when}, by {by}" for by, when in columns), "|")
    print("|---" * (1 + len(columns)) + "|")
    for trait in TRAITS:
        print(f"| {trait} |", " | ".join(f"{figures.share(trait, *each):.0%}" for each in columns), "|")
    ratios = (
        figures.share("extravert", *each) / (figures.share("neurotic", *each) or math.nan) for each in columns
    )
    print("| extravert to neurotic |", " | ".join(f"{ratio:.1f}" for ratio in ratios), "|\n")
    own, others = _mean(figures.with_leader), _mean(figures.with_strangers)
    print(f"Followers share the marker of their leader {own:.0%} of the time, and of another {others:.0%}.")
    for name, starts in (("turns", figures.turns), ("behaviours", figures.behaviours)):
        together = sum(count for count in starts.values() if count > 1)
        print(f"Of {starts.total()} {name}, {together} began in the same tick as another.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=600)
    parser.add_argument("--listeners", type=int, default=30)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", choices=("looks", "cost"))
    options = parser.parse_args()
    if options.only != "cost":
        for is_joint in ("true", "false"):
            print(f"\njoint_attention: {is_joint}\n")
            settings = [f"listeners={options.listeners}", f"decision.joint_attention={is_joint}"]
            _print(measure(options.seconds, settings, options.seed))
    if options.only != "looks":
        share = share_of_a_core(min(options.seconds, COSTED), options.seed)
        print(f"\nWith 60 listeners, all modules together take {share:.0%} of one core.")


if __name__ == "__main__":
    main()
