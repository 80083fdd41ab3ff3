import contextlib
import io
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kinesync import KinesyncError
from kinesync.body import Joint, Motion
from kinesync.formats import ReadOptions, read_motion
from kinesync.formats.motion_csv import write_motion_csv
from tests.formats.made_bvh import true_positions

TIMES = np.arange(6) / 25
POSITIONS = true_positions()[:6].round(5)


def text_of(times=TIMES, positions=POSITIONS):
    file = io.StringIO()
    write_motion_csv(Motion(times, positions), file)
    return file.getvalue()


CLEAN = text_of()
HEADER, BODY = CLEAN.split("\n", 1)


def each_row(change, text=CLEAN):
    return "".join(",".join(change(line.split(","))) + "\n" for line in text.splitlines())


def with_cell(line, column, cell):
    rows = [row.split(",") for row in CLEAN.splitlines()]
    rows[line - 1][column] = cell
    return "".join(",".join(row) + "\n" for row in rows)


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("csv") / "take.csv"

    def read(content, **options):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_motion(path, ReadOptions(**options))

    return read


VARIANTS = {
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "utf-16 with tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "utf-16 unmarked": CLEAN.encode("utf-16-le"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "quoted decimal commas": each_row(lambda row: [f'"{cell.replace(".", ",")}"' for cell in row]),
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "spaces": CLEAN.replace(",", " , "),
    "header in words": HEADER.title().replace("_", " ") + "\n" + BODY,
    "wrists and ankles": CLEAN.replace("hand", "wrist").replace("foot", "ankle"),
    "titles": ("Zoë's \"squats, take 2\ntime,12:30\n\n" + CLEAN).encode("cp1252"),
    "blank rows and remarks": CLEAN.replace("\n", "\n\n,,,\n# checked\n"),
    "blank columns": each_row(lambda row: ["", *row[:4], "", *row[4:], ""]),
    "reordered": each_row(lambda row: row[::-1]),
    "extra column": each_row(lambda row: ["note" if row[0] == "time" else '"a, b"', *row]),
    "later start": text_of(TIMES + 1000),
    "units in the header": text_of(TIMES * 1000, POSITIONS * 100)
    .replace("time", "time (ms)")
    .replace("_x", "_x [cm]")
    .replace("_y", "_y [cm]")
    .replace("_z", "_z [cm]"),
    "units row": text_of(TIMES, POSITIONS * 1000).replace("\n", "\ns" + ",mm" * 45 + "\n", 1),
    "rule under the header": "\n".join([HEADER, ",".join("-" * 46), BODY]),
    "typographic minus": CLEAN.replace("-", "\N{MINUS SIGN}"),
}


@pytest.mark.parametrize("name", VARIANTS)
def test_files_as_people_save_them_read_alike(read, name):
    motion = read(VARIANTS[name])
    np.testing.assert_allclose(motion.times, TIMES, atol=1e-9)
    np.testing.assert_allclose(motion.positions, POSITIONS, atol=1e-9)


@pytest.mark.parametrize("cell", ["", " ", "NaN", "NA", "#N/A", "null"])
def test_a_joint_that_lacks_a_coordinate_is_unseen(read, cell):
    expected = POSITIONS.copy()
    expected[1, Joint.NECK] = np.nan
    np.testing.assert_allclose(read(with_cell(3, 5, cell)).positions, expected)


def test_a_joint_without_columns_is_unseen(read):
    expected = POSITIONS.copy()
    expected[:, Joint.HEAD] = np.nan
    np.testing.assert_allclose(read(each_row(lambda row: row[:1] + row[4:])).positions, expected)


MISTAKES = {
    "goes backwards": (with_cell(5, 0, "0.01"), 5),
    "comes twice": (with_cell(4, 0, "0.04"), 4),
    "has no time": (with_cell(3, 0, ""), 3),
    "'time' is '#DIV/0!'": (with_cell(3, 0, "#DIV/0!"), 3),
    "'neck_x' is 'lost'": ("Title\n\n" + with_cell(3, 4, "lost"), 5),
    "'neck_x' cannot be inf": (with_cell(3, 4, "inf"), 3),
    "'head_y' is 1560 m": (with_cell(6, 2, "1560"), 6),
    "has 47 cells": (with_cell(4, 7, "1,5"), 4),
    "an unseen joint still needs its empty cells": (CLEAN[:-40], 7),
    "Did you mean 'left_elbow_y'": (CLEAN.replace("left_elbow_y", "left_elbw_y"), 1),
    "Did you mean 'torso_x'": (CLEAN.replace("torso", "torzo"), 1),
    "Did you mean 'time'": (CLEAN.replace("time", "tiem"), 1),
    "two columns 'head_x'": (CLEAN.replace("neck_x", "Head X"), 1),
    "'right_foot_z' is missing": (each_row(lambda row: row[:-1]), 1),
    "no header": (BODY, 1),
    "no frames": (HEADER, 1),
    "--unit cm": (text_of(positions=POSITIONS * 100), 2),
    "--unit inch": (text_of(positions=POSITIONS / 0.0254), 2),
    "time (ms)": (text_of(TIMES * 1000), 3),
}


@pytest.mark.parametrize("words", MISTAKES)
def test_a_mistake_is_named_with_its_line(read, words):
    text, line = MISTAKES[words]
    with pytest.raises(KinesyncError, match=re.escape(words)) as caught:
        read(text)
    assert (caught.value.file.name, caught.value.line) == ("take.csv", line)


def test_overrides_read_a_file_in_another_convention(read):
    z_up = (POSITIONS[..., [0, 2, 1]] * [1, -1, 1] + [0, 0, 0.5]) * 1000
    text = text_of(positions=z_up).replace("head", "skull")
    motion = read(text, unit="mm", up="+Z", floor=500, joints={"Head": "skull"})
    np.testing.assert_allclose(motion.positions, POSITIONS, atol=1e-7)


def test_a_file_that_looks_z_up_gets_a_warning(read, caplog):
    read(CLEAN)
    assert not caplog.text
    read(text_of(positions=POSITIONS[..., [0, 2, 1]] * [1, -1, 1]))
    assert "--up z" in caplog.text


def test_writing_keeps_times_and_leaves_unseen_joints_empty():
    positions = np.full((1, 15, 3), -1e-9)
    positions[0, 0], positions[0, 1, 2] = [1.234567, -2, 0.5], np.nan
    row = text_of(np.array([12.3456789]), positions).splitlines()[1]
    assert row == "12.345679,1.23457,-2.00000,0.50000,,," + ",0.00000" * 39


@given(st.integers(0, 1000), st.floats(0, 1))
def test_a_motion_survives_to_a_hundredth_of_a_millimetre(read, seed, unseen_share):
    rng = np.random.default_rng(seed)
    times, positions = rng.uniform(0.001, 1, 6).cumsum(), POSITIONS + rng.normal(0, 0.02, POSITIONS.shape)
    positions[rng.random((6, 15)) < unseen_share] = np.nan
    motion = read(text_of(times, positions))
    np.testing.assert_allclose(motion.times, times - times[0], atol=1.1e-6)
    np.testing.assert_allclose(motion.positions, positions, atol=5.1e-6)


ODDITIES = st.sampled_from([b'"', b",", b"\n", b";", b"e99", b"e999", b"-", b"\0", b"\xff"]) | st.binary(
    max_size=4
)


@settings(max_examples=200)
@given(st.lists(st.tuples(st.integers(0, len(CLEAN)), st.integers(0, 30), ODDITIES), min_size=1, max_size=3))
def test_a_damaged_file_is_read_or_refused(read, damage):
    content = CLEAN.encode()
    for start, length, replacement in damage:
        content = content[:start] + replacement + content[start + length :]
    with contextlib.suppress(KinesyncError):
        motion = read(content)
        assert (np.diff(motion.times) > 0).all()
        assert not np.isinf(motion.positions).any()
