from kinesync.v1 import body_pb2 as _body_pb2
from kinesync.v1 import envelope_pb2 as _envelope_pb2
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Placed(_message.Message):
    __slots__ = ("position", "rotation")
    POSITION_FIELD_NUMBER: _ClassVar[int]
    ROTATION_FIELD_NUMBER: _ClassVar[int]
    position: _body_pb2.Position
    rotation: _body_pb2.Rotation
    def __init__(self, position: _Optional[_Union[_body_pb2.Position, _Mapping]] = ..., rotation: _Optional[_Union[_body_pb2.Rotation, _Mapping]] = ...) -> None: ...

class Headset(_message.Message):
    __slots__ = ("envelope", "body", "head", "left_controller", "right_controller", "left_trigger", "right_trigger", "in_world")
    ENVELOPE_FIELD_NUMBER: _ClassVar[int]
    BODY_FIELD_NUMBER: _ClassVar[int]
    HEAD_FIELD_NUMBER: _ClassVar[int]
    LEFT_CONTROLLER_FIELD_NUMBER: _ClassVar[int]
    RIGHT_CONTROLLER_FIELD_NUMBER: _ClassVar[int]
    LEFT_TRIGGER_FIELD_NUMBER: _ClassVar[int]
    RIGHT_TRIGGER_FIELD_NUMBER: _ClassVar[int]
    IN_WORLD_FIELD_NUMBER: _ClassVar[int]
    envelope: _envelope_pb2.Envelope
    body: str
    head: Placed
    left_controller: Placed
    right_controller: Placed
    left_trigger: float
    right_trigger: float
    in_world: bool
    def __init__(self, envelope: _Optional[_Union[_envelope_pb2.Envelope, _Mapping]] = ..., body: _Optional[str] = ..., head: _Optional[_Union[Placed, _Mapping]] = ..., left_controller: _Optional[_Union[Placed, _Mapping]] = ..., right_controller: _Optional[_Union[Placed, _Mapping]] = ..., left_trigger: _Optional[float] = ..., right_trigger: _Optional[float] = ..., in_world: _Optional[bool] = ...) -> None: ...

class Gaze(_message.Message):
    __slots__ = ("envelope", "body", "basis", "valid", "gaze", "origin", "direction", "stability", "focus_distance", "left_pupil_diameter", "right_pupil_diameter", "left_pupil_size", "right_pupil_size", "left_eye_open", "right_eye_open", "target", "in_world")
    class Basis(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        BASIS_UNSPECIFIED: _ClassVar[Gaze.Basis]
        BASIS_EYES: _ClassVar[Gaze.Basis]
        BASIS_HEAD: _ClassVar[Gaze.Basis]
        BASIS_VIEW: _ClassVar[Gaze.Basis]
    BASIS_UNSPECIFIED: Gaze.Basis
    BASIS_EYES: Gaze.Basis
    BASIS_HEAD: Gaze.Basis
    BASIS_VIEW: Gaze.Basis
    ENVELOPE_FIELD_NUMBER: _ClassVar[int]
    BODY_FIELD_NUMBER: _ClassVar[int]
    BASIS_FIELD_NUMBER: _ClassVar[int]
    VALID_FIELD_NUMBER: _ClassVar[int]
    GAZE_FIELD_NUMBER: _ClassVar[int]
    ORIGIN_FIELD_NUMBER: _ClassVar[int]
    DIRECTION_FIELD_NUMBER: _ClassVar[int]
    STABILITY_FIELD_NUMBER: _ClassVar[int]
    FOCUS_DISTANCE_FIELD_NUMBER: _ClassVar[int]
    LEFT_PUPIL_DIAMETER_FIELD_NUMBER: _ClassVar[int]
    RIGHT_PUPIL_DIAMETER_FIELD_NUMBER: _ClassVar[int]
    LEFT_PUPIL_SIZE_FIELD_NUMBER: _ClassVar[int]
    RIGHT_PUPIL_SIZE_FIELD_NUMBER: _ClassVar[int]
    LEFT_EYE_OPEN_FIELD_NUMBER: _ClassVar[int]
    RIGHT_EYE_OPEN_FIELD_NUMBER: _ClassVar[int]
    TARGET_FIELD_NUMBER: _ClassVar[int]
    IN_WORLD_FIELD_NUMBER: _ClassVar[int]
    envelope: _envelope_pb2.Envelope
    body: str
    basis: Gaze.Basis
    valid: bool
    gaze: _body_pb2.Position
    origin: _body_pb2.Position
    direction: _body_pb2.Position
    stability: float
    focus_distance: float
    left_pupil_diameter: float
    right_pupil_diameter: float
    left_pupil_size: float
    right_pupil_size: float
    left_eye_open: float
    right_eye_open: float
    target: str
    in_world: bool
    def __init__(self, envelope: _Optional[_Union[_envelope_pb2.Envelope, _Mapping]] = ..., body: _Optional[str] = ..., basis: _Optional[_Union[Gaze.Basis, str]] = ..., valid: _Optional[bool] = ..., gaze: _Optional[_Union[_body_pb2.Position, _Mapping]] = ..., origin: _Optional[_Union[_body_pb2.Position, _Mapping]] = ..., direction: _Optional[_Union[_body_pb2.Position, _Mapping]] = ..., stability: _Optional[float] = ..., focus_distance: _Optional[float] = ..., left_pupil_diameter: _Optional[float] = ..., right_pupil_diameter: _Optional[float] = ..., left_pupil_size: _Optional[float] = ..., right_pupil_size: _Optional[float] = ..., left_eye_open: _Optional[float] = ..., right_eye_open: _Optional[float] = ..., target: _Optional[str] = ..., in_world: _Optional[bool] = ...) -> None: ...
