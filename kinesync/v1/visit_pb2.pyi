from kinesync.v1 import envelope_pb2 as _envelope_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Engagement(_message.Message):
    __slots__ = ("envelope", "body", "level", "basis")
    class Basis(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        BASIS_UNSPECIFIED: _ClassVar[Engagement.Basis]
        BASIS_EYES: _ClassVar[Engagement.Basis]
        BASIS_HEAD: _ClassVar[Engagement.Basis]
        BASIS_VIEW: _ClassVar[Engagement.Basis]
    BASIS_UNSPECIFIED: Engagement.Basis
    BASIS_EYES: Engagement.Basis
    BASIS_HEAD: Engagement.Basis
    BASIS_VIEW: Engagement.Basis
    ENVELOPE_FIELD_NUMBER: _ClassVar[int]
    BODY_FIELD_NUMBER: _ClassVar[int]
    LEVEL_FIELD_NUMBER: _ClassVar[int]
    BASIS_FIELD_NUMBER: _ClassVar[int]
    envelope: _envelope_pb2.Envelope
    body: str
    level: float
    basis: Engagement.Basis
    def __init__(self, envelope: _Optional[_Union[_envelope_pb2.Envelope, _Mapping]] = ..., body: _Optional[str] = ..., level: _Optional[float] = ..., basis: _Optional[_Union[Engagement.Basis, str]] = ...) -> None: ...

class RaisedHand(_message.Message):
    __slots__ = ("envelope", "body", "raised")
    ENVELOPE_FIELD_NUMBER: _ClassVar[int]
    BODY_FIELD_NUMBER: _ClassVar[int]
    RAISED_FIELD_NUMBER: _ClassVar[int]
    envelope: _envelope_pb2.Envelope
    body: str
    raised: bool
    def __init__(self, envelope: _Optional[_Union[_envelope_pb2.Envelope, _Mapping]] = ..., body: _Optional[str] = ..., raised: _Optional[bool] = ...) -> None: ...

class Pointer(_message.Message):
    __slots__ = ("envelope", "body", "x", "y")
    ENVELOPE_FIELD_NUMBER: _ClassVar[int]
    BODY_FIELD_NUMBER: _ClassVar[int]
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    envelope: _envelope_pb2.Envelope
    body: str
    x: float
    y: float
    def __init__(self, envelope: _Optional[_Union[_envelope_pb2.Envelope, _Mapping]] = ..., body: _Optional[str] = ..., x: _Optional[float] = ..., y: _Optional[float] = ...) -> None: ...

class Cutout(_message.Message):
    __slots__ = ("envelope", "body", "image", "width", "height", "bottom", "offset")
    ENVELOPE_FIELD_NUMBER: _ClassVar[int]
    BODY_FIELD_NUMBER: _ClassVar[int]
    IMAGE_FIELD_NUMBER: _ClassVar[int]
    WIDTH_FIELD_NUMBER: _ClassVar[int]
    HEIGHT_FIELD_NUMBER: _ClassVar[int]
    BOTTOM_FIELD_NUMBER: _ClassVar[int]
    OFFSET_FIELD_NUMBER: _ClassVar[int]
    envelope: _envelope_pb2.Envelope
    body: str
    image: bytes
    width: float
    height: float
    bottom: float
    offset: float
    def __init__(self, envelope: _Optional[_Union[_envelope_pb2.Envelope, _Mapping]] = ..., body: _Optional[str] = ..., image: _Optional[bytes] = ..., width: _Optional[float] = ..., height: _Optional[float] = ..., bottom: _Optional[float] = ..., offset: _Optional[float] = ...) -> None: ...

class Question(_message.Message):
    __slots__ = ("envelope", "body", "number", "text", "choices", "open", "remaining", "voters", "votes", "result")
    ENVELOPE_FIELD_NUMBER: _ClassVar[int]
    BODY_FIELD_NUMBER: _ClassVar[int]
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    CHOICES_FIELD_NUMBER: _ClassVar[int]
    OPEN_FIELD_NUMBER: _ClassVar[int]
    REMAINING_FIELD_NUMBER: _ClassVar[int]
    VOTERS_FIELD_NUMBER: _ClassVar[int]
    VOTES_FIELD_NUMBER: _ClassVar[int]
    RESULT_FIELD_NUMBER: _ClassVar[int]
    envelope: _envelope_pb2.Envelope
    body: str
    number: int
    text: str
    choices: _containers.RepeatedScalarFieldContainer[str]
    open: bool
    remaining: float
    voters: _containers.RepeatedScalarFieldContainer[str]
    votes: _containers.RepeatedScalarFieldContainer[str]
    result: str
    def __init__(self, envelope: _Optional[_Union[_envelope_pb2.Envelope, _Mapping]] = ..., body: _Optional[str] = ..., number: _Optional[int] = ..., text: _Optional[str] = ..., choices: _Optional[_Iterable[str]] = ..., open: _Optional[bool] = ..., remaining: _Optional[float] = ..., voters: _Optional[_Iterable[str]] = ..., votes: _Optional[_Iterable[str]] = ..., result: _Optional[str] = ...) -> None: ...

class Answer(_message.Message):
    __slots__ = ("envelope", "body", "question", "choice")
    ENVELOPE_FIELD_NUMBER: _ClassVar[int]
    BODY_FIELD_NUMBER: _ClassVar[int]
    QUESTION_FIELD_NUMBER: _ClassVar[int]
    CHOICE_FIELD_NUMBER: _ClassVar[int]
    envelope: _envelope_pb2.Envelope
    body: str
    question: int
    choice: str
    def __init__(self, envelope: _Optional[_Union[_envelope_pb2.Envelope, _Mapping]] = ..., body: _Optional[str] = ..., question: _Optional[int] = ..., choice: _Optional[str] = ...) -> None: ...

class Reminder(_message.Message):
    __slots__ = ("envelope", "body", "visitor", "kind")
    class Kind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        KIND_UNSPECIFIED: _ClassVar[Reminder.Kind]
        KIND_MILD: _ClassVar[Reminder.Kind]
        KIND_FIRM: _ClassVar[Reminder.Kind]
        KIND_IGNORED: _ClassVar[Reminder.Kind]
    KIND_UNSPECIFIED: Reminder.Kind
    KIND_MILD: Reminder.Kind
    KIND_FIRM: Reminder.Kind
    KIND_IGNORED: Reminder.Kind
    ENVELOPE_FIELD_NUMBER: _ClassVar[int]
    BODY_FIELD_NUMBER: _ClassVar[int]
    VISITOR_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    envelope: _envelope_pb2.Envelope
    body: str
    visitor: str
    kind: Reminder.Kind
    def __init__(self, envelope: _Optional[_Union[_envelope_pb2.Envelope, _Mapping]] = ..., body: _Optional[str] = ..., visitor: _Optional[str] = ..., kind: _Optional[_Union[Reminder.Kind, str]] = ...) -> None: ...

class Challenge(_message.Message):
    __slots__ = ("envelope", "body", "gesture", "genuine", "open")
    ENVELOPE_FIELD_NUMBER: _ClassVar[int]
    BODY_FIELD_NUMBER: _ClassVar[int]
    GESTURE_FIELD_NUMBER: _ClassVar[int]
    GENUINE_FIELD_NUMBER: _ClassVar[int]
    OPEN_FIELD_NUMBER: _ClassVar[int]
    envelope: _envelope_pb2.Envelope
    body: str
    gesture: str
    genuine: bool
    open: bool
    def __init__(self, envelope: _Optional[_Union[_envelope_pb2.Envelope, _Mapping]] = ..., body: _Optional[str] = ..., gesture: _Optional[str] = ..., genuine: _Optional[bool] = ..., open: _Optional[bool] = ...) -> None: ...

class Score(_message.Message):
    __slots__ = ("envelope", "body", "points", "gesture", "genuine", "seen", "earned")
    ENVELOPE_FIELD_NUMBER: _ClassVar[int]
    BODY_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    GESTURE_FIELD_NUMBER: _ClassVar[int]
    GENUINE_FIELD_NUMBER: _ClassVar[int]
    SEEN_FIELD_NUMBER: _ClassVar[int]
    EARNED_FIELD_NUMBER: _ClassVar[int]
    envelope: _envelope_pb2.Envelope
    body: str
    points: int
    gesture: str
    genuine: bool
    seen: str
    earned: int
    def __init__(self, envelope: _Optional[_Union[_envelope_pb2.Envelope, _Mapping]] = ..., body: _Optional[str] = ..., points: _Optional[int] = ..., gesture: _Optional[str] = ..., genuine: _Optional[bool] = ..., seen: _Optional[str] = ..., earned: _Optional[int] = ...) -> None: ...
