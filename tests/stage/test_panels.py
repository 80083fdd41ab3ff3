"""A talk's and a match's panels in Chromium, before a made world."""

import csv

import pytest
from playwright.sync_api import expect

from kinesync.messages import Ball, Drive, Gaze, Input, Lecture, Listener, Match, Readiness, Slide
from tests.stage.made_world import inhabitant, match, published, scene_of

NAME = "<img src=x>Bob"
TALK = {"body": "visitor-1", "distractions": ["phone_rings"], "basis": Gaze.BASIS_VIEW, "seconds": 80}


@pytest.fixture(scope="module")
def browser(launch_browser):
    return launch_browser("--disable-3d-apis")


@pytest.fixture
def enter(stage, page):
    def enter(scenario, *messages):
        stage.show(scene_of(scenario), *messages)
        page.set_viewport_size({"width": 900, "height": 600})
        page.goto(stage.server.url)

    return enter


@pytest.fixture
def sent(stage, eventually):
    def wait(kind=Input, fits=lambda message: True):
        stage.now += 0.2
        return eventually(lambda: [each for each in published(stage, kind) if fits(each)])[0]

    return wait


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_a_trainer_has_the_console_and_a_speaker_the_slides_and_stop(enter, page, stage, sent):
    enter("audience", Lecture(**TALK, phase=Lecture.PHASE_RUNNING, mood=1), Slide(number=2, count=8))
    expect(page.get_by_role("region", name="The talk")).to_contain_text("1:20Speaking")
    expect(page.get_by_role("slider", name="Mood")).to_have_attribute("aria-valuetext", "friendly")
    page.get_by_role("slider", name="Mood").press("End")
    assert sent() == Input(control="lecture.mood", value="-1.0")
    button(page, "phone rings").click()
    assert sent() == Input(control="lecture.distract", value="phone_rings")
    button(page, "End").click()
    assert sent().control == "lecture.end"

    page.get_by_label("Your name").press("Escape")
    button(page, "Join").click()
    expect(button(page, "First person")).to_have_attribute("aria-pressed", "true")
    expect(page.locator("#sight")).to_be_visible()
    for name in ("End", "Follow the guide", "Raise hand", "Talk"):
        expect(button(page, name)).to_be_hidden()
    assert published(stage, Input) == []
    for key, control in {
        "PageDown": "slide.next",
        "PageUp": "slide.previous",
        "Escape": "lecture.stop",
    }.items():
        page.keyboard.press(key)
        assert sent() == Input(body="visitor-1", control=control)
    stage.show(Lecture(**TALK, phase=Lecture.PHASE_STOPPED), Readiness())
    button(page, "Close").click()
    button(page, "Console").click()
    button(page, "Start").click()
    assert sent().control == "lecture.start"
    expect(button(page, "Talk")).to_be_visible()


def test_a_debrief_shows_the_seats_as_the_speaker_sees_them_and_saves_no_formula(enter, page, stage):
    # The speaker faces +Z, so their left is +X.
    seats = sorted(scene_of("audience").seats[:20], key=lambda seat: (round(seat.at.z, 1), -seat.at.x))
    front_left, front_right, back_left, back_right = (seats[index].name for index in (0, 9, 10, 19))
    seconds = {front_left: 24, front_right: 10, back_left: 6, back_right: 0}
    bodies = ["=1+1", 'a,"b"', "c;@d", "e"]
    listeners = [
        Listener(body=body, seat=seat, eye_contact_seconds=held, looks=bool(held) * 3)
        for body, (seat, held) in zip(bodies, seconds.items(), strict=True)
    ]
    looks = {"at_listeners": 40, "at_slides": 20, "at_floor": 12, "elsewhere": 8}
    stage.show(*inhabitant(TALK["body"], "=Zoë"))
    enter("audience", Lecture(**TALK, **looks, phase=Lecture.PHASE_ENDED), *listeners)
    debrief = page.get_by_role("region", name="Debrief")
    expect(debrief).to_contain_text("3 of 4 listeners were looked at")
    expect(debrief).to_contain_text("Measured by the direction of the view")
    shares = "listeners 50%,slides 25%,floor 15%,elsewhere 10%,left 75%,right 25%,front 85%,back 15%"
    expect(debrief.locator(".shares li")).to_have_text(shares.split(","))
    drawn = {seat: debrief.locator(f"[data-seat='{seat}']") for seat in seconds}
    assert [each.get_attribute("data-shade") for each in drawn.values()] == ["4", "2", "1", "never"]
    near, far = drawn[front_left].bounding_box(), drawn[back_right].bounding_box()
    assert near["x"] < far["x"] and near["y"] > far["y"]

    with page.expect_download() as download:
        button(page, "Download as CSV").click()
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        rows = {row["seat"]: row for row in csv.DictReader(file)}
    assert [rows[seat]["listener"] for seat in seconds] == ["'=1+1", 'a,"b"', "c;'@d", "e"]
    assert (rows[front_left]["eye_contact_seconds"], rows[front_left]["gaze_basis"]) == ("24", "view")
    assert rows[front_left]["speaker_name"] == "'=Zoë"

    stage.show(Lecture(phase=Lecture.PHASE_RUNNING))
    expect(debrief).to_be_hidden()
    button(page, "Debrief").click()
    expect(debrief).to_be_visible()
    page.keyboard.press("Escape")
    expect(debrief).to_be_hidden()
    assert published(stage, Input) == []


def test_a_player_reads_the_score_serves_and_steps_sideways(enter, page, stage, sent):
    near = ["visitor-1", "b"]
    point = {"scorer": "Blue", "reason": Match.REASON_OUT}
    stage.show(*inhabitant("visitor-1", NAME, where={"z": 6}), *inhabitant("b", where={"z": 2}))
    enter("volleyball", match("visitor-1", near, phase=Match.PHASE_SERVE, **point))
    board, game = (page.get_by_role("region", name=name) for name in ("Scoreboard", "Your game"))
    expect(board.locator(".team")).to_have_text(["Blue1 set7", "Red0 sets12"])
    expect(board).to_contain_text(f"Point to Blue: the ball was out. {NAME} serves.")
    expect(game).to_be_hidden()
    button(page, "Join").click()
    expect(game).to_contain_text("Press F to serve")
    button(page, "Serve").click()
    assert sent() == Input(body="visitor-1", control="ball.play")

    stage.show(match("c", near, phase=Match.PHASE_RALLY), Ball(y=3, velocity_z=9))
    expect(game).to_contain_text("The ball is coming to you")
    expect(page.locator("#map .own")).to_have_css("fill", "rgb(47, 111, 208)")
    page.keyboard.press("f")
    assert sent().control == "ball.play"
    stage.show(Ball(y=3, velocity_z=3))
    expect(game).to_contain_text("You play for Blue")
    button(page, "Change sides").click()
    assert sent().control == "team.swap"
    page.keyboard.down("a")
    assert sent(Drive, lambda drive: drive.left == 1).turn_left == 0
