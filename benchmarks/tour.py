"""Where the tour's simulated visitors stand, whom the guide looks at, and whom it calls.

Run: python -m benchmarks.tour [--seeds N] [--seconds S]
"""

import argparse
import math
from collections import Counter, defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from kinesync.formats.recording import Recording
from kinesync.messages import Engagement, Errand, Gaze, Reminder, Whereabouts
from kinesync.world.geometry import facing_towards, turn_between

from .support import kinesync

GUIDE, HABITUAL = "guide", "simulated-5"
ATTITUDES = {"default": (0, 0.5), "dominant": (1, 0), "friendly": (0, 1)}
KINDS = {
    Reminder.KIND_MILD: "called mildly",
    Reminder.KIND_FIRM: "called firmly",
    Reminder.KIND_IGNORED: "ignored",
}
BANDS = ((0.0, 0.4), (0.4, 0.7), (0.7, 1.01))
"""Of engagement."""
STANDING = 0.05
"""Metres a second."""
BEHIND = 100
"""Degrees from where the guide faces."""


class Tour:
    """It is sampled at each of the guide's `Gaze` messages."""

    def __init__(self, seed: int, seconds: float, dominance: float, friendliness: float) -> None:
        self.reminders: list[Reminder] = []
        self.stands: list[list[tuple[float, float]]] = []
        """At each moment that a gathered group stood still: everybody's engagement and distance."""
        self.looks: Counter[str] = Counter()
        """At each visitor, while the guide stood and before it gave up on anybody."""
        self.later_looks: Counter[str] = Counter()
        """While it ignored the habitual drifter."""
        self.aims: Counter[str] = Counter()
        self._at: dict[str, Whereabouts] = {}
        self._levels: dict[str, float] = {}
        self._is_gathered = False
        with TemporaryDirectory() as folder:
            recording = Path(folder) / "tour.mcap"
            attitude = "--set", f"dominance={dominance}", "--set", f"friendliness={friendliness}"
            mute = "--set", "voice.voice=none"
            kinesync(
                "simulate",
                "tour",
                "--seed",
                seed,
                "--duration",
                seconds,
                *attitude,
                *mute,
                "--record",
                recording,
            )
            for message in Recording(recording):
                self._take(message)

    def times(self, visitor: str, kind: Reminder.Kind) -> list[float]:
        return [
            each.envelope.time for each in self.reminders if each.visitor == visitor and each.kind == kind
        ]

    def _take(self, message: object) -> None:
        match message:
            case Whereabouts():
                self._at[message.body] = message
            case Engagement():
                self._levels[message.body] = message.level
            case Reminder():
                self.reminders.append(message)
            case Errand(kind=Errand.KIND_LEAD):
                self._is_gathered = True
            case Errand(kind=Errand.KIND_SEAT_GROUP | Errand.KIND_DISMISS_GROUP):
                self._is_gathered = False
            case Gaze() if message.body == GUIDE and GUIDE in self._at:
                self._sample(message.target, self._at[GUIDE])

    def _sample(self, target: str, guide: Whereabouts) -> None:
        if not _stands(guide):
            return
        visitors = {body: at for body, at in self._at.items() if body in self._levels}
        if self._is_gathered and all(map(_stands, visitors.values())):
            self.stands.append(
                [
                    (self._levels[body], math.hypot(at.x - guide.x, at.z - guide.z))
                    for body, at in visitors.items()
                ]
            )
        if at := visitors.get(target):
            turn = turn_between(guide.facing, facing_towards((guide.x, guide.z), (at.x, at.z)))
            self.aims["a visitor behind" if abs(turn) > BEHIND else "a visitor"] += 1
            (self.later_looks if self.times(HABITUAL, Reminder.KIND_IGNORED) else self.looks)[target] += 1
        else:
            self.aims["an exhibit" if target else "nothing"] += 1


def _stands(at: Whereabouts) -> bool:
    return math.hypot(at.velocity_x, at.velocity_z) < STANDING


def _shares(counts: list[Counter[str]]) -> str:
    total = sum(counts, Counter[str]())
    return ", ".join(f"{name} {count / total.total():.1%}" for name, count in sorted(total.items()))


def _span(values: list[float]) -> str:
    return f"{np.median(values):.0f} ({min(values):.0f} to {max(values):.0f})" if values else "never"


def report(tours: list[Tour]) -> None:
    stands = [stand for tour in tours for stand in tour.stands]
    for low, high in BANDS:
        distances = [distance for stand in stands for level, distance in stand if low <= level < high]
        print(f"  engagement {low:.1f} to {high:.1f}: {np.mean(distances):.2f} m from the guide")
    print(f"  the guide, standing, looks at: {_shares([tour.aims for tour in tours])}")
    print(f"  looks at visitors, before it gives up: {_shares([tour.looks for tour in tours])}")
    print(f"  and after: {_shares([tour.later_looks for tour in tours])}")
    visitors: dict[str, Counter[str]] = defaultdict(Counter)
    for reminder in (each for tour in tours for each in tour.reminders):
        visitors[reminder.visitor][KINDS[reminder.kind]] += 1
    for body, kinds in sorted(visitors.items()):
        print(
            f"  {body}, a run: "
            + ", ".join(f"{count / len(tours):.1f} {kind}" for kind, count in kinds.items())
        )
    for kind, name in KINDS.items():
        firsts = [time for tour in tours for time in tour.times(HABITUAL, kind)[:1]]
        print(f"  the habitual drifter is first {name} at {_span(firsts)} s, in {len(firsts)} runs")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=240)
    arguments = parser.parse_args()
    for name, attitude in ATTITUDES.items():
        print(name, flush=True)
        report([Tour(seed, arguments.seconds, *attitude) for seed in range(arguments.seeds)])


if __name__ == "__main__":
    main()
