"""The other bodies of a world. Only gaze needs their poses, and only a few a second."""

import math

from .casting import Casting

_FEW, _RATE_OF_FEW, _RATE_OF_MANY = 16, 15, 4


class Crowd:
    def __init__(self, casting: Casting) -> None:
        self._casting = casting
        self._due: dict[tuple[str, str], float] = {}

    def __bool__(self) -> bool:
        return bool(self._due)

    def skips(self, source: str, body: str, time: float) -> bool:
        """Whether `admits` would refuse this pose, which then need not be decoded."""
        return time < self._due.get((source, body), -math.inf)

    def admits(self, source: str, body: str, time: float) -> bool:
        """Of one of the crowd's poses. None is needed until somebody has come who could look at it."""
        if self.skips(source, body, time):
            return False
        is_watched = self._casting.has_visitor
        rate = (_RATE_OF_FEW if len(self._due) <= _FEW else _RATE_OF_MANY) if is_watched else 1
        # A little early, so that the rounding of times in a file changes nothing.
        self._due[source, body] = time + 1 / rate - 1e-3
        return is_watched
