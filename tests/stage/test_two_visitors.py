"""Two Chromium pages in the whole tour scenario, with a short script."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from kinesync.body import Joint, joint_positions
from kinesync.messages import Presence, Skeleton
from tests.in_process import kinesync_here
from tests.stage.clients import serving
from tests.support import recorded

SCRIPT = """
version: 1
steps:
  - wait for visitors: 2
  - ask: Tea or coffee?
    choices: [tea, coffee]
    seconds: 300
  - label: again
  - say: We all want {answer}.
  - go to: again
"""
ANN, BOB = "visitor-1", "visitor-2"
LOUNGE = (6.1, 1.9)


class Tab:
    def __init__(self, page, link, name):
        self.page = page
        page.set_viewport_size({"width": 720, "height": 500})
        page.goto(link)
        page.get_by_label("Your name").fill(name)
        self.button("Join").click()
        expect(self.button("Leave")).to_be_visible()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def tag(self, body):
        """It is there only for a body that is drawn."""
        return self.page.locator(f".name-tag[data-body={body}]")

    def spot(self, body):
        transform = self.page.locator(f"#map [data-body={body}]").get_attribute("transform")
        return np.array(re.match(r"translate\((.*?)\)", transform)[1].split(","), float)


@pytest.fixture
def second_page(browser):
    with browser.new_context() as context:
        context.set_default_timeout(60_000)
        yield context.new_page()


@pytest.mark.usefixtures("world")
def test_two_pages_see_each_other_move_sit_vote_and_ask_to_speak(page, second_page, eventually, tmp_path):
    (tmp_path / "script.yaml").write_text(SCRIPT)
    flags = [
        "--set=script=script.yaml",
        "--set=partner.count=0",
        "--set=voice.voice=none",
        "--record=run.mcap",
    ]
    with serving(tmp_path, "run", "tour", "--set=stage.port=0", *flags) as run:
        ann, bob = Tab(page, run.link, "Ann"), Tab(second_page, run.link, "<b>Bob</b>")
        for tab in (ann, bob):
            tab.button("Overview").click()
        expect(ann.tag(BOB)).to_contain_text("<b>Bob</b>")
        expect(bob.tag(ANN)).to_contain_text("Ann")

        start = bob.spot(ANN)
        ann.page.keyboard.down("w")
        eventually(lambda: bob.spot(ANN)[1] < start[1] - 1)
        ann.page.keyboard.up("w")
        ann.button("Sit down").click()
        bob.page.get_by_text("Go to a place").click()
        bob.button("lounge").click()
        expect(bob.page.locator("#map .seat[data-state=occupied]")).to_have_count(1)
        eventually(lambda: np.linalg.norm(ann.spot(BOB) - LOUNGE) < 0.2)

        bob.button("Raise hand").click()
        expect(ann.tag(BOB)).to_have_attribute("data-hand", "true")
        expect(ann.tag(ANN)).to_have_attribute("data-hand", "false")

        ann.page.reload()
        expect(ann.button("Stand up")).to_be_visible()
        for tab in (ann, bob):
            tab.button("coffee").click()
        for tab in (ann, bob):
            expect(tab.page.get_by_role("log", name="Captions")).to_contain_text("We all want coffee.")

        bob.button("Leave").click()
        expect(ann.page.locator(f"#map [data-body={BOB}]")).to_have_count(0)

    presences = recorded(tmp_path / "run.mcap", "world", Presence)
    assert {each.body for each in presences if each.kind == Presence.KIND_PERSON} == {ANN, BOB}
    kinesync_here("export", "run.mcap", "-o", "tables", cwd=tmp_path)
    votes = (tmp_path / "tables/decision.Votes.csv").read_text().splitlines()
    assert [row.split(",")[-2:] for row in votes] == [["body", "vote"], [ANN, "coffee"], [BOB, "coffee"]]
    skeletons = recorded(tmp_path / "run.mcap", "crowd", Skeleton)
    anns, bobs = (
        np.array([joint_positions(each) for each in skeletons if each.body == body]) for body in (ANN, BOB)
    )
    assert anns[-1, Joint.LEFT_HIP, 1] < 0.65 < bobs[:, Joint.LEFT_HIP, 1].min()
    assert (bobs[:, Joint.RIGHT_HAND, 1] > bobs[:, Joint.HEAD, 1]).any()
    assert not (anns[:, Joint.RIGHT_HAND, 1] > anns[:, Joint.HEAD, 1]).any()
