"""A camera on this machine."""

import os
import sys
import threading
from pathlib import Path

import cv2

from .network import Picture
from .pictures import from_opencv, silence_opencv

_WISHES = {
    cv2.CAP_PROP_FRAME_WIDTH: 640,  # Every camera gives this at its full rate, and the models take less.
    cv2.CAP_PROP_FRAME_HEIGHT: 480,
    cv2.CAP_PROP_FPS: 30,
}
_PATIENCE = 1.0
"""Seconds that closing waits for a picture being read."""


class Device:
    """Opens on the first `read`, and again after a failed one."""

    def __init__(self, name: int | str) -> None:
        silence_opencv()
        self._name = name
        self._capture: cv2.VideoCapture | None = None
        self._reading = threading.Lock()
        self._closed = False

    def read(self) -> Picture | None:
        """Wait for the next picture. None if the camera is absent, busy or unplugged."""
        with self._reading:
            if self._closed:
                return None
            if self._capture is None:
                self._capture = cv2.VideoCapture(self._name)
                for wish, value in _WISHES.items():
                    self._capture.set(wish, value)
            taken, picture = self._capture.read()
            if not taken:
                self._release()
        return from_opencv(picture) if taken else None

    def close(self) -> None:
        """Any thread may call this."""
        self._closed = True
        if self._reading.acquire(timeout=_PATIENCE):
            self._release()
            self._reading.release()

    def diagnosis(self) -> str:
        """Why there is no picture, as far as the system tells, with the mend."""
        name, another = self._name, "or choose another with the 'device' setting"
        if sys.platform != "linux":
            return (
                f"camera {name} gives no picture. Plug it in, close any program that is using it, and "
                f"allow camera access in the system's privacy settings; {another}."
            )
        path = Path(name if isinstance(name, str) else f"/dev/video{name}")
        if not path.exists():
            return f"there is no camera {name}. Plug one in, {another}."
        if not os.access(path, os.R_OK | os.W_OK):
            return f"you may not use camera {name}. Add yourself to the group that owns {path}."
        return f"camera {name} gives no picture. Close the program that is using it, {another}."

    def _release(self) -> None:
        if self._capture is not None:
            self._capture.release()
            self._capture = None
