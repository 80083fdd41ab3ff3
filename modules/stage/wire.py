"""Messages as the JSON that `web/src/protocol.ts` describes. What is not finite becomes null."""

import math
from typing import Any

import numpy as np
from pydantic import TypeAdapter

from kinesync.body import JOINTS
from kinesync.messages import CameraStatus, Coupling, Face, Message, Repetition, Skeleton

_UPDATE = TypeAdapter(dict[str, Any])
"""It writes a crowd's numbers four times as fast as `json` does."""
_FACE = {
    "engagement": "engagement",
    "mouthOpen": "mouth_open",
    "smile": "smile",
    "leftBrow": "left_brow",
    "rightBrow": "right_brow",
    "leftEyeOpen": "left_eye_open",
    "rightEyeOpen": "right_eye_open",
}


def encode(update: dict[str, Any]) -> str:
    return _UPDATE.dump_json(update).decode()


def pose(skeleton: Skeleton) -> dict[str, Any]:
    joints = dict(enumerate(_rows(skeleton.positions[:], 3)))
    rotations = zip(skeleton.bones[:], _rows(skeleton.rotations[:], 4), strict=False)
    unseen = {joint for joint, confidence in enumerate(skeleton.confidences[:]) if not confidence > 0}
    return {
        "time": number(skeleton.envelope.time) or 0,
        "joints": [None if joint in unseen else joints.get(joint) for joint in range(len(JOINTS))],
        "rotations": {bone: row for bone, row in rotations if row},
    }


def face(message: Face) -> dict[str, float | None]:
    """An agent's has no `head`, since its skeleton turns that."""
    angles = {
        angle: (number(getattr(message.head, angle)) or 0) if message.HasField("head") else None
        for angle in ("yaw", "pitch", "roll")
    }
    return angles | {key: number(getattr(message, field)) or 0 for key, field in _FACE.items()}


def repetition(message: Repetition) -> dict[str, float | None]:
    return {measure: number(getattr(message, measure)) for measure in ("duration", "range", "smoothness")}


def sample(time: float, coupling: Coupling) -> dict[str, Any]:
    return {
        "body": coupling.body,
        "time": time,
        "value": number(coupling.coupling),
        "mode": enum_name(coupling, "mode"),
        "initiator": coupling.initiator,
        "synchrony": _synchrony(coupling) if coupling.HasField("synchrony") else None,
    }


def _synchrony(coupling: Coupling) -> dict[str, Any]:
    measures = {name: number(getattr(coupling.synchrony, name)) for name in ("correlation", "chance", "lag")}
    return measures | {"leader": coupling.leader}


def camera_status(status: CameraStatus) -> dict[str, Any]:
    return {
        "on": status.on,
        "rate": number(status.rate) or 0,
        "advice": enum_name(status, "advice"),
        "upperBody": status.upper_body,
        "points": _rows(status.points[:], 2),
        "problem": status.problem,
        "preparing": status.preparing,
    }


def enum_name(message: Message, field: str) -> str | None:
    """In lower case, without its prefix. None if it is unspecified or unknown."""
    enum = message.DESCRIPTOR.fields_by_name[field].enum_type
    assert enum
    value = enum.values_by_number.get(getattr(message, field))
    return str(value.name).partition("_")[2].lower() if value and value.number else None


def number(value: float) -> float | None:
    return round(value, 4) if math.isfinite(value) else None


def _rows(packed: list[float], width: int) -> list[list[float] | None]:
    """The vectors of a packed field, with None for each that is not finite."""
    vectors = np.array(packed[: len(packed) // width * width]).reshape(-1, width)
    rows: list[list[float] | None] = vectors.round(4).tolist()
    for index in np.flatnonzero(~np.isfinite(vectors).all(axis=1)):
        rows[index] = None
    return rows
