"""What the `.proto` files promise about each message, and the shapes that protobuf cannot check."""

import math
from collections.abc import Callable
from typing import Any

from google.protobuf.message import DecodeError

from ..body.joints import JOINTS
from ..messages import (
    MESSAGE_TYPES,
    Audio,
    Ball,
    Clause,
    Cutout,
    Drive,
    Engagement,
    Errand,
    Features,
    Lips,
    Message,
    Pointer,
    Question,
    Signals,
    Skeleton,
    SkeletonDetected,
    Stroke,
    Targets,
    Touch,
    Whereabouts,
)
from ..v1 import envelope_pb2

LARGEST_MESSAGE = 8_000_000
SOUND_RATES = range(4_000, 192_001)
LIP_SHAPES = ("aa", "ih", "ou", "ee", "oh")


def _types_with(option: Any, value: object) -> frozenset[type[Message]]:
    kinds = MESSAGE_TYPES.values()
    return frozenset(kind for kind in kinds if kind.DESCRIPTOR.GetOptions().Extensions[option] == value)


STREAMS = _types_with(envelope_pb2.delivery, envelope_pb2.DELIVERY_STREAM)
STATES = _types_with(envelope_pb2.delivery, envelope_pb2.DELIVERY_STATE)
OBSERVATIONS = _types_with(envelope_pb2.observation, True)
UNRECORDED = _types_with(envelope_pb2.unrecorded, True)


def parse(kind: type[Message], payload: bytes) -> Message | None:
    """The message in these bytes, or None if it is malformed."""
    try:
        message = kind.FromString(payload)
    except DecodeError:
        return None
    return None if flaw(message) else message


def flaw(message: Message) -> str | None:
    """What makes a message unfit to hand to a module, if anything."""
    envelope = message.envelope
    if not math.isfinite(envelope.sent + envelope.time + envelope.cause):
        return "its times are not finite"
    check = _SHAPES.get(type(message))
    return check(message) if check else None


def _skeleton_flaw(skeleton: Skeleton) -> str | None:
    found = (len(skeleton.positions), len(skeleton.confidences), len(skeleton.rotations))
    expected = (3 * len(JOINTS), len(JOINTS), 4 * len(skeleton.bones))
    if found == expected:
        return None
    return next(filter(None, map(_miscount, ("positions", "confidences", "rotations"), found, expected)))


def _rig_flaw(detected: SkeletonDetected) -> str | None:
    known = {""}
    for bone in detected.rig:
        if bone.parent not in known:
            return f"the bone '{bone.name}' comes before its parent"
        known.add(bone.name)
    return None


def _audio_flaw(audio: Audio) -> str | None:
    if len(audio.samples) % 2:
        return "its last sample is cut in half"
    return f"its rate is {audio.rate}" if audio.samples and audio.rate not in SOUND_RATES else None


def _clause_flaw(clause: Clause) -> str | None:
    if not all(0 <= number < math.inf for number in (*clause.durations, *clause.stresses)):
        return "a duration or a stress is negative or not finite"
    count = len(clause.phonemes)
    return _miscount("durations", len(clause.durations), count) or _miscount(
        "stresses", len(clause.stresses), count
    )


def _lips_flaw(lips: Lips) -> str | None:
    if len(lips.shapes) % len(LIP_SHAPES) or not math.isfinite(sum(lips.shapes)):
        return "its shapes are not five finite numbers a frame"
    return f"its rate is {lips.rate}" if lips.shapes and not 1 <= lips.rate <= 1000 else None


def _number_flaw(message: Any) -> str | None:
    """For messages in which no number may be missing."""
    for field, value in message.ListFields():
        if isinstance(value, float) and not math.isfinite(value):
            return f"its {field.name} is not finite"
        if field.message_type and field.name != "envelope" and (found := _number_flaw(value)):
            return found
    return None


def _question_flaw(question: Question) -> str | None:
    if not math.isfinite(question.remaining):
        return "its remaining time is not finite"
    return _miscount("votes", len(question.votes), len(question.voters))


def _miscount(field: str, found: int, expected: int) -> str | None:
    return None if found == expected else f"it has {found} {field} instead of {expected}"


_SHAPES: dict[type[Message], Callable[[Any], str | None]] = {
    **dict.fromkeys((Cutout, Drive, Engagement, Errand, Pointer, Whereabouts), _number_flaw),
    **dict.fromkeys((Ball, Stroke, Touch), _number_flaw),
    Question: _question_flaw,
    Audio: _audio_flaw,
    Clause: _clause_flaw,
    Lips: _lips_flaw,
    Skeleton: _skeleton_flaw,
    SkeletonDetected: _rig_flaw,
    Features: lambda features: _miscount("values", len(features.values), len(features.names)),
    Signals: lambda signals: _miscount("values", len(signals.values), len(signals.names)),
    Targets: lambda targets: _miscount("positions", len(targets.positions), 3 * len(targets.joints)),
}
