"""Stands in for any module, by sending again what it sent in a recording."""

import itertools
import math
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import yaml
from pydantic import Field

from kinesync import KinesyncError
from kinesync.errors import suggest
from kinesync.flexible import Flexible, Ports
from kinesync.formats.recording import Recording
from kinesync.formats.timeline import Timeline
from kinesync.messages import MESSAGE_TYPES, Message, Skeleton, SkeletonDetected, SkeletonLost
from kinesync.schema import fold
from kinesync.wiring.registry import load_class, registered

_SHORTEST_LAP = 0.01
"""Seconds, so that looping next to nothing does not stop the clock."""
_LATEST = 1.0
"""Seconds that it may fall behind and still catch up. Beyond that, the rest is put off."""
_RECOVERED = 5.0


class Replay(Flexible):
    """Sends what a module sent in a recording, at any speed."""

    class Settings(Flexible.Settings):
        path: Path
        """A file made with --record."""
        module: str | None = None
        """Whose output to send. By default, that of the module with this one's name."""
        speed: float = Field(1.0, ge=0.01, le=1000)
        """2 plays it twice as fast."""
        start: float = Field(0.0, ge=0)
        """Seconds of the recording to leave out."""
        loop: bool = False
        """Go back to `start` at the end."""

    settings: Settings

    @classmethod
    def ports(cls, settings: Settings) -> Ports:
        """What the module could have sent, so that its links stay valid even if it sent nothing."""
        uses = {fold(name): use for name, use in _uses_in(Recording(settings.path).wiring).items()}
        # Only an installed module is asked, since a recording must not name code to run.
        point = registered().get(uses.get(fold(settings.module or ""), ""))
        if point is None or issubclass(original := load_class(point.value), Flexible):
            return Ports(publishes=MESSAGE_TYPES.values())
        has_bodies = Skeleton in original.publishes or SkeletonDetected in original.publishes
        return Ports(publishes=(*original.publishes, *[SkeletonLost] * has_bodies))

    def setup(self) -> None:
        settings = self.settings
        self._timeline = timeline = Timeline(settings.path)
        self._source = self._find_source()
        if settings.start and settings.start >= timeline.duration:
            cause = (
                f"it ends at {timeline.duration:.1f} s, so 'start' cannot be {settings.start:g}. Lower it."
            )
            raise KinesyncError(cause, settings.path)
        if unfit := timeline.channels.get(self._source, set()).difference(self.publishes):
            names = ", ".join(sorted(kind.__name__ for kind in unfit))
            self.log.warning("Leaving out %s, which such a module no longer sends.", names)
        self._lap = max((timeline.duration - settings.start) / settings.speed, _SHORTEST_LAP)
        if not settings.loop:
            self.duration = self._lap
        self._tracked: dict[str, None] = {}
        self._slipped = -math.inf

    def start(self) -> None:
        now = self.now
        self._origin: float = self.recall("origin", now)
        """When the present lap began."""
        self.remember("origin", self._origin)
        laps, elapsed = divmod(max(now - self._origin, 0), self._lap)
        if laps:
            # Readers may not have heard that the last lap's bodies are gone.
            for state in self._timeline.states_before(math.inf, [self._source]):
                self._track(state)
            self._lose_bodies(now)
            if not self.settings.loop:
                self._end()
                return
        self._origin += laps * self._lap
        self._begin(elapsed)

    def _find_source(self) -> str:
        wanted = self.settings.module or self.name
        names = [*self._timeline.channels, *_uses_in(self._timeline.wiring)]
        for name in names:
            if fold(name) == fold(wanted):
                return name
        mend = "" if self.settings.module else " Name it with the setting 'module'."
        raise KinesyncError(
            f"it holds no module '{wanted}'. {suggest(wanted, names)}{mend}", self.settings.path
        )

    def _begin(self, elapsed: float) -> None:
        # A recording's first messages may be a little older than the recording.
        position = self.settings.start + elapsed * self.settings.speed or -math.inf
        self._elapsed_at_entry = elapsed
        self._messages: Iterator[Message] = itertools.chain(
            self._timeline.states_before(position, [self._source]),
            self._timeline.between(position, math.inf, [self._source]),
        )
        self._schedule_next()

    def _schedule_next(self) -> None:
        """One message a turn, so that the module answers its supervisor however far behind it is."""
        if (message := next(self._messages, None)) is None:
            self.at(self._origin + self._lap, self._end_lap)
        else:
            due = self._origin + max(self._in_lap(message.envelope.sent), self._elapsed_at_entry)
            self.at(due, partial(self._play, message, due))

    def _play(self, message: Message, due: float) -> None:
        due += self._slip(due)
        envelope = message.envelope
        # This is the origin, except for a state from before the point of entry.
        shift = due - self._in_lap(envelope.sent)
        time, cause = shift + self._in_lap(envelope.time), shift + self._in_lap(envelope.cause)
        if type(message) in self.publishes and math.isfinite(time + cause):
            self._track(message)
            self.publish(message, time=time, cause=cause)
        self._schedule_next()

    def _in_lap(self, recorded: float) -> float:
        """Seconds after the beginning of a lap, for a time on the recording's clock."""
        return (recorded - self._timeline.start - self.settings.start) / self.settings.speed

    def _slip(self, due: float) -> float:
        """Seconds by which this message and all that follow are put off."""
        now = self.now
        if now - due <= _LATEST:
            if now - self._slipped > _RECOVERED:
                self.problem = ""
            return 0.0
        self._slipped = now
        self._origin += now - due
        self.remember("origin", self._origin)
        self.problem = f"This machine cannot keep up with speed {self.settings.speed:g}, so the replay lags."
        return now - due

    def _end_lap(self) -> None:
        self._origin += self._lap
        self._lose_bodies(self._origin)
        if self.settings.loop:
            self._begin(0.0)
        else:
            self._end()

    def _end(self) -> None:
        self.available, self.problem = False, ""
        if not self.simulated:
            name = self.settings.path.name
            self.log.info("The replay of %s has ended. To repeat it: --set %s.loop=true", name, self.name)

    def _track(self, message: Message) -> None:
        if isinstance(message, Skeleton | SkeletonDetected):
            self._tracked[message.body] = None
        elif isinstance(message, SkeletonLost):
            self._tracked.pop(message.body, None)

    def _lose_bodies(self, time: float) -> None:
        for body in self._tracked:
            self.publish(SkeletonLost(body=body), time=time)
        self._tracked.clear()


def _uses_in(wiring: str) -> dict[str, str]:
    """The `use` of each module in a recording's wiring, if that can be read."""
    try:
        modules = yaml.safe_load(wiring)["modules"]
        return {
            name: use
            for name in modules
            if isinstance(name, str) and isinstance(use := modules[name]["use"], str)
        }
    except (yaml.YAMLError, RecursionError, LookupError, TypeError, ValueError):
        return {}
