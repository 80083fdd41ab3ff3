"""Modules that read a device: waiting for it, finding it again, and saying why it is silent."""

import math
import threading
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Sequence
from typing import ClassVar, Generic, NamedTuple, TypeVar

from .errors import KinesyncError
from .module import Module

Reading = TypeVar("Reading")

_WAIT = 0.1
_RETRY = 1.0
_DOCTORS_GRACE = 0.5
_MOST_TOLD, _TOLD_WITHIN = 3, 12.0
_RESTLESS = 10.0
"""Seconds after which a reason is told even though its words keep changing."""


class DeviceAbsentError(KinesyncError):
    """The device may yet come, or come back. Any other `KinesyncError` means that it cannot work here."""


class Device(ABC, Generic[Reading]):
    """A plain class around a socket or a vendor's library. One thread uses it at a time."""

    malformed = 0
    """Packets dropped as unfit."""

    @abstractmethod
    def open(self) -> None:
        """Called again, after `close`, whenever the device has been absent."""

    @abstractmethod
    def read(self, seconds: float) -> Sequence[Reading]:
        """What has come, as soon as there is any. It waits no longer than this."""

    @abstractmethod
    def close(self) -> None:
        """Called after each `open`, even one that failed."""

    @abstractmethod
    def why_silent(self) -> str:
        """The step that fails while `read` gives nothing, with the mend."""

    def flaw(self) -> str:
        """What is wrong even though readings come, with the mend."""
        return ""


class _Batch(NamedTuple, Generic[Reading]):
    arrived: float
    readings: Sequence[Reading] = ()
    absence: str = ""


class _Teller:
    """A device that is starting passes through reasons that are none, so each has to hold for a moment."""

    def __init__(self, patience: float) -> None:
        self._patience = patience
        self._reason = ""
        self._reason_since = self._untold_since = math.inf
        self._times_told: deque[float] = deque([-math.inf], maxlen=_MOST_TOLD)

    def is_due(self, reason: str, now: float, *, is_certain: bool) -> bool:
        """For a reason other than the one that was last told."""
        if reason != self._reason:
            self._reason, self._reason_since = reason, now
        self._untold_since = min(self._untold_since, now)
        has_held = now - self._reason_since >= self._patience or now - self._untold_since >= _RESTLESS
        if not (is_certain or has_held) or now - self._times_told[0] < _TOLD_WITHIN:
            return False
        self._times_told.append(now)
        self.forget()
        return True

    def forget(self) -> None:
        self._reason, self._untold_since = "", math.inf


class DeviceModule(Module, Generic[Reading]):
    silence: ClassVar[float | None] = 2.0
    """Seconds without a reading that count as a problem. None if silence is normal."""

    def make_device(self) -> Device[Reading]:
        """It should open nothing yet."""
        raise NotImplementedError

    def take(self, reading: Reading, arrived: float) -> None:
        """Called on the module's own thread."""
        raise NotImplementedError

    def flaw(self) -> str:
        """What the module finds wrong with the readings that it takes."""
        return ""

    def start(self) -> None:
        self._device: Device[Reading] | None = None
        if self.simulated:
            if self.silence is not None:
                raise KinesyncError(
                    f"'{self.name}' reads a device, and a simulation's clock is not the world's. Use "
                    "`kinesync run`, or record it once and simulate with --replay."
                )
            return
        self._device, self._using, self._is_open = self.make_device(), threading.Lock(), False
        self._heard, self._malformed = self.now, 0
        self._teller, self._has_told = _Teller((self.silence or 0) / 2), False
        self._read()

    def stop(self) -> None:
        # The lock is kept, so that the device is not opened again.
        if self._device and self._using.acquire(timeout=10 * _WAIT) and self._is_open:
            self._device.close()

    def diagnose(self) -> list[str]:
        device = self.make_device()
        try:
            device.open()
            deadline = time.monotonic() + (self.silence + _DOCTORS_GRACE if self.silence else 0)
            faults = None
            # The first packets may not tell all, such as people's names.
            while faults != [] and time.monotonic() < deadline:
                if readings := device.read(_WAIT):
                    faults = list(filter(None, [device.flaw(), self.examine(readings)]))
            return [device.why_silent()] if faults is None and self.silence else faults or []
        except KinesyncError as error:
            return [str(error)]
        finally:
            device.close()

    def examine(self, readings: Sequence[Reading]) -> str:
        """For `doctor`: what is wrong with a device's latest readings."""
        return ""

    def _read(self) -> None:
        self.background(self._fetch, then=self._fetched)

    def _fetch(self) -> _Batch[Reading]:
        assert self._device
        with self._using:
            try:
                if not self._is_open:
                    self._is_open = True
                    self._device.open()
                readings = self._device.read(_WAIT)
            except DeviceAbsentError as error:
                self._is_open = False
                self._device.close()
                return _Batch(self.now, absence=str(error))
        return _Batch(self.now, readings)

    def _fetched(self, batch: _Batch[Reading]) -> None:
        assert self._device
        device = self._device
        self.losses.malformed += device.malformed - self._malformed
        self._malformed = device.malformed
        if batch.absence:
            self._report(batch.absence, is_certain=True)
            self.at(self.now + _RETRY, self._read)
            return
        for reading in batch.readings:
            self.take(reading, batch.arrived)
        if batch.readings:
            self._heard = batch.arrived
            self._report(device.flaw() or self.flaw())
        elif self.silence is not None and batch.arrived - self._heard > self.silence:
            self._report(device.why_silent())
        self._read()

    def _report(self, reason: str, *, is_certain: bool = False) -> None:
        if not reason and self._has_told:
            self.log.info("It works now.")
            self._has_told = False
        if not reason or reason == self.problem:
            self._teller.forget()
            self.problem = reason
        elif self._teller.is_due(reason, self.now, is_certain=is_certain):
            self.problem, self._has_told = reason, True
