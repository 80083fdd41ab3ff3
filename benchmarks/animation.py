"""Measures the animator's guarantees from its output alone: `python -m benchmarks.animation`."""

import argparse
import itertools
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import astuple, dataclass
from functools import partial

import numpy as np

from kinesync.animation import KEY_JOINTS, MOVEMENTS, Animator, Movement, load_movements
from kinesync.body import JOINTS, Motion, to_skeleton
from kinesync.body.joints import Array
from kinesync.body.motion import Pose
from kinesync.messages import Side
from kinesync.scenarios import locate

Movements = Mapping[str, Movement]

_CHAINS = (
    "head neck torso",
    *(f"neck {side}_shoulder {side}_elbow {side}_hand" for side in ("left", "right")),
    *(f"torso {side}_hip {side}_knee {side}_foot" for side in ("left", "right")),
    "left_hip right_hip",
    "left_shoulder right_shoulder",
)
_BONES = np.array(
    [pair for chain in _CHAINS for pair in itertools.pairwise(map(JOINTS.index, chain.split()))]
)
_ANKLES = [JOINTS.index("left_foot"), JOINTS.index("right_foot")]
_CONTACT = 0.03
"""A foot is planted while its ankle is within this many metres of its lowest."""
_STANDING_ANKLE, _STANDING_TOES = 0.08, 0.02


@dataclass(frozen=True)
class Faults:
    """The worst of each, in metres and seconds."""

    stretch: float
    slide: float
    """The length of a planted ankle's path during one contact."""
    toe_slide: float
    """How far planted toes get from where they landed."""
    sinking: float
    speed: float

    @classmethod
    def worst(cls, faults: Iterable["Faults"]) -> "Faults":
        return cls(*np.max([astuple(each) for each in faults], axis=0).tolist())

    @property
    def acceptable(self) -> bool:
        return all(np.less(astuple(self), astuple(LIMITS)))


LIMITS = Faults(stretch=0.001, slide=0.02, toe_slide=0.02, sinking=0.001, speed=8.0)


def measure(motion: Motion) -> Faults:
    """Toes come from the bone rotations, and all else from the 15 joints."""
    assert motion.articulation
    joints, rig = motion.positions, motion.articulation.rig
    bones, _ = rig.forward(motion.articulation.root, motion.articulation.rotations)
    ankles, toes = joints[:, _ANKLES], bones[:, [rig.index("leftToes"), rig.index("rightToes")]]
    lengths = np.linalg.norm(joints[:, _BONES[:, 0]] - joints[:, _BONES[:, 1]], axis=-1)
    return Faults(
        stretch=np.ptp(lengths, axis=0).max(),
        slide=max(np.linalg.norm(np.diff(path, axis=0), axis=1).sum() for path in contacts(ankles, _CONTACT)),
        toe_slide=max(np.linalg.norm(path - path[0], axis=1).max() for path in contacts(toes, 0.01)),
        sinking=max(_STANDING_ANKLE - ankles[..., 1].min(), _STANDING_TOES - toes[..., 1].min(), 0.0),
        speed=(np.linalg.norm(np.diff(joints, axis=0), axis=-1).max(axis=1) / np.diff(motion.times)).max(),
    )


def contacts(feet: Array, margin: float) -> Iterator[Array]:
    """The path (frames, 2) over the floor of each contact of each foot."""
    for foot in feet.swapaxes(0, 1):
        planted = foot[:, 1] <= foot[:, 1].min() + margin
        edges = np.flatnonzero(np.diff(planted, prepend=False, append=False))
        for start, end in edges.reshape(-1, 2):
            yield foot[start:end, ::2]


class Take:
    """Records an animator."""

    def __init__(self, movements: Movements, rate: float = 60) -> None:
        self.animator = Animator(movements)
        self._rate = rate
        self._poses: list[Pose] = [self.animator.step(0)]

    def run(self, seconds: float) -> "Take":
        self._poses += [self.animator.step(1 / self._rate) for _ in range(round(seconds * self._rate))]
        return self

    def motion(self) -> Motion:
        return Motion.from_poses(np.arange(len(self._poses)) / self._rate, self._poses)


def _manner(rng: np.random.Generator) -> tuple[float, float]:
    """A speed and an amplitude, each at one of its limits half of the time."""
    return float(np.clip(rng.uniform(-0.1, 3.2), 0.3, 2)), float(np.clip(rng.uniform(-0.1, 1.9), 0.3, 1.3))


def steady(movements: Movements, name: str, speed: float, amplitude: float) -> Motion:
    take = Take(movements)
    take.animator.play(name, speed, amplitude)
    return take.run(1 + 2 * movements[name].duration / speed).motion()


def change(movements: Movements, first: str, second: str, rng: np.random.Generator) -> Motion:
    """One movement gives way to another at a random moment, half of the time entering at a random phase."""
    take, (speed, amplitude) = Take(movements), _manner(rng)
    take.animator.play(first, speed, amplitude)
    take.run(0.7 + rng.uniform(0, movements[first].duration / speed))
    take.animator.play(second, *_manner(rng))
    if rng.random() < 0.5:
        take.animator.follow(rng.random(), Side.SIDE_RIGHT if rng.random() < 0.5 else Side.SIDE_LEFT)
    return take.run(2).motion()


def restless(
    movements: Movements, seconds: float, rng: np.random.Generator, *, reaching: bool = False
) -> Motion:
    """Movements, manners, beats and pauses that change after anything from one frame to two seconds."""
    take, names, name = Take(movements), list(movements), "idle"
    while seconds > 0:
        if rng.random() < 0.7:
            name = names[rng.integers(len(names))]
        take.animator.play(name, *_manner(rng))
        take.animator.paused = rng.random() < 0.05
        if rng.random() < 0.5:
            take.animator.follow(rng.random(), Side.SIDE_RIGHT, rng.random() < 0.5)
        if reaching:
            points = rng.uniform((-1, -0.3, -1), (1, 2.2, 1), (len(KEY_JOINTS), 3)).tolist()
            take.animator.reach(
                {
                    joint: tuple(point)
                    for joint, point in zip(KEY_JOINTS, points, strict=True)
                    if rng.random() < 0.3
                }
            )
        wait = np.exp(rng.uniform(np.log(1 / 60), np.log(2)))
        take.run(wait)
        seconds -= wait
    return take.motion()


def _trials(movements: Movements, seeds: range) -> dict[str, list[Callable[[], Motion]]]:
    pairs = list(itertools.permutations(movements, 2))
    manners = list(itertools.product((0.3, 1, 2), (0.3, 1, 1.3)))
    rng = np.random.default_rng
    return {
        "each movement": [
            partial(steady, movements, name, *manner) for name in movements for manner in manners
        ],
        "each ordered pair": [
            partial(change, movements, *pair, rng([seed, index]))
            for seed in seeds
            for index, pair in enumerate(pairs)
        ],
        "restless minutes": [partial(restless, movements, 60, rng(seed)) for seed in seeds],
        "with key positions": [partial(restless, movements, 60, rng(seed), reaching=True) for seed in seeds],
    }


def _frame_cost(movements: Movements) -> float:
    animator, frames = Animator(movements), 300
    start = time.process_time()
    for name in movements:
        animator.play(name)
        for _ in range(frames):
            to_skeleton(animator.step(1 / 60), "agent")
    return (time.process_time() - start) / (frames * len(movements))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=10)
    seeds = range(parser.parse_args().seeds)

    start = time.process_time()
    movements = load_movements(locate("built-in", MOVEMENTS))
    print(f"Loading takes {time.process_time() - start:.3f} s.")
    print(f"A step and its message take {1000 * _frame_cost(movements):.3f} ms at 60 Hz.\n")
    print("| Trial | Runs | Bone length, mm | Ankle slide, mm | Toe slide, mm | Sinking, mm | Speed, m/s |")
    print("|---|---|---|---|---|---|---|")
    acceptable = True
    for title, trials in _trials(movements, seeds).items():
        worst = Faults.worst(measure(trial()) for trial in trials)
        *lengths, speed = astuple(worst)
        print(
            f"| {title} | {len(trials)} |",
            *(f"{1000 * each:.1f} |" for each in lengths),
            f"{speed:.2f} |",
            flush=True,
        )
        acceptable &= worst.acceptable
    return 0 if acceptable else 1


if __name__ == "__main__":
    sys.exit(main())
