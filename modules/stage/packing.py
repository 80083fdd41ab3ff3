"""A pose in few bytes, since a crowd's are many. `web/src/motion/packing.ts` unpacks them."""

import base64
import io
import math
import struct
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kinesync.body import JOINTS
from kinesync.body.humanoid import PARENTS
from kinesync.messages import Skeleton

from . import wire

_BONES = sorted(PARENTS)
_STEPS = 511
"""To either side of zero, in ten bits. A part that is not a quaternion's largest is at most the root of ½."""
_FACTORS = np.array([np.insert([1, 1 << 10, 1 << 20], largest, 0) for largest in range(4)])
"""For each part that may be the largest, what shifts the other three to their places."""


def packed_poses(skeletons: Sequence[Skeleton]) -> list[dict[str, Any]]:
    """The joints as floats, a bit for each of VRM's bones by the alphabet, and 32 bits for each that is set.

    A skeleton with anything unseen or amiss is spelt out instead. Many at once cost less than one by one.
    """
    parts = [_parts(skeleton) for skeleton in skeletons]
    rotations = np.frombuffer(b"".join(part[1] for part in parts if part), "<f4").reshape(-1, 4)
    words, poses = io.BytesIO(_smallest_three(rotations.astype(float)).tobytes()), []
    for skeleton, part in zip(skeletons, parts, strict=True):
        if part:
            packed = base64.b64encode(part[0] + words.read(len(part[1]) // 4)).decode()
            poses.append({"time": wire.number(skeleton.envelope.time) or 0, "packed": packed})
        else:
            poses.append(wire.pose(skeleton))
    return poses


def _parts(skeleton: Skeleton) -> tuple[bytes, bytes] | None:
    """The joints with the bits for the bones, and those bones' rotations as floats."""
    positions, bones, rotations = skeleton.positions[:], tuple(skeleton.bones[:]), skeleton.rotations[:]
    is_whole = len(positions) == 3 * len(JOINTS) and len(rotations) == 4 * len(bones)
    is_seen = all(confidence > 0 for confidence in skeleton.confidences[:])
    if not (is_whole and is_seen and math.isfinite(sum(rotations))):
        return None
    mask, order = _arrangement(bones)
    return _floats(positions) + mask, np.frombuffer(_floats(rotations), "V16")[order].tobytes()


def _floats(values: list[float]) -> bytes:
    return struct.pack(f"<{len(values)}f", *values)


@lru_cache(maxsize=16)
def _arrangement(bones: tuple[str, ...]) -> tuple[bytes, NDArray[np.intp]]:
    mask = np.packbits([bone in bones for bone in _BONES], bitorder="little").tobytes()
    return mask, np.array([bones.index(bone) for bone in _BONES if bone in bones], np.intp)


def _smallest_three(rotations: NDArray[np.float64]) -> NDArray[np.uint32]:
    """The top two bits say which part is left out. It is made positive, so follows from the others."""
    largest = np.abs(rotations).argmax(axis=1)
    scales = np.copysign(_STEPS * 2**0.5, rotations[np.arange(len(rotations)), largest])
    steps = (rotations * scales[:, None] + (_STEPS + 0.5)).clip(0, 2 * _STEPS).astype(np.int64)
    words: NDArray[np.uint32] = ((steps * _FACTORS[largest]).sum(axis=1) | largest << 30).astype("<u4")
    return words
