"""A dry run's record in format 1 must keep its meaning. Never rewrite it."""

from pathlib import Path

import pytest

from kinesync.errors import KinesyncError
from kinesync.study.dry_run.recipe import RECIPE, read_recipe

STORED = Path(__file__).parent / "format-1"


def test_a_dry_run_still_says_what_was_planted():
    said = read_recipe(STORED).described(blind=False)
    assert "experience.enjoyment is 0.8 SD lower in coach" in said and "cut to 20 s" in said


@pytest.mark.parametrize(("text", "mend"), [('{"format": 2}', "Upgrade"), ('{"format": 1', "--force")])
def test_a_newer_or_damaged_record_is_refused(tmp_path, text, mend):
    (tmp_path / RECIPE).write_text(text)
    with pytest.raises(KinesyncError, match=mend):
        read_recipe(tmp_path)
