"""`capture.fusion`."""

import math

import numpy as np

from kinesync import Module, every, on
from kinesync.body import joint_positions, to_skeleton
from kinesync.body.skeletons import detection
from kinesync.messages import Skeleton, SkeletonDetected, SkeletonLost

from .fuser import Fuser, Sighting

_LOST_AFTER = 0.5
_COMPLAIN_AFTER = 5.0
_FURTHEST = 1e3


class FusionCapture(Module):
    """One body, with a headset's head and hands and a camera's trunk and legs."""

    class Settings(Module.Settings):
        body: str | None = None
        """The name that its person gets. By default, the module's."""

    settings: Settings
    publishes = (Skeleton, SkeletonDetected, SkeletonLost)
    needs = ("headset", "body")

    def setup(self) -> None:
        self.body = self.settings.body or self.name
        self.fuser = Fuser()
        self._followed: dict[str, tuple[tuple[str, str], float]] = {}
        self._published: float | None = None
        self._unaligned_since = math.inf
        self._was_aligned = False

    def start(self) -> None:
        if self.recall("was started"):  # Readers may still believe in the person from before the crash.
            self.publish(SkeletonLost(body=self.body))
        self.remember("was started", True)

    @on("headset", Skeleton)
    def take_headset(self, skeleton: Skeleton) -> None:
        if worn := self._sighting("headset", skeleton):
            self._show(self.fuser.from_headset(worn, self.now))

    @on("body", Skeleton)
    def take_camera(self, skeleton: Skeleton) -> None:
        if (seen := self._sighting("body", skeleton)) and (body := self.fuser.from_camera(seen, self.now)):
            self._show(body)

    @every(hz=10)
    def watch(self) -> None:
        if self._published is not None and self.now - self._published > _LOST_AFTER:
            self._published = None
            self.publish(SkeletonLost(body=self.body))

        alignment = self.fuser.alignment
        if alignment.holds and not self._was_aligned:
            self.log.info(
                "The camera's room is turned by %.0f degrees from the headset's.",
                math.degrees(alignment.turn),
            )
        self._was_aligned = alignment.holds
        is_trying = self.fuser.has_both(self.now) and not alignment.holds
        self._unaligned_since = min(self._unaligned_since, self.now) if is_trying else math.inf
        self.problem = (
            "The camera's body does not match the headset's, so it is left out. Face the camera with both "
            "hands apart, and see that it follows the wearer and is not mirrored."
            if self.now - self._unaligned_since > _COMPLAIN_AFTER
            else ""
        )

    def _sighting(self, input: str, skeleton: Skeleton) -> Sighting | None:
        """None for an empty body, and for any but the one that this input has been following."""
        who = (skeleton.envelope.source, skeleton.body)
        followed, heard = self._followed.get(input, (who, self.now))
        positions, confidences = joint_positions(skeleton), np.array(skeleton.confidences[:])
        is_sound = (np.abs(positions) < _FURTHEST).all(axis=1) & (confidences > 0)
        if not is_sound.any() or (who != followed and self.now - heard < _LOST_AFTER):
            return None
        self._followed[input] = (who, self.now)
        positions[~is_sound] = np.nan
        return Sighting(skeleton.envelope.time, positions, np.where(is_sound, confidences.clip(0, 1), 0))

    def _show(self, body: Sighting) -> None:
        if self._published is None:
            self.publish(detection(self.body), time=body.time)
        self._published = self.now
        skeleton = to_skeleton(body.positions, self.body)
        skeleton.confidences[:] = body.confidences.tolist()
        self.publish(skeleton, time=body.time)
