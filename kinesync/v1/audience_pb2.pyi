from kinesync.v1 import envelope_pb2 as _envelope_pb2
from kinesync.v1 import headset_pb2 as _headset_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Listener(_message.Message):
    __slots__ = ("envelope", "body", "seat", "trait", "zone", "marker", "target", "leader", "interest", "eye_contact_seconds", "general_view_seconds", "looks")
    class Trait(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        TRAIT_UNSPECIFIED: _ClassVar[Listener.Trait]
        TRAIT_EXTRAVERT: _ClassVar[Listener.Trait]
        TRAIT_INTROVERT: _ClassVar[Listener.Trait]
        TRAIT_STABLE: _ClassVar[Listener.Trait]
        TRAIT_NEUROTIC: _ClassVar[Listener.Trait]
    TRAIT_UNSPECIFIED: Listener.Trait
    TRAIT_EXTRAVERT: Listener.Trait
    TRAIT_INTROVERT: Listener.Trait
    TRAIT_STABLE: Listener.Trait
    TRAIT_NEUROTIC: Listener.Trait
    class Zone(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        ZONE_UNSPECIFIED: _ClassVar[Listener.Zone]
        ZONE_EYE_CONTACT: _ClassVar[Listener.Zone]
        ZONE_GENERAL_VIEW: _ClassVar[Listener.Zone]
        ZONE_PERIPHERY: _ClassVar[Listener.Zone]
        ZONE_OUT_OF_VIEW: _ClassVar[Listener.Zone]
    ZONE_UNSPECIFIED: Listener.Zone
    ZONE_EYE_CONTACT: Listener.Zone
    ZONE_GENERAL_VIEW: Listener.Zone
    ZONE_PERIPHERY: Listener.Zone
    ZONE_OUT_OF_VIEW: Listener.Zone
    class Marker(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        MARKER_UNSPECIFIED: _ClassVar[Listener.Marker]
        MARKER_EYES: _ClassVar[Listener.Marker]
        MARKER_BODY: _ClassVar[Listener.Marker]
        MARKER_FEET: _ClassVar[Listener.Marker]
        MARKER_BESIDE_HEAD: _ClassVar[Listener.Marker]
        MARKER_DISTRACTION: _ClassVar[Listener.Marker]
        MARKER_SLIDE: _ClassVar[Listener.Marker]
    MARKER_UNSPECIFIED: Listener.Marker
    MARKER_EYES: Listener.Marker
    MARKER_BODY: Listener.Marker
    MARKER_FEET: Listener.Marker
    MARKER_BESIDE_HEAD: Listener.Marker
    MARKER_DISTRACTION: Listener.Marker
    MARKER_SLIDE: Listener.Marker
    ENVELOPE_FIELD_NUMBER: _ClassVar[int]
    BODY_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    TRAIT_FIELD_NUMBER: _ClassVar[int]
    ZONE_FIELD_NUMBER: _ClassVar[int]
    MARKER_FIELD_NUMBER: _ClassVar[int]
    TARGET_FIELD_NUMBER: _ClassVar[int]
    LEADER_FIELD_NUMBER: _ClassVar[int]
    INTEREST_FIELD_NUMBER: _ClassVar[int]
    EYE_CONTACT_SECONDS_FIELD_NUMBER: _ClassVar[int]
    GENERAL_VIEW_SECONDS_FIELD_NUMBER: _ClassVar[int]
    LOOKS_FIELD_NUMBER: _ClassVar[int]
    envelope: _envelope_pb2.Envelope
    body: str
    seat: str
    trait: Listener.Trait
    zone: Listener.Zone
    marker: Listener.Marker
    target: str
    leader: str
    interest: float
    eye_contact_seconds: float
    general_view_seconds: float
    looks: int
    def __init__(self, envelope: _Optional[_Union[_envelope_pb2.Envelope, _Mapping]] = ..., body: _Optional[str] = ..., seat: _Optional[str] = ..., trait: _Optional[_Union[Listener.Trait, str]] = ..., zone: _Optional[_Union[Listener.Zone, str]] = ..., marker: _Optional[_Union[Listener.Marker, str]] = ..., target: _Optional[str] = ..., leader: _Optional[str] = ..., interest: _Optional[float] = ..., eye_contact_seconds: _Optional[float] = ..., general_view_seconds: _Optional[float] = ..., looks: _Optional[int] = ...) -> None: ...

class Lecture(_message.Message):
    __slots__ = ("envelope", "body", "phase", "mood", "distractions", "distraction", "basis", "seconds", "at_listeners", "at_slides", "at_floor", "elsewhere", "unknown", "eye_tracked")
    class Phase(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        PHASE_UNSPECIFIED: _ClassVar[Lecture.Phase]
        PHASE_RUNNING: _ClassVar[Lecture.Phase]
        PHASE_ENDED: _ClassVar[Lecture.Phase]
        PHASE_STOPPED: _ClassVar[Lecture.Phase]
    PHASE_UNSPECIFIED: Lecture.Phase
    PHASE_RUNNING: Lecture.Phase
    PHASE_ENDED: Lecture.Phase
    PHASE_STOPPED: Lecture.Phase
    ENVELOPE_FIELD_NUMBER: _ClassVar[int]
    BODY_FIELD_NUMBER: _ClassVar[int]
    PHASE_FIELD_NUMBER: _ClassVar[int]
    MOOD_FIELD_NUMBER: _ClassVar[int]
    DISTRACTIONS_FIELD_NUMBER: _ClassVar[int]
    DISTRACTION_FIELD_NUMBER: _ClassVar[int]
    BASIS_FIELD_NUMBER: _ClassVar[int]
    SECONDS_FIELD_NUMBER: _ClassVar[int]
    AT_LISTENERS_FIELD_NUMBER: _ClassVar[int]
    AT_SLIDES_FIELD_NUMBER: _ClassVar[int]
    AT_FLOOR_FIELD_NUMBER: _ClassVar[int]
    ELSEWHERE_FIELD_NUMBER: _ClassVar[int]
    UNKNOWN_FIELD_NUMBER: _ClassVar[int]
    EYE_TRACKED_FIELD_NUMBER: _ClassVar[int]
    envelope: _envelope_pb2.Envelope
    body: str
    phase: Lecture.Phase
    mood: float
    distractions: _containers.RepeatedScalarFieldContainer[str]
    distraction: str
    basis: _headset_pb2.Gaze.Basis
    seconds: float
    at_listeners: float
    at_slides: float
    at_floor: float
    elsewhere: float
    unknown: float
    eye_tracked: float
    def __init__(self, envelope: _Optional[_Union[_envelope_pb2.Envelope, _Mapping]] = ..., body: _Optional[str] = ..., phase: _Optional[_Union[Lecture.Phase, str]] = ..., mood: _Optional[float] = ..., distractions: _Optional[_Iterable[str]] = ..., distraction: _Optional[str] = ..., basis: _Optional[_Union[_headset_pb2.Gaze.Basis, str]] = ..., seconds: _Optional[float] = ..., at_listeners: _Optional[float] = ..., at_slides: _Optional[float] = ..., at_floor: _Optional[float] = ..., elsewhere: _Optional[float] = ..., unknown: _Optional[float] = ..., eye_tracked: _Optional[float] = ...) -> None: ...

class Slide(_message.Message):
    __slots__ = ("envelope", "body", "number", "count", "name")
    ENVELOPE_FIELD_NUMBER: _ClassVar[int]
    BODY_FIELD_NUMBER: _ClassVar[int]
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    envelope: _envelope_pb2.Envelope
    body: str
    number: int
    count: int
    name: str
    def __init__(self, envelope: _Optional[_Union[_envelope_pb2.Envelope, _Mapping]] = ..., body: _Optional[str] = ..., number: _Optional[int] = ..., count: _Optional[int] = ..., name: _Optional[str] = ...) -> None: ...

class SlideImage(_message.Message):
    __slots__ = ("envelope", "body", "image")
    ENVELOPE_FIELD_NUMBER: _ClassVar[int]
    BODY_FIELD_NUMBER: _ClassVar[int]
    IMAGE_FIELD_NUMBER: _ClassVar[int]
    envelope: _envelope_pb2.Envelope
    body: str
    image: bytes
    def __init__(self, envelope: _Optional[_Union[_envelope_pb2.Envelope, _Mapping]] = ..., body: _Optional[str] = ..., image: _Optional[bytes] = ...) -> None: ...
