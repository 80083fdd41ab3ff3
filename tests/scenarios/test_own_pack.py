"""From takes of real people to a workout of their exercises, with no code."""

import shutil

import pytest

from kinesync.body import Motion
from kinesync.formats import read_motion, write_motion
from kinesync.messages import Coupling, Decision
from tests.in_process import kinesync_here
from tests.support import recorded

NAMES = {"shoulder_abduction": "Arm Out", "sit_to_stand": "сесть и встать", "shoulder_rotation": "肩"}


def taught(data, folder, exercises):
    for person in ("s01", "s02", "s04", "s05", "s07"):
        for exercise in exercises:
            takes = folder / "takes" / person / NAMES[exercise]
            takes.mkdir(parents=True)
            shutil.copy(data / "gestures/ui-prmd" / person / exercise / "e02.csv", takes)
    kinesync_here("teach", folder / "takes", "-o", folder / "my.pack")
    return folder / "my.pack"


def simulated(folder, scenario, pack, *options):
    kinesync_here("simulate", scenario, "--set", f"pack={pack}", "--record", folder / "run.mcap", *options)
    return folder / "run.mcap"


@pytest.fixture(scope="module")
def pack(data, tmp_path_factory):
    return taught(data, tmp_path_factory.mktemp("own"), NAMES)


@pytest.mark.parametrize(
    ("scenario", "options"), [("fitness", ["--set=partner.initiative=0"]), ("fitness-duo", [])]
)
def test_the_coach_leads_a_taught_exercise_and_is_followed(pack, tmp_path, scenario, options):
    run = simulated(tmp_path, scenario, pack, "--duration", 15, *options)
    offers = [m.gesture for m in recorded(run, "decision", Decision) if m.reason == "offers a new movement"]
    assert offers
    assert set(offers) <= set(NAMES.values())
    assert max(m.coupling for m in recorded(run, "decision", Coupling)) > 0.8


def test_the_student_follows_a_stranger_through_a_pack_of_one_gesture(data, tmp_path):
    pack = taught(data, tmp_path, ["sit_to_stand"])
    takes = sorted((data / "gestures/ui-prmd/s08/sit_to_stand").glob("*.csv"))[:5]
    write_motion(Motion.joined([read_motion(take) for take in takes]), tmp_path / "person.csv")
    options = "--partner", tmp_path / "person.csv", "--set", "decision.role=student"
    decisions = recorded(simulated(tmp_path, "fitness", pack, *options), "decision", Decision)
    assert {m.gesture for m in decisions if m.HasField("beat")} == {NAMES["sit_to_stand"]}
