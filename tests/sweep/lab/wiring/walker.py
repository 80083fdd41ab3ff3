"""A user's module that costs next to nothing, and depends on many files."""

from pathlib import Path

import faults
from pydantic import Field, model_validator

from kinesync import Module, every
from kinesync.messages import Signals
from kinesync_modules.decision.rules import Parameter, Vocabulary
from kinesync_modules.decision.rules_file import read_rules


class Walker(Module):
    class Settings(Module.Settings):
        pull: float = Field(ge=-1, le=1)
        most: float = 1
        start: float = 0
        fault: str = ""
        rules: Path
        steps: Path
        notes: Path | None = None
        """A document that holds the name of another file of steps."""
        more: Path | None = None
        """A folder of such files."""

        @model_validator(mode="after")
        def _is_within_bounds(self):
            if self.pull > self.most:
                raise ValueError("'pull' is above 'most'")
            return self

    publishes = (Signals,)

    def setup(self):
        settings = self.settings
        self.pace, self.place = Parameter(1), settings.start
        self.rules = read_rules(settings.rules, Vocabulary({"pace": None}, {"pace": self.pace}))
        files = [settings.steps, *(sorted(settings.more.glob("*.txt")) if settings.more else ())]
        if settings.notes:
            files.append(settings.notes.parent / settings.notes.read_text().removeprefix("steps: "))
        self.step = sum(float(file.read_text()) for file in files)

    def start(self):
        faults.STARTS.append(self)
        faults.commit(self.settings.fault)

    @every(hz=4)
    def walk(self):
        from late import FACTOR

        self.rules.step(self.now, {"pace": self.pace.value}, {"pace": self.pace}, self.rng)
        self.place += self.step * self.pace.value * self.rng.normal() - self.settings.pull * self.place
        names = ["place", "step", "starts"]
        self.publish(Signals(names=names, values=[self.place * FACTOR, self.step, len(faults.STARTS)]))
