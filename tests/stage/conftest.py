import time
from functools import partial
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks import chromium
from kinesync.bus.tally import Losses
from kinesync.credentials import credentials
from kinesync.messages import Features
from kinesync_modules.stage.console import Console
from kinesync_modules.stage.health import Health
from kinesync_modules.stage.room import Room
from kinesync_modules.stage.scene import Scene
from kinesync_modules.stage.server import StageServer
from kinesync_modules.stage.traces import Traces
from kinesync_modules.stage.uplink import Uplink
from kinesync_modules.stage.viewer import Programme
from kinesync_modules.stage.world.guests import Guests
from tests.stage.avatar_files import as_mixamo, as_vrm1, with_morph_names
from tests.stage.view import PROBE, View

PATIENCE = 60
TWO_SQUATS = 47
"""Frames, after which the person stands as at the start."""

expect.set_options(timeout=PATIENCE * 1000)


class Stage:
    """A real server on a free port. Its clock stands still unless a test sets `now`, or gives a `clock`."""

    def __init__(self, port=0, clock=None, room=None, most=12, memory=None, **options):
        self.now = 0.0
        clock = clock or (lambda: self.now)
        self.losses, self.statuses, self.surveys = Losses(), [], 0
        self.scene, self.traces = Scene(clock), Traces(clock)
        self.console, self.uplink = Console(clock), Uplink(clock, self.losses)
        health, room = Health(self._survey), room or Room()
        self.guests = Guests(clock, self.uplink.put, most=most, patience=60, memory=memory)
        shown = self.scene, self.traces, self.console
        programme = Programme(*shown, self.uplink, health, room=room, guests=self.guests)
        self.server = StageServer(programme, port, losses=self.losses, **options)

    def show(self, *messages):
        for message in messages:
            (self.traces if isinstance(message, Features) else self.scene).add(message)

    def _survey(self):
        self.surveys += 1
        return self.statuses


@pytest.fixture(autouse=True)
def credentials_folder(tmp_path_factory, monkeypatch):
    """Keeps tests, and the processes that they start, out of the user's own."""
    folder = tmp_path_factory.getbasetemp() / "user-data"
    monkeypatch.setenv("XDG_DATA_HOME", str(folder))
    monkeypatch.setattr("kinesync.credentials.user_data_path", lambda name, **_: folder / name)
    return folder / "kinesync/credentials"


@pytest.fixture(scope="session")
def own_certificate(tmp_path_factory):
    """With one, the stage asks for HTTPS and the token on loopback too."""
    pytest.importorskip("cryptography", reason="needs the 'network' extra")
    return credentials("lab.example", tmp_path_factory.mktemp("own"))


@pytest.fixture
def start_stage():
    started = []

    def start(port=0, **options):
        started.append(Stage(port, **options))
        return started[-1]

    yield start
    for stage in started:
        stage.server.close()


@pytest.fixture
def stage(start_stage):
    return start_stage()


@pytest.fixture(scope="module")
def launch_browser():
    if not chromium.find_chromium():
        pytest.skip(chromium.MISSING)
    with sync_playwright() as playwright:
        yield partial(chromium.launch, playwright)


@pytest.fixture(scope="module")
def browser(launch_browser):
    return launch_browser()


@pytest.fixture(scope="session")
def filmed_squats(data, tmp_path_factory):
    """Chromium's flags for a camera that shows real squats.

    The clip has 5 frames a second and slow squats. At 10 they are brisk, and the rate is still low.
    """
    cv2 = pytest.importorskip("cv2", reason="needs the 'webcam' extra")
    video, path = (
        cv2.VideoCapture(data / "video/squats_front.mp4"),
        tmp_path_factory.mktemp("camera") / "a.y4m",
    )
    with path.open("wb") as file:
        file.write(b"YUV4MPEG2 W360 H640 F10:1 Ip A1:1 C420jpeg\n")
        for _ in range(TWO_SQUATS):
            picture = cv2.resize(video.read()[1], (360, 640), interpolation=cv2.INTER_AREA)
            file.write(b"FRAME\n" + cv2.cvtColor(picture, cv2.COLOR_BGR2YUV_I420).tobytes())
    fake = "--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"
    return *fake, f"--use-file-for-fake-video-capture={path}"


@pytest.fixture
def page(browser):
    """A page that fails its test if it logs an error or talks to more than one address."""
    page = browser.new_page(viewport={"width": 640, "height": 480}, ignore_https_errors=True)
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
            time.sleep(0.01)
        return result

    return wait


@pytest.fixture(scope="module")
def tab(browser):
    """One for all tests, since opening it costs more than most of them do."""
    tab = browser.new_page(viewport={"width": 320, "height": 320})
    tab.add_init_script(path=PROBE)
    hide = "document.documentElement.style.visibility = 'hidden'"  # Nothing need be composited.
    tab.add_init_script(f"addEventListener('DOMContentLoaded', () => {hide})")
    yield tab
    tab.close()


@pytest.fixture
def view(tab):
    view = View(tab)
    yield view
    errors = [*tab.page_errors(), *(line.text for line in tab.console_messages() if line.type == "error")]
    tab.goto("about:blank")
    view.server.close()
    assert errors == []


@pytest.fixture(scope="module")
def files(data):
    mannequin, cat, woman = (
        (data / "avatars" / name).read_bytes()
        for name in ("mannequin.vrm", "space_cadet_thor.vrm", "valid_AIAN_F_1_Casual.glb")
    )
    return {
        "mannequin": mannequin,
        "cat": cat,
        "valid": woman,
        "mixamo": as_mixamo(mannequin),
        "vrm1": as_vrm1(cat),
        "arkit": with_morph_names(cat, ["jawOpen", "eyeBlink_L", "eyeBlink_R"]),
    }
