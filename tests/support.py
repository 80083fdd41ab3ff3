"""What several test files share."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SHARED = ROOT.parent / "shared"
KINESYNC = [sys.executable, "-m", "kinesync"]


def kinesync(*arguments, cwd=None, status=0):
    """Run the real command, and insist on its exit status."""
    done = subprocess.run(
        [*KINESYNC, *map(str, arguments)], cwd=cwd, capture_output=True, text=True, timeout=300, check=False
    )
    assert done.returncode == status, done.stdout + done.stderr
    assert "Traceback" not in done.stderr, done.stderr
    return done
