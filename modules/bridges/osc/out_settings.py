"""What a user can choose about the OSC that is sent."""

from fnmatch import fnmatchcase
from typing import Literal

from pydantic import Field, field_validator

from kinesync import Module
from kinesync.body import JOINTS
from kinesync.errors import suggest
from kinesync.schema import fold

from .addresses import Prefix

_Range = tuple[float, float] | Literal["adaptive", "raw"]


def matches(name: str, pattern: str) -> bool:
    return fnmatchcase(name.casefold(), pattern.strip().casefold())


class OscOutSettings(Module.Settings):
    host: str = "127.0.0.1"
    """The machine to send to."""
    port: int = Field(7400, ge=1, le=65535)
    """The UDP port on which it listens."""
    prefix: Prefix = "/kinesync"
    """What every address begins with."""
    features: tuple[str, ...] = ("body_*", "shape_volume")
    """The features to send: names, or patterns such as `*_hand_speed`."""
    ranges: dict[str, _Range] = Field(default_factory=dict)
    """For features' names or patterns: the [low, high] that becomes 0 to 1, `raw`, or `adaptive`."""
    memory: float = Field(30.0, gt=0)
    """Seconds over which an adaptive range, which is the default, forgets its extremes."""
    joints: tuple[str, ...] = ()
    """The joints whose positions to send, in metres: names or patterns."""
    smoothing: float = Field(0.1, ge=0)
    """Seconds in which a number covers 63 % of a jump. 0 turns it off."""
    rate: float = Field(30.0, ge=1, le=120)
    """The most times a second that each address is sent."""

    @field_validator("features", "joints", mode="before")
    @classmethod
    def _split(cls, given: object) -> object:
        return given.split(",") if isinstance(given, str) else given

    @field_validator("joints")
    @classmethod
    def _exist(cls, patterns: tuple[str, ...]) -> tuple[str, ...]:
        for pattern in patterns:
            if not any(matches(joint, pattern) for joint in JOINTS):
                raise ValueError(f"there is no joint '{pattern}'. {suggest(pattern, JOINTS)}")
        return patterns

    @field_validator("ranges", mode="before")
    @classmethod
    def _are_ranges(cls, given: object) -> object:
        if not isinstance(given, dict):
            return given
        ranges = {name: fold(each) if isinstance(each, str) else each for name, each in given.items()}
        for name, each in ranges.items():
            if not (isinstance(each, list | tuple) and len(each) == 2) and each not in ("adaptive", "raw"):
                raise ValueError(f"the range of '{name}' should be [low, high], adaptive or raw")
        return ranges

    @field_validator("ranges")
    @classmethod
    def _have_width(cls, ranges: dict[str, _Range]) -> dict[str, _Range]:
        for name, each in ranges.items():
            if isinstance(each, tuple) and each[0] == each[1]:
                raise ValueError(f"the range of '{name}' is empty. Give it two different ends")
        return ranges
