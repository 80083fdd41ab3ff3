"""Simulates just the bodies and decisions of a scenario, and keeps what they did in memory."""

from collections import defaultdict
from collections.abc import Sequence
from typing import ClassVar, NamedTuple

import numpy as np

from kinesync import Module, on
from kinesync.body import Motion, joint_positions
from kinesync.messages import Coupling, Decision, Skeleton
from kinesync.runtime.inputs import Input
from kinesync.runtime.simulation import Simulation
from kinesync.runtime.spec import ModuleSpec
from kinesync.wiring.plan import load_plan

_PLAYERS = ("partner", "partner_decision", "decision", "agent")


class Watched(NamedTuple):
    bodies: dict[str, Motion]
    couplings: dict[str, list[Coupling]]
    decisions: dict[str, list[Decision]]


class Watcher(Module):
    seen: ClassVar[list[Skeleton | Coupling | Decision]] = []

    @on("all", Skeleton, Coupling, Decision)
    def keep(self, message: Skeleton | Coupling | Decision) -> None:
        self.seen.append(message)


def simulate(
    scenario: str, seconds: float, settings: Sequence[str] = (), partner: str | None = None, seed: int = 0
) -> Watched:
    """The other modules feed nothing back in the scenarios that this is for, and would double the time."""
    specs = [spec for name, spec in load_plan(scenario, settings, partner).specs.items() if name in _PLAYERS]
    watcher = ModuleSpec("watcher", f"{__name__}:Watcher", {}, {"all": Input(tuple(s.name for s in specs))})
    with Simulation([*specs, watcher], seed=seed) as simulation:
        simulation.run_until(seconds)
    skeletons, couplings, decisions = defaultdict(list), defaultdict(list), defaultdict(list)
    for message in Watcher.seen:
        if isinstance(message, Skeleton):
            skeletons[message.body].append((message.envelope.time, joint_positions(message)))
        elif isinstance(message, Coupling):
            couplings[message.body].append(message)
        else:
            decisions[message.body].append(message)
    Watcher.seen.clear()
    bodies = {
        body: Motion(np.array([time for time, _ in poses]), np.array([pose for _, pose in poses]))
        for body, poses in skeletons.items()
    }
    return Watched(bodies, couplings, decisions)
