from kinesync.v1 import envelope_pb2 as _envelope_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class HeadPose(_message.Message):
    __slots__ = ("yaw", "pitch", "roll")
    YAW_FIELD_NUMBER: _ClassVar[int]
    PITCH_FIELD_NUMBER: _ClassVar[int]
    ROLL_FIELD_NUMBER: _ClassVar[int]
    yaw: float
    pitch: float
    roll: float
    def __init__(self, yaw: _Optional[float] = ..., pitch: _Optional[float] = ..., roll: _Optional[float] = ...) -> None: ...

class FaceLandmarks(_message.Message):
    __slots__ = ("envelope", "body", "head", "points")
    ENVELOPE_FIELD_NUMBER: _ClassVar[int]
    BODY_FIELD_NUMBER: _ClassVar[int]
    HEAD_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    envelope: _envelope_pb2.Envelope
    body: str
    head: HeadPose
    points: _containers.RepeatedScalarFieldContainer[float]
    def __init__(self, envelope: _Optional[_Union[_envelope_pb2.Envelope, _Mapping]] = ..., body: _Optional[str] = ..., head: _Optional[_Union[HeadPose, _Mapping]] = ..., points: _Optional[_Iterable[float]] = ...) -> None: ...

class Face(_message.Message):
    __slots__ = ("envelope", "body", "head", "engagement", "mouth_open", "smile", "left_brow", "right_brow", "left_eye_open", "right_eye_open", "valence", "arousal")
    ENVELOPE_FIELD_NUMBER: _ClassVar[int]
    BODY_FIELD_NUMBER: _ClassVar[int]
    HEAD_FIELD_NUMBER: _ClassVar[int]
    ENGAGEMENT_FIELD_NUMBER: _ClassVar[int]
    MOUTH_OPEN_FIELD_NUMBER: _ClassVar[int]
    SMILE_FIELD_NUMBER: _ClassVar[int]
    LEFT_BROW_FIELD_NUMBER: _ClassVar[int]
    RIGHT_BROW_FIELD_NUMBER: _ClassVar[int]
    LEFT_EYE_OPEN_FIELD_NUMBER: _ClassVar[int]
    RIGHT_EYE_OPEN_FIELD_NUMBER: _ClassVar[int]
    VALENCE_FIELD_NUMBER: _ClassVar[int]
    AROUSAL_FIELD_NUMBER: _ClassVar[int]
    envelope: _envelope_pb2.Envelope
    body: str
    head: HeadPose
    engagement: float
    mouth_open: float
    smile: float
    left_brow: float
    right_brow: float
    left_eye_open: float
    right_eye_open: float
    valence: float
    arousal: float
    def __init__(self, envelope: _Optional[_Union[_envelope_pb2.Envelope, _Mapping]] = ..., body: _Optional[str] = ..., head: _Optional[_Union[HeadPose, _Mapping]] = ..., engagement: _Optional[float] = ..., mouth_open: _Optional[float] = ..., smile: _Optional[float] = ..., left_brow: _Optional[float] = ..., right_brow: _Optional[float] = ..., left_eye_open: _Optional[float] = ..., right_eye_open: _Optional[float] = ..., valence: _Optional[float] = ..., arousal: _Optional[float] = ...) -> None: ...

class HeadGesture(_message.Message):
    __slots__ = ("envelope", "body", "kind")
    class Kind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        KIND_UNSPECIFIED: _ClassVar[HeadGesture.Kind]
        KIND_NOD: _ClassVar[HeadGesture.Kind]
        KIND_SHAKE: _ClassVar[HeadGesture.Kind]
    KIND_UNSPECIFIED: HeadGesture.Kind
    KIND_NOD: HeadGesture.Kind
    KIND_SHAKE: HeadGesture.Kind
    ENVELOPE_FIELD_NUMBER: _ClassVar[int]
    BODY_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    envelope: _envelope_pb2.Envelope
    body: str
    kind: HeadGesture.Kind
    def __init__(self, envelope: _Optional[_Union[_envelope_pb2.Envelope, _Mapping]] = ..., body: _Optional[str] = ..., kind: _Optional[_Union[HeadGesture.Kind, str]] = ...) -> None: ...
