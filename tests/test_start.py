"""The first install by `start.py`."""

import os
import shutil
import signal
import subprocess
import sys

import pytest

import start
from tests.support import ROOT, wait_until


def test_a_slow_step_shows_progress_and_keeps_its_chatter_to_itself(capfd):
    start.step("Napping", sys.executable, "-c", "import time; print('chatter'); time.sleep(2.5)")
    said = capfd.readouterr().out
    assert said.startswith("  Napping .")
    assert "chatter" not in said


def test_a_failed_step_shows_its_reason():
    with pytest.raises(SystemExit, match="no room\nThe install failed"):
        start.step("Failing", sys.executable, "-c", "raise SystemExit('no room')")


def test_an_optional_step_may_fail(capfd):
    start.step("Trying", sys.executable, "-c", "raise SystemExit(1)", otherwise="Never mind.")
    assert capfd.readouterr().out.endswith("failed\n  Never mind.\n")


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
def test_ctrl_c_during_the_install_gives_no_traceback(tmp_path):
    shutil.copy(ROOT / "start.py", tmp_path)
    with subprocess.Popen(
        [sys.executable, tmp_path / "start.py"], stderr=subprocess.PIPE, text=True, start_new_session=True
    ) as process:
        wait_until((tmp_path / ".venv").exists)
        os.killpg(process.pid, signal.SIGINT)
        _, errors = process.communicate(timeout=60)
    assert process.returncode == 130
    assert errors.strip() == "The install was interrupted. Run this again to finish it."
