"""A small study with real wirings, and the two people who work its pages."""

import re
import textwrap
from contextlib import closing

import yaml
from playwright.sync_api import expect

from kinesync_modules.stage.access import Access
from kinesync_modules.stage.study.server import StudyServer
from tests.live import Run
from tests.stage.clients import ask, live
from tests.support import KINESYNC

MARKUP = "<img src=x onerror=alert(1)><b>wp</b>"
QUESTIONS = {
    "version": 1,
    "title": f"Title {MARKUP}",
    "scale": {"points": 5, "anchors": [f"Low {MARKUP}", "High"]},
    "items": {
        "fun": {"text": f"Fun {MARKUP}"},
        "why": {"text": "Why?", "kind": "text"},
        "side": {"text": "Which side?", "options": ["Left", f"Right {MARKUP}"]},
    },
}
PREFERENCE = {
    "version": 1,
    "title": "Last",
    "items": {"best": {"text": "Which was best?", "kind": "preference"}},
}


def write_study(folder, wiring, **fields):
    study = {"version": 1, "title": f"Study {MARKUP}", "design": "within", "participants": 2, "seed": 1}
    for name, content in {"study": study | fields, "after": QUESTIONS, "last": PREFERENCE}.items():
        (folder / f"{name}.yaml").write_text(yaml.safe_dump(content, sort_keys=False), "utf-8")
    (folder / "wiring.yaml").write_text(textwrap.dedent(wiring), "utf-8")


class StudyRun(Run):
    """`kinesync study run`, once it serves."""

    def __init__(self, folder, *arguments):
        super().__init__([*KINESYNC, "study", "run", ".", "--no-browser", *arguments], folder)
        self.assistant, self.participant = re.findall(r"https?://\S+", self.says("Participant:").log)


class Relayed:
    """A real server, for which a test plays the conductor by saying which stage is the block's."""

    def __init__(self, links, participant=None, assistant=None, devices=(), has_tracker=False):
        self.stage, self._links = None, links
        accesses = {"participant": participant or Access(), "assistant": assistant or Access()}
        self.server = StudyServer(self, 0, **accesses, devices=devices, has_tracker=has_tracker)
        links.enter_context(closing(self.server))

    def run(self, stage):
        self.stage = stage and stage.server.url

    def open(self, path):
        link = self._links.enter_context(live(self, path))
        if path.endswith("live"):
            assert ask(link)["bodies"] == []
        return link

    def participant_view(self):
        step = {"kind": "block", "token": "1", "text": "", "is_practice": False, "duration": 60}
        return {"step": step | {"phase": "running" if self.stage else "ready"}, "position": 0, "steps": 2}

    def assistant_view(self):
        return {"visit": None}


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def begin_visit(assistant, participant):
    assistant.get_by_label("Next participant's id").fill(participant)
    press(assistant, "Begin the visit")


def start_block(assistant, participant):
    press(participant, "I am ready")
    expect(assistant.locator("#assistant .state")).to_have_text("The participant is ready.")
    press(assistant, "Start the block")


def has_no_markup(page):
    return page.locator(".study img, .study b:text-is('wp')").count() == 0
