"""How closely the imitating agent keeps up through a slow sensor, beside a plain mirror."""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kinesync.body import Joint, Motion, mirror
from kinesync.body.joints import Array
from kinesync.formats import read_motion, write_motion
from kinesync.formats.proportions import STANDARD_POSE

from .support import DATA, resampled
from .watching import simulate

UNSEEN_PEOPLE = ("s05", "s07", "s08", "s09")
"""UI-PRMD's people whom the anticipation was not fitted to."""
HANDS, HIPS = [Joint.LEFT_HAND, Joint.RIGHT_HAND], [Joint.LEFT_HIP, Joint.RIGHT_HIP]
_RATE = 120
_SETTLING = 1.5


class Keeping(NamedTuple):
    lag: float
    correlation: float


def follow(person: Motion, *, anticipate: bool = True) -> Motion:
    """The agent's body, mirrored back, on the person's clock."""
    with tempfile.TemporaryDirectory() as folder:
        write_motion(person, path := Path(folder, "person.csv"))
        settings = ["partner.delay=0.12", "decision.lead=0", f"decision.anticipate={anticipate}"]
        agent = simulate("imitation", person.duration + 0.5, settings, partner=str(path)).bodies["agent"]
    return Motion(agent.times, mirror(agent.positions))


def hands(motion: Motion, times: Array) -> Array:
    """(times, 6): from the floor under the hips, along the way that they face."""
    poses = resampled(motion, times).positions
    leftward = (poses[:, HIPS[0]] - poses[:, HIPS[1]]) @ (1, 0, 1j)
    away = poses[:, HANDS] - poses[:, HIPS].mean(axis=1, keepdims=True) * (1, 0, 1)
    flat = away @ (1, 0, 1j) * (np.abs(leftward) / leftward)[:, None]
    return np.column_stack([flat.real, away[..., 1], flat.imag])


def keeping(person: Motion, agent: Motion) -> Keeping:
    """At the peak of one cross-correlation over the whole stream, both hands and all axes pooled."""
    times = np.arange(_SETTLING, person.duration, 1 / _RATE)
    theirs, ours = (path - path.mean(axis=0) for path in (hands(person, times), hands(agent, times)))
    shifts, margin = range(-_RATE // 4, _RATE // 2), _RATE // 2
    middle = theirs[margin:-margin].ravel()
    curve = [np.corrcoef(middle, ours[margin + s : len(ours) - margin + s].ravel())[0, 1] for s in shifts]
    return Keeping(shifts[int(np.argmax(curve))] / _RATE, max(curve))


def sweep(length: float, rate: float, way: tuple[float, float, float], onset: float = 0.0) -> Motion:
    """The left hand goes this far at 1 m/s, well within reach, and stops dead."""
    times = np.arange(0, 5, 1 / rate)
    poses = np.repeat(STANDARD_POSE[None], len(times), axis=0)
    poses[:, Joint.RIGHT_ELBOW], poses[:, Joint.RIGHT_HAND] = (-0.2, 1.12, 0), (-0.22, 0.87, 0.02)
    since = np.maximum(times - 3, 0)
    gone = np.minimum(np.where(since < onset, since**2 / 2 / (onset or 1), since - onset / 2), length)
    shoulder = poses[:, Joint.LEFT_SHOULDER]
    reach = np.add((0.05, -0.05, 0.33), np.outer(gone - length + 0.1, way))
    bend = np.cross(reach, np.cross((0.5, -1, -0.3), reach))
    slack = np.sqrt(np.maximum(0.265**2 - (reach**2).sum(axis=1, keepdims=True) / 4, 0))
    poses[:, Joint.LEFT_ELBOW] = (
        shoulder + reach / 2 + slack * bend / np.linalg.norm(bend, axis=1, keepdims=True)
    )
    poses[:, Joint.LEFT_HAND] = shoulder + reach
    return Motion(times, poses)


def overshoot(person: Motion, agent: Motion) -> float:
    """Metres by which the agent's hand passes the place where it comes to rest."""
    way = person.positions[-1, Joint.LEFT_HAND] - person.positions[0, Joint.LEFT_HAND]
    path = agent.positions[(agent.times > 3) & (agent.times < person.duration), Joint.LEFT_HAND]
    return float(((path - path[-1]) @ way).max() / np.linalg.norm(way))


def streams() -> Iterator[tuple[str, Motion]]:
    def joined(paths: Iterator[Path]) -> Motion:
        return Motion.joined([read_motion(path) for path in sorted(paths)])

    for person in UNSEEN_PEOPLE:
        yield f"UI-PRMD {person}", joined((DATA / "gestures/ui-prmd" / person).glob("*/*.csv"))
    yield "CMU exercises", joined((DATA / "exercise").glob("cmu_*"))
    yield "Bandai waves and bows", joined((DATA / "exercise/bandai-noncommercial").glob("*.bvh"))
    yield "MSRC-12 s01", joined((DATA / "gestures/msrc12/s01").glob("*/*.csv"))


def main() -> None:
    print(f"{'Lag and correlation':32}{'anticipating':>16}{'plain mirror':>16}")
    for name, person in streams():
        results = [keeping(person, follow(person, anticipate=each)) for each in (True, False)]
        cells = (f"{lag * 1000:7.0f} ms  {correlation:.2f}" for lag, correlation in results)
        print(f"{name:24}{person.duration:6.0f} s", *cells, sep="", flush=True)
    sweeps = [
        sweep(length, rate, way, onset)
        for length in (0.2, 0.33, 0.45)
        for rate in (30, 60)
        for way in ((1, 0, 0), (0, 1, 0), (0, -1, 0))
        for onset in (0.0, 0.2)
    ]
    for anticipate in (True, False):
        past = [100 * overshoot(person, follow(person, anticipate=anticipate)) for person in sweeps]
        print(
            f"Overshoot, anticipate={anticipate}: median {np.median(past):.1f} cm, worst {max(past):.1f} cm"
        )


if __name__ == "__main__":
    main()
