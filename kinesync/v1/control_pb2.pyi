from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Request(_message.Message):
    __slots__ = ("subscribe", "probe")
    SUBSCRIBE_FIELD_NUMBER: _ClassVar[int]
    PROBE_FIELD_NUMBER: _ClassVar[int]
    subscribe: Subscribe
    probe: Probe
    def __init__(self, subscribe: _Optional[_Union[Subscribe, _Mapping]] = ..., probe: _Optional[_Union[Probe, _Mapping]] = ...) -> None: ...

class Subscribe(_message.Message):
    __slots__ = ("source", "types", "lossless")
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    TYPES_FIELD_NUMBER: _ClassVar[int]
    LOSSLESS_FIELD_NUMBER: _ClassVar[int]
    source: str
    types: _containers.RepeatedScalarFieldContainer[str]
    lossless: bool
    def __init__(self, source: _Optional[str] = ..., types: _Optional[_Iterable[str]] = ..., lossless: _Optional[bool] = ...) -> None: ...

class Welcome(_message.Message):
    __slots__ = ("instance", "sequences")
    class SequencesEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: int
        def __init__(self, key: _Optional[str] = ..., value: _Optional[int] = ...) -> None: ...
    INSTANCE_FIELD_NUMBER: _ClassVar[int]
    SEQUENCES_FIELD_NUMBER: _ClassVar[int]
    instance: str
    sequences: _containers.ScalarMap[str, int]
    def __init__(self, instance: _Optional[str] = ..., sequences: _Optional[_Mapping[str, int]] = ...) -> None: ...

class Probe(_message.Message):
    __slots__ = ("start",)
    START_FIELD_NUMBER: _ClassVar[int]
    start: bool
    def __init__(self, start: _Optional[bool] = ...) -> None: ...

class Status(_message.Message):
    __slots__ = ("module", "ready", "started", "page", "skipped", "lost", "malformed")
    MODULE_FIELD_NUMBER: _ClassVar[int]
    READY_FIELD_NUMBER: _ClassVar[int]
    STARTED_FIELD_NUMBER: _ClassVar[int]
    PAGE_FIELD_NUMBER: _ClassVar[int]
    SKIPPED_FIELD_NUMBER: _ClassVar[int]
    LOST_FIELD_NUMBER: _ClassVar[int]
    MALFORMED_FIELD_NUMBER: _ClassVar[int]
    module: str
    ready: bool
    started: bool
    page: str
    skipped: int
    lost: int
    malformed: int
    def __init__(self, module: _Optional[str] = ..., ready: _Optional[bool] = ..., started: _Optional[bool] = ..., page: _Optional[str] = ..., skipped: _Optional[int] = ..., lost: _Optional[int] = ..., malformed: _Optional[int] = ...) -> None: ...
