"""The messages that modules exchange. `proto/` is their source."""

from typing import TypeAlias, get_args

from .v1.analysis_pb2 import Features, GestureRecognition, Repetition
from .v1.body_pb2 import Beat, Bone, Position, Rotation, Side, Skeleton, SkeletonDetected, SkeletonLost
from .v1.decision_pb2 import (
    Coupling,
    Decision,
    GestureControl,
    KeyPosition,
    KeyRotation,
    Layer,
    Mode,
    Targets,
)
from .v1.envelope_pb2 import Envelope
from .v1.generic_pb2 import Generic

__all__ = [
    "Beat",
    "Bone",
    "Coupling",
    "Decision",
    "Envelope",
    "Features",
    "Generic",
    "GestureControl",
    "GestureRecognition",
    "KeyPosition",
    "KeyRotation",
    "Layer",
    "Message",
    "Mode",
    "Position",
    "Repetition",
    "Rotation",
    "Side",
    "Skeleton",
    "SkeletonDetected",
    "SkeletonLost",
    "Targets",
]

Message: TypeAlias = (
    Skeleton
    | SkeletonDetected
    | SkeletonLost
    | Features
    | GestureRecognition
    | Repetition
    | Coupling
    | Decision
    | Targets
    | GestureControl
    | Generic
)
"""Whatever can be published. The other types are parts of these."""

MESSAGE_TYPES: dict[str, type[Message]] = {kind.__name__: kind for kind in get_args(Message)}
