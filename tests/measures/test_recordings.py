"""Recordings: as simulations and live runs write them, and as mishaps leave them."""

import re

import pytest
from hypothesis import given, settings
from mcap.reader import make_reader
from pytest import approx

from kinesync import KinesyncError
from kinesync.formats.losses import LinkLosses
from kinesync.formats.recording import Recording
from kinesync.formats.timeline import Timeline
from kinesync.measures.catalogue import OUTCOMES
from kinesync.measures.gaze.outcomes import GAZE_OUTCOMES
from kinesync.measures.observer import KINDS, Observer, measure_recording
from kinesync.messages import Generic, Presence
from tests.in_process import kinesync_here
from tests.measures.made import START, MadeRun, needs_results, rows, ticks
from tests.support import ROOT, damaged, wait_until, write_wiring

pytestmark = needs_results

MANUAL = (ROOT / "docs" / "measures.md").read_text("utf-8")


def observed(path, kinds=None):
    recording = Recording(path)
    observer = Observer(recording.start, wiring=recording.wiring)
    for message in recording:
        if kinds is None or type(message) in kinds:
            observer.add(message)
    return observer.findings()


def standing(start=START):
    run = MadeRun(start=start)
    run.walk("partner", ticks(0, 10.1))
    return run


@pytest.mark.parametrize(
    ("scenario", "seconds", "partner", "agent", "outcome"),
    [
        ("fitness-duo", 10, "partner", "agent", "same_movement"),
        ("imitation", 5, "partner", "agent", "synchrony"),
        ("audience", 1.5, "simulated-speaker", None, "partner_speed"),
    ],
)
def test_a_recording_gives_what_its_messages_give(
    tmp_path, request, scenario, seconds, partner, agent, outcome
):
    if not agent:
        request.getfixturevalue("world")
    path = tmp_path / "run.mcap"
    kinesync_here("simulate", scenario, "--duration", seconds, "--seed", 1, "--record", path)
    found = measure_recording(path)
    assert (found.partner, found.agent) == (partner, agent)
    assert outcome in found.outcomes
    assert found.outcomes.keys() <= OUTCOMES.keys()
    assert found.outcomes == observed(path, KINDS).outcomes
    assert found.tables["delays"].round(5).equals(observed(path).tables["delays"].round(5))
    for name, table in found.tables.items():
        if not name.startswith(("gaze", "glances", "eyes")):
            row = re.search(rf"^\| `{name}` \|.*\|(.*)\|$", MANUAL.partition("## Tables")[2], re.MULTILINE)
            assert re.findall(r"`(\w+)`", row[1]) == list(table.columns)


def test_skimming_passes_over_only_what_would_be_ignored(tmp_path):
    run = MadeRun({"crowd": {"use": "synthesis.crowd"}})
    people = ("Zoë", "Zoë 2", "long" * 20)
    for body in people:
        run.send("world", Presence(body=body, kind=Presence.KIND_PERSON), 0)
    for body in people:
        run.walk("crowd", ticks(0.1, 5), body)
    path = run.record(tmp_path / "run.mcap")
    for body in people:
        tracking = measure_recording(path, partner=body).tables["tracking"]
        assert rows(tracking.query("role == 'partner'"), "body", "frames") == [(body, 49)]


def test_the_manual_lists_every_outcome():
    for outcome in set(OUTCOMES.values()).difference(GAZE_OUTCOMES):
        assert f"| `{outcome.name}` | {outcome.unit} | {outcome.meaning.rstrip('.')} |" in MANUAL


@pytest.mark.parametrize("source", ["m", "long" * 40])
@pytest.mark.parametrize("start", [0.0, START])
def test_envelopes_of_any_shape_are_read(tmp_path, source, start):
    run = MadeRun(start=start)
    for time in ticks(0, 3):
        run.send(source, Generic(), time, late=0.02, cause=time - 0.1)
    delays = measure_recording(run.record(tmp_path / "run.mcap")).tables["delays"]
    assert rows(delays, "count", "age_max", "delay_median", "delay_max") == [(30, 0.02, 0.12, 0.12)]


def test_a_file_that_was_cut_off_is_measured_up_to_the_cut(tmp_path):
    path = standing().record(tmp_path / "run.mcap")
    with path.open("r+b") as file:
        file.truncate(make_reader(file).get_summary().chunk_indexes[3].chunk_start_offset + 60)
    found = measure_recording(path)
    assert found.duration == 4
    assert found.outcomes["partner_tracked"] == 1
    assert "cut off" in found.remarks[0]


def test_damage_gives_findings_or_a_plain_error(tmp_path):
    path = standing().record(tmp_path / "run.mcap", [(1, [LinkLosses("a", 1, "b", 1, 2, 3)])])

    @settings(max_examples=40)
    @given(damaged(path.read_bytes()))
    def check(content):
        path.write_bytes(content)
        try:
            assert measure_recording(path).duration >= 0
        except KinesyncError as error:
            assert error.file == path

    check()


def test_drops_add_up_over_restarts_and_within_the_period(tmp_path):
    counts = ((1, 7, 2), (3, 7, 5), (6, 8, 4))
    notes = [
        (time, [LinkLosses("slow", process, "fast", skipped, 0, 0)]) for time, process, skipped in counts
    ]
    path = standing().record(tmp_path / "run.mcap", notes)
    found = measure_recording(path)
    assert rows(found.tables["drops_over_time"], "time", "skipped") == [(1, 2), (3, 3), (6, 4)]
    assert found.outcomes["drops"] == approx(54)
    assert rows(measure_recording(path, begin=2, end=5).tables["drops"], "skipped") == [(3,)]


def test_a_later_part_names_the_others_and_leaves_their_drops_to_them(tmp_path):
    standing().record(tmp_path / "run.mcap")
    notes = [(time, [LinkLosses("slow", 7, "fast", 0, lost, 0)]) for time, lost in ((0, 50), (4, 52))]
    found = measure_recording(standing(START + 12).record(tmp_path / "run.2.mcap", notes, origin=START))
    assert rows(found.tables["drops"], "lost") == [(2,)]
    assert "run.mcap from 0.0 s, run.2.mcap from 12.0 s" in found.remarks[0]


def test_drops_that_were_not_noted_are_not_known(tmp_path):
    found = measure_recording(standing().record(tmp_path / "run.mcap"))
    assert "drops" not in {*found.tables, *found.outcomes}
    assert "is not known" in found.remarks[0]


STALLER = """
import time
from kinesync import Module, on
from kinesync.messages import Skeleton

class Staller(Module):
    @on("body", Skeleton)
    def stall(self, skeleton):
        if not self.losses.malformed:
            time.sleep(0.8)
            self.losses.malformed += 7
"""


def test_a_live_recording_keeps_what_status_counted(tmp_path, launch):
    (tmp_path / "staller.py").write_text(STALLER)
    write_wiring(
        tmp_path,
        """
        modules:
          talker: {use: "PROBES:Talker", with: {begin: 0.3, end: 1.3}}
          slow: {use: "staller.py:Staller", inputs: {body: talker}}
        """,
    )
    path = tmp_path / "run.mcap"
    run = launch("--record", path).running()
    wait_until(lambda: run.status("slow").malformed and run.status("slow").skipped)

    def is_noted():
        status, drops = run.status("slow"), measure_recording(path).tables.get("drops")
        return drops is not None and rows(
            drops.query("module == 'slow'"), "source", "skipped", "malformed"
        ) == [
            ("", 0, 7),
            ("talker", status.skipped, 0),
        ]

    wait_until(is_noted)
    run.stop()
    with path.open("rb") as file:
        reader = make_reader(file)
        assert {record.name for record in reader.iter_metadata()} == {"kinesync", "kinesync.losses"}
        count = sum(1 for _ in reader.iter_messages())
    assert count == len(list(Recording(path))) == len(list(Timeline(path).between(-1, 1e9))) > 0
