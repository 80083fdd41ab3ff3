"""Optional dependencies."""

import sys
from importlib.util import find_spec

from .errors import KinesyncError

_IMPORTS = {"webcam": ("ai_edge_litert", "cv2")}


def require_extra(extra: str, purpose: str) -> None:
    """Answer a missing extra with the command that installs it. Nothing is imported."""
    if not all(map(find_spec, _IMPORTS[extra])):
        python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
        command = f'{python} -m pip install "kinesync[{extra}]"'
        raise KinesyncError(f"{purpose} needs the '{extra}' extra. Install it with: {command}")
