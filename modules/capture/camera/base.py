"""What every source of pictures does with them."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, TypeAlias

from kinesync import KinesyncError, Module, every
from kinesync.extras import require_extra
from kinesync.formats.options import TrackingOptions
from kinesync.messages import CameraStatus, FaceLandmarks, Skeleton, SkeletonDetected, SkeletonLost

if TYPE_CHECKING:
    from kinesync.vision.network import Picture

    from .watcher import Seen, Watcher

Develop: TypeAlias = Callable[[], "Picture | None"]
"""Gives a picture, or None for a bad one. It is called in the background, and only if its turn comes."""

_STATUS_RATE = 2
_RATE_WINDOW = 2.0
"""Seconds over which the rate of tracking is measured."""


class CameraCapture(Module):
    """Tracks only the newest picture, one at a time, so a slow machine skips some and delay never builds.

    A subclass calls `prepare`, then `offer` for each picture, and `turn_off` when they stop.
    """

    class Settings(Module.Settings, TrackingOptions):
        body: str | None = None
        """The name that its person gets. By default, the module's."""
        face: bool = True
        """Track the face too."""
        position: tuple[float, float] = (0.0, 0.0)
        """[x, z] in metres: where the person is put when first seen."""

    settings: Settings
    publishes = (Skeleton, SkeletonDetected, SkeletonLost, CameraStatus, FaceLandmarks)

    def setup(self) -> None:
        self.body = self.settings.body or self.name
        self.saw_someone = False
        self._watcher: Watcher | None = None
        self._preparing = self._busy = self._tracked = False
        self._waiting: tuple[float, Develop] | None = None
        self._sitting = 0
        """Rises each time that the camera goes off, which outdates the picture being tracked."""
        self._watched_sitting = 0
        self._finished: deque[float] = deque()
        self._status = CameraStatus(body=self.body)

    def prepare(self) -> None:
        """Load the models in the background. Then `on_prepared` or `on_unprepared` is called."""
        if not (self._watcher or self._preparing):
            self._preparing = True
            self.problem, self._status.preparing = "", "Loading the pose and face models."
            self._report()
            self.background(self._load, then=self._loaded)

    def on_prepared(self) -> None:
        """Pictures can be tracked from now on."""

    def on_unprepared(self, error: KinesyncError) -> None:
        raise error

    def offer(self, time: float, develop: Develop) -> None:
        """Give the picture taken at `time`. It replaces one that is still waiting."""
        self._status.on = True
        if self._watcher:
            self._waiting, self.problem = (time, develop), ""
            self._track_next()

    def turn_off(self, problem: str = "") -> None:
        """No more pictures are coming, for now. Whoever is seen next is a new person."""
        self._sitting += 1
        self._waiting = None
        self._finished.clear()
        self._lose(self.now)
        self._status = CameraStatus(body=self.body, preparing=self._status.preparing)
        self.complain(problem)

    def complain(self, problem: str) -> None:
        """Say why it cannot track, on the log and on the stage."""
        self.problem = problem
        self._report()

    @every(hz=_STATUS_RATE)
    def report_while_idle(self) -> None:
        if not self._finished or self.now - self._finished[-1] > 1 / _STATUS_RATE:
            self._report()

    def _load(self) -> Watcher | KinesyncError:
        try:
            require_extra("webcam", "Tracking with a camera")
            from .watcher import Watcher

            return Watcher(self.settings, self.body)
        except KinesyncError as error:
            return error
        except ImportError as error:
            return KinesyncError(f"the 'webcam' extra does not load ({error}). Install it again.")

    def _loaded(self, result: Watcher | KinesyncError) -> None:
        self._preparing, self._status.preparing = False, ""
        if isinstance(result, KinesyncError):
            self.on_unprepared(result)
        else:
            self._watcher = result
            self.on_prepared()

    def _track_next(self) -> None:
        if self._watcher and self._waiting and not self._busy:
            if self._watched_sitting != self._sitting:
                self._watched_sitting = self._sitting
                self._watcher.forget()
            (time, develop), self._waiting, self._busy = self._waiting, None, True
            self.background(partial(self._watcher.look, develop, time), then=partial(self._looked, time))

    def _looked(self, time: float, seen: Seen | None) -> None:
        self._busy = False
        if seen is None:
            self._drop()
        elif self._watched_sitting == self._sitting:
            self._tell(time, seen)
        self._track_next()

    def _drop(self) -> None:
        self.losses.malformed += 1
        if self.losses.malformed.bit_count() == 1:  # Ever more rarely.
            self.log.warning("Pictures dropped as damaged or too large: %d.", self.losses.malformed)

    def _tell(self, time: float, seen: Seen) -> None:
        if seen.lost:
            self._lose(time)
        if seen.skeleton and not self._tracked:
            self._tracked = True
            self.publish(SkeletonDetected(body=self.body), time=time, cause=time)
        for message in (seen.skeleton, seen.face):
            if message:
                self.saw_someone = True
                self.publish(message, time=time, cause=time)
        self._finished.append(self.now)
        self._status = seen.status
        self._report(time)

    def _lose(self, time: float) -> None:
        if self._tracked:
            self._tracked = False
            self.publish(SkeletonLost(body=self.body), time=time, cause=time)

    def _report(self, time: float | None = None) -> None:
        now, finished = self.now, self._finished
        while finished and finished[0] < now - _RATE_WINDOW:
            finished.popleft()
        self._status.rate = (len(finished) - 1) / (now - finished[0]) if finished and now > finished[0] else 0
        self._status.problem = self.problem
        time = now if time is None else time
        self.publish(self._status, time=time, cause=time)
