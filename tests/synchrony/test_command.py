import csv
import json

import pytest

from kinesync.body import Motion, to_skeleton
from kinesync.formats import write_motion
from kinesync.formats.recording import RecordingWriter
from tests.in_process import kinesync_here
from tests.synchrony.dancers import dancer, shifted


@pytest.fixture
def synchrony(tmp_path):
    def run(b, *flags, status=0):
        for name, take in (("a.csv", dancer(12)), ("b.csv", b)):
            write_motion(take, tmp_path / name, overwrite=True)
        return kinesync_here("synchrony", "a.csv", "b.csv", *flags, cwd=tmp_path, status=status)

    return run


def test_a_shifted_time_column_is_a_lag_unless_both_start_at_zero(synchrony):
    later = shifted(dancer(12), 0.7)
    done = synchrony(later, "--json")
    result = json.loads(done.stdout)
    assert (result["lag"], result["correlation"]) == pytest.approx((0.7, 1), abs=0.002)
    assert (result["leader"], result["a_leads"], result["side"]) == ("a", 1, "same")
    assert result["p"] < 0.05
    assert "B starts 0.70 s after A" in done.stderr
    assert json.loads(synchrony(later, "--json", "--from-start").stdout)["leader"] is None


def test_files_with_no_time_in_common_start_together(synchrony):
    done = synchrony(shifted(dancer(12, lag=-0.2), 1.8e9))
    assert "-0.200 s: A follows B" in done.stdout
    assert "no time in common" in done.stderr


def test_plain_output_says_when_chance_is_enough(synchrony):
    assert synchrony(dancer(12, seed=1)).stdout.startswith("Chance could explain")
    assert synchrony(dancer(12)).stdout.startswith("They move together")
    assert "Use longer takes" in synchrony(dancer(2)).stderr
    assert "Raise --max-lag" in synchrony(dancer(12, lag=0.4), "--max-lag", 0.3).stderr


def test_windows_go_to_a_table_that_is_not_overwritten_unasked(synchrony, tmp_path):
    flags = ("-o", "windows.csv", "--window", 4, "--limbs", "hands,left_foot", "--side", "mirror")
    synchrony(dancer(12, lag=0.1, mirrored=True), *flags)
    rows = list(csv.DictReader((tmp_path / "windows.csv").read_text().splitlines()))
    assert [float(row["time"]) for row in rows] == pytest.approx([2, 4, 6, 8, 10], abs=0.15)
    assert [float(row["lag"]) for row in rows] == pytest.approx([0.1] * 5, abs=0.005)
    assert "windows.csv" in synchrony(dancer(12), *flags, status=2).stderr
    assert "a.csv" in synchrony(dancer(12), "-o", "a.csv", "--force", status=2).stderr


def record(path, bodies, camera_body="camera"):
    with path.open("wb") as file:
        writer = RecordingWriter(file, wiring="", seed=0, start=500.0)
        for name, motion in bodies.items():
            for time, pose in zip(motion.times, motion.positions, strict=True):
                skeleton = to_skeleton(pose, camera_body if name == "camera" else name)
                skeleton.envelope.source = name
                skeleton.envelope.time = skeleton.envelope.sent = 500 + time
                writer.write(skeleton)
        writer.finish()


def test_plain_output_names_the_two_and_the_lags_searched(synchrony, tmp_path):
    output = synchrony(dancer(12, seed=1)).stdout
    assert "A              a.csv\nB              b.csv\n" in output
    assert "-1.50 to +1.50 s. For a slower follower, raise --max-lag" in output
    assert kinesync_here("synchrony", ".", cwd=tmp_path).stdout == output
    assert "hands, feet" in synchrony(dancer(2), "--limbs", "upper_body", status=2).stderr


def test_a_recordings_only_two_bodies_are_compared_whatever_their_names(tmp_path):
    for name in ("1.mcap", "2.mcap"):
        record(tmp_path / name, {"y": dancer(6, lag=0.2), "x": dancer(6)})
    output = kinesync_here("synchrony", "1.mcap", cwd=tmp_path).stdout
    assert "A              'x' in 1.mcap" in output
    assert "B follows A" in output
    assert "A follows B" in kinesync_here("synchrony", "1.mcap", "--body-b", "x", cwd=tmp_path).stdout
    refusal = kinesync_here("synchrony", "1.mcap", "2.mcap", "--body-a", "x", cwd=tmp_path, status=2).stderr
    assert "'x', 'y'. Choose with --body-b" in refusal


def test_a_stand_in_is_never_silently_taken_for_the_person_who_joined(tmp_path):
    bodies = {"partner": dancer(6, seed=1), "camera": dancer(6), "agent": dancer(6, lag=0.2)}
    record(tmp_path / "run.mcap", bodies, camera_body="partner")
    write_motion(dancer(6), tmp_path / "a.csv")
    for arguments, flag in (
        (["run.mcap"], "--body-a"),
        (["run.mcap", "--body-a", "agent"], "--body-b"),
        (["a.csv", "run.mcap"], "--body-b"),
    ):
        refusal = kinesync_here("synchrony", *arguments, cwd=tmp_path, status=2).stderr
        assert f"'camera', 'partner'. Choose with {flag}" in refusal
    for module in ("camera", "partner"):
        output = kinesync_here("synchrony", "run.mcap", "--body-a", module, cwd=tmp_path).stdout
        assert f"A              '{module}' in run.mcap\nB              'agent'" in output


def test_bodies_that_join_a_recording_at_different_times_keep_its_clock(tmp_path):
    agent = dancer(12, lag=0.25)
    bodies = {"partner": shifted(dancer(12), 1), "agent": Motion(agent.times[70:] + 1, agent.positions[70:])}
    record(tmp_path / "run.mcap", bodies)
    kinesync_here("export", "run.mcap", "-o", ".", cwd=tmp_path)

    def lag(*arguments):
        return json.loads(kinesync_here("synchrony", *arguments, "--json", cwd=tmp_path).stdout)["lag"]

    assert "--from-start" not in kinesync_here("synchrony", "run.mcap", cwd=tmp_path).stderr
    assert lag("run.mcap") == pytest.approx(0.25, abs=0.002)
    assert lag("run.mcap", "--body-a", "agent") == pytest.approx(-0.25, abs=0.002)
    assert lag("partner.Skeleton.csv", "agent.Skeleton.csv") == pytest.approx(0.25, abs=0.002)
    assert lag("partner.Skeleton.csv", "run.mcap", "--body-b", "agent") == pytest.approx(0.25, abs=0.002)


def test_one_table_is_not_enough(tmp_path):
    write_motion(dancer(2), tmp_path / "a.csv")
    assert "Name a second file" in kinesync_here("synchrony", "a.csv", cwd=tmp_path, status=2).stderr
