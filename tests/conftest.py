import shutil
import signal

import pytest
from hypothesis import settings

from kinesync.extras import has_extra
from tests.live import Run
from tests.network import Machines
from tests.support import KINESYNC, SHARED

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


def pytest_configure():
    # As a script's background job, pytest and all that it starts would ignore the tests' Ctrl-C.
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail a test that would be skipped")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome = "failed"
        report.longrepr = f"--no-skips forbids this: {report.longrepr[-1]}"
    return report


@pytest.fixture
def launch(tmp_path):
    """Starts `kinesync run` in the test's folder, perhaps on one of `machines`."""
    runs = []

    def start(*arguments, on=None, program=KINESYNC):
        command = [*program, "run", "--no-browser", *arguments]
        runs.append(Run(on.command(*command) if on else command, tmp_path))
        return runs[-1]

    yield start
    for run in runs:
        run.kill()


@pytest.fixture
def machines(tmp_path_factory):
    with Machines(tmp_path_factory.mktemp("machines")) as made:
        yield made


@pytest.fixture(scope="session")
def data():
    """The folder of real recordings, which is not part of the repository."""
    if not (SHARED / "data").is_dir():
        pytest.skip("needs the real recordings in ../shared/data")
    return SHARED / "data"


@pytest.fixture(scope="session")
def speech():
    """For a test with real models, which are fetched on first use."""
    if not has_extra("speech"):
        pytest.skip("needs the 'speech' extra")
    if not shutil.which("espeak-ng"):
        pytest.skip("needs the espeak-ng program")


@pytest.fixture(scope="session")
def world():
    if not has_extra("world"):
        pytest.skip("needs the 'world' extra")
