"""How closely a puppet follows real people, and how often their movements steer or point by mistake.

python -m benchmarks.puppets [--takes 1]
"""

import argparse
import time
from collections.abc import Iterator

import numpy as np

from kinesync.animation.footwork import Footwork
from kinesync.animation.kinematics import solve
from kinesync.animation.posture import STANDING
from kinesync.animation.puppet import Puppet
from kinesync.body import Joint, Motion, to_skeleton
from kinesync.body.joints import Array
from kinesync.formats import read_motion
from kinesync.messages import Drive, Pointer, Skeleton
from kinesync_modules.decision.avatars.controls import Controls

from .support import DATA

TICK = 1 / 120
LIMBS = {
    "upper arm": ([Joint.LEFT_SHOULDER, Joint.RIGHT_SHOULDER], [Joint.LEFT_ELBOW, Joint.RIGHT_ELBOW]),
    "forearm": ([Joint.LEFT_ELBOW, Joint.RIGHT_ELBOW], [Joint.LEFT_HAND, Joint.RIGHT_HAND]),
    "thigh": ([Joint.LEFT_HIP, Joint.RIGHT_HIP], [Joint.LEFT_KNEE, Joint.RIGHT_KNEE]),
    "shin": ([Joint.LEFT_KNEE, Joint.RIGHT_KNEE], [Joint.LEFT_FOOT, Joint.RIGHT_FOOT]),
    "trunk": ([Joint.TORSO], [Joint.NECK]),
}


def skeletons(motion: Motion, start: float = 0.0) -> Iterator[Skeleton]:
    for moment, pose in zip(motion.times - motion.times[0] + start, motion.positions, strict=True):
        skeleton = to_skeleton(pose, "person")
        skeleton.envelope.time = moment
        yield skeleton


def held(pose: Array, seconds: float) -> Motion:
    times = np.arange(0, seconds, 1 / 30)
    return Motion(times, np.tile(pose, (len(times), 1, 1)))


def puppeted(motion: Motion, *, legs: float = 1.0) -> Array:
    """The standard body's joints as each frame comes, after a second of the first to fade in."""
    puppet, footwork, now, poses = Puppet(), Footwork(), 0.0, []
    posture = STANDING.tolist()
    for skeleton in (*skeletons(held(motion.positions[0], 1)), *skeletons(motion, 1)):
        while now < skeleton.envelope.time - TICK / 2:
            posture = STANDING.tolist()
            puppet.apply(posture, TICK, legs=legs)
            footwork.advance(posture, TICK, patient=True)
            now += TICK
        poses.append(solve(posture, footwork).joints[: len(Joint)])
        puppet.see(skeleton)
    return np.array(poses[-len(motion) :])


def directions(poses: Array, limb: str) -> Array:
    """As seen from the way that the hips face."""
    across = poses[:, Joint.LEFT_HIP] - poses[:, Joint.RIGHT_HIP]
    starts, ends = LIMBS[limb]
    bones = poses[:, ends] - poses[:, starts]
    level = (bones[..., 0] + 1j * bones[..., 2]) * np.exp(-1j * np.arctan2(across[:, 2:], across[:, :1]))
    turned = np.stack([level.real, bones[..., 1], level.imag], axis=-1)
    return np.asarray(turned / np.maximum(np.linalg.norm(turned, axis=-1, keepdims=True), 1e-9))


def errors(person: Array, body: Array, limb: str, lag: int) -> Array:
    """Degrees, with the body `lag` frames late."""
    cosines = (directions(person[: len(person) - lag], limb) * directions(body[lag:], limb)).sum(axis=-1)
    return np.asarray(np.degrees(np.arccos(cosines.clip(-1, 1)))).ravel()


def follow(name: str, takes: list[Motion]) -> None:
    pairs = [(take.positions, puppeted(take)) for take in takes]
    by_lag = [
        {limb: np.concatenate([errors(*pair, limb, lag) for pair in pairs]) for limb in LIMBS}
        for lag in range(6)
    ]
    lag = int(np.argmin([np.concatenate(list(each.values())).mean() for each in by_lag]))
    cells = (f"{limb} {np.median(e):.0f}/{np.percentile(e, 90):.0f}" for limb, e in by_lag[lag].items())
    print(f"{name}, {len(takes)} takes: lag {lag} frames; degrees, median/90 %: {', '.join(cells)}")


def mistakes(takes: list[Motion]) -> tuple[float, float, int]:
    """The shares of frames that steer and that point, and how many takes point for a second on end."""
    frames = drives = pointers = long_points = 0
    for take in takes:
        controls, run, longest = Controls("person"), 0, 0
        controls.steers = True
        for skeleton in skeletons(held(take.positions[0], 1.2)):
            controls.see(skeleton, 0.0, may_point=False)
        for skeleton in skeletons(take, 1.2):
            kinds = {type(order) for order in controls.see(skeleton, 0.0, may_point=True)}
            frames, drives, pointers = frames + 1, drives + (Drive in kinds), pointers + (Pointer in kinds)
            run = run + 1 if Pointer in kinds else 0
            longest = max(longest, run)
        long_points += longest >= 30
    return drives / frames, pointers / frames, long_points


def without_legs(take: Motion) -> Motion:
    positions = take.positions.copy()
    positions[:, Joint.LEFT_HIP :] = np.nan
    return Motion(take.times, positions)


def cost(take: Motion) -> None:
    puppet, seen = Puppet(), list(skeletons(take))
    began = time.process_time()
    for skeleton in seen:
        puppet.see(skeleton)
        for _ in range(4):
            puppet.apply(STANDING.tolist(), TICK, legs=1.0)
    print(f"CPU: {(time.process_time() - began) / take.duration:.1%} of a core, applied at 120 Hz")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--takes", type=int, default=1, help="of each person and gesture")
    options = parser.parse_args()
    optical = [read_motion(path) for path in sorted((DATA / "exercise").glob("cmu_*"))]
    follow("CMU", optical)
    cost(max(optical, key=len))
    for name in ("ui-prmd", "msrc12"):
        gestures: dict[str, list[Motion]] = {}
        for folder in sorted((DATA / "gestures" / name).glob("s[0-9]*/*")):
            gestures.setdefault(folder.name, []).extend(
                map(read_motion, sorted(folder.iterdir())[: options.takes])
            )
        follow(name, [take for takes in gestures.values() for take in takes])
        for gesture, takes in gestures.items():
            (steers, points, long), (seated, _, _) = mistakes(takes), mistakes(list(map(without_legs, takes)))
            print(
                f"  {gesture:24} steers {steers:4.0%}, without legs {seated:4.0%}, points {points:4.0%}, "
                f"for a second in {long} of {len(takes)}"
            )


if __name__ == "__main__":
    main()
