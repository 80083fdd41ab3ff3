"""`kinesync report`, and the same tables in Python."""

import csv
import shutil
import subprocess
import sys

import pytest

from kinesync import extras
from kinesync.errors import KinesyncError
from kinesync.formats.recording import RecordingWriter
from kinesync.report import outcomes, tables
from tests.in_process import kinesync_here
from tests.report.made import AGENT, GESTURES, LAG, MODULE, PARTNER, write_odd_recording
from tests.support import ROOT, SHARED

pd = pytest.importorskip("pandas", reason="needs the 'results' extra")

STORED = ROOT / "tests/stored/format-1/recording.mcap"
FILE_NAME = "&lt;b&gt; $x$ =1.mcap"


@pytest.fixture(scope="module")
def odd(tmp_path_factory):
    """With its page and its tables beside it."""
    path = write_odd_recording(tmp_path_factory.mktemp("odd") / FILE_NAME, bystanders=58)
    kinesync_here("report", path, "-o", "page.html", "--tables", "tables", cwd=path.parent)
    return path


def reported(source, folder, *flags):
    kinesync_here("report", source, "-o", folder / "page.html", *flags)
    return folder / "page.html"


def section(shown, heading):
    return shown.page.locator(f"section:has(> h2:text-is('{heading}'))")


def rows(shown, heading):
    cells = "rows => rows.map(row => [...row.cells].map(cell => cell.textContent))"
    return section(shown, heading).locator("tbody tr").evaluate_all(cells)


def test_a_simulation_is_drawn_with_its_own_figures(tmp_path, show):
    kinesync_here("simulate", "fitness", "--duration", 9, "--seed", 3, "--record", tmp_path / "run.mcap")
    shown, found = show(reported(tmp_path / "run.mcap", tmp_path)), outcomes(str(tmp_path / "run.mcap"))

    head = shown.page.text_content("header")
    for fact in ("A simulation", "seed 3", "A simulated person", "9 s", f"Coupling{found['coupling']:.2f}"):
        assert fact in head
    assert f"r = {found['synchrony']:.2f} against {found['synchrony_chance']:.2f}" in shown.text
    drawn = shown.page.locator("section:has(img) > h2").all_text_contents()
    assert drawn == [
        *("Coupling and modes", "Who led", "Movements and repetitions"),
        *("Synchrony against chance", "Tracking quality", "Delay and drops"),
    ]
    assert "No gaze" in section(shown, "Gaze").inner_text()
    assert "/" + ROOT.name not in shown.text


def test_an_avatar_is_not_headed_as_tracked(tmp_path, show):
    pytest.importorskip("pyrvo", reason="needs the 'world' extra")
    recording = tmp_path / "run.mcap"
    kinesync_here("simulate", "audience", "--set", "listeners=2", "--duration", 3, "--record", recording)
    head = show(reported(recording, tmp_path)).page.text_content("header")
    assert "Partner looks" in head
    assert "Partner tracked" not in head


def test_names_stay_text_in_the_page(odd, show):
    shown = show(odd.with_name("page.html"))
    assert shown.page.title() == shown.page.inner_text("h1") == FILE_NAME
    for name in (PARTNER, AGENT, MODULE, *GESTURES[:4]):
        assert name in shown.text
    for name in GESTURES[:4]:
        assert name in shown.plot_text
    assert "A secret" not in shown.text + shown.plot_text


def test_the_page_tells_what_went_wrong_among_sixty_bodies(odd, show):
    shown = show(odd.with_name("page.html"))
    assert "A live run on 2027-01-15 at 08:00 UTC" in shown.text
    assert "Modules dropped 43 messages." in shown.text
    assert rows(shown, "Delay and drops")[0] == [MODULE, "camera", "41", "2", "0"]
    *bodies, joint = rows(shown, "Tracking quality")
    assert len(bodies) == 60
    assert bodies[0][:2] + bodies[0][5:6] == [PARTNER, "camera", "1"]
    assert joint == ["left foot", "0\N{NO-BREAK SPACE}%"]
    assert "visitor-57" in shown.plot_text
    assert rows(shown, "Coupling and modes")[2][3:] == ["1", "3.0", "1", "0"]


def test_the_csv_files_are_the_data_frames_with_text_guarded(odd):
    frames, folder = tables(odd), odd.with_name("tables")
    assert {path.stem for path in folder.iterdir()} == {*frames, "outcomes"}
    for name, frame in frames.items():
        numbers = frame.select_dtypes("number")
        pd.testing.assert_frame_equal(
            pd.read_csv(folder / f"{name}.csv")[[*numbers]], numbers, check_dtype=False
        )
    cells = set()
    for path in folder.iterdir():
        with path.open(encoding="utf-8", newline="") as file:
            cells |= {cell for row in csv.reader(file) for cell in row}
    assert {PARTNER, f"'{AGENT}", f"'{MODULE}", "'-2+3", "-1.5"} <= cells
    assert not [cell for cell in cells if cell.startswith(("=", "+", "@", "-2+"))]


def test_bodies_and_a_stretch_of_time_can_be_chosen(odd, tmp_path):
    flags = ["--partner-body", AGENT, "--agent-body", PARTNER, "--begin", 1, "--end", 8]
    page = reported(odd, tmp_path, *flags, "--tables", tmp_path).read_text("utf-8")
    assert "7 s, from 1 s into the run" in page
    assert pd.read_csv(tmp_path / "synchrony.csv").time.between(1, 8).all()
    swapped = pd.read_csv(tmp_path / "outcomes.csv", index_col="outcome").value
    assert swapped["synchrony_lag"] == pytest.approx(-LAG, abs=0.03)
    assert outcomes(odd, begin=1, end=8)["synchrony_lag"] == pytest.approx(LAG, abs=0.03)


def test_a_recording_that_was_cut_off_is_drawn_and_says_so(tmp_path, caplog):
    content = STORED.read_bytes()
    summary_start = int.from_bytes(content[-28:-20], "little")
    (tmp_path / "cut.mcap").write_bytes(content[: summary_start - 20])
    page = reported(tmp_path / "cut.mcap", tmp_path).read_text("utf-8")
    assert "cut off" in page
    assert "<img" in page
    assert outcomes(tmp_path / "cut.mcap") == outcomes(STORED) != {}
    assert "cut off" in caplog.text


def test_a_section_that_does_not_apply_says_why(tmp_path, show):
    with (tmp_path / "empty.mcap").open("wb") as file:
        RecordingWriter(file, wiring="", seed=0, start=0).finish()
    shown = show(reported(tmp_path / "empty.mcap", tmp_path))
    assert shown.page.locator("section > h2 + .aside:last-child").count() >= 7
    assert tables(tmp_path / "empty.mcap") == {}


def test_a_real_gaze_log_is_drawn(tmp_path, show):
    if not (log := SHARED / "devices/captures/varjo/varjo_base_2021.csv").exists():
        pytest.skip("needs the real logs in ../shared/devices")
    shown = show(reported(log, tmp_path))
    assert "An eye tracker's log" in shown.text
    assert "Coupling" not in shown.text
    assert shown.page.locator("img").count() > 0
    with pytest.raises(KinesyncError, match="measured whole"):
        tables(log, begin=1)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("rum.mcap -o new.html", "Did you mean 'run.mcap'?"),
        ("run.mcap -o old.html", "--force"),
        ("run.mcap -o run.mcap --force", "also an input"),
        ("run.mcap -o new.csv", "ends in .html"),
        ("run.mcap -o new.html --tables old.html", "folder cannot be made"),
        ("run.mcap -o new.html --tables .", "tracking.csv: already exists"),
        ("tracking.csv -o new.html --tables . --force", "also an input"),
        ("old.html -o new.html", "recording"),
        ("run.mcap -o new.html --begin 5000", "ends before 5000 s"),
        ("run.mcap -o new.html --begin 2 --end 1", "end after the beginning"),
        ("run.mcap -o new.html --agent-body nobody", "no body is named 'nobody'"),
        ("run.mcap -o new.html --head-radius 15", "radius cannot be 15 m"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(tmp_path, arguments, complaint):
    shutil.copy(STORED, tmp_path / "run.mcap")
    shutil.copy(STORED, tmp_path / "tracking.csv")
    (tmp_path / "old.html").write_text("Keep me")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert complaint in kinesync_here("report", *arguments.split(), cwd=tmp_path, status=2).stderr
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_force_replaces_a_page(tmp_path):
    (tmp_path / "page.html").write_text("Old")
    assert "Tracking quality" in reported(STORED, tmp_path, "--force").read_text("utf-8")


def test_a_missing_extra_is_answered_with_its_command(tmp_path, monkeypatch):
    monkeypatch.setitem(extras.EXTRAS, "results", ("not_installed",))
    assert "kinesync[results]" in kinesync_here("report", STORED, "-o", tmp_path / "a.html", status=2).stderr
    with pytest.raises(KinesyncError, match=r"pip install .kinesync\[results\]"):
        tables(STORED)


def test_importing_needs_no_extra():
    code = (
        "import sys, kinesync.report, kinesync.cli.report; print({'pandas', 'matplotlib'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
