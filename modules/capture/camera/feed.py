"""One camera's pictures, from their arrival to the messages about its person."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, TypeAlias

from kinesync import KinesyncError, Module
from kinesync.extras import require_extra
from kinesync.formats.options import TrackingOptions
from kinesync.messages import CameraStatus, SkeletonDetected, SkeletonLost

if TYPE_CHECKING:
    from kinesync.vision.network import Picture

    from .watcher import Seen, Watcher

Develop: TypeAlias = Callable[[], "Picture | None"]
"""Gives a picture, or None for a bad one. It is called in the background, and only if its turn comes."""

STATUS_RATE = 2
_RATE_WINDOW = 2.0
"""Seconds over which the rate of tracking is measured."""


class FeedSettings(Module.Settings, TrackingOptions):
    face: bool = True
    """Track the face too."""


class Feed:
    """Tracks only the newest picture, one at a time, so a slow machine skips some and delay never builds.

    Call `prepare`, then `offer` for each picture, and `turn_off` when they stop. It publishes as `module`.
    """

    def __init__(self, module: Module, body: str = "", position: tuple[float, float] = (0.0, 0.0)) -> None:
        self.body = body
        """Change it only while the camera is off."""
        self.problem = ""
        self.is_replicant = False
        self.saw_someone = False
        self._module, self._position = module, position
        self._watcher: Watcher | None = None
        self._preparing = self._busy = self._tracked = False
        self._waiting: tuple[float, Develop] | None = None
        self._sitting = 0
        """Rises each time that the camera goes off, which outdates the picture being tracked."""
        self._watched_sitting = 0
        self._finished: deque[float] = deque()
        self._status = CameraStatus()

    def prepare(self, then: Callable[[KinesyncError | None], None]) -> None:
        """Load the models in the background, unless that is done or under way."""
        if not (self._watcher or self._preparing):
            self._preparing, self.problem = True, ""
            self.report()
            self._module.background(self._load, then=partial(self._loaded, then))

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
        self._lose(self._module.now)
        self._status, self.problem = CameraStatus(), problem
        self.report()

    def report_if_idle(self) -> None:
        if not self._finished or self._module.now - self._finished[-1] > 1 / STATUS_RATE:
            self.report()

    def report(self, time: float | None = None) -> None:
        now, finished, status = self._module.now, self._finished, self._status
        while finished and finished[0] < now - _RATE_WINDOW:
            finished.popleft()
        status.rate = (len(finished) - 1) / (now - finished[0]) if finished and now > finished[0] else 0
        status.body, status.problem = self.body, self.problem
        status.preparing = "Loading the pose and face models." if self._preparing else ""
        time = now if time is None else time
        self._module.publish(status, time=time, cause=time)

    def _load(self) -> Watcher | KinesyncError:
        try:
            require_extra("webcam", "Tracking with a camera")
            from .watcher import Watcher

            return Watcher(self._module.settings, self._position)
        except KinesyncError as error:
            return error
        except ImportError as error:
            return KinesyncError(f"the 'webcam' extra does not load ({error}). Install it again.")

    def _loaded(self, then: Callable[[KinesyncError | None], None], result: Watcher | KinesyncError) -> None:
        self._preparing = False
        if isinstance(result, KinesyncError):
            self.problem = str(result)
            then(result)
            self.report()
        else:
            self._watcher = result
            then(None)

    def _track_next(self) -> None:
        if self._watcher and self._waiting and not self._busy:
            if self._watched_sitting != self._sitting:
                self._watched_sitting = self._sitting
                self._watcher.forget()
            (time, develop), self._waiting, self._busy = self._waiting, None, True
            look = partial(self._watcher.look, develop, time, cut_out=self.is_replicant)
            self._module.background(look, then=partial(self._looked, time))

    def _looked(self, time: float, seen: Seen | None) -> None:
        self._busy = False
        if seen is None:
            self._drop()
        elif self._watched_sitting == self._sitting:
            self._tell(time, seen)
        self._track_next()

    def _drop(self) -> None:
        losses = self._module.losses
        losses.malformed += 1
        if losses.malformed.bit_count() == 1:  # Ever more rarely.
            self._module.log.warning("Pictures dropped as damaged or too large: %d.", losses.malformed)

    def _tell(self, time: float, seen: Seen) -> None:
        if seen.lost:
            self._lose(time)
        if seen.skeleton and not self._tracked:
            self._tracked = True
            self._module.publish(SkeletonDetected(body=self.body), time=time, cause=time)
        # They may have changed their mind while the picture was being tracked.
        for message in (seen.skeleton, seen.face, seen.cutout if self.is_replicant else None):
            if message:
                self.saw_someone, message.body = True, self.body
                self._module.publish(message, time=time, cause=time)
        self._finished.append(self._module.now)
        self._status = seen.status
        self.report(time)

    def _lose(self, time: float) -> None:
        if self._tracked:
            self._tracked = False
            self._module.publish(SkeletonLost(body=self.body), time=time, cause=time)


def from_jpeg(jpeg: bytes) -> Develop:
    def develop() -> Picture | None:
        from kinesync.vision.pictures import decode_jpeg

        return decode_jpeg(jpeg)

    return develop
