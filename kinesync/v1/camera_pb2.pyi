from kinesync.v1 import envelope_pb2 as _envelope_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Image(_message.Message):
    __slots__ = ("envelope", "body", "jpeg")
    ENVELOPE_FIELD_NUMBER: _ClassVar[int]
    BODY_FIELD_NUMBER: _ClassVar[int]
    JPEG_FIELD_NUMBER: _ClassVar[int]
    envelope: _envelope_pb2.Envelope
    body: str
    jpeg: bytes
    def __init__(self, envelope: _Optional[_Union[_envelope_pb2.Envelope, _Mapping]] = ..., body: _Optional[str] = ..., jpeg: _Optional[bytes] = ...) -> None: ...

class CameraStatus(_message.Message):
    __slots__ = ("envelope", "body", "on", "rate", "advice", "upper_body", "points", "problem", "preparing")
    class Advice(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        ADVICE_UNSPECIFIED: _ClassVar[CameraStatus.Advice]
        ADVICE_STEP_IN: _ClassVar[CameraStatus.Advice]
        ADVICE_SHOW_FEET: _ClassVar[CameraStatus.Advice]
        ADVICE_SHOW_HEAD: _ClassVar[CameraStatus.Advice]
        ADVICE_MOVE_TO_MIDDLE: _ClassVar[CameraStatus.Advice]
        ADVICE_COME_CLOSER: _ClassVar[CameraStatus.Advice]
        ADVICE_MORE_LIGHT: _ClassVar[CameraStatus.Advice]
    ADVICE_UNSPECIFIED: CameraStatus.Advice
    ADVICE_STEP_IN: CameraStatus.Advice
    ADVICE_SHOW_FEET: CameraStatus.Advice
    ADVICE_SHOW_HEAD: CameraStatus.Advice
    ADVICE_MOVE_TO_MIDDLE: CameraStatus.Advice
    ADVICE_COME_CLOSER: CameraStatus.Advice
    ADVICE_MORE_LIGHT: CameraStatus.Advice
    ENVELOPE_FIELD_NUMBER: _ClassVar[int]
    BODY_FIELD_NUMBER: _ClassVar[int]
    ON_FIELD_NUMBER: _ClassVar[int]
    RATE_FIELD_NUMBER: _ClassVar[int]
    ADVICE_FIELD_NUMBER: _ClassVar[int]
    UPPER_BODY_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    PROBLEM_FIELD_NUMBER: _ClassVar[int]
    PREPARING_FIELD_NUMBER: _ClassVar[int]
    envelope: _envelope_pb2.Envelope
    body: str
    on: bool
    rate: float
    advice: CameraStatus.Advice
    upper_body: bool
    points: _containers.RepeatedScalarFieldContainer[float]
    problem: str
    preparing: str
    def __init__(self, envelope: _Optional[_Union[_envelope_pb2.Envelope, _Mapping]] = ..., body: _Optional[str] = ..., on: _Optional[bool] = ..., rate: _Optional[float] = ..., advice: _Optional[_Union[CameraStatus.Advice, str]] = ..., upper_body: _Optional[bool] = ..., points: _Optional[_Iterable[float]] = ..., problem: _Optional[str] = ..., preparing: _Optional[str] = ...) -> None: ...
