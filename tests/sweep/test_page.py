import base64
import re
from pathlib import Path

import numpy as np
import pytest

from kinesync.sweep.design import Design
from kinesync.sweep.grid import Grid
from kinesync.sweep.job import Result
from kinesync.sweep.table import write_runs
from tests.sweep.support import rows


def page(folder, grid, results, assignments=()):
    """Its markup, and the texts in each of its plots."""
    from kinesync.sweep.page import write_sweep_page

    write_sweep_page(folder / "page.html", Design(Path("a.yaml"), grid, assignments), results, [])
    markup = (folder / "page.html").read_text("utf-8")
    plots = (base64.b64decode(code).decode() for code in re.findall(r'svg\+xml;base64,([^"]*)', markup))
    return markup, [re.findall(r">([^<>]+)</text>", plot) for plot in plots]


def test_a_cell_shows_the_mean_spread_and_count_of_its_sound_runs(tmp_path):
    grid = Grid.parse(["a=1,2", "b=x,y"], seeds=3)
    values = [10, 20, 30, 41, 45, None, 77, 77, 77, None, None, None]
    results = [Result({"m.v": value}) if value else Result(error="broke") for value in values]
    markup, [texts] = page(tmp_path, grid, dict(zip(grid.runs(), results, strict=True)))
    written = "|".join(texts)
    assert "20.0|43.0|n = 2|77.0|\N{EN DASH}" in written
    assert f"10.0|{np.std([41, 45], ddof=1):.1f}|0.0|\N{EN DASH}" in written
    assert "4 of 12 runs failed" in markup


@pytest.mark.parametrize(
    ("flags", "plots"),
    [([], 0), (["a=1:30:1"], 1), (["a=1", "b=1", "c=1,2"], 2), (["a=1", "b=1", "c=1:13:1"], 1)],
)
def test_any_number_of_settings_makes_a_page(tmp_path, flags, plots):
    grid = Grid.parse(flags, seeds=1)
    markup, drawn = page(tmp_path, grid, dict.fromkeys(grid.runs(), Result({"coupling": 0.0})))
    assert len(drawn) == plots
    assert "All outcomes" in markup


def test_users_text_stays_text_and_secrets_stay_out(tmp_path):
    grid = Grid.parse(["seed=<script>,=1+1,-2"], seeds=1)
    results = dict(zip(grid.runs(), [Result({"m.<b>": 1}), Result(error="@<i>"), Result()], strict=True))
    markup, _ = page(tmp_path, grid, results, ("m.url=https://me:hush@host",))
    assert not re.search("<script>|<b>|<i>|hush", markup)
    write_runs(tmp_path / "sweep.csv", grid, results)
    cells = [(row["seed_setting"], row["error"]) for row in rows(tmp_path)]
    assert cells == [("<script>", ""), ("'=1+1", "'@<i>"), ("-2", "")]
