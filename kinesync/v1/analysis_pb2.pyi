from kinesync.v1 import body_pb2 as _body_pb2
from kinesync.v1 import envelope_pb2 as _envelope_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Features(_message.Message):
    __slots__ = ("envelope", "body", "names", "values")
    ENVELOPE_FIELD_NUMBER: _ClassVar[int]
    BODY_FIELD_NUMBER: _ClassVar[int]
    NAMES_FIELD_NUMBER: _ClassVar[int]
    VALUES_FIELD_NUMBER: _ClassVar[int]
    envelope: _envelope_pb2.Envelope
    body: str
    names: _containers.RepeatedScalarFieldContainer[str]
    values: _containers.RepeatedScalarFieldContainer[float]
    def __init__(self, envelope: _Optional[_Union[_envelope_pb2.Envelope, _Mapping]] = ..., body: _Optional[str] = ..., names: _Optional[_Iterable[str]] = ..., values: _Optional[_Iterable[float]] = ...) -> None: ...

class GestureRecognition(_message.Message):
    __slots__ = ("envelope", "body", "gesture", "confidence", "period", "amplitude", "beat", "count", "counted", "capture")
    ENVELOPE_FIELD_NUMBER: _ClassVar[int]
    BODY_FIELD_NUMBER: _ClassVar[int]
    GESTURE_FIELD_NUMBER: _ClassVar[int]
    CONFIDENCE_FIELD_NUMBER: _ClassVar[int]
    PERIOD_FIELD_NUMBER: _ClassVar[int]
    AMPLITUDE_FIELD_NUMBER: _ClassVar[int]
    BEAT_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    COUNTED_FIELD_NUMBER: _ClassVar[int]
    CAPTURE_FIELD_NUMBER: _ClassVar[int]
    envelope: _envelope_pb2.Envelope
    body: str
    gesture: str
    confidence: float
    period: float
    amplitude: float
    beat: _body_pb2.Beat
    count: int
    counted: str
    capture: str
    def __init__(self, envelope: _Optional[_Union[_envelope_pb2.Envelope, _Mapping]] = ..., body: _Optional[str] = ..., gesture: _Optional[str] = ..., confidence: _Optional[float] = ..., period: _Optional[float] = ..., amplitude: _Optional[float] = ..., beat: _Optional[_Union[_body_pb2.Beat, _Mapping]] = ..., count: _Optional[int] = ..., counted: _Optional[str] = ..., capture: _Optional[str] = ...) -> None: ...

class Repetition(_message.Message):
    __slots__ = ("envelope", "body", "gesture", "count", "duration", "range", "distance", "joint", "smoothness", "side", "capture")
    ENVELOPE_FIELD_NUMBER: _ClassVar[int]
    BODY_FIELD_NUMBER: _ClassVar[int]
    GESTURE_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    DURATION_FIELD_NUMBER: _ClassVar[int]
    RANGE_FIELD_NUMBER: _ClassVar[int]
    DISTANCE_FIELD_NUMBER: _ClassVar[int]
    JOINT_FIELD_NUMBER: _ClassVar[int]
    SMOOTHNESS_FIELD_NUMBER: _ClassVar[int]
    SIDE_FIELD_NUMBER: _ClassVar[int]
    CAPTURE_FIELD_NUMBER: _ClassVar[int]
    envelope: _envelope_pb2.Envelope
    body: str
    gesture: str
    count: int
    duration: float
    range: float
    distance: float
    joint: str
    smoothness: float
    side: _body_pb2.Side
    capture: str
    def __init__(self, envelope: _Optional[_Union[_envelope_pb2.Envelope, _Mapping]] = ..., body: _Optional[str] = ..., gesture: _Optional[str] = ..., count: _Optional[int] = ..., duration: _Optional[float] = ..., range: _Optional[float] = ..., distance: _Optional[float] = ..., joint: _Optional[str] = ..., smoothness: _Optional[float] = ..., side: _Optional[_Union[_body_pb2.Side, str]] = ..., capture: _Optional[str] = ...) -> None: ...
