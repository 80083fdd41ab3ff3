"""The last word on something that may fall silent."""

import math
from typing import Generic, TypeVar

_Value = TypeVar("_Value")


class Latest(Generic[_Value]):
    def __init__(self, lasts: float) -> None:
        """A value holds for `lasts` seconds."""
        self._lasts = lasts
        self._value: _Value | None = None
        self._until = -math.inf

    def put(self, value: _Value, now: float) -> None:
        self._value, self._until = value, now + self._lasts

    def clear(self) -> None:
        self._value = None

    def get(self, now: float) -> _Value | None:
        return self._value if now < self._until else None
