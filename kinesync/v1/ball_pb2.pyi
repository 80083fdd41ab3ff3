from kinesync.v1 import body_pb2 as _body_pb2
from kinesync.v1 import envelope_pb2 as _envelope_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Ball(_message.Message):
    __slots__ = ("envelope", "body", "x", "y", "z", "velocity_x", "velocity_y", "velocity_z")
    ENVELOPE_FIELD_NUMBER: _ClassVar[int]
    BODY_FIELD_NUMBER: _ClassVar[int]
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    Z_FIELD_NUMBER: _ClassVar[int]
    VELOCITY_X_FIELD_NUMBER: _ClassVar[int]
    VELOCITY_Y_FIELD_NUMBER: _ClassVar[int]
    VELOCITY_Z_FIELD_NUMBER: _ClassVar[int]
    envelope: _envelope_pb2.Envelope
    body: str
    x: float
    y: float
    z: float
    velocity_x: float
    velocity_y: float
    velocity_z: float
    def __init__(self, envelope: _Optional[_Union[_envelope_pb2.Envelope, _Mapping]] = ..., body: _Optional[str] = ..., x: _Optional[float] = ..., y: _Optional[float] = ..., z: _Optional[float] = ..., velocity_x: _Optional[float] = ..., velocity_y: _Optional[float] = ..., velocity_z: _Optional[float] = ...) -> None: ...

class Stroke(_message.Message):
    __slots__ = ("envelope", "body", "kind", "aim", "flight", "earliest", "latest")
    class Kind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        KIND_UNSPECIFIED: _ClassVar[Stroke.Kind]
        KIND_SERVE: _ClassVar[Stroke.Kind]
        KIND_BUMP: _ClassVar[Stroke.Kind]
        KIND_SET: _ClassVar[Stroke.Kind]
        KIND_ATTACK: _ClassVar[Stroke.Kind]
        KIND_TAKE: _ClassVar[Stroke.Kind]
        KIND_THROW: _ClassVar[Stroke.Kind]
    KIND_UNSPECIFIED: Stroke.Kind
    KIND_SERVE: Stroke.Kind
    KIND_BUMP: Stroke.Kind
    KIND_SET: Stroke.Kind
    KIND_ATTACK: Stroke.Kind
    KIND_TAKE: Stroke.Kind
    KIND_THROW: Stroke.Kind
    ENVELOPE_FIELD_NUMBER: _ClassVar[int]
    BODY_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    AIM_FIELD_NUMBER: _ClassVar[int]
    FLIGHT_FIELD_NUMBER: _ClassVar[int]
    EARLIEST_FIELD_NUMBER: _ClassVar[int]
    LATEST_FIELD_NUMBER: _ClassVar[int]
    envelope: _envelope_pb2.Envelope
    body: str
    kind: Stroke.Kind
    aim: _body_pb2.Position
    flight: float
    earliest: float
    latest: float
    def __init__(self, envelope: _Optional[_Union[_envelope_pb2.Envelope, _Mapping]] = ..., body: _Optional[str] = ..., kind: _Optional[_Union[Stroke.Kind, str]] = ..., aim: _Optional[_Union[_body_pb2.Position, _Mapping]] = ..., flight: _Optional[float] = ..., earliest: _Optional[float] = ..., latest: _Optional[float] = ...) -> None: ...

class Touch(_message.Message):
    __slots__ = ("envelope", "body", "kind", "at", "reach", "rally", "number")
    ENVELOPE_FIELD_NUMBER: _ClassVar[int]
    BODY_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    AT_FIELD_NUMBER: _ClassVar[int]
    REACH_FIELD_NUMBER: _ClassVar[int]
    RALLY_FIELD_NUMBER: _ClassVar[int]
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    envelope: _envelope_pb2.Envelope
    body: str
    kind: Stroke.Kind
    at: _body_pb2.Position
    reach: float
    rally: int
    number: int
    def __init__(self, envelope: _Optional[_Union[_envelope_pb2.Envelope, _Mapping]] = ..., body: _Optional[str] = ..., kind: _Optional[_Union[Stroke.Kind, str]] = ..., at: _Optional[_Union[_body_pb2.Position, _Mapping]] = ..., reach: _Optional[float] = ..., rally: _Optional[int] = ..., number: _Optional[int] = ...) -> None: ...

class Match(_message.Message):
    __slots__ = ("envelope", "body", "phase", "near", "far", "rally", "toucher", "touches", "scorer", "reason", "tracked")
    class Phase(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        PHASE_UNSPECIFIED: _ClassVar[Match.Phase]
        PHASE_HANDOVER: _ClassVar[Match.Phase]
        PHASE_SERVE: _ClassVar[Match.Phase]
        PHASE_RALLY: _ClassVar[Match.Phase]
        PHASE_SET_OVER: _ClassVar[Match.Phase]
    PHASE_UNSPECIFIED: Match.Phase
    PHASE_HANDOVER: Match.Phase
    PHASE_SERVE: Match.Phase
    PHASE_RALLY: Match.Phase
    PHASE_SET_OVER: Match.Phase
    class Reason(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        REASON_UNSPECIFIED: _ClassVar[Match.Reason]
        REASON_IN: _ClassVar[Match.Reason]
        REASON_OUT: _ClassVar[Match.Reason]
        REASON_NET: _ClassVar[Match.Reason]
        REASON_FOUR_TOUCHES: _ClassVar[Match.Reason]
        REASON_DOUBLE_TOUCH: _ClassVar[Match.Reason]
    REASON_UNSPECIFIED: Match.Reason
    REASON_IN: Match.Reason
    REASON_OUT: Match.Reason
    REASON_NET: Match.Reason
    REASON_FOUR_TOUCHES: Match.Reason
    REASON_DOUBLE_TOUCH: Match.Reason
    class Team(_message.Message):
        __slots__ = ("name", "colour", "players", "reserves", "points", "sets")
        NAME_FIELD_NUMBER: _ClassVar[int]
        COLOUR_FIELD_NUMBER: _ClassVar[int]
        PLAYERS_FIELD_NUMBER: _ClassVar[int]
        RESERVES_FIELD_NUMBER: _ClassVar[int]
        POINTS_FIELD_NUMBER: _ClassVar[int]
        SETS_FIELD_NUMBER: _ClassVar[int]
        name: str
        colour: str
        players: _containers.RepeatedScalarFieldContainer[str]
        reserves: _containers.RepeatedScalarFieldContainer[str]
        points: int
        sets: int
        def __init__(self, name: _Optional[str] = ..., colour: _Optional[str] = ..., players: _Optional[_Iterable[str]] = ..., reserves: _Optional[_Iterable[str]] = ..., points: _Optional[int] = ..., sets: _Optional[int] = ...) -> None: ...
    ENVELOPE_FIELD_NUMBER: _ClassVar[int]
    BODY_FIELD_NUMBER: _ClassVar[int]
    PHASE_FIELD_NUMBER: _ClassVar[int]
    NEAR_FIELD_NUMBER: _ClassVar[int]
    FAR_FIELD_NUMBER: _ClassVar[int]
    RALLY_FIELD_NUMBER: _ClassVar[int]
    TOUCHER_FIELD_NUMBER: _ClassVar[int]
    TOUCHES_FIELD_NUMBER: _ClassVar[int]
    SCORER_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    TRACKED_FIELD_NUMBER: _ClassVar[int]
    envelope: _envelope_pb2.Envelope
    body: str
    phase: Match.Phase
    near: Match.Team
    far: Match.Team
    rally: int
    toucher: str
    touches: int
    scorer: str
    reason: Match.Reason
    tracked: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, envelope: _Optional[_Union[_envelope_pb2.Envelope, _Mapping]] = ..., body: _Optional[str] = ..., phase: _Optional[_Union[Match.Phase, str]] = ..., near: _Optional[_Union[Match.Team, _Mapping]] = ..., far: _Optional[_Union[Match.Team, _Mapping]] = ..., rally: _Optional[int] = ..., toucher: _Optional[str] = ..., touches: _Optional[int] = ..., scorer: _Optional[str] = ..., reason: _Optional[_Union[Match.Reason, str]] = ..., tracked: _Optional[_Iterable[str]] = ...) -> None: ...
