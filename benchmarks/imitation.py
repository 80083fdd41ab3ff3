"""Two agents play the imitation game for a long time. All is measured from their skeletons."""

import argparse
from itertools import groupby
from typing import NamedTuple

import numpy as np

from kinesync.body import Joint, Motion
from kinesync.body.joints import Array
from kinesync.synchrony import measure

from .watching import simulate

_HANDS, _FEET = [Joint.LEFT_HAND, Joint.RIGHT_HAND], [Joint.LEFT_FOOT, Joint.RIGHT_FOOT]
_STILL = 0.05
"""Metres a second."""
_SHORTEST_LEAD = 3
"""Windows of synchrony, which are 1.5 s apart."""
_MASSES = np.array([8, 9, 22, 3, 2.5, 1.5, 3, 2.5, 1.5, 11, 7.5, 4, 11, 7.5, 4]) / 98
"""Each joint's rough share of the body."""


class Play(NamedTuple):
    lead_changes: int
    agent_leads: float
    """Its share of the windows in which either leads."""
    slowest_minute: float
    """The hands' mean speed in it."""
    longest_stillness: float
    top_speed: float
    off_balance: float
    correlation: float
    chance: float
    p: float


def off_balance(body: Motion) -> Array:
    """Metres from the centre of mass to the line between the ankles, or to the one that is down."""
    weight = _MASSES @ body.positions @ (1, 0, 1j)
    feet, heights = body.positions[:, _FEET] @ (1, 0, 1j), body.positions[:, _FEET, 1]
    left, right = np.where(heights > 0.25, feet[:, ::-1], feet).T
    along = np.clip(((weight - left) / np.where(left == right, 1, right - left)).real, 0, 1)
    distances: Array = np.abs(weight - left - along * (right - left))
    return distances


def play(seed: int, seconds: float) -> Play:
    bodies = simulate("imitation-duo", seconds, seed=seed).bodies
    agent, partner = bodies["agent"], bodies["partner"]
    synchrony = measure(agent, partner, "mirror")
    leaders = [window.leader for window in synchrony.windows if window.leader and window.correlation > 0.7]
    turns = [leader for leader, run in groupby(leaders) if len(list(run)) >= _SHORTEST_LEAD]
    step = float(np.median(np.diff(agent.times)))
    speeds = np.linalg.norm(np.diff([agent.positions, partner.positions], axis=1), axis=-1) / step
    hands = speeds[..., _HANDS].mean(axis=-1).min(axis=0)
    stillnesses = (len(list(run)) for is_still, run in groupby(hands < _STILL) if is_still)
    return Play(
        lead_changes=len(list(groupby(turns))) - 1,
        agent_leads=leaders.count("a") / len(leaders),
        slowest_minute=min(minute.mean() for minute in np.array_split(hands, max(1, round(seconds / 60)))),
        longest_stillness=max(stillnesses, default=0) * step,
        top_speed=speeds.max(),
        off_balance=max(off_balance(body).max() for body in (agent, partner)),
        correlation=synchrony.correlation,
        chance=synchrony.chance,
        p=synchrony.p,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--seconds", type=float, default=600)
    options = parser.parse_args()
    print(f"{'seed':8}", *Play._fields)
    plays = []
    for seed in range(options.seeds):
        plays.append(play(seed, options.seconds))
        _print(str(seed), np.array(plays[-1]))
    for name, summary in (("lowest", np.min), ("median", np.median), ("highest", np.max)):
        _print(name, summary(plays, axis=0))


def _print(name: str, values: Array) -> None:
    cells = (f"{value:{len(field)}.3g}" for field, value in zip(Play._fields, values, strict=True))
    print(f"{name:8}", *cells, flush=True)


if __name__ == "__main__":
    main()
