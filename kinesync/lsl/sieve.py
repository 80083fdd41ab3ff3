"""Keeps a run's own streams from its reader."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from .library import library


class Sieve:
    """Names and source ids are the same in every run, so only a stream's description tells whose it is."""

    def __init__(self, is_own: Callable[[str, int], bool | None]) -> None:
        """`is_own` takes a module's name and process id, and gives None while it cannot tell."""
        self._is_own = is_own
        self._asked: dict[str, Any] = {}
        self._verdicts: dict[str, bool | None] = {}

    def examine(self, streams: list[Any]) -> None:
        """Each answer takes a few calls, since none waits for a stream."""
        alike = {info.uid(): info for info in streams if _is_named_like_ours(info)}
        self._verdicts = {uid: self._verdicts.get(uid) for uid in alike}
        self._asked = {
            uid: self._asked.get(uid) or library().StreamInlet(info, max_buflen=1, recover=False)
            for uid, info in alike.items()
            if self._verdicts[uid] is None
        }
        for uid, inlet in self._asked.items():
            with suppress(library().util.TimeoutError, RuntimeError, UnicodeDecodeError):
                description = inlet.info(0.0)
                module, process = map(description.desc().child("kinesync").child_value, ("module", "process"))
                self._verdicts[uid] = process.isdecimal() and self._is_own(module, int(process[:20]))

    def passes(self, info: Any) -> bool:
        return not _is_named_like_ours(info) or self._verdicts.get(info.uid()) is False

    @property
    def has_caught_any(self) -> bool:
        return any(self._verdicts.values())

    @property
    def is_waiting(self) -> bool:
        return None in self._verdicts.values()


def _is_named_like_ours(info: Any) -> bool:
    return bool(info.source_id().endswith("/" + info.name().replace("'", "")))
