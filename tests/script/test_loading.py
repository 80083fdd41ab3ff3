import pytest

from kinesync import KinesyncError
from kinesync.messages import Scene, Spot
from kinesync_modules.decision.script.actions import Ask, Go, Wait
from tests.script.support import performed, run_of, said, scene_of, script_of


@pytest.mark.parametrize(
    ("steps", "line", "cause"),
    [
        ("- sya: Hi", 3, "unknown step 'sya'. Did you mean 'say'?"),
        ("- say:Hi", 3, "Put a space after the colon"),
        ("- say: Hi\n  go: knot", 4, "two steps"),
        ("- say:", 3, "'say' is empty"),
        ("- gesture: wave\n  tims: 2", 4, "Did you mean 'times'?"),
        ("- go: harbor", 3, "unknown place or seat 'harbor'. Did you mean 'harbour'?"),
        ("- point: moon", 3, "unknown sight 'moon'"),
        ("- gesture: wav", 3, "Did you mean 'wave'?"),
        ("- call: wave", 3, "unknown gesture to call 'wave'"),
        ("- call: squat\n  chance: 70", 4, "with its % sign"),
        ("- say: Hi\n  by: simon", 4, "unknown agent 'simon'"),
        ("- label: start\n- say: Hi\n- go to: strat", 5, "unknown label 'strat'. Did you mean 'start'?"),
        ("- go to: knot", 3, "write 'go: knot'"),
        ("- label: a\n- label: A", 4, "given twice"),
        ("- say: Hi {visitor}", 3, "unknown variable 'visitor'"),
        ("- set: {winner: me}", 3, "built in"),
        ("- add: {n: much}", 3, "cannot add 'much'"),
        ("- ask: Tea?\n  when:\n    yes: []\n    maybe: []", 6, "'answer' is never 'maybe'"),
        ("- branch: answer\n  when:\n    yes: []", 5, "never 'yes'"),
        ("- ask: Tea?\n  choices: [tea]", 4, "2 to 9 choices"),
        ("- ask: Tea?\n  choices: [tea, Tea!]", 4, "read the same"),
        ("- ask: Where?\n  choices: [knot, blocks]\n- go: {answer}", 5, "give its question a 'default'"),
        ("- for each: x\n  in: [knot, moon]\n  steps:\n    - go: {x}", 6, "'moon', which {x} can be"),
        ("- go: {winner}", 3, "might not be a place"),
        ("- repeat: 2\n  steps:", 4, "no steps here"),
        ("- wait: -1", 3, "'wait' cannot be"),
        ("- label: a\n- go to: a", 4, "without waiting"),
        ("- repeat: forever\n  steps: [look: knot, wait: 0, wait for visitors: 1]", 3, "without waiting"),
        ("- repeat: forever\n  steps:\n    - repeat: 2\n      steps: [add: {n: 1}]", 3, "without waiting"),
        ("- label: a\n- branch: visitors\n  when:\n    0:\n      - go to: a", 7, "without waiting"),
    ],
)
def test_a_mistake_is_refused_with_its_line(tmp_path, steps, line, cause):
    with pytest.raises(KinesyncError) as refusal:
        script_of(tmp_path, f"- wait: 1\n{steps}")
    assert cause in refusal.value.cause
    assert (refusal.value.file.name, refusal.value.line) == ("script.yaml", line)


def test_a_later_version_is_refused(tmp_path):
    with pytest.raises(KinesyncError, match=r"line 3: .* version 1"):
        script_of(tmp_path, "- say: Hi", "version: 2")


@pytest.mark.parametrize("goal", ["lounge", "seat 2"])
def test_a_goal_behind_a_wall_is_refused(tmp_path, goal):
    scene = Scene()
    scene.CopyFrom(scene_of("tour"))
    scene.walls.add(start=Spot(x=2.3, z=-5), end=Spot(x=2.3, z=5), thickness=0.1)
    with pytest.raises(KinesyncError, match=f"line 3: nobody can walk to '{goal}'"):
        script_of(tmp_path, f"- go: knot\n- go: {goal}", scene=scene)


@pytest.mark.parametrize(
    "sentence",
    ["No", "1.50", "12:30", "Simon says: it's time", '"Tide" is blue', "Room #2", "*Sigh* Fine", "A { brace"],
)
def test_a_sentence_needs_no_quotes(tmp_path, sentence):
    steps = f"- say: {sentence}  # A comment.\n- SAY:\n    - {sentence}"
    assert said(run_of(tmp_path, steps)) == [sentence] * 2


def test_a_sentence_may_be_quoted_or_go_on_over_lines(tmp_path):
    steps = "- say: 'A # B'\n- say: {visitors} of you:\n    hello\n  by: guide\n- say: >-\n    C\n    D"
    assert said(run_of(tmp_path, steps)) == ["A # B", "0 of you: hello", "C D"]


def test_case_units_and_yaml_s_booleans_are_forgiven(tmp_path):
    steps = "- Go: SEAT-1\n- wait: 1,5 s\n- ask: Light?\n  choices: [On, Off, 007, No]"
    assert performed(run_of(tmp_path, steps)) == [
        Go("guide", "seat 1", leads=False),
        Wait(1.5),
        Ask("guide", "Light?", ("On", "Off", "007", "no"), 12),
    ]
