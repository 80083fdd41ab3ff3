"""Puts a device's own times on the run's clock."""

import math

_DRIFT = 2e-4
_LATEST = 0.25
"""Seconds. If frames stay this late, or out of order, for `_STUBBORN`, the device's clock has jumped."""
_STUBBORN = 0.25
_JUMP = 1.0


class DeviceClock:
    """The quickest frame gives the offset, so the device's even spacing survives a jittery network."""

    def __init__(self) -> None:
        self._offset = math.inf
        self._device_time = self._given = self._arrived = self._on_time = -math.inf

    def place(self, device_time: float | None, arrived: float) -> float | None:
        """When a frame was taken. None for one that a later frame has overtaken."""
        if device_time is None or not abs(device_time) < 1e12 or device_time == self._device_time:
            return self._give(arrived, arrived)  # Some clocks stand still unless the device is recording.
        back = self._device_time - device_time
        if 0 < back < _JUMP and arrived - self._arrived < _STUBBORN:
            return None
        if arrived - device_time - self._offset < _LATEST:
            self._on_time = arrived
        if back > 0 or arrived - self._on_time > _STUBBORN + _LATEST:
            self._offset, self._on_time = math.inf, arrived
        self._offset = min(arrived - device_time, self._offset + _DRIFT * (arrived - self._arrived))
        self._device_time = device_time
        return self._give(device_time + self._offset, arrived)

    def _give(self, time: float, arrived: float) -> float:
        self._given, self._arrived = max(time, self._given + 1e-5), arrived
        return self._given
