"""The whole volleyball scenario, with a person at the keys."""

import pytest
from playwright.sync_api import expect

from kinesync.messages import Ball, Stroke, Touch
from tests.stage.clients import serving
from tests.support import recorded

PERSON = "visitor-1"
BEYOND_THE_NET = "() => document.querySelector('#map .ball').transform.baseVal[0].matrix.f < -1"


@pytest.fixture(scope="module")
def browser(launch_browser):
    return launch_browser("--disable-3d-apis")


@pytest.mark.usefixtures("world")
def test_a_person_is_thrown_the_ball_and_serves_it_over_the_net(page, tmp_path):
    with serving(tmp_path, "run", "volleyball", "--set=stage.port=0", "--seed=1", "--record=run.mcap") as run:
        page.set_viewport_size({"width": 900, "height": 600})
        page.goto(run.link)
        page.get_by_role("button", name="Join", exact=True).click()
        serve = page.get_by_role("button", name="Serve")
        expect(serve).to_be_visible(timeout=180_000)
        page.keyboard.press("f")
        expect(serve).to_be_hidden()
        page.wait_for_function(BEYOND_THE_NET)

    touches = recorded(tmp_path / "run.mcap", kind=Touch)
    caught = next(index for index, touch in enumerate(touches) if touch.body == PERSON)
    throw, catch = touches[caught - 1 : caught + 1]
    served = next(touch for touch in touches if (touch.body, touch.kind) == (PERSON, Stroke.KIND_SERVE))
    assert (throw.kind, catch.kind, served.number) == (Stroke.KIND_THROW, Stroke.KIND_TAKE, 1)
    assert throw.body.startswith(("blue", "red"))
    flight = [
        ball
        for ball in recorded(tmp_path / "run.mcap", kind=Ball)
        if ball.envelope.time > served.envelope.time
    ]
    assert next(ball.y for ball in flight if ball.z < 0) > 2.24
