"""Interactions that a user adds."""

from pathlib import Path

import pytest

from kinesync import KinesyncError
from kinesync.messages import Decision, Match
from kinesync.wiring.plan import load_plan

from .court import NEAR, PERSON, SCENE, Statues

EXAMPLE = Path(__file__).parents[2] / "examples/greeting.py"
HEAD = "from kinesync_modules.decision.volleyball import Interaction\nclass Mine(Interaction):\n"


def test_the_example_waves_once_at_a_person_in_view_and_only_between_rallies():
    statues = Statues(near=[*NEAR[:2], PERSON, *NEAR[3:]], interactions=[f"{EXAMPLE}:Greet"])
    statues.call(Match.PHASE_RALLY)
    statues.harness.advance(0.5)
    assert not statues.who("greets a person")
    statues.call(Match.PHASE_SERVE, body="red-1")
    statues.harness.advance(1)
    assert "blue-6" in statues.who("greets a person")
    assert "blue-2" not in statues.who("greets a person")
    statues.harness.advance(4)
    assert [each.gesture for each in statues.sent(Decision, "blue-6")] == ["ready", "wave", "ready"]


def test_the_manual_shows_the_example():
    _docstring, _, code = EXAMPLE.read_text().partition('"""\n\n')
    assert code in (EXAMPLE.parents[1] / "docs/volleyball.md").read_text()


def test_an_interaction_is_found_beside_the_wiring(tmp_path, world):
    (tmp_path / "greeting.py").write_text(EXAMPLE.read_text())
    (tmp_path / "wiring.yaml").write_text(f"""
version: 1
modules:
  crowd: {{use: synthesis.crowd, inputs: {{world: world}}}}
  world: {{use: world.navigation, with: {{scene: '{SCENE}'}}}}
  decision:
    use: decision.volleyball
    with: {{scene: '{SCENE}', interactions: ["greeting.py:Greet"]}}
    inputs: {{world: world, own: crowd}}
""")
    settings = load_plan(str(tmp_path / "wiring.yaml")).specs["decision"].settings
    assert settings["interactions"] == [f"{tmp_path / 'greeting.py'}:Greet"]


@pytest.mark.parametrize(
    ("written", "code", "cause"),
    [
        ("mine.py", "", "Write it as in 'my_file.py:MyInteraction'"),
        ("absent.py:Mine", "", "absent.py"),
        ("mine.py:Mine", "def (", "not valid Python"),
        ("mine.py:Mien", HEAD + "  pass", "no Interaction subclass 'Mien'.*'Mine'"),
        ("mine.py:Mine", HEAD + "  urgency = id", "lacks 'act'"),
        ("mine.py:Mine", HEAD + "  urgency = act = id\n  def __init__(self, x): pass", "without arguments"),
    ],
)
def test_a_faulty_interaction_is_refused_with_its_cause(tmp_path, written, code, cause):
    (tmp_path / "mine.py").write_text(code)
    with pytest.raises(KinesyncError, match=cause):
        Statues(interactions=[tmp_path / written])
