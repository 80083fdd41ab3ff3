"""Brings a recording's messages to an observer, and leaves undecoded whatever it would not read."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from ..body.joints import Array
from ..bus.contract import parse
from ..formats.mcap_reading import CutOffError, open_mcap
from ..formats.recording import Channels, Recording
from ..formats.skimming import Batch, skim
from ..messages import Gaze, Skeleton

if TYPE_CHECKING:
    from .observer import Observer

_CHANNELS = 2**16

GLIMPSE = 0.25
"""Seconds. Only gaze needs a crowd's poses, and takes the first that each body sends in so long."""


class Reading:
    def __init__(self, recording: Recording, observer: Observer) -> None:
        self._recording, self._observer = recording, observer
        self._channels, self._learnt = Channels(), 0
        self._numbers = np.full(_CHANNELS, -1)
        """What the observer's traffic calls each channel."""
        self._is_read = np.zeros(_CHANNELS, dtype=bool)
        self._unfit = 0

    def run(self) -> list[str]:
        """Returns remarks on the file."""
        recording, remarks = self._recording, []
        is_baseline = recording.origin != recording.start
        with open_mcap(recording.path) as file:
            try:
                for each in skim(file, self._channels):
                    if isinstance(each, Batch):
                        self._take(each)
                    else:
                        self._observer.drops.add(*each, is_baseline=is_baseline)
                        is_baseline = False
            except CutOffError:
                remarks.append("The recording was cut off. This is what came before the cut.")
        if self._unfit:
            remarks.append(f"Messages that are malformed or of unknown types were left out: {self._unfit}.")
        if len(parts := recording.parts()) > 1:
            listed = ", ".join(f"{part.path.name} from {part.start - part.origin:.1f} s" for part in parts)
            remarks.append(f"This is one part of an interrupted recording, measured by itself: {listed}.")
        return remarks

    def _take(self, batch: Batch) -> None:
        observer, known = self._observer, self._channels.known
        if self._learnt != len(known):
            self._learnt = len(known)
            for channel, (source, kind) in known.items():
                self._numbers[channel] = observer.traffic.number(source, kind)
                self._is_read[channel] = kind in observer.kinds
        numbers = self._numbers[batch.channels]
        is_known = numbers >= 0
        self._unfit += int((~is_known).sum())

        envelopes, is_sure = batch.envelopes()
        unsure = is_known & ~is_sure
        for row, (channel, payload) in zip(np.flatnonzero(unsure), batch.payloads(unsure), strict=True):
            message = parse(known[channel][1], payload)
            envelope = message.envelope if message else None
            envelopes[row, 1:] = (envelope.sent, envelope.time, envelope.cause) if envelope else np.nan
        observer.traffic.extend(np.column_stack((numbers, envelopes))[is_known])

        is_read = self._is_read[batch.channels]
        if observer.is_in_world:
            self._pass_over_crowd(batch, is_read, envelopes[:, 1] // GLIMPSE)
        for channel, payload in batch.payloads(is_read):
            if message := parse(known[channel][1], payload):
                observer.read(message)
            else:
                self._unfit += 1

    def _pass_over_crowd(self, batch: Batch, is_read: NDArray[np.bool_], slots: Array) -> None:
        for channel in np.unique(batch.channels[is_read]).tolist():
            source, kind = self._channels.known[channel]
            if kind in (Skeleton, Gaze):
                rows = np.flatnonzero(batch.channels == channel)
                bodies, places = batch.bodies(rows)
                is_ignored = [bool(body) and self._observer.ignores(source, kind, body) for body in bodies]
                is_read[rows] = ~np.array(is_ignored)[places]
                firsts = np.unique(np.column_stack((places, slots[rows])), axis=0, return_index=True)[1]
                is_read[rows[firsts]] = True
