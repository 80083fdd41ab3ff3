"""The parts from which every page and table is built."""

import csv
import math

import numpy as np
import pytest

pd = pytest.importorskip("pandas", reason="needs the 'results' extra")
mpl = pytest.importorskip("matplotlib", reason="needs the 'results' extra")

from matplotlib.figure import Figure  # noqa: E402

from kinesync.errors import KinesyncError  # noqa: E402
from kinesync.pages.csv import write_table  # noqa: E402
from kinesync.pages.html import facts, folded, notice, number, percent, table, tiles  # noqa: E402
from kinesync.pages.page import Section, write_page  # noqa: E402
from kinesync.pages.plots import label, plot  # noqa: E402
from kinesync.pages.series import trace  # noqa: E402

NAMES = ["<img src=x onerror=f()>", '"><script>f()</script>', r"$\frac{1$", "_first", "&amp;", "舞踊"]


def test_names_stay_text_in_every_part_of_a_page(tmp_path, show):
    def draw(figure):
        axes = figure.subplots()
        for name in [*NAMES, "bell\a", "lone\udc80", "long" * 500]:
            axes.plot([0, 1], label=label(name))
        axes.legend()
        axes.set_title("raw\x01")

    sections = [
        Section(name, [notice(name), facts([(name, name)]), tiles([(name,) * 3]), folded(name, name)])
        for name in [*NAMES, "long" * 500]
    ]
    with mpl.rc_context({"text.usetex": True}):
        lead = [table(NAMES, [NAMES, ["long" * 500]]), plot(draw, NAMES[1], height=4)]
    write_page(tmp_path / "page.html", "</title><b>\udc80", lead, sections, overwrite=False)

    shown = show(tmp_path / "page.html")
    assert shown.page.title() == "</title><b>\N{REPLACEMENT CHARACTER}"
    for name in NAMES:
        assert shown.text.count(name) >= 12
        assert name in shown.plot_text


def test_numbers_and_their_heading_are_set_to_the_right(tmp_path, show):
    rows = [["a", 1.5, True], ["b", None, False], ["c", np.int64(2024), True]]
    write_page(tmp_path / "page.html", "", [table(["name", "mean", "done"], rows)], [], overwrite=False)
    right = show(tmp_path / "page.html").page.eval_on_selector_all(
        "th, td",
        "all => all.filter(cell => getComputedStyle(cell).textAlign == 'right').map(c => c.innerText)",
    )
    assert right == ["mean", "1.5", "", "2024"]


def test_rounding_hides_neither_a_rare_event_nor_a_rare_failure():
    assert [percent(share).split()[0] for share in (0, 0.001, 0.5, 0.999, 1)] == [
        "0",
        "<1",
        "50",
        ">99",
        "100",
    ]
    assert list(map(number, (0.00012345, -0.0, 12345.6, math.nan))) == [
        "0.000123",
        "0",
        "12,346",
        "\N{EN DASH}",
    ]


def test_the_same_data_gives_the_same_plot():
    assert len({plot(lambda figure: figure.subplots().plot([1, 3, 2]), "") for _ in range(2)}) == 1


def test_a_long_series_is_thinned_and_keeps_its_extremes_and_its_gaps():
    times = np.arange(0, 3600, 1 / 30)
    values = np.where((times > 1000) & (times < 1100), np.nan, 0.5)
    values[[777, 99_999]] = -3, 9
    axes = Figure().subplots()
    trace(axes, times, values, "black")

    x, mean = axes.lines[0].get_data()
    outline = np.concatenate([path.vertices for path in axes.collections[0].get_paths()])
    assert len(x) < 1000
    assert (outline[:, 1].min(), outline[:, 1].max()) == (-3, 9)
    assert np.isnan(mean[(x > 1010) & (x < 1090)]).all()
    assert np.nanmedian(mean) == pytest.approx(0.5)


def test_a_short_series_is_broken_where_samples_lack_and_a_lone_one_shows():
    axes = Figure().subplots()
    trace(axes, [0, 1, 2, 3, 20, 40, 41], [1, 1, 1, 1, 7, 1, 1], "black")
    line, dots = axes.lines
    assert np.isnan(line.get_ydata()).sum() == 2
    assert dots.get_xydata().tolist() == [[20, 7]]


def test_no_text_in_a_table_can_run_as_a_formula(tmp_path):
    texts = ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1", "fine\r=1", 'a,"b"\n=1', "\r=1"]
    write_table(pd.DataFrame({"=name": texts}), tmp_path / "t.csv", overwrite=False)
    with (tmp_path / "t.csv").open(newline="", encoding="utf-8") as file:
        cells = [cell for row in csv.reader(file) for cell in row]
    assert len(cells) == 1 + len(texts)
    assert not [cell for cell in cells if cell.lstrip()[0] in "=+-@"]


def test_pandas_reads_a_table_back_as_it_was(tmp_path):
    frame = pd.DataFrame(
        {
            "name": ["Zoë, 1", None, 'a "b"'],
            "lag": [-1 / 3, math.nan, -math.inf],
            "count": [-1, 0, 2**60 + 1],
            "done": [True, False, True],
        }
    )
    write_table(frame, tmp_path / "t.csv", overwrite=False)
    pd.testing.assert_frame_equal(
        pd.read_csv(tmp_path / "t.csv").fillna({"name": ""}), frame.fillna({"name": ""})
    )
    assert (tmp_path / "t.csv").read_text("utf-8").splitlines()[2] == ",,0,FALSE"

    with pytest.raises(KinesyncError, match="already exists"):
        write_table(frame[:1], tmp_path / "t.csv", overwrite=False)
    assert len(pd.read_csv(tmp_path / "t.csv")) == 3
