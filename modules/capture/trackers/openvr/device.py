"""Asks SteamVR at a steady rate where everything is, and which part of the body each thing is on."""

import math
import time
from collections.abc import Mapping, Sequence

import numpy as np

from kinesync.body import quaternions
from kinesync.body.joints import Array
from kinesync.devices import Device, DeviceAbsentError
from kinesync.schema import fold

from ..frames import Frame
from ..three_point import PARTS, Tracked
from ..three_point.wearer import Wearer
from .runtime import NO_HEADSET, Identity, Runtime

_HEADSET = 0
_ASK_AGAIN = 0.5
"""Seconds. Roles come late, and may still read as none at the event that announces them."""
_ABOUT_TURN = np.array([-1.0, 1.0, -1.0])
"""OpenVR's things point along their -Z."""


class SteamVr(Device[Frame]):
    def __init__(self, wearer: Wearer, serials: Mapping[str, str], rate: float) -> None:
        """`serials` overrides the roles that SteamVR gives."""
        self._wearer, self._serials, self._period = wearer, serials, 1 / rate
        self._runtime = Runtime()
        self._things: dict[int, Identity | None] = {}
        self._indices: dict[str, int] = {}
        self._due = self._identified = -math.inf

    def open(self) -> None:
        self._things = {}
        self._runtime.open()

    def close(self) -> None:
        self._runtime.close()

    def read(self, seconds: float) -> Sequence[Frame]:
        time.sleep(max(0.0, min(self._due - time.monotonic(), seconds)))
        if (now := time.monotonic()) < self._due - self._period / 2:
            return ()
        self._due = max(self._due + self._period, now + self._period / 2)
        matrices = self._runtime.poll()
        if _HEADSET not in matrices:  # Connecting afresh also gets over a SteamVR that crashed.
            raise DeviceAbsentError(NO_HEADSET)
        if matrices.keys() != self._things.keys() or now - self._identified > _ASK_AGAIN:
            self._identified = now
            self._things = {index: self._runtime.identify(index) for index in matrices}
            self._indices = self._assign()

        parts = {
            part: seen for part, index in self._indices.items() if (seen := self._tracked(matrices[index]))
        }
        if "head" not in parts:
            return ()
        triggers = {
            part: self._runtime.trigger(index)
            for part, index in self._indices.items()
            if (thing := self._things[index]) and thing.kind == "controller"
        }
        return [self._wearer.frame(parts, triggers, now)]

    def why_silent(self) -> str:
        return (
            "SteamVR has the headset, but does not track it. Put it on, in view of the base stations and not "
            "right beside one."
        )

    def flaw(self) -> str:
        things = {index: thing for index, thing in self._things.items() if thing}
        for part, serial in self._serials.items():
            if part not in self._indices:
                others = ", ".join(thing.serial for thing in things.values() if thing.kind != "headset")
                return (
                    f"No device '{serial}' is on, for the {part}. Switch it on, or mend 'joints'. "
                    f"SteamVR has: {others or 'none'}."
                )
        for index, thing in things.items():
            if thing.role or index in self._indices.values():
                continue
            if thing.kind == "controller":
                return f"The controller {thing.serial} has no hand yet. Pick it up and press a button."
            if not self._serials:
                return f"The tracker {thing.serial} has no role. Give it one in SteamVR, or in 'joints'."
        return ""

    def _assign(self) -> dict[str, int]:
        named = {fold(serial): part for part, serial in self._serials.items()}
        indices = {}
        for index, thing in self._things.items():
            if thing and fold(thing.serial) in named:
                indices[named[fold(thing.serial)]] = index
            elif thing and thing.role in PARTS and thing.role not in self._serials:
                indices[thing.role] = index
        return indices | {"head": _HEADSET}

    def _tracked(self, matrix: Array | None) -> Tracked | None:
        if matrix is None:
            return None
        if not ((np.abs(matrix) < 1e3).all() and abs(np.linalg.det(matrix[:, :3]) - 1) < 0.1):
            self.malformed += 1
            return None
        return Tracked(
            tuple(matrix[:, 3].tolist()), tuple(quaternions.from_matrix(matrix[:, :3] * _ABOUT_TURN).tolist())
        )
