"""Keeps the latest messages, with when they were heard."""

import math
from typing import Any, Generic, NamedTuple, TypeVar

_MOST_KEPT = 1000

_Kind = TypeVar("_Kind")


class Heard(NamedTuple):
    message: Any
    time: float
    revision: int


class Ledger(Generic[_Kind]):
    """One message for each key. Whichever was heard longest ago makes room."""

    def __init__(self) -> None:
        self.heard: dict[object, Heard] = {}

    def keep(self, key: object, heard: Heard) -> None:
        self.heard.pop(key, None)
        self.heard[key] = heard
        if len(self.heard) > _MOST_KEPT:
            del self.heard[next(iter(self.heard))]

    def get(self, key: object, since: float = -math.inf) -> _Kind | None:
        heard = self.heard.get(key)
        return heard.message if heard and heard.time >= since else None

    def all(self, since: float = -math.inf) -> list[_Kind]:
        return [heard.message for heard in self.heard.values() if heard.time >= since]

    def news(self, revision: int) -> list[_Kind]:
        return [heard.message for heard in self.heard.values() if heard.revision > revision]
