"""The settings of `capture.optitrack`."""

from ipaddress import IPv4Address
from typing import Literal

from pydantic import Field, field_validator

from kinesync.udp import Listen

from ..base import TrackerSettings
from ..room import JointMap, Unit, Up
from .skeleton import Coordinates
from .wire import COMMAND_PORT, GROUP, parse_version


class OptiTrackSettings(TrackerSettings):
    host: str = "127.0.0.1"
    """Motive's address: the Local Interface in its streaming settings."""
    port: int = Field(COMMAND_PORT, ge=1, le=65535)
    """Motive's command port."""
    listen: Listen | None = None
    """This machine's address on Motive's network. By default, that of the card which leads to `host`."""
    transport: Literal["auto", "unicast", "multicast"] = "auto"
    """How frames come. `auto` does as Motive says, and tries both with one too old to say."""
    group: str | None = None
    """The multicast group to join. By default the one that Motive names, or else 239.255.42.99."""
    data_port: int | None = Field(None, ge=1, le=65535)
    """The group's port. By default the one that Motive names, or else 1511."""
    version: str | None = None
    """The NatNet version of the frames, such as 3.1. By default, the one that Motive reports."""
    coordinates: Coordinates = "auto"
    """Motive's Skeleton Coordinates. `auto` tells them apart by the bones' lengths."""
    up: Up = "y"
    """Motive's Up Axis."""
    unit: Unit = "m"
    """Of the positions: `cm` if Motive's Scale is 100, and `mm` if it is 1000."""
    joints: JointMap = Field(default_factory=dict)
    """Rigid bodies to follow in place of a skeleton, by name or streaming ID: {head: Hat, left_hand: 3}."""

    @field_validator("version")
    @classmethod
    def _is_version(cls, version: str | None) -> str | None:
        return None if version is None else "{}.{}".format(*parse_version(version))

    @field_validator("group")
    @classmethod
    def _is_group(cls, group: str | None) -> str | None:
        if group is not None and not is_group(group):
            raise ValueError(f"'{group[:40]}' is not a multicast address. Motive's usual one is {GROUP}")
        return group


def is_group(address: str) -> bool:
    try:
        return IPv4Address(address).is_multicast
    except ValueError:
        return False
