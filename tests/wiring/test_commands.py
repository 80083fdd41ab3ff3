import pytest

from kinesync.scenarios import scenarios
from kinesync.wiring.plan import load_plan
from kinesync.wiring.registry import load_class, registered
from tests.support import kinesync, write_wiring


@pytest.mark.parametrize("scenario", scenarios())
def test_init_gives_a_copy_that_stands_alone_and_is_never_overwritten(tmp_path, scenario):
    kinesync("init", scenario, "mine", cwd=tmp_path)
    plan = load_plan(str(tmp_path / "mine"))
    assert plan.specs["decision"].settings["rules"] == str(tmp_path / "mine/rules.xml")
    assert str(scenarios()[scenario].parent) not in plan.text
    assert "already exists" in kinesync("init", scenario, "mine", cwd=tmp_path, status=2).stderr


def test_the_default_wiring_is_the_folders_own_or_else_the_duo(tmp_path):
    assert "fitness-duo.yaml is fine" in kinesync("check", cwd=tmp_path).stdout
    write_wiring(
        tmp_path, 'modules: {a: {use: "PROBES:Talker"}, b: {use: "PROBES:Relay", inputs: {heard: a}}}'
    )
    assert kinesync("check", "--graph", cwd=tmp_path).stdout.splitlines()[:2] == ["a ───●", "b ───◀"]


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
        (["init", "fitnes", "here"], "Did you mean 'fitness'?"),
    ],
)
def test_a_wrong_argument_gets_a_mend(tmp_path, arguments, complaint):
    assert complaint in kinesync(*arguments, cwd=tmp_path, status=2).stderr
