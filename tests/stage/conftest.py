import os
import shutil
import time
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from kinesync_modules.stage.console import Console
from kinesync_modules.stage.scene import Scene
from kinesync_modules.stage.server import StageServer
from kinesync_modules.stage.uplink import Uplink

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
FLAGS = (
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
)
PATIENCE = 60

expect.set_options(timeout=PATIENCE * 1000)


class Stage:
    """A real server on a free port. Its clock stands still unless a test sets `now`."""

    def __init__(self, port=0):
        self.now = 0.0
        self.scene = Scene(lambda: self.now)
        self.console, self.uplink = Console(lambda: self.now), Uplink(lambda: self.now)
        self.server = StageServer(self.scene, port, console=self.console, uplink=self.uplink)

    def show(self, *messages):
        for message in messages:
            self.scene.add(message)


@pytest.fixture
def start_stage():
    started = []

    def start(port=0):
        started.append(Stage(port))
        return started[-1]

    yield start
    for stage in started:
        stage.server.close()


@pytest.fixture
def stage(start_stage):
    return start_stage()


@pytest.fixture(scope="module")
def launch_browser():
    names = [os.environ["KINESYNC_CHROMIUM"]] if "KINESYNC_CHROMIUM" in os.environ else BROWSERS
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        pytest.skip("needs Chromium or Chrome, on PATH or named in KINESYNC_CHROMIUM")
    with sync_playwright() as playwright:
        yield lambda *flags: playwright.chromium.launch(executable_path=path, args=[*FLAGS, *flags])


@pytest.fixture(scope="module")
def browser(launch_browser):
    return launch_browser()


@pytest.fixture
def page(browser):
    """A page that fails its test if it logs an error or talks to more than one address."""
    page = browser.new_page(viewport={"width": 640, "height": 480})
    page.set_default_timeout(PATIENCE * 1000)
    errors, addresses = [], set()
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.on("console", lambda entry: errors.append(entry.text) if entry.type == "error" else None)
    page.on("request", lambda request: addresses.add(urlsplit(request.url).netloc))
    page.on("websocket", lambda socket: addresses.add(urlsplit(socket.url).netloc))
    yield page
    own_address = urlsplit(page.url).netloc
    page.close()
    # The browser itself logs each try at reconnecting.
    assert [error for error in errors if not error.startswith("WebSocket connection to")] == []
    assert addresses - {""} == {own_address}  # A blob has no address.


@pytest.fixture
def eventually():
    def wait(condition):
        deadline = time.monotonic() + PATIENCE
        while not (result := condition()):
            assert time.monotonic() < deadline, "the condition never held"
        return result

    return wait
