"""The page in an emulated headset, before a made world."""

import math
import threading
import time

import pytest
from playwright.sync_api import expect

from kinesync.animation.spatial import ORIGIN, place
from kinesync.messages import (
    Answer,
    Audio,
    Drive,
    Envelope,
    Errand,
    Headset,
    Input,
    Lecture,
    Match,
    Position,
    Presence,
    Question,
    Readiness,
    Scene,
    Slide,
)
from kinesync.v1.control_pb2 import Status
from kinesync.world.placed import pose_of
from kinesync_modules.stage.access import access_for
from tests.stage.headset import EmulatedHeadset
from tests.stage.made_world import gallery, inhabitant, published

BODY = "visitor-1"
START = {"x": 2, "z": 1, "facing": 90}
"""So that the visitor's left is -Z."""


@pytest.fixture(scope="module")
def browser(launch_browser):
    return launch_browser("--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream")


@pytest.fixture
def access():
    return None


@pytest.fixture
def stage(start_stage, access):
    """A bare floor of 14 by 10 m, with a net along z = 0. The avatar is wherever `stage.where` says."""
    stage = start_stage(clock=time.time, access=access)
    stage.statuses, stage.where = [Status(module="stage")], START
    stage.show(Scene(floor=gallery().floor, floor_colour="#808080", court=Scene.Court(width=9, length=9)))
    over = threading.Event()

    def repeat():
        while not over.wait(0.05):
            stage.show(*inhabitant(BODY, "Ann", where=stage.where))

    threading.Thread(target=repeat).start()
    yield stage
    over.set()


@pytest.fixture
def headset(page):
    return EmulatedHeadset(page)


@pytest.fixture
def enter(page, headset, stage):
    def enter():
        page.goto(stage.server.url)
        headset.enter()

    return enter


@pytest.fixture
def sent(stage, eventually):
    """Waits for the stage to publish such a message, and forgets all before it."""
    waiting = []

    def wait(kind, fits=lambda message: True):
        def first():
            waiting.extend(published(stage))
            while waiting:
                if isinstance(message := waiting.pop(0), kind) and fits(message):
                    return [message]
            return None

        return eventually(first)[0]

    return wait


def spot(headset):
    return headset.poses["head"][0:3:2]


def facing(headset):
    x, _, z = place(ORIGIN, headset.poses["head"][3:], (0, 0, 1))
    return math.degrees(math.atan2(x, z))


def test_entering_joins_and_poses_arrive_in_the_world_with_left_on_the_left(enter, headset, sent):
    enter()
    assert sent(Presence).body == BODY
    worn = sent(Headset)
    (eyes, head), (left, _), (right, pointing) = map(
        pose_of, (worn.head, worn.left_controller, worn.right_controller)
    )
    assert (worn.body, worn.in_world) == (BODY, True)
    assert eyes == pytest.approx((2, 1.6, 1), abs=0.01)
    assert place(ORIGIN, head, (0, 0, 1)) == pytest.approx((1, 0, 0), abs=0.01)
    assert place(ORIGIN, pointing, (0, 0, 1)) == pytest.approx((1, 0, 0), abs=0.01)
    assert left[2] < 0.9 and right[2] > 1.1 and left[0] > 2.2

    headset.look_at((2, 2.6, 2))
    headset.move_hand("left", (2.3, 2, 1.2))
    worn = sent(Headset, lambda worn: worn.left_controller.position.y > 1.9)
    assert place(ORIGIN, pose_of(worn.head)[1], (0, 0, 2**0.5)) == pytest.approx((0, 1, 1), abs=0.01)
    assert math.dist(pose_of(worn.left_controller)[0], (2.3, 2, 1.2)) < 0.06

    headset.do("device.controllers.left.connected = false")
    assert sent(Headset, lambda worn: not worn.HasField("left_controller")).HasField("right_controller")
    headset.do("device.primaryInputMode = 'hand'; device.hands.left.updatePinchValue(1)")
    assert sent(Headset, lambda worn: worn.left_trigger == 1).HasField("left_controller")


def test_recentring_moves_nothing_and_one_can_pause_leave_and_return(enter, headset, stage, sent, page):
    enter()
    headset.move_head((2.5, 1.6, 1.5))
    headset.look_at((0, 1.6, 3))
    before = headset.poses
    headset.do("device.recenter()")
    after = headset.poses
    assert after["inRoom"][:3] == pytest.approx((0, 1.6, 0), abs=1e-3) != before["inRoom"][:3]
    for part in ("head", "left", "right"):
        assert after[part][:3] == pytest.approx(before[part][:3], abs=0.01)
    assert facing(headset) == pytest.approx(-59, abs=0.5)

    page.evaluate("emulated.device.updateVisibilityState('hidden')")
    sent(Drive, lambda drive: drive.hidden)
    page.evaluate("emulated.device.updateVisibilityState('visible')")
    sent(Drive, lambda drive: not drive.hidden)

    headset.leave()
    stage.where = {"x": -3, "z": 1, "facing": 180, "following": True}
    expect(page.locator("#dock [name=follow]")).to_have_attribute("aria-pressed", "true")
    page.keyboard.down("w")
    sent(Drive, lambda drive: drive.forward == 1)
    page.keyboard.up("w")
    headset.enter()
    assert (*spot(headset), abs(facing(headset))) == pytest.approx((-3, 1, 180), abs=0.1)


def test_sticks_turn_and_walk_but_not_through_the_net(enter, headset, eventually):
    enter()
    for _ in range(2):
        headset.push_stick("right", left=1)
        headset.push_stick("right")
    assert (*spot(headset), facing(headset)) == pytest.approx((2, 1, 150), abs=0.1)
    headset.push_stick("left", forward=1)
    eventually(lambda: spot(headset)[0] > 2.8)
    headset.push_stick("left")
    assert spot(headset)[1] == pytest.approx(0.2, abs=0.01)
    headset.move_head((2.8, 1.6, -1))
    assert spot(headset)[1] == pytest.approx(0.2, abs=0.01)


def test_the_viewer_goes_along_with_a_led_or_seated_avatar_until_they_walk(
    enter, headset, stage, sent, eventually
):
    enter()
    stage.where = {"x": 2, "z": 3, "following": True}
    eventually(lambda: spot(headset) == [2, 3])
    assert facing(headset) == pytest.approx(90, abs=0.1)
    headset.move_head((3.2, 1.6, 3))
    assert sent(Errand).kind == Errand.KIND_UNSPECIFIED

    stage.where = {"x": -1, "z": 3, "facing": -45, "seat": Position(y=0.45)}
    eventually(lambda: headset.poses["head"][:3] == [-1, 1.2, 3])
    assert facing(headset) == pytest.approx(-45, abs=0.1)
    headset.push_stick("left", forward=0.3)
    sent(Errand, lambda errand: errand.kind == Errand.KIND_STAND)


def test_the_trigger_is_push_to_talk_unless_it_picks_an_answer(enter, headset, stage, sent, page):
    stage.show(Readiness())
    enter()
    sent(Audio)
    headset.hold("right", "trigger")
    assert sent(Input).control == "talk.press"
    sent(Audio, lambda audio: any(audio.samples))
    headset.hold("right", "trigger", 0)
    assert sent(Input).control == "talk.release"
    sent(Audio, lambda audio: not any(audio.samples))

    asked = {"number": 7, "text": "Which?", "choices": ["Tide", "Orbits"], "open": True, "remaining": 600}
    stage.show(Question(envelope=Envelope(time=time.time()), body="guide", **asked))
    expect(page.locator("#question")).to_be_visible()
    headset.move_hand("right", (2.3, 1.3, 1.2), towards=(3.08, 1.056, 1.2))
    headset.press("right", "trigger")
    answer = sent((Answer, Input))
    assert (answer.body, answer.choice) == (BODY, "Orbits")

    headset.leave()
    expect(page.locator("#talk [name=microphone]")).to_have_text("Talk with your microphone")


def test_buttons_work_slides_a_talk_and_the_ball(enter, headset, stage, sent, page):
    stage.show(Slide(number=1, count=3), Lecture(phase=Lecture.PHASE_RUNNING))
    enter()
    for side, button, control in [
        ("right", "a-button", "slide.next"),
        ("right", "b-button", "slide.previous"),
        ("left", "x-button", "lecture.end"),
        ("left", "y-button", "lecture.stop"),
    ]:
        headset.press(side, button)
        assert sent(Input).control == control

    stage.show(Slide(), Match(body=BODY, phase=Match.PHASE_SERVE, near=Match.Team(name="Blue")))
    page.wait_for_function("() => document.body.textContent.includes('Blue')", polling=20)
    headset.press("right", "a-button")
    play = sent(Input)
    assert (play.control, play.body) == ("ball.play", BODY)


class TestOverHttps:
    @pytest.fixture
    def access(self, own_certificate):
        return access_for("127.0.0.1", own_certificate.certificate, own_certificate.private_key)

    def test_a_headset_joins_by_the_link_with_the_token(self, stage, enter, sent):
        assert stage.server.url.startswith("https://") and "token=" in stage.server.url
        enter()
        assert sent(Headset).body == BODY


def test_a_page_without_https_says_that_vr_needs_it(stage, page, headset):
    page.add_init_script("Object.defineProperty(window, 'isSecureContext', { value: false })")
    page.goto(stage.server.url)
    expect(page.get_by_role("button", name="VR needs HTTPS")).to_be_disabled()
