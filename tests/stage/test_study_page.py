"""The participant's page in a real browser, before stages with no modules behind them."""

import time
from contextlib import ExitStack
from functools import partial

import pytest
from playwright.sync_api import expect

from kinesync.messages import Audio, Drive, Headset, Lecture, Readiness, Scene, Utterance
from kinesync.v1.control_pb2 import Status
from tests.stage.headset import EmulatedHeadset
from tests.stage.made_world import gallery, inhabitant, published
from tests.stage.studies import Relayed, press


@pytest.fixture(scope="module")
def browser(launch_browser):
    return launch_browser("--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream")


@pytest.fixture
def study():
    with ExitStack() as links:
        yield Relayed(links, devices={"microphone": True})


def end_block(study, stage):
    study.run(None)
    stage.server.close()


def test_one_click_keeps_microphone_and_sound_on_and_each_talk_leaves_with_its_block(
    page, study, start_stage, eventually
):
    page.goto(study.server.participant_url)
    press(page, "Turn on the microphone")
    for words in ("First words", "Other words"):
        stage = start_stage(clock=time.time)
        stage.show(Readiness(), Utterance(body="agent", text=words))
        study.run(stage)
        expect(page.locator("#transcript")).to_contain_text(words)
        expect(page.get_by_role("button", name="Mute", exact=True)).to_be_visible()
        eventually(lambda stage=stage: published(stage, Audio))
        end_block(study, stage)
        expect(page.locator("#transcript")).to_be_empty()


def test_a_headset_serves_a_block_with_no_console_or_debrief_and_is_left_with_it(
    page, study, start_stage, eventually
):
    stage, headset = start_stage(), EmulatedHeadset(page)
    stage.statuses = [Status(module="stage")]
    talk = Lecture(body="visitor-1", phase=Lecture.PHASE_ENDED, seconds=9, at_floor=9)
    stage.show(Scene(floor=gallery().floor), *inhabitant("visitor-1"), talk)
    study.run(stage)
    page.goto(study.server.participant_url)
    expect(page.locator("#lectern [role=status]")).to_have_text("Ended")
    for part in ("#debrief", "#console", "#door", "#inspect", "#adjust"):
        expect(page.locator(part)).to_be_hidden()
    headset.enter()
    assert eventually(lambda: published(stage, Headset))[0].body == "visitor-1"
    end_block(study, stage)
    page.wait_for_function("() => !emulated.device.activeSession", polling=20)
    expect(page.get_by_role("heading", name="The next part")).to_be_visible()


def test_a_key_that_is_let_go_after_a_block_does_not_walk_in_the_next(page, study, start_stage, eventually):
    def hold(key, stage):
        page.keyboard.down(key)  # Again and again, as a keyboard does: the first may come before the body.
        return [drive for drive in published(stage, Drive) if drive.forward or drive.left]

    page.goto(study.server.participant_url)
    for is_pressed in (True, False):
        stage = start_stage()
        stage.show(Scene(floor=gallery().floor), *inhabitant("visitor-1"))
        study.run(stage)
        expect(page.locator("#dock")).to_be_visible()
        drives = eventually(partial(hold, "w" if is_pressed else "q", stage))
        assert all(drive.forward == is_pressed for drive in drives)
        end_block(study, stage)
        page.get_by_role("heading", name="The next part").focus()
        page.keyboard.up("w")
