"""A person steps in through a real browser, whose camera is a video of real squats."""

import re

import pytest
from playwright.sync_api import expect

from kinesync.formats.recording import Recording
from kinesync.messages import Decision, GestureRecognition, Image, Repetition
from kinesync_modules.analysis.gestures.pack import load_pack
from tests.stage.clients import serving
from tests.support import kinesync, recorded

NAME = "<b>bob</b>"


@pytest.fixture(scope="module")
def browser(launch_browser, filmed_squats):
    # Software WebGL would take the cores that tracking needs. Other tests look at the figures.
    return launch_browser(*filmed_squats, "--disable-3d-apis")


def card(page, body):
    return page.locator(".card").filter(has=page.get_by_role("heading", name=body, exact=True))


def join_a_student(page):
    page.get_by_role("button", name="Join with your camera").click()
    page.get_by_role("button", name="Settings").click()
    page.get_by_label("role").select_option("student")
    expect(card(page, "agent").locator(".role")).to_have_text("student")
    page.get_by_role("button", name="Settings").click()
    expect(card(page, "partner").locator(".role")).to_have_text("camera")


def see_the_student_squat_along(page):
    expect(page.locator("#camera .state")).to_have_text(re.compile(r"\d+ frames a second, whole body"))
    expect(page.locator("#camera .slow")).to_be_visible()
    expect(card(page, "agent").locator(".gesture")).to_have_text("squat")
    expect(card(page, "agent").locator(".count b")).to_have_text(re.compile("[2-9]"))


def teach_and_see_it_used(page):
    page.get_by_role("button", name="Teach an exercise").click()
    page.get_by_label("What is the exercise called?").fill(NAME)
    page.keyboard.press("Enter")
    expect(page.locator("#lesson .title")).to_have_text(f"Is this {NAME}?")
    expect(card(page, "preview")).to_be_visible()
    page.get_by_role("button", name="Save").click()
    for body in ("partner", "agent"):
        expect(card(page, body).locator(".gesture")).to_have_text(NAME)


def leave(page):
    page.get_by_role("button", name="Leave").click()
    expect(card(page, "partner").locator(".role")).to_have_text("")
    expect(card(page, "partner").locator(".gesture")).to_have_text(re.compile("idle|unknown"))


def test_a_person_joins_is_followed_teaches_an_exercise_and_leaves(page, tmp_path):
    """One visit, since starting a run and its tracker takes real time."""
    settings = ("stage.port=0", "partner.initiative=0", "teacher.countdown=1", "teacher.repetitions=3")
    options = ("--seed=1", "--duration=400", "--record=run.mcap", *(f"--set={each}" for each in settings))
    with serving(tmp_path, "run", "fitness", *options) as run:
        page.goto(run.link)
        join_a_student(page)
        see_the_student_squat_along(page)
        teach_and_see_it_used(page)
        leave(page)

    run = tmp_path / "run.mcap"
    counted = {(r.capture, r.gesture) for r in recorded(run, "partner_analysis", Repetition)}
    assert ("camera", "squat") in counted
    assert recorded(run, "partner_analysis", GestureRecognition)[-1].capture == "partner"
    assert "'camera'" in kinesync("convert", run, tmp_path / "who.csv", status=2).stderr
    assert any(d.gesture == "squat" and d.role == "student" for d in recorded(run, "decision", Decision))
    assert not any(isinstance(message, Image) for message in Recording(run))
    assert {path.name for path in tmp_path.iterdir()} == {"run.mcap", "taught.pack"}
    assert load_pack(tmp_path / "taught.pack").gestures == (NAME,)
