from google.protobuf import descriptor_pb2 as _descriptor_pb2
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Optional as _Optional

DESCRIPTOR: _descriptor.FileDescriptor

class Delivery(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    DELIVERY_UNSPECIFIED: _ClassVar[Delivery]
    DELIVERY_STREAM: _ClassVar[Delivery]
    DELIVERY_EVENT: _ClassVar[Delivery]
    DELIVERY_STATE: _ClassVar[Delivery]
DELIVERY_UNSPECIFIED: Delivery
DELIVERY_STREAM: Delivery
DELIVERY_EVENT: Delivery
DELIVERY_STATE: Delivery
DELIVERY_FIELD_NUMBER: _ClassVar[int]
delivery: _descriptor.FieldDescriptor
OBSERVATION_FIELD_NUMBER: _ClassVar[int]
observation: _descriptor.FieldDescriptor
UNRECORDED_FIELD_NUMBER: _ClassVar[int]
unrecorded: _descriptor.FieldDescriptor

class Envelope(_message.Message):
    __slots__ = ("source", "sequence", "sent", "time", "cause")
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    SEQUENCE_FIELD_NUMBER: _ClassVar[int]
    SENT_FIELD_NUMBER: _ClassVar[int]
    TIME_FIELD_NUMBER: _ClassVar[int]
    CAUSE_FIELD_NUMBER: _ClassVar[int]
    source: str
    sequence: int
    sent: float
    time: float
    cause: float
    def __init__(self, source: _Optional[str] = ..., sequence: _Optional[int] = ..., sent: _Optional[float] = ..., time: _Optional[float] = ..., cause: _Optional[float] = ...) -> None: ...
