"""Streams that we offer, described as XDF asks."""

import os
import socket
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from .. import __version__
from ..body import JOINTS
from ..body.joints import Array
from ..errors import KinesyncError
from .library import BUFFERED, Channel, library

POSE_CHANNELS = tuple(
    channel
    for joint in JOINTS
    for channel in (
        *(Channel(f"{joint}_{axis}", f"Position{axis.upper()}", "meters", joint) for axis in "xyz"),
        Channel(f"{joint}_confidence", "Confidence", "normalized", joint),
    )
)
_OUR_AXES = {"up": "y", "handedness": "right", "forward": "z"}


class Outlet:
    """Its nominal rate is 0: every stream of ours has gaps, which a true rate would let XDF smooth away."""

    def __init__(self, name: str, type: str, channels: Sequence[Channel], owner: str) -> None:
        """`owner` makes the source id, by which a recorder finds the stream again after a restart."""
        self.channels, pylsl = channels, library()
        source = f"{socket.gethostname()}/{owner}/{name}".replace("'", "")  # liblsl puts it in a query.
        info = pylsl.StreamInfo(
            name, type, len(channels), 0, "string" if type == "Markers" else "float32", source
        )
        described = info.desc().append_child("channels")
        for channel in channels:
            _describe(described, "channel", channel._asdict())
        _describe(info.desc(), "acquisition", {"manufacturer": "Kinesync", "model": __version__})
        _describe(info.desc(), "kinesync", {"module": owner, "process": str(os.getpid())})
        if type == "MoCap":
            setup = info.desc().append_child("setup")
            _describe(setup, "axes", _OUR_AXES)
            markers = setup.append_child("markers")
            for joint in JOINTS:
                _describe(markers, "marker", {"label": joint})
        try:
            self._outlet = pylsl.StreamOutlet(info, max_buffered=BUFFERED)
        except RuntimeError:
            raise KinesyncError(
                f"LSL cannot open the stream '{name}'. Check the ports in lsl_api.cfg."
            ) from None

    def push(self, values: Sequence[float] | Sequence[str], stamp: float) -> None:
        self._outlet.push_sample(values, stamp)


def _describe(parent: Any, name: str, values: Mapping[str, str]) -> None:
    element = parent.append_child(name)
    for key, value in values.items():
        if value:
            element.append_child_value(key, value)


def pose_sample(positions: Array, confidences: Sequence[float] | Array) -> list[float]:
    """The values of `POSE_CHANNELS`."""
    values: list[float] = np.column_stack([positions, confidences]).ravel().tolist()
    return values
