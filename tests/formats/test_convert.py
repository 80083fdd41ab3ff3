import numpy as np
import pytest

from kinesync.cli import main
from kinesync.formats import read_motion
from tests.formats.made_bvh import bvh_text, made_nodes, true_positions
from tests.support import kinesync


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "take.bvh").write_text(bvh_text(made_nodes()))
    return tmp_path


def test_the_command_converts_and_replaces_only_when_forced(folder):
    kinesync("convert", "take.bvh", "new/take.CSV")
    np.testing.assert_allclose(read_motion("new/take.CSV").positions, true_positions(), atol=1e-4)

    before = (folder / "take.bvh").read_text()
    assert "--force" in kinesync("convert", "new/take.CSV", "take.bvh", status=2).stderr
    assert (folder / "take.bvh").read_text() == before
    assert main(["convert", "new/take.CSV", "take.bvh", "--force"]) == 0
    assert (folder / "take.bvh").read_text() != before


def test_an_input_is_not_replaced_even_by_force(capsys):
    assert main(["convert", "take.bvh", "./take.bvh", "--force"]) == 2
    assert "also an input" in capsys.readouterr().err


def test_flags_override_what_would_be_worked_out():
    flags = ["--unit", "0,02", "--up", "Y", "--floor", "-50", "--joint", "head=Neck"]
    assert main(["convert", "take.bvh", "out.csv", *flags]) == 0
    expected = 2 * true_positions() + [0, 1, 0]
    np.testing.assert_allclose(read_motion("out.csv").positions[:, 3:], expected[:, 3:], atol=1e-4)
    np.testing.assert_allclose(read_motion("out.csv").positions[:, 0], expected[:, 1], atol=1e-4)


@pytest.mark.parametrize(("unit", "warnings"), [("m", 1), ("mm", 1), ("cm", 0)])
def test_a_unit_that_makes_no_human_gets_a_warning(caplog, unit, warnings):
    assert main(["convert", "take.bvh", "--unit", unit, "out.csv"]) == 0
    assert caplog.text.count("times an adult's size") == warnings


@pytest.mark.parametrize("second", ["take.bvh", "take.csv"])
@pytest.mark.parametrize("output", ["all.csv", "all.bvh"])
def test_several_inputs_are_joined_a_frame_apart(second, output):
    main(["convert", "take.bvh", "take.csv"])
    assert main(["convert", "take.bvh", second, output]) == 0
    take, joined = read_motion("take.bvh"), read_motion(output)
    np.testing.assert_allclose(joined.times, np.arange(2 * len(take)) * take.times[1], atol=1e-4)
    np.testing.assert_allclose(joined.positions, np.tile(take.positions, (2, 1, 1)), atol=1e-3)


def test_a_recording_of_several_bodies_says_which_is_taken(folder, caplog, capsys):
    player = "{use: capture.file, with: {path: take.bvh}}"
    (folder / "platform.yaml").write_text(f"modules: {{partner: {player}, agent: {player}}}")
    assert main(["simulate", "--record", "two"]) == 0
    assert main(["convert", "two", "chosen.csv", "--body", "agent"]) == 0
    assert not caplog.messages
    assert main(["convert", "two", "default.csv"]) == 0
    (line,) = caplog.messages
    assert "taking the body 'partner', and not 'agent'. Choose with 'body' (convert --body" in line
    assert main(["convert", "two", "wrong.csv", "--body", "coach"]) == 2
    assert "no body is named 'coach'. Choose from: partner, agent." in capsys.readouterr().err


@pytest.mark.parametrize("name", ["take.txt", "take", "take.csv"])
def test_content_tells_the_format_of_a_misnamed_file(folder, name):
    (folder / "take.bvh").rename(name)
    np.testing.assert_allclose(read_motion(name).positions, true_positions(), atol=1e-4)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("tkae.bvh out.csv", "Did you mean 'take.bvh'"),
        ("take.bvh out.bhv", "Did you mean '.bvh'"),
        ("take.bvh out.csv --unit furlong", "m, cm, mm, inch"),
        ("take.bvh out.csv --unit 0", "'unit' cannot be"),
        ("take.bvh out.csv --up w", "'up' cannot be"),
        ("take.bvh out.csv --floor low", "'floor' cannot be"),
        ("take.bvh out.csv --joint head", "JOINT=NAME"),
        ("take.bvh out.csv --joint left_hnd=x", "Did you mean 'left_hand'"),
    ],
)
def test_a_wrong_argument_gets_one_line_and_no_output(folder, capsys, arguments, words):
    assert main(["convert", *arguments.split()]) == 2
    (message,) = capsys.readouterr().err.splitlines()
    assert words in message
    assert [path.name for path in folder.iterdir()] == ["take.bvh"]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "empty"),
        (b"\x02P4\0,\x01\x01\0", "C3D"),
        (b"PK\x03\x04\x14\0\0\0", "workbook"),
        (b"Kaydara FBX Binary  \0", "FBX"),
        (bytes(range(256)), "not a motion file"),
    ],
)
def test_other_kinds_of_file_are_named(folder, capsys, content, words):
    (folder / "odd.csv").write_bytes(content)
    assert main(["convert", "odd.csv", "out.bvh"]) == 2
    assert words in capsys.readouterr().err


def test_a_file_over_the_limit_is_refused_unread(folder, capsys):
    with (folder / "huge.csv").open("wb") as file:
        file.truncate(2_000_000_001)
    assert main(["convert", "huge.csv", "out.bvh"]) == 2
    assert "limit of 2,000 MB" in capsys.readouterr().err
