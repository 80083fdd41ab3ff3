"""One participant's visit: a log that is only added to, and what follows from it."""

import hashlib
import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from ..errors import KinesyncError, suggest
from .answers import checked_answer, checked_text, folded_id
from .durable import append_line
from .events import Answered, Arrived, Began, Done, Donor, Ended, Event, Launched, Noted, Resumed, Stopped
from .model import Answer, Questions, Reading, Step, Trial
from .snapshot import Snapshot
from .steps import steps_of

LOG = "log.jsonl"

Progress = Literal["unfinished", "finished", "ended"]


@dataclass(frozen=True)
class Take:
    """One attempt at a block. `begin` and `end` are in seconds from the start of the recording."""

    step: str
    recording: Path
    """Its first part. It may be missing if the block never began."""
    seed: int
    donor: Donor | None
    begin: float | None = None
    """None if the block's clock never started."""
    end: float = math.inf
    """Infinite while it runs, and after a kill until the visit is resumed."""
    problem: str = ""

    @property
    def is_complete(self) -> bool:
        return self.begin is not None and self.end < math.inf and not self.problem


class Visit:
    """Each method that changes it returns once the change is on the disk.

    It holds no open file, so it can be handed to another process. Only one may write to it at a time.
    """

    def __init__(self, folder: Path, snapshot: Snapshot, events: Iterable[Event]) -> None:
        arrived, *later = events
        assert isinstance(arrived, Arrived)
        self.folder, self.number = folder, int(folder.name)
        self.study, self.labels = snapshot.study, snapshot.schedule.labels
        self.participant, self.simulated, self.arrived = arrived.participant, arrived.simulated, arrived.time
        self.place = arrived.place
        """In the schedule, from 1."""
        self.order = arrived.order
        self.steps = steps_of(self.study, self.order)
        self.notes: list[Noted] = []
        self.ended: Ended | None = None
        self.resumptions = 0
        self._answers: dict[str, dict[str, Answer]] = {}
        self._takes: dict[str, Take] = {}
        self._done: set[str] = set()
        for event in later:
            self._apply(event)

    @property
    def position(self) -> int:
        """How many steps lie behind."""
        return max((n for n, step in enumerate(self.steps, 1) if step.key in self._done), default=0)

    @property
    def step(self) -> Step | None:
        """The one that is due."""
        return None if self.ended else next(iter(self.steps[self.position :]), None)

    @property
    def progress(self) -> Progress:
        """It is finished once nothing is left but to read the farewell."""
        if all(isinstance(step, Reading) for step in self.steps[self.position :]):
            return "finished"
        return "ended" if self.ended else "unfinished"

    def is_of(self, participant: str) -> bool:
        return folded_id(participant) == folded_id(self.participant)

    def answers(self, step: Questions) -> dict[str, Answer]:
        """The last answer to each item that has one, by the item's name."""
        return dict(self._answers.get(step.key, {}))

    def takes(self, step: Trial | None = None) -> list[Take]:
        return [take for take in self._takes.values() if step is None or take.step == step.key]

    def best_take(self, step: Trial) -> Take | None:
        """The one that counts: the complete one, or else the longest that began."""
        begun = [take for take in self.takes(step) if take.begin is not None]
        return max(begun, key=lambda take: (take.is_complete, take.end - (take.begin or 0)), default=None)

    def seed_for(self, step: Step) -> int:
        digest = hashlib.sha256(f"{self.study.seed} {self.place} {step.key}".encode()).digest()
        return int.from_bytes(digest[:4]) // 2

    def answer(self, step: Questions, item: str, given: object) -> None:
        """None takes an answer back."""
        items = {each.name: each for each in step.questionnaire.items}
        if item not in items:
            raise KinesyncError(f"there is no item '{item}'. {suggest(item, items)}")
        answer = checked_answer(items[item], self.order, given)
        if answer != self.answers(step).get(item):
            self._log(Answered(step=step.key, item=item, answer=answer))

    def launch_take(self, step: Trial, donor: Donor | None = None) -> Take:
        """Reserve a new file. The caller records into it, with the take's seed."""
        stem = f"{'practice' if step.condition is None else self.labels[step.condition]}-{step.number}"
        number = len(self.takes(step)) + 1
        while (self.folder / (name := f"{stem}{f'-take{number}' * (number > 1)}.mcap")).exists():
            number += 1
        self._log(Launched(step=step.key, recording=name, seed=self.seed_for(step), donor=donor))
        return self._takes[name]

    def begin_take(self, take: Take, seconds: float) -> None:
        self._log(Began(recording=take.recording.name, seconds=round(seconds, 3)))

    def stop_take(self, take: Take, seconds: float, problem: str = "") -> None:
        """With no problem, the block's step is done."""
        self._log(Stopped(recording=take.recording.name, seconds=round(seconds, 3), problem=problem))

    def complete(self, step: Step) -> None:
        """Leave a step behind, with whatever there is of it."""
        if step.key not in self._done:
            self._log(Done(step=step.key))

    def note(self, text: object) -> None:
        if note := checked_text(text, "a note").strip():
            self._log(Noted(step=self.step.key if self.step else None, text=note))

    def resume(self) -> None:
        self._log(Resumed())

    def end_early(self, reason: object = "") -> None:
        self._log(Ended(reason=checked_text(reason, "a reason").strip()))

    def _log(self, event: Event) -> None:
        append_line(self.folder / LOG, event.model_dump_json())
        self._apply(event)

    def _apply(self, event: Event) -> None:
        match event:
            case Answered(answer=int() | str() as answer):
                self._answers.setdefault(event.step, {})[event.item] = answer
            case Answered():
                self._answers.get(event.step, {}).pop(event.item, None)
            case Launched(recording=name):
                self._takes[name] = Take(event.step, self.folder / name, event.seed, event.donor)
            case Began(recording=name):
                self._takes[name] = replace(self._takes[name], begin=event.seconds)
            case Stopped(recording=name):
                take = self._takes[name] = replace(
                    self._takes[name], end=event.seconds, problem=event.problem
                )
                if take.is_complete:
                    self._done.add(take.step)
            case Done():
                self._done.add(event.step)
            case Noted():
                self.notes.append(event)
            case Resumed():
                self.resumptions += 1
            case Ended():
                self.ended = event
