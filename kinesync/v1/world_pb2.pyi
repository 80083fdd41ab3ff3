from kinesync.v1 import body_pb2 as _body_pb2
from kinesync.v1 import envelope_pb2 as _envelope_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Spot(_message.Message):
    __slots__ = ("x", "z")
    X_FIELD_NUMBER: _ClassVar[int]
    Z_FIELD_NUMBER: _ClassVar[int]
    x: float
    z: float
    def __init__(self, x: _Optional[float] = ..., z: _Optional[float] = ...) -> None: ...

class Scene(_message.Message):
    __slots__ = ("envelope", "body", "title", "floor", "floor_colour", "entrance", "entrance_facing", "walls", "obstacles", "pictures", "seats", "places", "court")
    class Wall(_message.Message):
        __slots__ = ("start", "end", "height", "thickness", "colour")
        START_FIELD_NUMBER: _ClassVar[int]
        END_FIELD_NUMBER: _ClassVar[int]
        HEIGHT_FIELD_NUMBER: _ClassVar[int]
        THICKNESS_FIELD_NUMBER: _ClassVar[int]
        COLOUR_FIELD_NUMBER: _ClassVar[int]
        start: Spot
        end: Spot
        height: float
        thickness: float
        colour: str
        def __init__(self, start: _Optional[_Union[Spot, _Mapping]] = ..., end: _Optional[_Union[Spot, _Mapping]] = ..., height: _Optional[float] = ..., thickness: _Optional[float] = ..., colour: _Optional[str] = ...) -> None: ...
    class Obstacle(_message.Message):
        __slots__ = ("name", "kind", "at", "facing", "width", "depth", "height", "colour")
        NAME_FIELD_NUMBER: _ClassVar[int]
        KIND_FIELD_NUMBER: _ClassVar[int]
        AT_FIELD_NUMBER: _ClassVar[int]
        FACING_FIELD_NUMBER: _ClassVar[int]
        WIDTH_FIELD_NUMBER: _ClassVar[int]
        DEPTH_FIELD_NUMBER: _ClassVar[int]
        HEIGHT_FIELD_NUMBER: _ClassVar[int]
        COLOUR_FIELD_NUMBER: _ClassVar[int]
        name: str
        kind: str
        at: Spot
        facing: float
        width: float
        depth: float
        height: float
        colour: str
        def __init__(self, name: _Optional[str] = ..., kind: _Optional[str] = ..., at: _Optional[_Union[Spot, _Mapping]] = ..., facing: _Optional[float] = ..., width: _Optional[float] = ..., depth: _Optional[float] = ..., height: _Optional[float] = ..., colour: _Optional[str] = ...) -> None: ...
    class Picture(_message.Message):
        __slots__ = ("name", "at", "facing", "width", "height", "title", "image", "style", "colours")
        NAME_FIELD_NUMBER: _ClassVar[int]
        AT_FIELD_NUMBER: _ClassVar[int]
        FACING_FIELD_NUMBER: _ClassVar[int]
        WIDTH_FIELD_NUMBER: _ClassVar[int]
        HEIGHT_FIELD_NUMBER: _ClassVar[int]
        TITLE_FIELD_NUMBER: _ClassVar[int]
        IMAGE_FIELD_NUMBER: _ClassVar[int]
        STYLE_FIELD_NUMBER: _ClassVar[int]
        COLOURS_FIELD_NUMBER: _ClassVar[int]
        name: str
        at: _body_pb2.Position
        facing: float
        width: float
        height: float
        title: str
        image: bytes
        style: str
        colours: _containers.RepeatedScalarFieldContainer[str]
        def __init__(self, name: _Optional[str] = ..., at: _Optional[_Union[_body_pb2.Position, _Mapping]] = ..., facing: _Optional[float] = ..., width: _Optional[float] = ..., height: _Optional[float] = ..., title: _Optional[str] = ..., image: _Optional[bytes] = ..., style: _Optional[str] = ..., colours: _Optional[_Iterable[str]] = ...) -> None: ...
    class Seat(_message.Message):
        __slots__ = ("name", "kind", "at", "facing", "height", "access", "colour")
        NAME_FIELD_NUMBER: _ClassVar[int]
        KIND_FIELD_NUMBER: _ClassVar[int]
        AT_FIELD_NUMBER: _ClassVar[int]
        FACING_FIELD_NUMBER: _ClassVar[int]
        HEIGHT_FIELD_NUMBER: _ClassVar[int]
        ACCESS_FIELD_NUMBER: _ClassVar[int]
        COLOUR_FIELD_NUMBER: _ClassVar[int]
        name: str
        kind: str
        at: Spot
        facing: float
        height: float
        access: Spot
        colour: str
        def __init__(self, name: _Optional[str] = ..., kind: _Optional[str] = ..., at: _Optional[_Union[Spot, _Mapping]] = ..., facing: _Optional[float] = ..., height: _Optional[float] = ..., access: _Optional[_Union[Spot, _Mapping]] = ..., colour: _Optional[str] = ...) -> None: ...
    class Place(_message.Message):
        __slots__ = ("name", "at", "facing", "sight")
        NAME_FIELD_NUMBER: _ClassVar[int]
        AT_FIELD_NUMBER: _ClassVar[int]
        FACING_FIELD_NUMBER: _ClassVar[int]
        SIGHT_FIELD_NUMBER: _ClassVar[int]
        name: str
        at: Spot
        facing: float
        sight: _body_pb2.Position
        def __init__(self, name: _Optional[str] = ..., at: _Optional[_Union[Spot, _Mapping]] = ..., facing: _Optional[float] = ..., sight: _Optional[_Union[_body_pb2.Position, _Mapping]] = ...) -> None: ...
    class Court(_message.Message):
        __slots__ = ("width", "length", "net_height", "colour")
        WIDTH_FIELD_NUMBER: _ClassVar[int]
        LENGTH_FIELD_NUMBER: _ClassVar[int]
        NET_HEIGHT_FIELD_NUMBER: _ClassVar[int]
        COLOUR_FIELD_NUMBER: _ClassVar[int]
        width: float
        length: float
        net_height: float
        colour: str
        def __init__(self, width: _Optional[float] = ..., length: _Optional[float] = ..., net_height: _Optional[float] = ..., colour: _Optional[str] = ...) -> None: ...
    ENVELOPE_FIELD_NUMBER: _ClassVar[int]
    BODY_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    FLOOR_FIELD_NUMBER: _ClassVar[int]
    FLOOR_COLOUR_FIELD_NUMBER: _ClassVar[int]
    ENTRANCE_FIELD_NUMBER: _ClassVar[int]
    ENTRANCE_FACING_FIELD_NUMBER: _ClassVar[int]
    WALLS_FIELD_NUMBER: _ClassVar[int]
    OBSTACLES_FIELD_NUMBER: _ClassVar[int]
    PICTURES_FIELD_NUMBER: _ClassVar[int]
    SEATS_FIELD_NUMBER: _ClassVar[int]
    PLACES_FIELD_NUMBER: _ClassVar[int]
    COURT_FIELD_NUMBER: _ClassVar[int]
    envelope: _envelope_pb2.Envelope
    body: str
    title: str
    floor: _containers.RepeatedCompositeFieldContainer[Spot]
    floor_colour: str
    entrance: Spot
    entrance_facing: float
    walls: _containers.RepeatedCompositeFieldContainer[Scene.Wall]
    obstacles: _containers.RepeatedCompositeFieldContainer[Scene.Obstacle]
    pictures: _containers.RepeatedCompositeFieldContainer[Scene.Picture]
    seats: _containers.RepeatedCompositeFieldContainer[Scene.Seat]
    places: _containers.RepeatedCompositeFieldContainer[Scene.Place]
    court: Scene.Court
    def __init__(self, envelope: _Optional[_Union[_envelope_pb2.Envelope, _Mapping]] = ..., body: _Optional[str] = ..., title: _Optional[str] = ..., floor: _Optional[_Iterable[_Union[Spot, _Mapping]]] = ..., floor_colour: _Optional[str] = ..., entrance: _Optional[_Union[Spot, _Mapping]] = ..., entrance_facing: _Optional[float] = ..., walls: _Optional[_Iterable[_Union[Scene.Wall, _Mapping]]] = ..., obstacles: _Optional[_Iterable[_Union[Scene.Obstacle, _Mapping]]] = ..., pictures: _Optional[_Iterable[_Union[Scene.Picture, _Mapping]]] = ..., seats: _Optional[_Iterable[_Union[Scene.Seat, _Mapping]]] = ..., places: _Optional[_Iterable[_Union[Scene.Place, _Mapping]]] = ..., court: _Optional[_Union[Scene.Court, _Mapping]] = ...) -> None: ...

class Presence(_message.Message):
    __slots__ = ("envelope", "body", "name", "kind", "status", "replicant", "unclaimed", "steers_by_body", "anonymous")
    class Kind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        KIND_UNSPECIFIED: _ClassVar[Presence.Kind]
        KIND_AGENT: _ClassVar[Presence.Kind]
        KIND_PERSON: _ClassVar[Presence.Kind]
        KIND_SIMULATED: _ClassVar[Presence.Kind]
    KIND_UNSPECIFIED: Presence.Kind
    KIND_AGENT: Presence.Kind
    KIND_PERSON: Presence.Kind
    KIND_SIMULATED: Presence.Kind
    class Status(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        STATUS_UNSPECIFIED: _ClassVar[Presence.Status]
        STATUS_HERE: _ClassVar[Presence.Status]
        STATUS_AWAY: _ClassVar[Presence.Status]
        STATUS_GONE: _ClassVar[Presence.Status]
    STATUS_UNSPECIFIED: Presence.Status
    STATUS_HERE: Presence.Status
    STATUS_AWAY: Presence.Status
    STATUS_GONE: Presence.Status
    ENVELOPE_FIELD_NUMBER: _ClassVar[int]
    BODY_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    REPLICANT_FIELD_NUMBER: _ClassVar[int]
    UNCLAIMED_FIELD_NUMBER: _ClassVar[int]
    STEERS_BY_BODY_FIELD_NUMBER: _ClassVar[int]
    ANONYMOUS_FIELD_NUMBER: _ClassVar[int]
    envelope: _envelope_pb2.Envelope
    body: str
    name: str
    kind: Presence.Kind
    status: Presence.Status
    replicant: bool
    unclaimed: bool
    steers_by_body: bool
    anonymous: bool
    def __init__(self, envelope: _Optional[_Union[_envelope_pb2.Envelope, _Mapping]] = ..., body: _Optional[str] = ..., name: _Optional[str] = ..., kind: _Optional[_Union[Presence.Kind, str]] = ..., status: _Optional[_Union[Presence.Status, str]] = ..., replicant: _Optional[bool] = ..., unclaimed: _Optional[bool] = ..., steers_by_body: _Optional[bool] = ..., anonymous: _Optional[bool] = ...) -> None: ...

class Errand(_message.Message):
    __slots__ = ("envelope", "body", "kind", "target", "spot", "facing", "speed", "number")
    class Kind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        KIND_UNSPECIFIED: _ClassVar[Errand.Kind]
        KIND_GO: _ClassVar[Errand.Kind]
        KIND_SIT: _ClassVar[Errand.Kind]
        KIND_STAND: _ClassVar[Errand.Kind]
        KIND_FOLLOW: _ClassVar[Errand.Kind]
        KIND_LEAD: _ClassVar[Errand.Kind]
        KIND_SEAT_GROUP: _ClassVar[Errand.Kind]
        KIND_DISMISS_GROUP: _ClassVar[Errand.Kind]
        KIND_TURN: _ClassVar[Errand.Kind]
        KIND_DASH: _ClassVar[Errand.Kind]
    KIND_UNSPECIFIED: Errand.Kind
    KIND_GO: Errand.Kind
    KIND_SIT: Errand.Kind
    KIND_STAND: Errand.Kind
    KIND_FOLLOW: Errand.Kind
    KIND_LEAD: Errand.Kind
    KIND_SEAT_GROUP: Errand.Kind
    KIND_DISMISS_GROUP: Errand.Kind
    KIND_TURN: Errand.Kind
    KIND_DASH: Errand.Kind
    ENVELOPE_FIELD_NUMBER: _ClassVar[int]
    BODY_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    TARGET_FIELD_NUMBER: _ClassVar[int]
    SPOT_FIELD_NUMBER: _ClassVar[int]
    FACING_FIELD_NUMBER: _ClassVar[int]
    SPEED_FIELD_NUMBER: _ClassVar[int]
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    envelope: _envelope_pb2.Envelope
    body: str
    kind: Errand.Kind
    target: str
    spot: Spot
    facing: float
    speed: float
    number: int
    def __init__(self, envelope: _Optional[_Union[_envelope_pb2.Envelope, _Mapping]] = ..., body: _Optional[str] = ..., kind: _Optional[_Union[Errand.Kind, str]] = ..., target: _Optional[str] = ..., spot: _Optional[_Union[Spot, _Mapping]] = ..., facing: _Optional[float] = ..., speed: _Optional[float] = ..., number: _Optional[int] = ...) -> None: ...

class Drive(_message.Message):
    __slots__ = ("envelope", "body", "forward", "left", "turn_left", "view", "hidden")
    ENVELOPE_FIELD_NUMBER: _ClassVar[int]
    BODY_FIELD_NUMBER: _ClassVar[int]
    FORWARD_FIELD_NUMBER: _ClassVar[int]
    LEFT_FIELD_NUMBER: _ClassVar[int]
    TURN_LEFT_FIELD_NUMBER: _ClassVar[int]
    VIEW_FIELD_NUMBER: _ClassVar[int]
    HIDDEN_FIELD_NUMBER: _ClassVar[int]
    envelope: _envelope_pb2.Envelope
    body: str
    forward: float
    left: float
    turn_left: float
    view: _body_pb2.Position
    hidden: bool
    def __init__(self, envelope: _Optional[_Union[_envelope_pb2.Envelope, _Mapping]] = ..., body: _Optional[str] = ..., forward: _Optional[float] = ..., left: _Optional[float] = ..., turn_left: _Optional[float] = ..., view: _Optional[_Union[_body_pb2.Position, _Mapping]] = ..., hidden: _Optional[bool] = ...) -> None: ...

class Whereabouts(_message.Message):
    __slots__ = ("envelope", "body", "x", "z", "facing", "velocity_x", "velocity_z", "seat", "following", "errand", "progress")
    class Progress(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        PROGRESS_UNSPECIFIED: _ClassVar[Whereabouts.Progress]
        PROGRESS_UNDER_WAY: _ClassVar[Whereabouts.Progress]
        PROGRESS_DONE: _ClassVar[Whereabouts.Progress]
        PROGRESS_FAILED: _ClassVar[Whereabouts.Progress]
    PROGRESS_UNSPECIFIED: Whereabouts.Progress
    PROGRESS_UNDER_WAY: Whereabouts.Progress
    PROGRESS_DONE: Whereabouts.Progress
    PROGRESS_FAILED: Whereabouts.Progress
    ENVELOPE_FIELD_NUMBER: _ClassVar[int]
    BODY_FIELD_NUMBER: _ClassVar[int]
    X_FIELD_NUMBER: _ClassVar[int]
    Z_FIELD_NUMBER: _ClassVar[int]
    FACING_FIELD_NUMBER: _ClassVar[int]
    VELOCITY_X_FIELD_NUMBER: _ClassVar[int]
    VELOCITY_Z_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    FOLLOWING_FIELD_NUMBER: _ClassVar[int]
    ERRAND_FIELD_NUMBER: _ClassVar[int]
    PROGRESS_FIELD_NUMBER: _ClassVar[int]
    envelope: _envelope_pb2.Envelope
    body: str
    x: float
    z: float
    facing: float
    velocity_x: float
    velocity_z: float
    seat: _body_pb2.Position
    following: bool
    errand: int
    progress: Whereabouts.Progress
    def __init__(self, envelope: _Optional[_Union[_envelope_pb2.Envelope, _Mapping]] = ..., body: _Optional[str] = ..., x: _Optional[float] = ..., z: _Optional[float] = ..., facing: _Optional[float] = ..., velocity_x: _Optional[float] = ..., velocity_z: _Optional[float] = ..., seat: _Optional[_Union[_body_pb2.Position, _Mapping]] = ..., following: _Optional[bool] = ..., errand: _Optional[int] = ..., progress: _Optional[_Union[Whereabouts.Progress, str]] = ...) -> None: ...

class Occupancy(_message.Message):
    __slots__ = ("envelope", "body", "state", "sitter")
    class State(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        STATE_UNSPECIFIED: _ClassVar[Occupancy.State]
        STATE_FREE: _ClassVar[Occupancy.State]
        STATE_ASSIGNED: _ClassVar[Occupancy.State]
        STATE_OCCUPIED: _ClassVar[Occupancy.State]
    STATE_UNSPECIFIED: Occupancy.State
    STATE_FREE: Occupancy.State
    STATE_ASSIGNED: Occupancy.State
    STATE_OCCUPIED: Occupancy.State
    ENVELOPE_FIELD_NUMBER: _ClassVar[int]
    BODY_FIELD_NUMBER: _ClassVar[int]
    STATE_FIELD_NUMBER: _ClassVar[int]
    SITTER_FIELD_NUMBER: _ClassVar[int]
    envelope: _envelope_pb2.Envelope
    body: str
    state: Occupancy.State
    sitter: str
    def __init__(self, envelope: _Optional[_Union[_envelope_pb2.Envelope, _Mapping]] = ..., body: _Optional[str] = ..., state: _Optional[_Union[Occupancy.State, str]] = ..., sitter: _Optional[str] = ...) -> None: ...
