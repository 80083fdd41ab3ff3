"""A sweep in format 1 must keep giving its table. Never regenerate it."""

from pathlib import Path

import pytest

from kinesync.extras import has_extra
from tests.support import kinesync


@pytest.mark.skipif(not has_extra("results"), reason="needs the 'results' extra")
def test_a_finished_sweep_is_drawn_again_with_no_run(tmp_path):
    stored = Path(__file__).parent / "format-1/sweep"
    for name in ("platform.yaml", "sweep.json", "sweep.jsonl"):
        (tmp_path / name).write_bytes((stored / name).read_bytes().replace(b"\r\n", b"\n"))
    done = kinesync("sweep", "--vary=partner.delay=0,0.50", "--duration=2", "-o", ".", cwd=tmp_path)
    assert "Runs done before: 2. To go: 0." in done.stderr
    assert (tmp_path / "sweep.csv").read_text() == (stored / "sweep.csv").read_text()
