"""The manual's examples work, and its links lead somewhere."""

import re

import pytest

from kinesync.wiring.plan import load_plan
from tests.in_process import kinesync_here
from tests.support import ROOT, kinesync

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def block(page, language):
    return re.search(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)[1]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
            ]


def test_the_wiring_and_rules_of_the_manual_are_valid(tmp_path):
    (tmp_path / "wiring.yaml").write_text(block("wiring.md", "yaml"))
    (tmp_path / "rules.xml").write_text(block("rules.md", "xml"))
    assert (
        len(load_plan(str(tmp_path / "wiring.yaml"), [f"decision.rules={tmp_path / 'rules.xml'}"]).specs) == 6
    )


def test_the_wiring_for_two_machines_is_valid(tmp_path):
    (tmp_path / "show.yaml").write_text(block("machines.md", "yaml"))
    assert load_plan(str(tmp_path / "show.yaml")).layout.keys == tmp_path / "show.keys"


@pytest.mark.parametrize(
    "wiring", sorted((ROOT / "examples/devices").glob("*.yaml")), ids=lambda path: path.stem
)
def test_a_devices_example_is_valid(wiring):
    assert "is fine" in kinesync_here("check", wiring).stdout


def test_the_module_in_the_manual_is_the_example():
    _docstring, _, code = (ROOT / "examples/echo.py").read_text().partition("\n\n")
    assert block("modules.md", "python") == code


@pytest.mark.parametrize(("example", "table"), [("echo", "echo.Skeleton"), ("sway", "decision.Coupling")])
def test_an_example_runs(tmp_path, example, table):
    kinesync(
        "simulate", ROOT / f"examples/{example}.yaml", "--duration", 10, "--record", tmp_path / "run.mcap"
    )
    kinesync("export", tmp_path / "run.mcap", "-o", tmp_path)
    rows = (tmp_path / f"{table}.csv").read_text().splitlines()
    assert len({row.partition(",")[2] for row in rows}) > 20
