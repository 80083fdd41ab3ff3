"""A person steps in through a real browser, whose camera is a video of real squats."""

import re
import subprocess
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from kinesync.formats.recording import Recording
from kinesync.messages import Decision, Image, Repetition
from kinesync_modules.analysis.gestures.pack import load_pack
from tests.support import KINESYNC, kinesync, recorded

TWO_SQUATS = 47
"""Frames, after which the person stands as at the start."""


@pytest.fixture(scope="module")
def browser(launch_browser, data, tmp_path_factory):
    """The clip has 5 frames a second and slow squats. At 10 they are brisk, and the rate is still low."""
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
    # Software WebGL would take the cores that tracking needs. Other tests look at the figures.
    return launch_browser(*fake, f"--use-file-for-fake-video-capture={path}", "--disable-3d-apis")


@contextmanager
def running(page, folder, *options):
    command = [*KINESYNC, "run", "--no-browser", "--seed=1", "--duration=400", "--set=stage.port=0", *options]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as run:
        try:
            page.goto(next(found[0] for line in run.stdout if (found := re.search(r"http://\S+", line))))
            yield
        finally:
            run.terminate()


def card(page, body):
    return page.locator(".card").filter(has=page.get_by_role("heading", name=body, exact=True))


def test_the_student_squats_along_with_whoever_joins_until_they_leave(page, tmp_path):
    with running(page, tmp_path, "fitness", "--record=run.mcap", "--set=partner.initiative=0"):
        page.get_by_role("button", name="Settings").click()
        page.get_by_label("role").select_option("student")
        expect(card(page, "agent").locator(".role")).to_have_text("student")
        page.get_by_role("button", name="Settings").click()

        page.get_by_role("button", name="Join with your camera").click()
        expect(page.locator("#camera .state")).to_have_text(re.compile(r"\d+ frames a second, whole body"))
        expect(page.locator("#camera .slow")).to_be_visible()
        expect(card(page, "partner").locator(".role")).to_have_text("camera")
        expect(card(page, "agent").locator(".gesture")).to_have_text("squat")
        expect(card(page, "agent").locator(".count b")).to_have_text(re.compile("[2-9]"))

        page.get_by_role("button", name="Leave").click()
        expect(card(page, "partner").locator(".role")).to_have_text("")
        expect(card(page, "partner").locator(".tempo")).to_contain_text("per minute")

    run = tmp_path / "run.mcap"
    counted = {(r.capture, r.gesture) for r in recorded(run, "partner_analysis", Repetition)}
    assert ("camera", "squat") in counted
    assert "'camera'" in kinesync("convert", run, tmp_path / "who.csv", status=2).stderr
    assert any(d.gesture == "squat" and d.role == "student" for d in recorded(run, "decision", Decision))
    assert not any(isinstance(message, Image) for message in Recording(run))
    assert [path.name for path in tmp_path.iterdir()] == ["run.mcap"]


def test_an_exercise_is_taught_before_the_camera_and_used_at_once(page, tmp_path):
    name = "<b>bob</b>"
    with running(page, tmp_path, "--set=teacher.countdown=2", "--set=teacher.repetitions=3"):
        page.get_by_role("button", name="Join with your camera").click()
        expect(card(page, "partner").locator(".role")).to_have_text("camera")
        page.get_by_role("button", name="Teach an exercise").click()
        page.get_by_label("What is the exercise called?").fill(name)
        page.keyboard.press("Enter")
        expect(page.locator("#lesson .title")).to_have_text(f"Is this {name}?")
        expect(card(page, "preview")).to_be_visible()
        page.get_by_role("button", name="Save").click()
        for body in ("partner", "agent"):
            expect(card(page, body).locator(".gesture")).to_have_text(name)
    assert load_pack(tmp_path / "taught.pack").gestures == (name,)
