"""Loading pylsl, and what both ends of a stream share."""

import os
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import KinesyncError
from ..extras import require_extra

BUFFERED = 30
"""Seconds, or hundreds of irregular samples, that wait for a slow reader."""

_CONFIGURATIONS = ("lsl_api.cfg", "~/lsl_api/lsl_api.cfg", "/etc/lsl_api/lsl_api.cfg")


class Channel(NamedTuple):
    """As XDF describes one."""

    label: str = ""
    type: str = ""
    unit: str = ""
    marker: str = ""


@cache
def library() -> Any:
    """pylsl, or else a `KinesyncError` that says how to get it."""
    require_extra("lsl", "LSL")
    try:
        import pylsl
    except (RuntimeError, OSError, AttributeError):
        raise KinesyncError(
            "pylsl cannot load its library, liblsl. Install that with `conda install -c conda-forge liblsl`, "
            "or set PYLSL_LIB to the library's file, not its folder."
        ) from None
    if "LSLAPICFG" not in os.environ and not any(
        Path(each).expanduser().exists() for each in _CONFIGURATIONS
    ):
        with suppress(AttributeError, NotImplementedError):  # An older liblsl just logs more.
            pylsl.set_config_content("[log]\nlevel = -3\n")
    return pylsl


def clock() -> float:
    return float(library().local_clock())
