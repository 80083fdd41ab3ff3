"""What players earn in Simon Says, when real recordings are replayed on cue through the recogniser."""

import argparse
import tempfile
from collections import defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np

from kinesync.body import Motion, to_skeleton
from kinesync.body.joints import Array
from kinesync.formats import read_motion
from kinesync.messages import GestureRecognition, Repetition, Score
from kinesync.testing import Harness
from kinesync_modules.analysis.gestures.pack import OTHER, Take, save_pack
from kinesync_modules.analysis.gestures.teaching import teach
from kinesync_modules.analysis.motion import MotionAnalysis
from kinesync_modules.decision.script import Referee
from kinesync_modules.decision.script.actions import Call
from scripts.gesture_pack.recorded import UI_PRMD

from .support import DATA

HABITS = ("obedient", "heedless", "wrong", "restless", "still")
"""Does as told; also moves on tricks; does another gesture; does all in turn without a pause; never moves."""
RATE = 30
_WATCHED, _BETWEEN = 7, 3
"""Seconds, about as in the scenario."""
_GESTURES_A_GAME = 6
_TEACHERS = 5
_JOIN = 10
"""Frames from one take to the next."""
_REST = 4
"""Frames at the end of a take that are played to and fro, so that a body at rest has the sensor's noise."""


class Player:
    def __init__(self, habit: str, takes: Mapping[str, Sequence[Motion]], rng: np.random.Generator) -> None:
        self.habit, self._takes, self._rng = habit, takes, rng
        self._turns = deque(rng.permutation(sorted(takes)))
        self._rest = self._frames(self._turns[0])[:_REST]
        self._coming = deque[Array]()
        self._pose = self._rest[0]

    def hear(self, gesture: str, genuine: bool) -> None:
        if self.habit == "wrong" and genuine:
            gesture = self._rng.choice(sorted(set(self._takes) - {gesture}))
        if self.habit == "heedless" or (genuine and self.habit in ("obedient", "wrong")):
            self._queue_rest(self._rng.uniform(0.4, 1.2))
            self._queue(gesture)

    def pose(self) -> Array:
        if not self._coming and self.habit == "restless":
            self._turns.rotate()
            self._queue(self._turns[0])
        elif not self._coming:
            self._queue_rest(0.1)
        self._pose = self._coming.popleft()
        return np.asarray(self._pose)

    def _frames(self, gesture: str) -> Array:
        take = self._takes[gesture][int(self._rng.integers(len(self._takes[gesture])))]
        return take.positions[np.searchsorted(take.times, np.arange(take.times[0], take.times[-1], 1 / RATE))]

    def _queue(self, gesture: str) -> None:
        frames, last = self._frames(gesture), self._coming[-1] if self._coming else self._pose
        frames = frames + np.nanmean(last - frames[0], axis=0) * (1, 0, 1)
        self._coming.extend([*np.linspace(last, frames[0], _JOIN), *frames])
        self._rest = frames[::-1][:_REST]

    def _queue_rest(self, seconds: float) -> None:
        for _ in range(max(1, round(seconds * RATE / (2 * _REST)))):
            self._coming.extend([*self._rest, *self._rest[::-1]])


class Recognised:
    """Players in front of `analysis.motion`. Each one's body is named for their habit."""

    def __init__(
        self, takes: Sequence[Take], pack: Path | str, seed: int, habits: Sequence[str] = HABITS
    ) -> None:
        motions = defaultdict(list)
        for take in takes:
            motions[take.label].append(take.motion)
        self.players = [Player(habit, motions, np.random.default_rng(seed)) for habit in habits]
        self.harness = Harness(MotionAnalysis, {"pack": pack, "features": []})
        self._read = {GestureRecognition: 0, Repetition: 0}

    def play(self, seconds: float) -> Iterator[GestureRecognition | Repetition]:
        for _ in range(round(seconds * RATE)):
            for player in self.players:
                self.harness.send("body", to_skeleton(player.pose(), player.habit))
            self.harness.advance(1 / RATE)
        for kind, read in self._read.items():
            news: list[GestureRecognition | Repetition] = self.harness.published(kind)[read:]
            self._read[kind] += len(news)
            yield from news


def game(takes: Sequence[Take], pack: Path | str, seed: int) -> Iterator[Score]:
    """Every second genuine call is followed by a trick."""
    rng, referee = np.random.default_rng(seed), Referee()
    gestures = rng.permutation(sorted({take.label for take in takes}))[:_GESTURES_A_GAME].tolist()
    seen = Recognised(takes, pack, seed)
    for number, gesture in enumerate(gestures):
        for called, genuine in [(gesture, True), (gestures[number // 2], False)][: 1 + number % 2]:
            deque(seen.play(_BETWEEN), maxlen=0)
            referee.open(Call("simon", "", called, genuine, _WATCHED), HABITS, seen.harness.now)
            for player in seen.players:
                player.hear(called, genuine)
            for message in seen.play(_WATCHED):
                referee.see(message, message.envelope.sent)
            yield from referee.close(seen.harness.now)


def takes_by(person: Path, each: int) -> list[Take]:
    """So many of each gesture. Of UI-PRMD, only the built-in exercises, by those exercises' names."""
    takes = []
    for folder in sorted(person.glob("*/")):
        label = UI_PRMD.get(folder.name, OTHER) if person.parent.name == "ui-prmd" else folder.name
        paths = sorted(folder.glob("*.csv"))[:each] if label != OTHER else []
        takes += [Take(label, read_motion(path), person.name) for path in paths]
    return takes


def measure(name: str, folder: Path, most: int) -> None:
    """Every second person chose the recogniser's settings. Those teach, and the others play."""
    people = sorted((DATA / "gestures" / ("ui-prmd" if name == "built-in" else name)).glob("s[0-9]*"))
    teachers, players = people[::2][:_TEACHERS], people[1::2][:most]
    pack: Path | str = name
    if name != "built-in":
        pack = folder / f"{name}.pack"
        save_pack(teach([take for person in teachers for take in takes_by(person, 1)]).pack, pack)
    scores = [score for seed, person in enumerate(players) for score in game(takes_by(person, 3), pack, seed)]
    print(f"{name}, played by {len(players)} people: points on genuine calls, and on tricks")
    for habit in HABITS:
        own = [[s.earned for s in scores if (s.body, s.genuine) == (habit, kind)] for kind in (True, False)]
        print(f"  {habit:10}", *(f"{sum(earned):3} of {len(earned):<3}" for earned in own))
    missed = (s for s in scores if s.body == "obedient" and not s.earned)
    print("  missed:", ", ".join(f"{s.gesture if s.genuine else 'a trick'} as {s.seen}" for s in missed))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("packs", nargs="*", default=["built-in", "ui-prmd", "msrc12"])
    parser.add_argument("--people", type=int, default=6, help="the most for each pack")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for each in arguments.packs:
            measure(each, Path(scratch), arguments.people)
