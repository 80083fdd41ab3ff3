"""Each tutorial works when it is followed from top to bottom."""

import csv
import re
import shlex
import subprocess
import sys

import numpy as np
import pytest

from kinesync.body import Motion
from kinesync.extras import has_extra
from kinesync.formats import write_motion
from tests.in_process import kinesync_here
from tests.support import ROOT, performance

STEP = re.compile(r"(?:Save\s+this\s+as\s+`([^`]+)`:\n\n)?```(\w+)\n(.*?)```", re.DOTALL)


def follow(name, folder):
    """Save its files, make its edits and run its `sh` blocks. `console` blocks need a person."""
    if not (has_extra("results") and has_extra("osc")):
        pytest.skip("needs the 'results' and 'osc' extras")
    for file, language, text in STEP.findall((ROOT / f"docs/tutorials/{name}.md").read_text("utf-8")):
        if file:
            (folder / file).parent.mkdir(exist_ok=True)
            (folder / file).write_text(text, "utf-8")
        elif language == "diff":
            [wiring] = folder.glob("*/platform.yaml")
            old, new = (line[1:] for line in text.splitlines())
            assert old in wiring.read_text()
            wiring.write_text(wiring.read_text().replace(old, new))
        elif language == "sh":
            for line in text.splitlines():
                kinesync_here(*unattended(shlex.split(line, comments=True)[1:]), cwd=folder)


def unattended(arguments):
    if arguments[0] == "run":
        return ["simulate", *arguments[1:], "--duration", 12]
    if "--duration" in arguments:
        fewer = ["--participants", 4] if "--participants" in arguments else []
        return [*arguments, *fewer, "--duration", 8 if fewer else 3]  # The last of a flag counts.
    return arguments


def test_a_study(tmp_path):
    follow("study", tmp_path)
    with (tmp_path / "late/study-dry-run/results/tests.csv").open(encoding="utf-8") as file:
        tests = {row["outcome"]: row for row in csv.DictReader(file) if row["role"] == "primary"}
    assert float(tests["feeling.togetherness"]["difference"]) > 0
    assert float(tests["synchrony_lag"]["difference"]) == pytest.approx(-0.5, abs=0.15)


def test_a_custom_workout(tmp_path):
    for name, movement in {"squat": "squat", "side_reach": "side_bend", "knee_lift": "knee_raise"}.items():
        clean = performance(movement, 14)
        sensed = Motion(clean.times, np.random.default_rng(0).normal(clean.positions, 0.004))
        write_motion(sensed, tmp_path / "takes" / name / "me.csv")
    follow("workout", tmp_path)
    counted = (tmp_path / "tables/partner_analysis.Repetition.csv").read_text()
    assert re.search("squat|side_reach|knee_lift", counted)


def test_a_stage_performance(tmp_path):
    follow("performance", tmp_path)
    assert (tmp_path / "agent.bvh").read_text().startswith("HIERARCHY")


def test_a_new_module(tmp_path):
    follow("module", tmp_path)
    subprocess.run([sys.executable, "-m", "pytest", "-q", "hands"], cwd=tmp_path, check=True)
    assert any("hands.hand_height" in table.read_text() for table in tmp_path.glob("tuning/*.csv"))
