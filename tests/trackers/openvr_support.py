"""Stands in for SteamVR's system object, and fills the `openvr` package's own structs."""

# ruff: noqa: N802
from dataclasses import dataclass

import numpy as np
import pytest

openvr = pytest.importorskip("openvr", reason="needs the 'vr' extra")

HEADSET, CONTROLLER, TRACKER, BASE_STATION = 1, 2, 3, 4


@dataclass
class Thing:
    kind: int
    serial: str
    position: tuple
    turn: float = 0.0
    """Radians about Y. At 0 it points along -Z, as OpenVR's things do."""
    hand: int = 0
    model: str | None = None
    result: int = 200
    travel: float = 0.0
    buttons: int = 0
    scale: float = 1.0


class System:
    """At first its wearer faces -Z, so that their left is -X."""

    def __init__(self):
        self.things = {
            0: Thing(HEADSET, "HMD", (0.0, 1.7, 0.0)),
            1: Thing(BASE_STATION, "LHB-1", (2.0, 2.0, 2.0)),
            2: Thing(CONTROLLER, "LHR-R", (0.2, 1.2, -0.4), hand=2, model="knuckles"),
            5: Thing(CONTROLLER, "LHR-L", (-0.3, 1.3, -0.4), hand=1, model="knuckles"),
        }
        self.refusal = None
        self.events, self.calls, self.asked_for_buttons = [], [], set()

    def init(self, kind):
        assert kind == openvr.VRApplication_Background
        if self.refusal:
            openvr.error_code.InitError.check_error_value(self.refusal)
        self.calls.append("init")
        return self

    def pollNextEvent(self, event):
        if not self.events:
            return False
        event.eventType = self.events.pop(0)
        return True

    def acknowledgeQuit_Exiting(self):
        self.calls.append("acknowledge")

    def getDeviceToAbsoluteTrackingPose(self, origin, ahead, poses):
        assert (origin, ahead, len(poses)) == (openvr.TrackingUniverseStanding, 0, 64)
        for index, pose in enumerate(poses):
            thing = self.things.get(index)
            pose.bDeviceIsConnected = pose.bPoseIsValid = bool(thing)
            if thing:
                pose.eTrackingResult = thing.result
                cos, sin = np.cos(thing.turn), np.sin(thing.turn)
                axes = thing.scale * np.array([[cos, 0, sin], [0, 1, 0], [-sin, 0, cos]])
                for row, values in enumerate(np.column_stack([axes, thing.position])):
                    pose.mDeviceToAbsoluteTracking.m[row][:] = values.tolist()
        return poses

    def getTrackedDeviceClass(self, index):
        return self._thing(index).kind

    def getControllerRoleForTrackedDeviceIndex(self, index):
        return self._thing(index).hand

    def getStringTrackedDeviceProperty(self, index, name):
        thing = self._thing(index)
        if (text := {1002: thing.serial, 7000: thing.model}[name]) is None:
            openvr.error_code.TrackedPropertyError.check_error_value(openvr.TrackedProp_UnknownProperty)
        return text

    def getControllerState(self, index):
        self.asked_for_buttons.add(index)
        state = openvr.VRControllerState_t()
        state.rAxis[1].x, state.ulButtonPressed = self._thing(index).travel, self._thing(index).buttons
        return True, state

    def _thing(self, index):
        return self.things.get(index) or Thing(0, "", (0, 0, 0))
