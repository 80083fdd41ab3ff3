"""A visitor's controls in Chromium, before a made world."""

import time

import pytest
from playwright.sync_api import expect

from kinesync.messages import (
    Answer,
    Clause,
    Drive,
    Envelope,
    Errand,
    Input,
    Pointer,
    Presence,
    Question,
    Score,
    Turn,
)
from tests.stage.made_world import gallery, inhabitant, published

NAME = "<img src=x>Bob"


@pytest.fixture(scope="module")
def browser(launch_browser):
    """The controls need no picture, which would take most of the time."""
    return launch_browser("--disable-3d-apis")


@pytest.fixture
def stage(start_stage, page):
    stage = start_stage()
    stage.show(gallery(), *inhabitant("guide", "Gwen", Presence.KIND_AGENT))
    page.set_viewport_size({"width": 900, "height": 600})
    page.goto(stage.server.url)
    return stage


@pytest.fixture
def sent(stage, eventually):
    """Waits for the stage to publish such a message. The clock moves, or the page would count as flooding."""

    def wait(kind, fits=lambda message: True):
        stage.now += 0.2
        return eventually(lambda: [each for each in published(stage, kind) if fits(each)])[0]

    return wait


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def join(page, stage):
    page.get_by_label("Your name").fill(NAME)
    button(page, "Join").click()
    stage.show(*inhabitant("visitor-1", NAME))
    expect(button(page, "Leave")).to_be_visible()


def test_a_visitor_walks_by_keys_and_map_but_not_while_typing(page, stage, sent):
    join(page, stage)
    page.keyboard.down("w")
    page.keyboard.down("ArrowLeft")
    assert sent(Drive, lambda drive: drive.turn_left == 1).forward == 1
    page.keyboard.up("w")
    page.keyboard.up("ArrowLeft")
    sent(Drive, lambda drive: not (drive.forward or drive.turn_left))
    expect(page.locator("#inspector")).to_be_hidden()

    button(page, "Talk").click()
    page.get_by_label("Type what you say").click()
    page.keyboard.type("saw\n")
    assert sent(Drive | Input) == Input(body="visitor-1", control="talk.type", value="saw")

    box = page.get_by_role("img", name="Map of the world").bounding_box()
    middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(*middle)
    page.mouse.down()
    page.mouse.move(middle[0] + 40, middle[1])
    page.mouse.up()
    errand = sent(Errand)
    assert (errand.spot.x, errand.spot.z, errand.facing) == pytest.approx((0, 0, 90), abs=0.2)
    page.locator("#map .seat").first.click(force=True)
    assert sent(Errand).target == gallery().seats[0].name
    page.get_by_text("Go to a place").click()
    button(page, gallery().places[0].name).click()
    assert sent(Errand).spot == gallery().places[0].at

    page.mouse.move(300, 150)
    page.mouse.down(button="right")
    page.mouse.move(400, 50)
    assert sent(Drive, lambda drive: drive.forward == 1).turn_left == -1


def test_a_visitor_reads_votes_and_scores_under_a_name_that_stays_text(page, stage, sent):
    asked = {"body": "guide", "number": 1, "text": "Shall we go on?", "choices": ["yes", "no"]}
    stage.show(Question(**asked, open=True, remaining=9))
    expect(button(page, "yes")).to_be_disabled()
    join(page, stage)
    stage.show(Turn(body="guide", phase=Turn.PHASE_SPEAKING), Clause(body="guide", text="Welcome."))
    expect(page.get_by_role("log", name="Captions")).to_have_text("GwenWelcome.")

    page.keyboard.press("2")
    assert sent(Answer) == Answer(body="visitor-1", question=1, choice="no")
    votes = {"voters": ["visitor-1", "a", "b"], "votes": ["no", "yes", "yes"]}
    stage.show(Question(**asked, **votes, result="yes"))
    expect(button(page, "no")).to_have_attribute("aria-pressed", "true")
    expect(page.get_by_role("region", name="Question")).to_contain_text("Result: yes, with 2 of 3 votes")

    stage.show(Score(body="visitor-1", points=2, gesture="squat", seen="squat"))
    expect(page.get_by_role("listitem")).to_have_text(f"{NAME} 2")
    expect(page.get_by_role("region", name="Scores")).to_contain_text("it was a trick, and you moved")


def test_a_page_is_itself_again_after_a_reload_and_a_restart_until_it_leaves(page, stage, start_stage):
    join(page, stage)
    page.reload()
    expect(button(page, "Leave")).to_be_visible()
    stage.server.close()
    expect(button(page, "Leave")).to_be_hidden()
    successor = start_stage(stage.server.port, memory=stage.guests.memory)
    successor.show(gallery())
    button(page, "Leave").click()
    expect(button(page, "Join")).to_be_visible()
    last = published(successor, Presence)[-1]
    assert (last.body, last.name, last.status) == ("visitor-1", NAME, Presence.STATUS_GONE)
    page.reload()
    expect(button(page, "Join")).to_be_visible()
    expect(page.locator("#door .problem")).to_be_empty()


def test_a_tracked_person_joins_by_hand_and_a_held_hand_presses_once(page, stage, sent):
    def point_at(name):
        box = button(page, name).bounding_box()
        x, y = (box["x"] + box["width"] / 2) / 900, (box["y"] - 10) / 600
        stage.show(Pointer(envelope=Envelope(source="avatars"), body="partner", x=x, y=y))

    stage.show(*inhabitant("partner", unclaimed=True))
    expect(button(page, "Join as the tracked person")).to_be_visible()
    point_at("Join")
    assert sent(Presence).body == "partner"
    point_at("Map")
    expect(button(page, "Map")).to_have_attribute("aria-expanded", "false")
    point_at("Sit down")
    assert sent(Errand).kind == Errand.KIND_SIT
    time.sleep(1.5)  # Nothing is to happen, so there is nothing to wait for.
    assert published(stage, Errand) == []
