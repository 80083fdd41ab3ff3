"""All that touches the `openvr` package."""

from typing import Any, Literal, NamedTuple

import numpy as np

from kinesync import KinesyncError
from kinesync.body.joints import Array
from kinesync.devices import DeviceAbsentError
from kinesync.extras import require_extra
from kinesync.vision.chatter import without_lines

Kind = Literal["headset", "controller", "tracker"]

_KINDS: dict[int, Kind] = {1: "headset", 2: "controller", 3: "tracker"}
_HANDS = {1: "left_hand", 2: "right_hand"}
_TRACKER_TYPE = "vive_tracker"
_MOST_EVENTS = 256

_NOT_INSTALLED = (100, 101, 102, 110)
_TOO_OLD = 105
_NO_HEADSET = (108, 126)
_NOT_RUNNING = (119, 121)
NO_HEADSET = "SteamVR finds no headset. Plug it in and switch it on."


class Identity(NamedTuple):
    kind: Kind
    serial: str
    role: str
    """As set in SteamVR, such as `left_hand` or `waist`. Empty if it has none."""


class Runtime:
    def __init__(self) -> None:
        self._system: Any = None

    def open(self) -> None:
        require_extra("vr", "A SteamVR headset")
        try:
            import openvr
        except (OSError, ValueError) as error:
            raise KinesyncError(
                f"OpenVR's library does not load here ({error}). Run this module on the Windows or x86 Linux "
                "machine that has SteamVR."
            ) from None
        self._openvr = openvr
        self._poses = (openvr.TrackedDevicePose_t * openvr.k_unMaxTrackedDeviceCount)()
        try:
            with without_lines(b"Unable to read VR Path Registry"):
                # Any other type of program would start SteamVR, or close the game.
                self._system = openvr.init(openvr.VRApplication_Background)
        except openvr.OpenVRError as error:
            openvr.shutdown()
            raise _explained(error) from None

    def close(self) -> None:
        if self._system is not None:
            self._system = None
            self._openvr.shutdown()

    def poll(self) -> dict[int, Array | None]:
        """By index, each connected device's (3, 4) matrix, or None while it is not tracked."""
        openvr, system, event = self._openvr, self._system, self._openvr.VREvent_t()
        for _ in range(_MOST_EVENTS):
            if not system.pollNextEvent(event):
                break
            if event.eventType == openvr.VREvent_Quit:
                system.acknowledgeQuit_Exiting()
                raise DeviceAbsentError("SteamVR has quit. Start it again.")
        system.getDeviceToAbsoluteTrackingPose(openvr.TrackingUniverseStanding, 0.0, self._poses)
        return {
            index: np.array([row[:] for row in pose.mDeviceToAbsoluteTracking.m])
            if pose.bPoseIsValid and pose.eTrackingResult == openvr.TrackingResult_Running_OK
            else None
            for index, pose in enumerate(self._poses)
            if pose.bDeviceIsConnected
        }

    def identify(self, index: int) -> Identity | None:
        """None for a base station."""
        if not (kind := _KINDS.get(self._system.getTrackedDeviceClass(index))):
            return None
        role = _HANDS.get(self._system.getControllerRoleForTrackedDeviceIndex(index), "")
        model = self._text(index, self._openvr.Prop_ControllerType_String)
        if model.startswith(_TRACKER_TYPE):  # One that is held in the hand may pass for a controller.
            kind, worn = "tracker", model.removeprefix(_TRACKER_TYPE).lstrip("_")
            role = role if worn in ("", "handed") else worn
        return Identity(kind, self._text(index, self._openvr.Prop_SerialNumber_String), role)

    def trigger(self, index: int) -> float:
        """Only for a controller: a tracker that is asked may turn into one."""
        is_known, state = self._system.getControllerState(index)
        is_pressed = state.ulButtonPressed >> self._openvr.k_EButton_SteamVR_Trigger & 1
        travel = state.rAxis[1].x
        return float(min(travel, 1) if travel > 0 else is_pressed) if is_known else 0.0

    def _text(self, index: int, name: int) -> str:
        try:
            return str(self._system.getStringTrackedDeviceProperty(index, name))
        except (self._openvr.OpenVRError, UnicodeDecodeError):
            return ""


def _explained(error: Exception) -> KinesyncError:
    """The library's errors have no text of their own."""
    code, name = getattr(error, "error_value", None), type(error).__name__
    if code in _NOT_INSTALLED:
        return KinesyncError("SteamVR is not installed. Install it from Steam, and start it once.")
    if code == _TOO_OLD:
        return KinesyncError("SteamVR is older than the 'openvr' package needs. Update it in Steam.")
    if code in _NO_HEADSET:
        return DeviceAbsentError(NO_HEADSET)
    if code in _NOT_RUNNING:
        return DeviceAbsentError("SteamVR is not running. Start it.")
    return DeviceAbsentError(f"SteamVR refuses the connection ({name}). Restart it.")
