"""What a tracker's device gives: metres, right-handed and Y up, but still in the tracker's own room."""

from collections.abc import Sequence
from dataclasses import dataclass

from kinesync.body.joints import Array
from kinesync.body.motion import Pose
from kinesync.messages import Face, Gaze, Headset


@dataclass(frozen=True)
class Person:
    id: str
    """The same for as long as the device tracks them."""
    pose: Pose
    name: str = ""
    """What the device's operator calls them."""
    confidences: Array | None = None
    """(15,). By default 1 for each joint that is not NaN."""
    extras: Sequence[Face | Gaze | Headset] = ()
    """Published along with the pose, moved onto the stage and given the body's name."""


@dataclass(frozen=True)
class Frame:
    people: Sequence[Person] = ()
    """A device may send each in a frame of their own."""
    time: float | None = None
    """Seconds on the device's own clock, which may wrap or restart."""
    latency: float = 0.0
    """Seconds from the exposure until the frame was sent, if the device says."""
