"""The messages that modules exchange. `proto/` is their source."""

from typing import TypeAlias, get_args

from .v1.analysis_pb2 import Features, GestureRecognition, Repetition
from .v1.audience_pb2 import Lecture, Listener, Slide, SlideImage
from .v1.ball_pb2 import Ball, Match, Stroke, Touch
from .v1.body_pb2 import Beat, Bone, Position, Rotation, Side, Skeleton, SkeletonDetected, SkeletonLost
from .v1.camera_pb2 import CameraStatus, Image
from .v1.decision_pb2 import (
    Coupling,
    Decision,
    GestureControl,
    KeyPosition,
    KeyRotation,
    Layer,
    Mode,
    Synchrony,
    Targets,
)
from .v1.envelope_pb2 import Envelope
from .v1.face_pb2 import Face, FaceLandmarks, HeadGesture, HeadPose
from .v1.generic_pb2 import Generic
from .v1.headset_pb2 import Gaze, Headset, Placed
from .v1.show_pb2 import Cue, Signals
from .v1.speech_pb2 import Attitude, Audio, Clause, Lips, Readiness, Say, Turn, Utterance
from .v1.stage_pb2 import Input, LiveSettings, SettingChange, Teaching
from .v1.visit_pb2 import (
    Answer,
    Challenge,
    Cutout,
    Engagement,
    Pointer,
    Question,
    RaisedHand,
    Reminder,
    Score,
)
from .v1.world_pb2 import Drive, Errand, Occupancy, Presence, Scene, Spot, Whereabouts

__all__ = [
    "Answer",
    "Attitude",
    "Audio",
    "Ball",
    "Beat",
    "Bone",
    "CameraStatus",
    "Challenge",
    "Clause",
    "Coupling",
    "Cue",
    "Cutout",
    "Decision",
    "Drive",
    "Engagement",
    "Envelope",
    "Errand",
    "Face",
    "FaceLandmarks",
    "Features",
    "Gaze",
    "Generic",
    "GestureControl",
    "GestureRecognition",
    "HeadGesture",
    "HeadPose",
    "Headset",
    "Image",
    "Input",
    "KeyPosition",
    "KeyRotation",
    "Layer",
    "Lecture",
    "Lips",
    "Listener",
    "LiveSettings",
    "Match",
    "Message",
    "Mode",
    "Occupancy",
    "Placed",
    "Pointer",
    "Position",
    "Presence",
    "Question",
    "RaisedHand",
    "Readiness",
    "Reminder",
    "Repetition",
    "Rotation",
    "Say",
    "Scene",
    "Score",
    "SettingChange",
    "Side",
    "Signals",
    "Skeleton",
    "SkeletonDetected",
    "SkeletonLost",
    "Slide",
    "SlideImage",
    "Spot",
    "Stroke",
    "Synchrony",
    "Targets",
    "Teaching",
    "Touch",
    "Turn",
    "Utterance",
    "Whereabouts",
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
    | Image
    | CameraStatus
    | FaceLandmarks
    | Face
    | HeadGesture
    | Headset
    | Gaze
    | Audio
    | Turn
    | Utterance
    | Say
    | Clause
    | Lips
    | Readiness
    | Attitude
    | Scene
    | Presence
    | Errand
    | Drive
    | Whereabouts
    | Occupancy
    | Engagement
    | RaisedHand
    | Pointer
    | Cutout
    | Question
    | Answer
    | Reminder
    | Challenge
    | Score
    | Lecture
    | Listener
    | Slide
    | SlideImage
    | Ball
    | Match
    | Stroke
    | Touch
    | Cue
    | Signals
    | Input
    | SettingChange
    | LiveSettings
    | Teaching
    | Generic
)
"""Whatever can be published. The other types are parts of these."""

MESSAGE_TYPES: dict[str, type[Message]] = {kind.__name__: kind for kind in get_args(Message)}
