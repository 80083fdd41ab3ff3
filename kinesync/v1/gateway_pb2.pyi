from google.protobuf import any_pb2 as _any_pb2
from google.protobuf import struct_pb2 as _struct_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class JoinRequest(_message.Message):
    __slots__ = ("program",)
    PROGRAM_FIELD_NUMBER: _ClassVar[int]
    program: str
    def __init__(self, program: _Optional[str] = ...) -> None: ...

class JoinReply(_message.Message):
    __slots__ = ("session", "now", "name", "settings", "seed")
    SESSION_FIELD_NUMBER: _ClassVar[int]
    NOW_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    SETTINGS_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    session: str
    now: float
    name: str
    settings: _struct_pb2.Struct
    seed: int
    def __init__(self, session: _Optional[str] = ..., now: _Optional[float] = ..., name: _Optional[str] = ..., settings: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ..., seed: _Optional[int] = ...) -> None: ...

class ReceiveRequest(_message.Message):
    __slots__ = ("session", "receipt", "most", "wait")
    SESSION_FIELD_NUMBER: _ClassVar[int]
    RECEIPT_FIELD_NUMBER: _ClassVar[int]
    MOST_FIELD_NUMBER: _ClassVar[int]
    WAIT_FIELD_NUMBER: _ClassVar[int]
    session: str
    receipt: str
    most: int
    wait: float
    def __init__(self, session: _Optional[str] = ..., receipt: _Optional[str] = ..., most: _Optional[int] = ..., wait: _Optional[float] = ...) -> None: ...

class ReceiveReply(_message.Message):
    __slots__ = ("arrivals", "receipt", "now", "unheard")
    ARRIVALS_FIELD_NUMBER: _ClassVar[int]
    RECEIPT_FIELD_NUMBER: _ClassVar[int]
    NOW_FIELD_NUMBER: _ClassVar[int]
    UNHEARD_FIELD_NUMBER: _ClassVar[int]
    arrivals: _containers.RepeatedCompositeFieldContainer[Arrival]
    receipt: str
    now: float
    unheard: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, arrivals: _Optional[_Iterable[_Union[Arrival, _Mapping]]] = ..., receipt: _Optional[str] = ..., now: _Optional[float] = ..., unheard: _Optional[_Iterable[str]] = ...) -> None: ...

class Arrival(_message.Message):
    __slots__ = ("input", "message")
    INPUT_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_FIELD_NUMBER: _ClassVar[int]
    input: str
    message: _any_pb2.Any
    def __init__(self, input: _Optional[str] = ..., message: _Optional[_Union[_any_pb2.Any, _Mapping]] = ...) -> None: ...

class PublishRequest(_message.Message):
    __slots__ = ("session", "number", "message", "age")
    SESSION_FIELD_NUMBER: _ClassVar[int]
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_FIELD_NUMBER: _ClassVar[int]
    AGE_FIELD_NUMBER: _ClassVar[int]
    session: str
    number: int
    message: _any_pb2.Any
    age: float
    def __init__(self, session: _Optional[str] = ..., number: _Optional[int] = ..., message: _Optional[_Union[_any_pb2.Any, _Mapping]] = ..., age: _Optional[float] = ...) -> None: ...

class PublishReply(_message.Message):
    __slots__ = ("now", "duplicate")
    NOW_FIELD_NUMBER: _ClassVar[int]
    DUPLICATE_FIELD_NUMBER: _ClassVar[int]
    now: float
    duplicate: bool
    def __init__(self, now: _Optional[float] = ..., duplicate: _Optional[bool] = ...) -> None: ...

class ReportRequest(_message.Message):
    __slots__ = ("session", "problem")
    SESSION_FIELD_NUMBER: _ClassVar[int]
    PROBLEM_FIELD_NUMBER: _ClassVar[int]
    session: str
    problem: str
    def __init__(self, session: _Optional[str] = ..., problem: _Optional[str] = ...) -> None: ...

class ReportReply(_message.Message):
    __slots__ = ("now",)
    NOW_FIELD_NUMBER: _ClassVar[int]
    now: float
    def __init__(self, now: _Optional[float] = ...) -> None: ...

class LeaveRequest(_message.Message):
    __slots__ = ("session", "receipt")
    SESSION_FIELD_NUMBER: _ClassVar[int]
    RECEIPT_FIELD_NUMBER: _ClassVar[int]
    session: str
    receipt: str
    def __init__(self, session: _Optional[str] = ..., receipt: _Optional[str] = ...) -> None: ...

class LeaveReply(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...
