import json
from typing import Literal

import pytest
from pydantic import Field

from kinesync import KinesyncError, Module
from kinesync.adjustable import Adjustable
from kinesync.messages import LiveSettings, SettingChange
from kinesync.scenarios import PathOrBuiltIn
from kinesync.testing import Harness


class Lamp(Adjustable):
    class Settings(Module.Settings):
        colour: Literal["red", "green", "black"] = "red"
        """How it shines."""
        level: float = Field(0.5, ge=0, le=1)
        shade: PathOrBuiltIn = "built-in"
        socket: int = 1

    publishes = (LiveSettings,)
    adjustable = ("colour", "level", "shade")

    def start(self):
        self.offer_settings()

    def adjust(self, name):
        if self.settings.colour == "black":
            raise KinesyncError("no lamp shines black.")


def offered(harness):
    return {each.name: json.loads(each.value) for each in harness.published(LiveSettings)[-1].settings}


def test_a_change_is_applied_and_announced_but_a_path_is_never_offered():
    harness = Harness(Lamp, {"level": 0.2}, name="lamp")
    harness.send("controls", SettingChange(module="lamp", name="colour", value='"Green"'))
    harness.send("controls", SettingChange(name="shade", value='"paper.txt"'))
    assert offered(harness) == {"colour": "green", "level": 0.2}
    assert harness.module.settings.shade.name == "paper.txt"
    assert (
        json.loads(harness.published(LiveSettings)[0].settings[0].schema)["description"] == "How it shines."
    )


@pytest.mark.parametrize(
    ("module", "name", "value", "complaint"),
    [
        ("lamp", "level", "7", "less than or equal to 1"),
        ("lamp", "level", "NaN", "finite"),
        ("lamp", "colour", "green", "not JSON"),
        ("lamp", "colour", '"black"', "no lamp shines black"),
        ("lamp", "socket", "2", "cannot change during a run"),
        ("fan", "level", "1", ""),
        ("", "speed", "1", ""),
    ],
)
def test_any_other_change_leaves_it_as_it_was(caplog, module, name, value, complaint):
    harness = Harness(Lamp, name="lamp")
    harness.send("controls", SettingChange(module=module, name=name, value=value))
    assert harness.module.settings == Lamp.Settings()
    assert complaint in caplog.text if complaint else not caplog.text
