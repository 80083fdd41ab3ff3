"""Follows one body from picture to picture."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ..body.joints import Array
from ..messages import CameraStatus, Cutout
from .clothes import Clothes
from .cutout import Cutter
from .filters import Debounced
from .framing import advise
from .network import Picture, Region
from .person import Person
from .pictures import flipped
from .pose import Landmarks, PoseFinder
from .reading import Reading, face_region

LOST_AFTER = 0.5
"""Seconds."""
_HIDDEN_FOR = 3.0
"""Seconds for which a person is waited for while somebody else is in their place."""
_STILL, _JUST_NOW = 0.015, 0.25
"""Whoever has moved less than this share of their square, within these seconds, is the same in any light."""
_FEET_RETURN = 2.0
"""Seconds that missing feet must show before that is believed. In a squat, the model guesses them in."""


@dataclass(frozen=True, eq=False)
class BodySighting:
    positions: Array
    """(15, 3) in metres, NaN where unseen. Facing the camera is +Z, and the person starts at X = Z = 0."""
    confidences: Array
    """(15,), from 0 (unseen) to 1."""
    points: Array
    """(15, 2), from 0 to 1 across and down the picture as it was given."""
    upper_body: bool
    """Whether the legs are left out."""
    cutout: Cutout | None = None
    """The person without the background, if that was asked for."""


class BodyTracker:
    """Stays with the first person it finds until they are lost, and then takes whoever is there."""

    def __init__(
        self, models: Path | None = None, *, mirrored: bool = False, upper_body: bool = False
    ) -> None:
        """`mirrored` says that the pictures are. `upper_body` leaves out the legs even when they show."""
        self._finder = PoseFinder(models)
        self._mirrored, self._upper_body = mirrored, upper_body
        self.forget()

    def forget(self) -> None:
        """Start afresh, as for another camera."""
        self._let_go()
        self._last_time = 0.0
        self._shape: tuple[int, ...] = ()
        self._advice: Debounced[CameraStatus.Advice] = Debounced(LOST_AFTER)

    @property
    def locked(self) -> bool:
        """Whether someone is tracked, even if the last few pictures did not show them."""
        return self._last is not None

    @property
    def advice(self) -> CameraStatus.Advice | None:
        """How to be seen better. None before the first picture."""
        return self._advice.value

    @property
    def face(self) -> Region | None:
        """Where the tracked person's face last was, in the picture with any mirroring undone."""
        return face_region(self._last) if self._last else None

    def track(self, picture: Picture, time: float, *, cut_out: bool = False) -> BodySighting | None:
        """The person in the picture taken at `time` seconds, or None if it does not show them."""
        if picture.shape != self._shape:  # A phone was turned, and no pixel means what it did.
            self.forget()
            self._shape = picture.shape
        picture, self._finder.masks = flipped(picture) if self._mirrored else picture, cut_out
        landmarks = self._find(picture, time)
        reading = Reading.of(landmarks, picture.shape[1], picture.shape[0]) if landmarks else None
        self._advice.patience = _FEET_RETURN if self.advice == CameraStatus.ADVICE_SHOW_FEET else LOST_AFTER
        self._advice.push(advise(picture, reading, wants_legs=not self._upper_body), time)
        if reading is None:
            return None
        positions, confidences = self.person.push(reading, time)
        points = reading.pixels / reading.size
        if self._mirrored:
            points[:, 0] = 1 - points[:, 0]
        mask = landmarks.mask if landmarks else None
        cutout = self._cutter.cut(picture, mask, reading, positions, time) if mask else None
        return BodySighting(positions, confidences, points, self.person.upper_body, cutout)

    def _let_go(self) -> None:
        self.person, self._cutter = Person(upper_body=self._upper_body), Cutter()
        self._last: Landmarks | None = None
        self._clothes, self._is_hidden = Clothes(), False

    def _find(self, picture: Picture, time: float) -> Landmarks | None:
        elapsed = max(time - self._last_time, 0.0)
        found = self._follow(picture, self._last, elapsed) if self._last else self._finder.find(picture)
        if found:
            self._last, self._last_time, self._is_hidden = found, time, False
            self._clothes.learn(picture, found.pixels, min(elapsed, _JUST_NOW))
        elif self._last and elapsed >= (_HIDDEN_FOR if self._is_hidden else LOST_AFTER):
            self._let_go()
        return found

    def _follow(self, picture: Picture, last: Landmarks, elapsed: float) -> Landmarks | None:
        for found in self._finder.follow(picture, last.region, elapsed):
            moved = np.median(np.linalg.norm(found.pixels - last.pixels, axis=1)) / last.region.side
            if (moved < _STILL and elapsed < _JUST_NOW) or self._clothes.match(picture, found.pixels):
                return found
            self._is_hidden = True
        return None
