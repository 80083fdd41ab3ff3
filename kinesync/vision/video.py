"""The frames of a video file, upright and with their times."""

import logging
import math
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import cv2

from ..errors import KinesyncError
from ..formats.files import require_file
from .network import Picture
from .pictures import from_opencv, silence_opencv

_USUAL_RATE = 30.0
_SEEK_BEYOND = 2.0
"""Seconds. To skip more than this, seeking is quicker than decoding."""
_SHORTFALL = 1.0
"""Seconds by which the pictures of an undamaged file may end before its stated length."""

_log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Frame:
    time: float
    picture: Picture


class Video:
    def __init__(self, path: Path) -> None:
        require_file(path)
        silence_opencv()
        self.path = path
        self._warned = False
        self.rewind()
        rate = self._capture.get(cv2.CAP_PROP_FPS)
        self._step = 1 / (rate if 0 < rate < 1000 else _USUAL_RATE)
        stated_frames = max(0.0, self._capture.get(cv2.CAP_PROP_FRAME_COUNT))
        self.duration = stated_frames * self._step
        """Seconds, with the last frame's own."""
        if not self._advance():
            cause = "this video cannot be decoded: it is damaged or incomplete. Export it again as H.264 MP4."
            raise KinesyncError(cause, path)
        if stated_frames <= 1:  # A browser's recordings state no length.
            while self._advance():
                pass
        self.rewind()

    def __iter__(self) -> Iterator[Frame]:
        return iter(self.read, None)

    @property
    def frames(self) -> int:
        """About how many there are."""
        return round(self.duration / self._step)

    def rewind(self) -> None:
        # Absolute, so that FFmpeg never takes a name with a colon in it for an address.
        self._capture = cv2.VideoCapture(str(self.path.absolute()), cv2.CAP_FFMPEG)
        self._capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        self._time = -math.inf

    def read(self, not_before: float = 0.0) -> Frame | None:
        """The next frame that is not over by `not_before` seconds, or None at the end."""
        if not_before > max(self._time, 0.0) + _SEEK_BEYOND:
            if not_before >= self.duration:
                return None
            self._capture.set(cv2.CAP_PROP_POS_MSEC, 1000 * not_before)
            self._time = not_before - self._step
        while self._advance():
            if self._time + self._step > not_before:
                decoded, picture = self._capture.retrieve()
                if decoded:
                    return Frame(self._time, from_opencv(picture))
        if self._time + self._step < self.duration - _SHORTFALL and not self._warned:
            self._warned = True
            warning = "%s: its pictures end after %.1f of %.1f s. It may be damaged: export it again."
            _log.warning(warning, self.path, self._time + self._step, self.duration)
        return None

    def nobody_error(self) -> KinesyncError:
        cause = "nobody was found in this video. Film one person, well lit, with the whole body in view."
        return KinesyncError(cause, self.path)

    def _advance(self) -> bool:
        if not self._capture.grab():
            return False
        # Phones vary their rate, so the stamps count. Some formats have none.
        stamp = max(0.0, self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000)
        self._time = stamp if stamp > self._time else self._time + self._step
        self.duration = max(self.duration, self._time + self._step)
        return True
