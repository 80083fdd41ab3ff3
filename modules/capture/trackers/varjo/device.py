"""A session with Varjo Base."""

import ctypes
import time
from typing import NamedTuple

from kinesync import KinesyncError
from kinesync.devices import Device, DeviceAbsentError
from kinesync.formats.gaze import GazeTrack
from kinesync.formats.gaze_varjo import varjo_gaze

from .library import fetch, start_gaze

_NO_HEADSET, _NOT_CONNECTED, _ALREADY_STARTED, _NOT_ALLOWED, _UNSUPPORTED = 12, 101, 102, 103, 105
_WORN, _CALIBRATING, _CALIBRATED = 0x2000, 0xA000, 0xA001
_POLL = 0.004
_ASK_EVERY = 0.25
_LONGEST_BLINK = 2.0
_NO_BASE = "Varjo Base is not running, or has no headset. Start it, and connect the headset."


class Samples(NamedTuple):
    fetched: float
    """Seconds on Varjo's clock."""
    track: GazeTrack
    """Its times count from `fetched`, so they are below zero."""


class _State(NamedTuple):
    allowed: bool = False
    worn: bool = False
    calibrated: bool = False
    calibrating: bool = False

    def explain(self, otherwise: str) -> str:
        steps = {
            "allowed": (self.allowed, "Allow eye tracking in Varjo Base."),
            "worn": (self.worn, "Put the headset on."),
            "calibrated": (
                self.calibrated and not self.calibrating,
                "Finish the calibration."
                if self.calibrating
                else "Calibrate in Varjo Base, or set 'calibrate'.",
            ),
        }
        states = ", ".join(f"{name}: {'yes' if is_so else 'no'}" for name, (is_so, _) in steps.items())
        mend = next((mend for is_so, mend in steps.values() if not is_so), otherwise)
        return f"Eye tracking is {states}. {mend}"


class EyeTracker(Device[Samples]):
    def __init__(self, library: ctypes.CDLL, parameters: dict[str, str], calibrate: bool) -> None:
        self._library, self._parameters, self._will_calibrate = library, parameters, calibrate
        self._session: int | None = None
        self._state = _State()

    def open(self) -> None:
        self._session = self._library.varjo_SessionInit() if self._library.varjo_IsAvailable() else None
        if not self._session:
            raise DeviceAbsentError(_NO_BASE)
        self._newest = 0
        self._sampled = self._eyes_seen = -_LONGEST_BLINK
        self._opened = time.monotonic()
        self._ask_state()
        start_gaze(self._library, self._session, self._parameters)
        self._check()

    def read(self, seconds: float) -> list[Samples]:
        deadline = time.monotonic() + seconds
        while not (samples := self._fetch()) and time.monotonic() < deadline:
            time.sleep(_POLL)  # The library has no call that waits.
        if time.monotonic() - self._asked > _ASK_EVERY:
            self._ask_state()
        return [samples] if samples else []

    def close(self) -> None:
        if self._session:
            self._library.varjo_SessionShutDown(self._session)
        self._session = None

    def why_silent(self) -> str:
        what = "is valid" if time.monotonic() - self._sampled < _LONGEST_BLINK else "comes"
        return self._state.explain(
            f"Yet no sample {what}. Calibrate again, restart Varjo Base, and use a 'library' of its version."
        )

    def flaw(self) -> str:
        is_blind = time.monotonic() - max(self._opened, self._eyes_seen) > _LONGEST_BLINK
        return self.why_silent() if is_blind or not self._state.calibrated else ""

    def _fetch(self) -> Samples | None:
        assert self._session
        columns = fetch(self._library, self._session)
        now = self._library.varjo_GetCurrentTime(self._session)
        self._check()
        is_new = (columns["raw_timestamp"] > 0) & (columns["raw_timestamp"] != self._newest)
        if not is_new.any():
            return None
        columns = {name: values[is_new] for name, values in columns.items()}
        self._newest = int(columns["raw_timestamp"][-1])
        track = varjo_gaze((columns["raw_timestamp"] - now) / 1e9, columns)
        self._sampled = time.monotonic()
        if track.valid.any():
            self._eyes_seen = self._sampled
        return Samples(now / 1e9, track)

    def _ask_state(self) -> None:
        library, session = self._library, self._session
        if not library.varjo_IsAvailable():
            raise DeviceAbsentError(_NO_BASE)
        library.varjo_SyncProperties(session)
        flags = [library.varjo_GetPropertyBool(session, key) for key in (_WORN, _CALIBRATED, _CALIBRATING)]
        self._state = state = _State(*map(bool, (library.varjo_IsGazeAllowed(session), *flags)))
        self._asked = time.monotonic()
        library.varjo_GetError(session)  # Clears the complaint of a runtime that lacks one of the properties.
        if not state.allowed:
            raise DeviceAbsentError(state.explain(""))
        if self._will_calibrate and state.worn and self._newest:
            self._will_calibrate = False
            library.varjo_RequestGazeCalibration(session)

    def _check(self) -> None:
        code = self._library.varjo_GetError(self._session)
        if code == _UNSUPPORTED:
            raise KinesyncError("this headset cannot give that 'rate' or 'smooth'. Leave them out.")
        if code in (_NO_HEADSET, _NOT_CONNECTED):
            raise DeviceAbsentError("Varjo Base finds no headset or no eye tracker. Check the cables.")
        if code == _NOT_ALLOWED:
            raise DeviceAbsentError(self._state._replace(allowed=False).explain(""))
        if code and code != _ALREADY_STARTED:
            description = (self._library.varjo_GetErrorDesc(code) or b"").decode(errors="replace")
            raise DeviceAbsentError(f"Varjo reports error {code}, '{description}'. Restart Varjo Base.")
