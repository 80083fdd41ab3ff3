from kinesync.v1 import envelope_pb2 as _envelope_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Input(_message.Message):
    __slots__ = ("envelope", "body", "control", "value")
    ENVELOPE_FIELD_NUMBER: _ClassVar[int]
    BODY_FIELD_NUMBER: _ClassVar[int]
    CONTROL_FIELD_NUMBER: _ClassVar[int]
    VALUE_FIELD_NUMBER: _ClassVar[int]
    envelope: _envelope_pb2.Envelope
    body: str
    control: str
    value: str
    def __init__(self, envelope: _Optional[_Union[_envelope_pb2.Envelope, _Mapping]] = ..., body: _Optional[str] = ..., control: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...

class SettingChange(_message.Message):
    __slots__ = ("envelope", "body", "module", "name", "value")
    ENVELOPE_FIELD_NUMBER: _ClassVar[int]
    BODY_FIELD_NUMBER: _ClassVar[int]
    MODULE_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    VALUE_FIELD_NUMBER: _ClassVar[int]
    envelope: _envelope_pb2.Envelope
    body: str
    module: str
    name: str
    value: str
    def __init__(self, envelope: _Optional[_Union[_envelope_pb2.Envelope, _Mapping]] = ..., body: _Optional[str] = ..., module: _Optional[str] = ..., name: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...

class LiveSettings(_message.Message):
    __slots__ = ("envelope", "body", "settings", "locked")
    class Setting(_message.Message):
        __slots__ = ("name", "value", "schema")
        NAME_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        SCHEMA_FIELD_NUMBER: _ClassVar[int]
        name: str
        value: str
        schema: str
        def __init__(self, name: _Optional[str] = ..., value: _Optional[str] = ..., schema: _Optional[str] = ...) -> None: ...
    ENVELOPE_FIELD_NUMBER: _ClassVar[int]
    BODY_FIELD_NUMBER: _ClassVar[int]
    SETTINGS_FIELD_NUMBER: _ClassVar[int]
    LOCKED_FIELD_NUMBER: _ClassVar[int]
    envelope: _envelope_pb2.Envelope
    body: str
    settings: _containers.RepeatedCompositeFieldContainer[LiveSettings.Setting]
    locked: bool
    def __init__(self, envelope: _Optional[_Union[_envelope_pb2.Envelope, _Mapping]] = ..., body: _Optional[str] = ..., settings: _Optional[_Iterable[_Union[LiveSettings.Setting, _Mapping]]] = ..., locked: _Optional[bool] = ...) -> None: ...

class Teaching(_message.Message):
    __slots__ = ("envelope", "body", "step", "gesture", "countdown", "repetitions", "wanted", "note", "choosing")
    class Step(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        STEP_UNSPECIFIED: _ClassVar[Teaching.Step]
        STEP_COUNTDOWN: _ClassVar[Teaching.Step]
        STEP_RECORDING: _ClassVar[Teaching.Step]
        STEP_LEARNING: _ClassVar[Teaching.Step]
        STEP_PREVIEW: _ClassVar[Teaching.Step]
        STEP_SAVED: _ClassVar[Teaching.Step]
        STEP_FAILED: _ClassVar[Teaching.Step]
    STEP_UNSPECIFIED: Teaching.Step
    STEP_COUNTDOWN: Teaching.Step
    STEP_RECORDING: Teaching.Step
    STEP_LEARNING: Teaching.Step
    STEP_PREVIEW: Teaching.Step
    STEP_SAVED: Teaching.Step
    STEP_FAILED: Teaching.Step
    ENVELOPE_FIELD_NUMBER: _ClassVar[int]
    BODY_FIELD_NUMBER: _ClassVar[int]
    STEP_FIELD_NUMBER: _ClassVar[int]
    GESTURE_FIELD_NUMBER: _ClassVar[int]
    COUNTDOWN_FIELD_NUMBER: _ClassVar[int]
    REPETITIONS_FIELD_NUMBER: _ClassVar[int]
    WANTED_FIELD_NUMBER: _ClassVar[int]
    NOTE_FIELD_NUMBER: _ClassVar[int]
    CHOOSING_FIELD_NUMBER: _ClassVar[int]
    envelope: _envelope_pb2.Envelope
    body: str
    step: Teaching.Step
    gesture: str
    countdown: int
    repetitions: int
    wanted: int
    note: str
    choosing: str
    def __init__(self, envelope: _Optional[_Union[_envelope_pb2.Envelope, _Mapping]] = ..., body: _Optional[str] = ..., step: _Optional[_Union[Teaching.Step, str]] = ..., gesture: _Optional[str] = ..., countdown: _Optional[int] = ..., repetitions: _Optional[int] = ..., wanted: _Optional[int] = ..., note: _Optional[str] = ..., choosing: _Optional[str] = ...) -> None: ...
