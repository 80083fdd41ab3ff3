"""Whose cameras or microphones are on."""

from collections.abc import Iterator

SILENCE = 2.0
"""Seconds without a picture or a sound after which a page's camera or microphone has gone."""

_MOST = 1024


class Senders:
    """Bodies in the order in which they began to send."""

    def __init__(self) -> None:
        self._heard: dict[str, float] = {}
        self._left: dict[str, float] = {}

    def __iter__(self) -> Iterator[str]:
        return iter(list(self._heard))

    def __contains__(self, body: str) -> bool:
        return body in self._heard

    def hear(self, body: str, now: float) -> bool:
        """Whether it counts. Streams and events travel apart, so the last of a stream may follow a leave."""
        if body in self._left or (body not in self._heard and len(self._heard) >= _MOST):
            return False
        self._heard[body] = now
        return True

    def expect(self, body: str) -> None:
        """It is on again, so what it sends is no leftover."""
        self._left.pop(body, None)

    def leave(self, body: str, now: float) -> bool:
        """Whether it was on."""
        if len(self._left) < _MOST:
            self._left[body] = now
        return self._heard.pop(body, None) is not None

    def drop_silent(self, now: float) -> list[str]:
        """Those who have gone without a leave. They are back as soon as they send."""
        self._left = {body: time for body, time in self._left.items() if now - time <= SILENCE}
        silent = [body for body, time in self._heard.items() if now - time > SILENCE]
        for body in silent:
            del self._heard[body]
        return silent
