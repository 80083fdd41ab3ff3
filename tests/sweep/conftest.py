import shutil
import subprocess
from pathlib import Path

import pytest

from kinesync.extras import has_extra
from tests.support import KINESYNC


@pytest.fixture(autouse=True)
def results():
    if not has_extra("results"):
        pytest.skip("needs the 'results' extra")


@pytest.fixture
def lab(tmp_path):
    """A user's folder. The wiring is `wiring/platform.yaml`."""
    ignore = shutil.ignore_patterns("__pycache__")
    return shutil.copytree(Path(__file__).with_name("lab"), tmp_path / "lab", ignore=ignore)


@pytest.fixture
def start_sweep(lab, tmp_path):
    """Starts the real command on the lab's wiring. What it says goes to the file `log`."""
    started = []

    def start(*arguments):
        log = tmp_path / f"sweep-{len(started)}.log"
        with log.open("w") as file:
            command = [*KINESYNC, "sweep", "wiring", *map(str, arguments)]
            started.append(subprocess.Popen(command, cwd=lab, stdout=file, stderr=file))
        started[-1].log = log
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()
