"""What holds for the project as a whole."""

import ast
import os
import shutil
import subprocess
import sys
import sysconfig
from importlib.util import resolve_name

import pytest

from kinesync.formats.recording import Recording
from tests.support import ROOT


def imports(path, package):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{base}.{alias.name}" for alias in node.names)


def test_the_platform_imports_no_module_and_a_module_no_sibling():
    checked = 0
    for top in ("kinesync", "modules"):
        for path in (ROOT / top).rglob("*.py"):
            package = path.relative_to(ROOT).parts[:-1]
            for name in imports(path, ".".join(package)):
                parts = tuple(name.split("."))
                assert parts[0] != "kinesync_modules", f"{path} imports {name}"
                assert parts[0] != "modules" or parts[:2] == package[:2], f"{path} imports {name}"
                checked += 1
    assert checked > 500


def test_no_module_needs_a_heavy_library_to_run():
    code = (
        "import sys; from kinesync.wiring.plan import load_plan; import kinesync.runtime.process;"
        "load_plan('fitness'); load_plan('fitness-duo'); print({'scipy', 'sklearn'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_the_generated_code_is_current():
    subprocess.run([sys.executable, ROOT / "scripts/generate_proto.py", "--check"], check=True)


def test_the_wheel_runs_the_duo_away_from_the_checkout(tmp_path):
    """The dependencies are borrowed from this environment, but not its install of Kinesync."""
    if not shutil.which("git") or not (ROOT / ".git").exists():
        pytest.skip("needs git, to tell the project's files from the rest")
    listed = subprocess.check_output(
        ["git", "ls-files", "-co", "--exclude-standard", "-z"], cwd=ROOT, text=True
    )
    for name in filter(lambda name: (ROOT / name).is_file(), listed.split("\0")):
        (tmp_path / "source" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, tmp_path / "source" / name)
    subprocess.run([sys.executable, "-m", "build", "source", "-o", "dist"], cwd=tmp_path, check=True)
    shutil.rmtree(tmp_path / "source")

    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv"], check=True)
    scripts = tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin")
    [wheel] = (tmp_path / "dist").glob("*.whl")
    subprocess.run(
        [sys.executable, "-m", "pip", "--python", scripts.parent, "install", "--no-deps", wheel], check=True
    )
    [installed] = (tmp_path / "venv").rglob("kinesync_scenarios")
    (installed.parent / "borrowed.pth").write_text(sysconfig.get_path("purelib"))

    def kinesync(*arguments):
        return subprocess.check_output([scripts / "kinesync", *arguments], cwd=tmp_path, text=True)

    assert "Watch at http://" in kinesync("run", "--no-browser", "--duration", "4", "--record", "run.mcap")
    kinesync("export", "run.mcap", "-o", "tables")
    assert "offers a new movement" in (tmp_path / "tables/decision.Decision.csv").read_text()
    assert str(installed) in Recording(tmp_path / "run.mcap").wiring
