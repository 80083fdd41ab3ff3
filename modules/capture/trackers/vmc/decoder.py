"""One sender's messages, gathered into frames. Nothing in the protocol says where a frame ends."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from kinesync.body.joints import Array
from kinesync.formats.vmc import protocol
from kinesync.formats.vmc.expressions import known_name

from ..frames import Frame
from .avatar import Avatar

_BONES = {unity.lower(): bone for bone, unity in protocol.UNITY_NAMES.items()}
_ROOT = ""
_KEPT = 2.0
"""Seconds for which a bone or an expression that is no longer sent keeps its value."""
_FURTHEST = 1e4


class Decoder:
    """A frame ends at the sender's time, at a bone that comes again, or when `finish` is called."""

    def __init__(self, sender: str) -> None:
        self.moved = -math.inf
        """When the latest bone came."""
        self._avatar = Avatar(sender)
        self._transforms: dict[str, tuple[float, Array]] = {}
        self._weights: dict[str, tuple[float, float]] = {}
        self._unapplied: dict[str, tuple[float, float]] = {}
        self._in_frame: set[str] = set()
        self._time: float | None = None
        self._heard = -math.inf
        self._excuse = ""

    @property
    def is_mid_frame(self) -> bool:
        return bool(self._in_frame - {_ROOT})

    def take(self, address: str, arguments: Sequence[Any], now: float) -> list[Frame]:
        """Any frame that this message ends. Unfit arguments raise `ValueError`, and change nothing."""
        self._heard = now
        match address, arguments:
            case protocol.ROOT, [str(), *numbers]:
                return self._move(_ROOT, _transform(numbers), now)
            case protocol.BONE, [str(name), *numbers]:
                if bone := _BONES.get(name.lower()):
                    return self._move(bone, _transform(numbers), now)
            case protocol.WEIGHT, [str(name), float() | int() as weight, *_] if math.isfinite(weight):
                if known := known_name(name):
                    self._unapplied[known] = now, weight
            case protocol.APPLY, _:
                self._weights |= self._unapplied
            case protocol.STATUS, [int(loaded), *more]:
                self._excuse = _excuse(loaded, more)
            case protocol.TIME, [float() | int() as seconds, *_] if math.isfinite(seconds):
                self._time = seconds  # With no bones before it, it is the time of those that follow.
                return self.finish()
            case protocol.ROOT | protocol.BONE | protocol.WEIGHT | protocol.STATUS | protocol.TIME, _:
                raise ValueError(f"{address} has the wrong arguments")
        return []

    def finish(self) -> list[Frame]:
        """The frame so far, if a bone has come since the last."""
        if not self.is_mid_frame:
            return []
        time, self._time, self._in_frame = self._time, None, set()
        if self._excuse:
            return []
        since = self.moved - _KEPT
        transforms = {bone: value for bone, (came, value) in self._transforms.items() if came >= since}
        weights = {name: value for name, (came, value) in self._weights.items() if came >= since}
        return [Frame([self._avatar.person(transforms, weights)], time)]

    def complaint(self, now: float) -> str:
        """Why a sender that is heard gives no frames."""
        if now - self._heard > _KEPT:
            return ""
        return (
            self._excuse
            or "OSC arrives, but no VMC bones. Have the sender load an avatar and send its bones."
        )

    def _move(self, bone: str, transform: Array, now: float) -> list[Frame]:
        frames = self.finish() if bone in self._in_frame else []
        self._transforms[bone], self.moved = (now, transform), now
        self._in_frame.add(bone)
        return frames


def _transform(numbers: Sequence[Any]) -> Array:
    """A position and a unit quaternion in our axes. Whatever follows them is left out."""
    numbers = numbers[:7]
    if len(numbers) < 7 or not all(type(each) in (float, int) and abs(each) < _FURTHEST for each in numbers):
        raise ValueError("not a position and a rotation")
    size = math.hypot(*numbers[3:])
    rotation = [each / size for each in numbers[3:]] if size > 1e-3 else [0, 0, 0, 1]
    return protocol.other_handed(np.array([*numbers[:3], *rotation], dtype=float))


def _excuse(loaded: int, more: Sequence[Any]) -> str:
    if not loaded:
        return "The VMC sender has no avatar. Load one there."
    if list(more[2:3]) == [0]:
        return "The VMC sender says that it has lost tracking. Step into its view."
    return ""
