"""The settings of `capture.lsl`."""

from typing import Literal

from pydantic import Field

from ..base import TrackerSettings
from ..room import JointMap, Unit, Up


class LslSettings(TrackerSettings):
    stream: str | None = None
    """The stream's name or source id. By default, the one of type MoCap that is not this run's own."""
    joints: JointMap = Field(default_factory=dict)
    """For joints whose names are not recognised: a marker's name, or the channel of its x, counted from 0."""
    up: Up | None = None
    """The stream's vertical axis. By default as it states, or else y."""
    unit: Unit | None = None
    """The unit of its positions. By default as it states, or else m."""
    handedness: Literal["right", "left"] | None = None
    """Of its axes. Unity's are left-handed. By default as it states, or else right."""
