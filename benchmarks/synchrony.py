"""How often synchrony is found between unrelated takes, how often between related ones, and at what lag."""

import argparse
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import combinations, permutations
from typing import NamedTuple, TypeVar

import numpy as np

from kinesync.body import Motion, mirror
from kinesync.errors import KinesyncError
from kinesync.formats import read_motion
from kinesync.synchrony import LIMBS, LiveSynchrony, Synchrony, measure

from .gesture_data import part, streams_of, takes_of
from .support import DATA

LEVEL = 0.05
NOISE = 0.02
"""Metres, on each coordinate of each joint of a copy."""

T = TypeVar("T")


class Pair(NamedTuple):
    a: Motion
    b: Motion
    lag: float | None = None


def salsa_couples(most: int | None = None) -> list[Pair]:
    takes = sorted(path.parent for path in (DATA / "dyads" / "cmu-salsa").glob("*/a.bvh"))
    return [Pair(read_motion(take / "a.bvh"), read_motion(take / "b.bvh")) for take in takes[:most]]


def salsa_strangers(couples: list[Pair]) -> list[Pair]:
    return [Pair(one.a, other.b) for one, other in permutations(couples, 2)]


def excerpt(motion: Motion, seconds: float, rng: np.random.Generator) -> Motion:
    start = rng.uniform(0, max(0, motion.duration - seconds))
    piece = part(motion, start, start + seconds)
    return Motion(piece.times - piece.times[0], piece.positions)


def with_copy(motion: Motion, rng: np.random.Generator) -> Pair:
    """The copy is mirrored, noisy, and up to a second late or early."""
    lag = rng.uniform(-1, 1)
    noise = rng.normal(0, NOISE, motion.positions.shape)
    return Pair(motion, Motion(motion.times + lag, mirror(motion.positions) + noise), lag)


def kinds(most: int, seed: int) -> Iterator[tuple[str, list[Pair]]]:
    rng = np.random.default_rng(seed)

    def some(items: Iterable[T]) -> list[T]:
        listed = list(items)
        return [listed[index] for index in rng.permutation(len(listed))[:most]]

    couples = salsa_couples()
    streams = {name: streams_of(name) for name in ("msrc12", "utkinect")}
    sets: dict[tuple[str, str], list[Motion]] = {}
    for take in takes_of("ui-prmd"):
        sets.setdefault((take.person, take.label), []).append(take.motion)
    joined = {key: Motion.joined(repetitions) for key, repetitions in sets.items()}
    exercises = [read_motion(path) for path in sorted((DATA / "exercise").glob("cmu_*"))]

    unrelated = {"salsa, different takes": some(salsa_strangers(couples))}
    for name, each in streams.items():
        pairs = (Pair(a.motion, b.motion) for a, b in combinations(each, 2) if a.person != b.person)
        unrelated[f"{name} streams"] = some(pairs)
    # Everybody in UTKinect acts one script, so two streams that start together are not quite unrelated.
    unrelated["utkinect streams, 6 s apart"] = [
        Pair(a, Motion(b.times - 6, b.positions)) for a, b, _ in unrelated["utkinect streams"]
    ]
    for name, same in (("same exercise", True), ("different exercises", False)):
        keys = some((a, b) for a, b in combinations(sets, 2) if a[0] != b[0] and (a[1] == b[1]) == same)
        unrelated[f"ui-prmd joined, {name}"] = [Pair(joined[a], joined[b]) for a, b in keys]
        singles = [Pair(some(sets[a])[0], some(sets[b])[0]) for a, b in keys]
        unrelated[f"ui-prmd single, {name}"] = singles
    unrelated["cmu exercises"] = some(Pair(a, b) for a, b in combinations(exercises, 2))
    for name, listed in unrelated.items():
        yield f"unrelated: {name}", listed
        if min(pair.a.duration for pair in listed) > 10 and "apart" not in name:
            cut = [Pair(excerpt(a, 10, rng), excerpt(b, 10, rng)) for a, b, _ in listed]
            yield f"unrelated: {name}, 10 s", cut

    yield "related: salsa couples", couples
    originals = {
        "salsa": [dancer for a, b, _ in couples for dancer in (a, b)],
        **{name: [stream.motion for stream in each] for name, each in streams.items()},
        "ui-prmd joined": some(joined.values()),
        "cmu exercises": [take for take in exercises if take.duration > 10],
    }
    for name, takes in originals.items():
        yield f"copy: {name}", [with_copy(take, rng) for take in takes]
        yield f"copy: {name}, 10 s", [with_copy(excerpt(take, 10, rng), rng) for take in takes]


def whole(pair: Pair, limbs: Sequence[str] = LIMBS) -> list[Synchrony]:
    """Nothing for a pair that is refused, as too short or still."""
    try:
        return [measure(pair.a, pair.b, limbs=limbs)]
    except KinesyncError:
        return []


def live(pair: Pair, limbs: Sequence[str] = LIMBS) -> list[Synchrony]:
    """Once a second, with the side left open and lags of up to a second."""
    synchrony, results, asked = LiveSynchrony("auto", limbs, max_lag=1.0), [], 0.0
    seers = ((synchrony.see_a, pair.a), (synchrony.see_b, pair.b))
    poses = [
        (time, see, pose)
        for see, take in seers
        for time, pose in zip(take.times, take.positions, strict=True)
    ]
    for time, see, pose in sorted(poses, key=lambda each: each[0]):
        see(time, pose)
        if asked + 1 <= time <= min(pair.a.times[-1], pair.b.times[-1]):
            asked = time
            results.append(synchrony.measure())
    return [result for result in results if result]


def row(pairs: list[Pair], method: Callable[[Pair], list[Synchrony]]) -> str:
    results = [(pair, result) for pair in pairs for result in method(pair)]
    if not results:
        return f"{len(pairs):5} {0:8}"
    correlation, chance = np.median([(result.correlation, result.chance) for _, result in results], axis=0)
    found = np.mean([result.p < LEVEL for _, result in results])
    text = f"{len(pairs):5} {len(results):8} {found:8.1%} {correlation:6.2f} {chance:6.2f}"
    if errors := [1000 * abs(result.lag - pair.lag) for pair, result in results if pair.lag is not None]:
        text += f"  {np.median(errors):.0f} / {np.percentile(errors, 95):.0f} / {max(errors):.0f}"
    return text


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=200, help="of each kind, at most")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--live", action="store_true", help="measure window by window, as a module does")
    parser.add_argument("--limbs", nargs="+", choices=LIMBS, default=LIMBS)
    options = parser.parse_args()
    method = partial(live if options.live else whole, limbs=options.limbs)
    print(f"{'':54} pairs measured p < 0.05      r chance  lag error in ms: median / 95 % / worst")
    for name, pairs in kinds(options.pairs, options.seed):
        print(f"{name:54}", row(pairs, method), flush=True)


if __name__ == "__main__":
    main()
