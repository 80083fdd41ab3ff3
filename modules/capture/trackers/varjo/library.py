"""The calls and structs of Varjo's native library, and nothing more."""

import ctypes
import ctypes.util
import math
import sys
from ctypes import c_char_p, c_int32, c_int64, c_void_p
from pathlib import Path

import numpy as np

from kinesync import KinesyncError
from kinesync.body.joints import Array
from kinesync.formats.gaze_varjo import EYES


def _both(what: str, kind: str) -> list[tuple[str, str]]:
    return [(f"{eye}_{what}", kind) for eye in EYES]


# The fields have the names of the columns in Varjo's logs.
_GAZE = np.dtype(
    [
        *(
            (f"{ray}_{part}_{axis}", "f8")
            for ray in (*EYES, "gaze")
            for part in ("origin", "forward")
            for axis in "xyz"
        ),
        *(("focus_distance", "f8"), ("stability", "f8"), ("raw_timestamp", "i8")),
        *(*_both("status", "i8"), ("status", "i8"), ("frame_number", "i8"), *_both("pupil_size", "f8")),
    ]
)
_EYE_OFFSETS = {
    f"{eye}_{what}": offset + 4 * side
    for what, offset in {"pupil_diameter_in_mm": 28, "iris_diameter_in_mm": 36, "eye_openness": 44}.items()
    for side, eye in enumerate(EYES)
}
_EYES_SIZE = 56
"""Bytes of `varjo_EyeMeasurements` since SDK 3.7, which added the openness."""
_AT_ONCE = 100
_UNWRITTEN = b"\xff"


class _Gaze(ctypes.Structure):
    _fields_ = (("words", c_int64 * (_GAZE.itemsize // 8)),)


_NEEDED = {
    "IsAvailable": (c_int32,),
    "SessionInit": (c_void_p,),
    "SessionShutDown": (None, c_void_p),
    "IsGazeAllowed": (c_int32, c_void_p),
    "GazeInit": (None, c_void_p),
    "GetGaze": (_Gaze, c_void_p),
    "RequestGazeCalibration": (None, c_void_p),
    "GetError": (c_int64, c_void_p),
    "GetErrorDesc": (c_char_p, c_int64),
    "SyncProperties": (None, c_void_p),
    "GetPropertyBool": (c_int32, c_void_p, c_int64),
    "GetCurrentTime": (c_int64, c_void_p),
}
_NEWER = {
    "GazeInitWithParameters": (None, c_void_p, c_void_p, c_int32),
    "GetGazeArray": (c_int32, c_void_p, c_void_p, c_int32),
    "GetGazeDataArray": (c_int32, c_void_p, c_void_p, c_void_p, c_int32),
}
"""Each call's result, and then its arguments."""


def load(path: Path | None) -> ctypes.CDLL:
    if path is None and sys.platform != "win32":
        raise KinesyncError(
            "Varjo's library exists only for Windows. Run this module on the machine with the headset, "
            "by giving it a 'host'."
        )
    mend = "Set 'library' to the 64-bit VarjoLib.dll in the bin folder of Varjo's native SDK."
    if not (found := path or ctypes.util.find_library("VarjoLib")):
        raise KinesyncError(f"VarjoLib.dll is not on the PATH. {mend}")
    if not Path(found).is_file():
        raise KinesyncError(f"no such file. {mend}", found)
    try:
        library = ctypes.CDLL(str(Path(found).resolve()))
    except OSError:
        raise KinesyncError(f"this is not a library that this Python can load. {mend}", found) from None
    for name, (result, *arguments) in (_NEEDED | _NEWER).items():
        if call := getattr(library, f"varjo_{name}", None):
            call.restype, call.argtypes = result, arguments
        elif name in _NEEDED:
            raise KinesyncError(f"this library has no varjo_{name}. {mend}", found)
    return library


def start_gaze(library: ctypes.CDLL, session: int, parameters: dict[str, str]) -> None:
    if not parameters:
        library.varjo_GazeInit(session)
    elif hasattr(library, "varjo_GazeInitWithParameters"):
        texts = [text.encode() for pair in parameters.items() for text in pair]
        library.varjo_GazeInitWithParameters(session, (c_char_p * len(texts))(*texts), len(parameters))
    else:
        raise KinesyncError("this VarjoLib is too old for 'rate' and 'smooth'. Leave them out, or update it.")


def fetch(library: ctypes.CDLL, session: int) -> dict[str, Array]:
    """Columns of the samples since the last call. The oldest libraries repeat the latest one."""
    gazes = ctypes.create_string_buffer(_AT_ONCE * _GAZE.itemsize)
    eyes = ctypes.create_string_buffer(_UNWRITTEN * (4 * _AT_ONCE * _EYES_SIZE))
    if hasattr(library, "varjo_GetGazeDataArray"):
        count = library.varjo_GetGazeDataArray(session, gazes, eyes, _AT_ONCE)
    elif hasattr(library, "varjo_GetGazeArray"):
        count = library.varjo_GetGazeArray(session, gazes, _AT_ONCE)
    else:
        count, gazes.raw = 1, bytes(library.varjo_GetGaze(session))
    samples = np.frombuffer(gazes.raw, _GAZE, min(max(count, 0), _AT_ONCE))
    return {name: samples[name] for name in _GAZE.names or ()} | _eye_columns(eyes.raw[:-1], len(samples))


def _eye_columns(buffer: bytes, count: int) -> dict[str, Array]:
    """The struct has grown between versions, so its size is taken from how much the library wrote."""
    if not (count and (written := len(buffer.rstrip(_UNWRITTEN)))):
        return {}
    size = 8 * math.ceil(written / count / 8)
    return {
        name: np.ndarray(count, "f4", buffer, offset, size).astype(float)
        for name, offset in _EYE_OFFSETS.items()
        if size >= _EYES_SIZE or not name.endswith("openness")
    }
