"""What several test files share."""

import subprocess
import sys
import textwrap
import time
from functools import cache
from pathlib import Path

import numpy as np
from hypothesis import strategies as st

from kinesync.animation import MOVEMENTS, Animator, load_movements
from kinesync.body import Motion
from kinesync.formats.recording import Recording
from kinesync.scenarios import locate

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


def write_wiring(folder, text):
    """A wiring file in which PROBES stands for the file of test modules."""
    path = folder / "platform.yaml"
    path.write_text(
        textwrap.dedent(text).replace("PROBES", (ROOT / "tests/runtime/probes.py").as_posix()), "utf-8"
    )
    return path


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)


def damaged(content):
    """A strategy: these bytes, cut short or with a few of them replaced."""
    places = st.integers(0, len(content) - 1)
    return places.map(lambda end: content[:end]) | st.builds(
        lambda place, damage: content[:place] + damage + content[place + 3 :], places, st.binary(max_size=12)
    )


def recorded(path, source=None, kind=None):
    return [
        message
        for message in Recording(path)
        if source in (None, message.envelope.source) and kind in (None, type(message))
    ]


@cache
def performance(name, seconds=8.0, speed=1.0, amplitude=1.0, rate=30):
    """The agent's own body doing a movement."""
    animator = Animator(built_in_movements())
    animator.play(name, speed, amplitude)
    frames = round(seconds * rate)
    return Motion(
        np.arange(frames) / rate, np.array([animator.step(1 / rate).positions for _ in range(frames)])
    )


@cache
def built_in_movements():
    return load_movements(locate("built-in", MOVEMENTS))
