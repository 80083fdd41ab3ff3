import os
import signal
import subprocess
import sys
from pathlib import Path

STARTS = []
"""State that would pass from run to run in a shared process."""


def commit(fault):
    if fault == "raises":
        raise ValueError(f"{object()} dislikes {Path(__file__)}")
    if fault == "exits":
        sys.exit(3)
    if fault == "quits":
        os._exit(4)
    if fault == "dies":
        os.kill(os.getpid(), signal.SIGKILL)
    if fault == "hangs":
        subprocess.run(["sleep", "600"], check=False)
    if fault == "ails" and "AILING" in os.environ:
        raise OSError("not today")
