import pytest

from kinesync.cli import main
from kinesync.scenarios import scenarios
from kinesync.wiring.plan import load_plan
from kinesync.wiring.registry import load_class, registered
from tests.support import kinesync, write_wiring

OWN_FILES = {
    "reactive": ("decision", "model", "salsa.onnx"),
    "conversation": ("body_language", "model", "head-eye.onnx"),
    "audience": ("slides", "folder", "slides"),
    "volleyball": ("ball", "scene", "scene.yaml"),
    "tour": ("decision", "script", "script.yaml"),
    "simon-says": ("world", "scene", "scene.yaml"),
}


@pytest.mark.parametrize("scenario", scenarios())
def test_init_gives_a_copy_that_stands_alone_and_is_never_overwritten(tmp_path, scenario, request):
    if scenario == "conversation":
        request.getfixturevalue("speech")
    kinesync("init", scenario, "mine", cwd=tmp_path)
    plan = load_plan(str(tmp_path / "mine"))
    module, setting, file = OWN_FILES.get(scenario, ("decision", "rules", "rules.xml"))
    assert plan.specs[module].settings[setting] == str(tmp_path / "mine" / file)
    assert str(scenarios()[scenario].parent) not in plan.text
    assert "already exists" in kinesync("init", scenario, "mine", cwd=tmp_path, status=2).stderr


def test_the_default_wiring_is_the_folders_own_or_else_the_duo(tmp_path):
    assert "fitness-duo.yaml is fine" in kinesync("check", cwd=tmp_path).stdout
    write_wiring(
        tmp_path, 'modules: {a: {use: "PROBES:Talker"}, b: {use: "PROBES:Relay", inputs: {heard: a}}}'
    )
    assert kinesync("check", "--graph", cwd=tmp_path).stdout.splitlines()[:2] == ["a ───●", "b ───◀"]


MINE = """
from kinesync import Module, every, on
from kinesync.messages import Generic

class Mine(Module):
    class Settings(Module.Settings):
        rate: float = 5

    publishes = (Generic,)
    needs = ("heard",)

    @on("heard", Generic)
    def hear(self, message): ...

    @every(hz="rate")
    def tick(self): ...
"""


@pytest.mark.parametrize(
    ("right", "wrong", "status", "words"),
    [
        ("", "", 0, "is fine: 1 module, 1 link."),
        ("(Generic,)", "(Generic)", 2, "Add a comma, as in publishes = (Generic,)"),
        ("(Generic,)", '("Generic",)', 2, "not a message type"),
        ('("heard",)', '("heard")', 2, "Add a comma, as in needs = ('heard',)"),
        ('("heard",)', '("herd",)', 2, "Did you mean 'heard'?"),
        ('hz="rate"', 'hz="rates"', 2, "no setting. Did you mean 'rate'?"),
    ],
)
def test_check_finds_slips_in_a_modules_declarations(tmp_path, capsys, right, wrong, status, words):
    (tmp_path / "mine.py").write_text(MINE.replace(right, wrong))
    path = write_wiring(tmp_path, 'modules: {mine: {use: "mine.py:Mine", inputs: {heard: mine}}}')
    assert main(["check", str(path)]) == status
    assert words in "".join(capsys.readouterr())


def test_check_shows_a_modules_warnings(tmp_path, caplog):
    (tmp_path / "rules.xml").write_text('<rules><rule><set parameter="speed" value="9"/></rule></rules>')
    assert main(["check", "fitness", "--set", f"decision.rules={tmp_path / 'rules.xml'}"]) == 0
    assert "will never be 9" in caplog.text


def test_modules_lists_every_setting_with_a_description():
    listing = kinesync("modules").stdout
    for name, point in registered().items():
        assert f"{name}\n" in listing
        for key, setting in load_class(point.value).Settings.model_json_schema()["properties"].items():
            assert f"  {key}: " in listing
            assert setting.get("description"), f"{name}.{key}"


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["simulat"], "Did you mean 'simulate'?"),
        (["run", "fitnes"], "Did you mean 'fitness'?"),
        (["run", "fitness", "--only", "agnet"], "Did you mean 'agent'?"),
        (["simulate", "--duration", "nan"], "above 0"),
        (["simulate", "--seed", "-1"], "whole number"),
        (["simulate", "--record", "out.CSV"], "Record to out.mcap; then `kinesync export`"),
        (["run", "--record", "out.bvh"], "Record to out.mcap"),
        (["run", "squats.csv"], "--partner squats.csv"),
        (["run", "--partner", "."], "is a folder. Name one file, or join its takes"),
        (["init", "fitnes", "here"], "Did you mean 'fitness'?"),
    ],
)
def test_a_wrong_argument_gets_a_mend(tmp_path, arguments, complaint):
    assert complaint in kinesync(*arguments, cwd=tmp_path, status=2).stderr
