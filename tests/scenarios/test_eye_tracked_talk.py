"""An eye tracker wired into the audience as the manual says. Its gaze is made."""

import pytest

from kinesync.formats import write_motion
from kinesync.messages import Gaze, Lecture
from tests.in_process import kinesync_here
from tests.support import performance, recorded

LOOKING_DOWN = """
from kinesync import Module, every
from kinesync.messages import Gaze

class Eyes(Module):
    publishes = (Gaze,)

    @every(hz=30)
    def tick(self):
        self.publish(Gaze(body="partner", basis=Gaze.BASIS_EYES, valid=True, gaze={"y": -0.8, "z": 0.6}))
"""


@pytest.mark.usefixtures("world")
def test_the_eyes_count_in_place_of_the_head_and_the_talk_says_so(tmp_path):
    kinesync_here("init", "audience", tmp_path)
    wiring = tmp_path / "platform.yaml"
    text = wiring.read_text().replace("camera, face]", "camera, face, eyes]")
    wiring.write_text(text + '  eyes: {use: "eyes.py:Eyes"}\n')
    (tmp_path / "eyes.py").write_text(LOOKING_DOWN)
    write_motion(performance("idle", seconds=10), tmp_path / "still.csv")
    flags = ["--partner=still.csv", "--set=listeners=4", "--duration=8", "--record=run.mcap"]
    kinesync_here("simulate", *flags, cwd=tmp_path)
    talk = recorded(tmp_path / "run.mcap", "decision", Lecture)[-1]
    assert (talk.body, talk.basis) == ("partner", Gaze.BASIS_EYES)
    assert min(talk.eye_tracked, talk.at_floor) > 0.8 * talk.seconds > 4
