"""Plays a motion file as if a sensor were watching it happen."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from pydantic import Field

from kinesync import KinesyncError, Module
from kinesync.body import Joint, Motion, quaternions, to_skeleton
from kinesync.body.joints import Array
from kinesync.body.motion import Articulation
from kinesync.body.skeletons import detection
from kinesync.formats import ReadOptions, read_motion
from kinesync.messages import Skeleton, SkeletonDetected, SkeletonLost

_LONGEST_GAP = 0.5
"""Seconds without a frame, in the file, after which the person counts as gone."""
_USUAL_STEP = 1 / 30
_UP = np.array([0.0, 1.0, 0.0])


class FileCapture(Module):
    """Plays a motion CSV, a BVH file or a body from a recording, at its true speed."""

    class Settings(Module.Settings, ReadOptions):
        path: Path
        """The motion file."""
        loop: bool = False
        """Start again at the end."""
        speed: float = Field(1.0, ge=0.01, le=100)
        """2 plays it twice as fast."""
        delay: float = Field(0.0, ge=0, le=10)
        """Seconds for which each frame is held back, as by a slow sensor. It keeps its true time."""
        position: tuple[float, float] | None = None
        """[x, z] in metres: where the first frame's hips are put. By default, as in the file."""
        facing: float | None = None
        """Degrees about Y that the first frame's hips face: 0 is +Z, 90 is +X. By default, as in the file."""

    settings: Settings
    publishes = (Skeleton, SkeletonDetected, SkeletonLost)

    def setup(self) -> None:
        settings = self.settings
        motion = read_motion(settings.path, settings)
        if settings.position is not None or settings.facing is not None:
            motion = self._placed(motion)
        self._motion = motion
        self._seen = np.isfinite(motion.positions.sum(axis=2)).sum(axis=1) > 0
        self._tracked = False

        # The last frame lasts as long as most do, so a loop's seam is a step like any other.
        steps = np.diff(motion.times)
        last_step = min(float(np.median(steps)), _LONGEST_GAP) if len(steps) else _USUAL_STEP
        self._steps = np.append(steps, last_step)
        self._lap = (motion.duration + last_step) / settings.speed
        if not settings.loop:
            self.duration = self._lap + settings.delay

    def start(self) -> None:
        self._origin = self.now
        self._schedule(0)

    def _placed(self, motion: Motion) -> Motion:
        """Turned and moved over the floor, going by the first frame that shows both hips."""
        position, facing = self.settings.position, self.settings.facing
        hips = motion.positions[:, [Joint.LEFT_HIP, Joint.RIGHT_HIP]]
        hips = hips[np.isfinite(hips).all(axis=(1, 2))]
        if not len(hips):
            cause = "it never shows both hips, which 'position' and 'facing' go by. Leave those out."
            raise KinesyncError(cause, self.settings.path)
        centre, leftward = hips[0].mean(axis=0), hips[0, 0] - hips[0, 1]
        goal = centre if position is None else np.array([position[0], centre[1], position[1]])
        heading = np.arctan2(-leftward[2], leftward[0])
        turn = quaternions.about(_UP, 0.0 if facing is None else np.radians(facing) - heading)

        def move(points: Array) -> Array:
            moved: Array = (points - centre) @ quaternions.to_matrix(turn).T + goal
            return moved

        articulation = motion.articulation
        if articulation:
            rotations = articulation.rotations.copy()
            rotations[:, 0] = quaternions.multiply(turn, rotations[:, 0])
            articulation = Articulation(articulation.rig, move(articulation.root), rotations)
        return Motion(motion.times, move(motion.positions), articulation)

    def _schedule(self, count: int) -> None:
        """Counted from the origin, so that lateness never adds up."""
        laps, frame = divmod(count, len(self._motion))
        due = self._origin + laps * self._lap + float(self._motion.times[frame]) / self.settings.speed
        if laps and not self.settings.loop:
            self._after(due, partial(self._lose, due))
        else:
            self._after(due, partial(self._play, count, due))

    def _after(self, time: float, call: Callable[[], None]) -> None:
        self.at(time + self.settings.delay, call)

    def _play(self, count: int, due: float) -> None:
        frame = count % len(self._motion)
        if self._seen[frame]:
            self._detect(due)
            self.publish(to_skeleton(self._motion.pose(frame), self.name), time=due)
        else:
            self._lose(due)
        if self._steps[frame] > _LONGEST_GAP + 1e-6:
            missed = due + _LONGEST_GAP / self.settings.speed
            self._after(missed, partial(self._lose, missed))
        self._schedule(count + 1)

    def _detect(self, time: float) -> None:
        if not self._tracked:
            self._tracked = True
            articulation = self._motion.articulation
            self.publish(detection(self.name, articulation.rig if articulation else None), time=time)

    def _lose(self, time: float) -> None:
        if self._tracked:
            self._tracked = False
            self.publish(SkeletonLost(body=self.name), time=time)
