"""Whether crowds arrive without collisions, and what walking them costs.

python -m benchmarks.navigation [--seeds 20] [--bodies 12 100] [--only safety | cost]
"""

import argparse
import tempfile
import time
from pathlib import Path

import numpy as np
import pyrvo

from kinesync.messages import Errand, Presence, Skeleton, Spot, Whereabouts
from kinesync.testing import Harness
from kinesync_modules.synthesis.crowd import CrowdSynthesis
from kinesync_modules.world.module import WorldNavigation

from .crowds import CASES, STEP, ring, set_off, walk

SECONDS = 20
"""Of walking, for each cost."""


def report_safety(count: int, seeds: int) -> None:
    for case in CASES:
        outcomes = (walk(*case(count, np.random.default_rng(seed))) for seed in range(seeds))
        arrived, closest, clearance, seconds = np.transpose(
            [(each.arrived, each.closest, each.clearance, each.seconds) for each in outcomes]
        )
        print(
            f"{count:3} {case.__name__:13} {arrived.sum():.0f} of {count * seeds} arrived, "
            f"closest {closest.min():.3f} m, clearance {clearance.min():.2f} m, "
            f"last in after {np.median(seconds):.0f} s (at worst {seconds.max():.0f} s)",
            flush=True,
        )


def step_costs(count: int) -> tuple[float, float]:
    """CPU seconds of a step of the crowd, and of bare ORCA on the very same positions and velocities."""
    scene, starts, goals = ring(count, np.random.default_rng(0))
    crowd = set_off(scene, starts, goals)
    orca = pyrvo.RVOSimulator(STEP, 3.0, 8, 1.2, 0.35, 0.225, 1.15)
    for _ in starts:
        orca.add_agent((0, 0))
    ours, bare = [], []
    while all(walker.travelling for walker in crowd.walkers):
        states = [(each.at, each.velocity, each.spot - each.at) for each in crowd.walkers]
        pairs = [[(vector.real, vector.imag) for vector in state] for state in states]
        began = time.process_time()
        for index, (at, velocity, wanted) in enumerate(pairs):
            orca.set_agent_position(index, at)
            orca.set_agent_velocity(index, velocity)
            orca.set_agent_pref_velocity(index, wanted)
        orca.do_step()
        for index in range(count):
            orca.get_agent_velocity(index)
        between = time.process_time()
        crowd.step(STEP)
        ours.append(time.process_time() - between)
        bare.append(between - began)
    return float(np.mean(ours)), float(np.mean(bare))


def module_costs(count: int, folder: Path) -> tuple[float, float, float]:
    """The shares of a core that the two modules take, and the share of the time that bodies walked.

    Each message is encoded and decoded, but crosses no socket.
    """
    rng, side = np.random.default_rng(0), 6 + 1.5 * count**0.5
    (folder / "scene.yaml").write_text(f"floor: [{side}, {side}]\nentrance: {{at: [0, 0]}}")
    places = rng.uniform(1 - side / 2, side / 2 - 1, (count, 2)).tolist()
    agents = {f"agent-{index}": {"at": at} for index, at in enumerate(places)}
    world = Harness(WorldNavigation, {"scene": folder / "scene.yaml", "agents": agents})
    crowd = Harness(CrowdSynthesis)
    for presence in world.published(Presence):
        crowd.send("world", presence)
    costs, idle, walking = np.zeros(2), list(agents), []
    for _ in range(round(SECONDS / STEP)):
        began = time.process_time()
        for body in idle:
            x, z = rng.uniform(-side / 2, side / 2, 2)
            world.send("orders", Errand(body=body, kind=Errand.KIND_GO, spot=Spot(x=x, z=z)))
        world.advance(STEP)
        costs[0] += time.process_time() - began
        latest = world.published(Whereabouts)[-count:]
        began = time.process_time()
        for where in latest:
            crowd.send("world", where)
        crowd.advance(STEP)
        costs[1] += time.process_time() - began
        idle = [where.body for where in latest if where.progress != Whereabouts.PROGRESS_UNDER_WAY]
        walking += [np.hypot(where.velocity_x, where.velocity_z) > 0.2 for where in latest]
    assert len(crowd.published(Skeleton)) > 29 * SECONDS * count
    return costs[0] / SECONDS, costs[1] / SECONDS, float(np.mean(walking))


def report_cost(count: int) -> None:
    ours, bare = step_costs(count)
    with tempfile.TemporaryDirectory() as folder:
        world, crowd, walking = module_costs(count, Path(folder))
    print(
        f"{count:3} bodies: a step {ours * 1e3:.2f} ms, {ours / bare:.1f} times bare ORCA's; "
        f"with messages and animation {(world + crowd) * STEP * 1e3:.1f} ms, "
        f"or {world + crowd:.0%} of a core "
        f"(world {world:.1%}, crowd {crowd:.1%}; walking {walking:.0%} of the time)",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument(
        "--bodies", type=int, nargs="+", help="by default 12 and 100, and 30 too for the cost"
    )
    parser.add_argument("--only", choices=("safety", "cost"))
    arguments = parser.parse_args()
    if arguments.only != "safety":
        for count in arguments.bodies or (12, 30, 100):
            report_cost(count)
    if arguments.only != "cost":
        for count in arguments.bodies or (12, 100):
            report_safety(count, arguments.seeds)


if __name__ == "__main__":
    main()
