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


def test_flags_override_what_would_be_worked_out():
    flags = ["--unit", "0,02", "--up", "Y", "--floor", "-50", "--joint", "head=Neck"]
    assert main(["convert", "take.bvh", "out.csv", *flags]) == 0
    expected = 2 * true_positions() + [0, 1, 0]
    np.testing.assert_allclose(read_motion("out.csv").positions[:, 3:], expected[:, 3:], atol=1e-4)
    np.testing.assert_allclose(read_motion("out.csv").positions[:, 0], expected[:, 1], atol=1e-4)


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
