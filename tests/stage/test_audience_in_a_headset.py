"""The whole audience scenario, faced in an emulated headset."""

import pytest
from websockets.sync.client import connect

from kinesync.messages import Gaze, Lecture, Listener
from tests.stage.clients import ask, serving
from tests.stage.headset import EmulatedHeadset
from tests.support import recorded

SHY, BOLD = "listener-14", "listener-7"
"""One sits in the second row, behind others."""
AVERTED = {Listener.MARKER_FEET, Listener.MARKER_BESIDE_HEAD}
EYE_LEVEL = 1.2
HELD = 8.0
"""Seconds."""


class Trainer:
    """Watches as a second page would."""

    def __init__(self, socket):
        self._socket, self._seconds = socket, {}

    def eyes_of(self, body):
        inhabitants = ask(self._socket)["world"]["inhabitants"]
        x, z = next(each["at"] for each in inhabitants if each["body"] == body)
        return x, EYE_LEVEL, z + 0.35  # The head is behind the feet.

    def eye_contact(self, body):
        news = ask(self._socket)["world"].get("listeners", ())
        self._seconds |= {each["body"]: each["eyeContact"] for each in news}
        return self._seconds.get(body, 0)


@pytest.mark.usefixtures("world")
def test_only_the_listener_who_is_looked_at_has_eye_contact_and_reacts_by_trait(page, eventually, tmp_path):
    traits = f"--set=decision.traits={{stable: 1, {SHY}: neurotic, {BOLD}: extravert}}"
    flags = ["--set=listeners=20", traits, "--set=stage.port=0", "--seed=1", "--record=run.mcap"]
    headset = EmulatedHeadset(page)
    with (
        serving(tmp_path, "run", "audience", *flags) as run,
        connect(f"ws{run.link[4:]}live", proxy=None) as socket,
    ):
        page.goto(run.link)
        headset.enter()
        trainer = Trainer(socket)
        for body in (SHY, BOLD):
            before = trainer.eye_contact(body)
            headset.look_at(trainer.eyes_of(body))
            eventually(lambda body=body, before=before: trainer.eye_contact(body) > before + HELD)

    states, moments = {}, []
    for message in recorded(tmp_path / "run.mcap", "decision"):
        if isinstance(message, Listener):
            states[message.body] = message
        elif isinstance(message, Lecture) and message.body == "visitor-1":
            met = [each for each in states.values() if each.zone == Listener.ZONE_EYE_CONTACT]
            moments.append((message, met))
    for body, allowed in ((SHY, AVERTED), (BOLD, {Listener.MARKER_EYES})):
        spell = [(talk, met) for talk, met in moments if body in (each.body for each in met)][1:]
        assert len(spell) >= HELD / 2
        assert all(len(met) == 1 and talk.basis == Gaze.BASIS_HEAD for talk, met in spell)
        assert sum(met[0].marker in allowed for _, met in spell) > len(spell) / 2
