"""The report's sections on gaze, and the gaze of a simulated run."""

import pytest

from kinesync.formats.proportions import STANDARD_POSE
from kinesync.measures.observer import measure_recording
from kinesync.messages import Gaze
from kinesync.pages.html import join
from tests.in_process import kinesync_here
from tests.measures.gazing import CENTRE, measured, opposite, pair, ray, standing, stream
from tests.support import recorded, write_wiring

pytest.importorskip("matplotlib", reason="needs the 'results' extra")

from kinesync.report.gaze import gaze_sections

TALK = """
version: 1
modules:
  partner: {use: capture.simulated, with: {initiative: 0}}
  gaze: {use: decision.gaze, with: {body: agent}, inputs: {partner: partner, own: agent}}
  agent: {use: synthesis.body, with: {position: [0, 1.5], facing: 180}, inputs: {decision: gaze}}
"""


def written(findings):
    return {section.heading: join(section.content).markup for section in gaze_sections(findings)}


def test_the_page_states_the_radius_and_each_basis_and_keeps_names_as_text():
    bodies = {
        "partner": STANDARD_POSE,
        "agent": opposite(STANDARD_POSE),
        "<b>$x$": opposite(STANDARD_POSE, 4),
    }
    crowd = (standing(body, pose, 1, source="crowd") for body, pose in bodies.items())
    head = stream(lambda _: ray("partner", CENTRE, opposite(CENTRE), basis=Gaze.BASIS_HEAD), 1, 30, "headset")
    stare = stream(lambda _: ray("agent", opposite(CENTRE), CENTRE), 1, 30, "gaze")
    sections = written(measured(*crowd, head, stare, head_radius=0.22))
    assert list(sections) == ["Who looked at whom", "Gaze with everyone", "Gaze on the agent's body"]
    assert all("where the head points, not the eyes" in markup for markup in sections.values())
    assert "radius 22 cm" in sections["Who looked at whom"]
    assert "&lt;b&gt;$x$" in sections["Gaze with everyone"]


def test_a_gaze_that_is_never_valid_shows_no_share():
    sections = written(measured(pair(1), stream(lambda _: Gaze(body="agent"), 1, 30, "gaze")))
    assert "no mutual share" in sections["Who looked at whom"]
    assert "%" not in "".join(sections.values())


def test_an_agent_is_measured_to_look_as_long_as_it_means_to(tmp_path):
    recording = tmp_path / "run.mcap"
    kinesync_here("simulate", write_wiring(tmp_path, TALK), "--duration=15", "--record", recording)
    meant = [gaze.target == "partner" for gaze in recorded(recording, "gaze", Gaze) if gaze.valid]
    assert 0.3 < (share := sum(meant) / len(meant)) < 0.95
    assert measure_recording(recording).outcomes["agent_gaze"] == pytest.approx(share, abs=0.03)
